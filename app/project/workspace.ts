/** All that it takes to read one of a project's files: its settings, macros and scalars. */
import { join } from "node:path";
import { collecting, type Diagnostic, diagnosticsOf } from "../../core/diagnostic.ts";
import { type Limits, withLimits } from "../../core/limits.ts";
import type { Language } from "../../core/measure/expression.ts";
import { BUILT_IN_SCALARS, FIXED_SCALARS, scalarsOf } from "../../core/scalars/built_in.ts";
import type { ScalarFunction } from "../../core/scalars/function.ts";
import { YIELDING_FUNCTIONS } from "../../core/scalars/names.ts";
import { type Loaded, loadMacro } from "../../dsl/load.ts";
import type { Macro, Macros } from "../../dsl/macro/macro.ts";
import type { Library } from "../library/manifest.ts";
import { Refusal, refusal, refusing } from "../refusal.ts";
import { entryAt, readSource, textOrNothing } from "../system/files.ts";
import { type Config, readConfig } from "./config.ts";
import { embedded, standardMacros } from "./embedded.ts";
import { messages } from "./messages.ts";
import { ownSources, sourcesIn } from "./sources.ts";

export const SCALARS_FILE = "escalares.ts";
export const PYTHON_SCALARS_FILE = "escalares.py";
/** The first that a project has is the one that counts, so a ported file may stay beside its port. */
export const SCALARS_FILES = [SCALARS_FILE, PYTHON_SCALARS_FILE];

export function scalarsFileIn(root: string): string | undefined {
  return SCALARS_FILES.find((name) => entryAt(join(root, name)));
}

/** A binary has no `deno` beside it, so it starts itself with this argument to be the sandbox. */
export const SANDBOX_ARGUMENT = "--escalares-sandbox";

/** A project's own functions, alive until they are closed. */
export interface ProjectScalars {
  readonly functions: readonly ScalarFunction[];
  close(): void;
}

export interface OpenOptions {
  /** Given only when the user trusts the project's file of scalars; nothing else can run it. */
  readonly runScalars?: (root: string, limits: Limits) => Promise<ProjectScalars>;
  /** Folders of the host that hold more profiles. */
  readonly profileRoots?: readonly string[];
  /** For an editor or a listing, where some file may be half written. Nothing that gives a verdict may set it. */
  readonly skipsFaultyFiles?: boolean;
  /** The only measures that will run. If they load, others that wait for the file of scalars are left out. */
  readonly onlyMeasures?: readonly string[];
  readonly limits?: Iterable<readonly [string, unknown]>;
}

export interface Workspace extends Disposable {
  readonly config: Config;
  readonly language: Language;
  readonly libraries: readonly Library[];
  readonly macros: Macros;
  readonly ownMacros: readonly Loaded<Macro>[];
  /** What is wrong with the project's macros. It is reported with the catalog's other faults. */
  readonly faults: readonly Diagnostic[];
  /** The file that may hold scalars and was not run. */
  readonly unrun?: string;
  /** The English names of built-in functions that the file of scalars seems to define, by its text alone. */
  takenNames(): ReadonlySet<string>;
  close(): void;
}

/** With no `root`, it is for a loose file: the standard macros and scalars alone. */
export async function openWorkspace(root: string | undefined, options: OpenOptions): Promise<Workspace> {
  const config = await readConfig(root);
  const limits = refusing("uso_invalido", () => withLimits(config.limits, options.limits ?? []));
  const faults: Diagnostic[] = [], macros = standardMacros();
  const libraries = config.libraries.length === 0
    ? []
    : await (await import("../library/discover.ts")).selectedLibraries(root!, config)
      .catch((error) => Promise.reject(refusal("proyecto_invalido", error)));
  const written = root ? scalarsFileIn(root) : undefined;
  const own = written
    ? await options.runScalars?.(root!, limits).catch((error) => Promise.reject(refusal("escalares_invalidas", error)))
    : undefined;
  const unrun = own ? undefined : written;
  // The file could replace any scalar but the fixed five, so until it runs nobody knows what the others mean.
  const scalars = unrun ? FIXED_SCALARS : scalarsOf([...BUILT_IN_SCALARS.values(), ...own?.functions ?? []]);

  for (const source of sourcesIn(libraries.flatMap(({ folders }) => folders.macros), "macros", faults)) {
    collecting(faults, () => loadMacro(source, macros, scalars));
  }
  const standard = embedded("macros", ".oracle").map((source) => source.text);
  const ownMacros = (root ? ownSources(root, "macros", faults) : [])
    .filter((source) => !standard.includes(source.text))
    .flatMap((source) => collecting(faults, () => loadMacro(source, macros, scalars)) ?? []);
  return {
    config,
    libraries,
    language: { scalars, limits },
    macros,
    ownMacros,
    faults,
    unrun,
    takenNames: () => written ? namesTakenIn(root!, written) : new Set(),
    close: () => own?.close(),
    [Symbol.dispose]: () => own?.close(),
  };
}

function namesTakenIn(root: string, file: string): Set<string> {
  const path = join(root, file);
  // Python may be in any encoding that it declares, and a scalar's name is ASCII in all of them.
  const names = file === SCALARS_FILE ? exportedIn(readSource(path).text) : decoratedIn(textOrNothing(path));
  return new Set(Object.values(YIELDING_FUNCTIONS).filter((name) => names.includes(name)));
}

function exportedIn(code: string): string[] {
  return [...code.matchAll(/\bexport\s+(?:function|const|let)\s+(\w+)|\bexport\s*\{([^}]*)/g)]
    .flatMap(([, name, list]) => name ?? list.match(/\w+(?=\s*(,|$))/g) ?? []);
}

function decoratedIn(code: string): string[] {
  return [...code.matchAll(/\bescalar\(\s*(?:nombre\s*=\s*)?["'](\w+)/g)].map(([, name]) => name);
}

/** The refusal for faults found while loading measures. A missing scalar may only be one that was not run. */
export function catalogRefusal({ unrun }: Pick<Workspace, "unrun">, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const faults = diagnosticsOf(error);
  if (!unrun || !faults.some((fault) => fault.unknownScalar)) return new Refusal("catalogo_invalido", faults);
  return new Refusal(
    "escalares_no_ejecutadas",
    faults.map((fault) => ({ ...fault, ...fault.unknownScalar && messages.untrusted(fault.unknownScalar, unrun) })),
  );
}
