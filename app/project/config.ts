import { join } from "node:path";
import { collecting, type Diagnostic, diagnosticsOf, failIfAny, Fault, type Lang } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import type { Shadow } from "../../core/judge.ts";
import { DEFAULT_LIMITS, type Limits, withLimits } from "../../core/limits.ts";
import { failAt } from "../../core/measure/shape.ts";
import { SourceMap } from "../../core/source_map.ts";
import { isFilled, type Json, type JsonObject } from "../../core/value.ts";
import { MEASURE_ID } from "../../core/vocabulary.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { checkVersion } from "../../dsl/version.ts";
import { Refusal } from "../refusal.ts";
import { dayNumber } from "../../core/dates.ts";
import { today } from "../system/clock.ts";
import { entryAt, readSource } from "../system/files.ts";
import { CONFIG_FILE } from "./locate.ts";
import { messages } from "./messages.ts";

export const PROJECT_SCHEMA = "oracle.proyecto/v1";

export interface Config {
  readonly baseCatalog: boolean;
  readonly profiles: readonly string[];
  /** Globs of the modules that `sensar` takes as entry points. */
  readonly entryPoints: readonly string[];
  readonly libraries: readonly string[];
  readonly libraryFolders: readonly string[];
  /** Mutant id → why no case can kill it. */
  readonly equivalents: ReadonlyMap<string, string>;
  readonly shadows: ReadonlyMap<string, Shadow>;
  /** Unchecked, since only `cambios` reads it. */
  readonly sensors: Json;
  readonly lang?: Lang;
  readonly limits: Limits;
  readonly codeMutation?: CodeMutation;
}

/** What `test --todo` mutates, and what `mutar-codigo` does unless its flags say otherwise. */
export interface CodeMutation {
  readonly targets: readonly string[];
  readonly command: string;
  readonly jobs?: number;
  readonly limits: {
    readonly seconds?: number;
    readonly baselineSeconds?: number;
    readonly memoryMiB?: number;
    readonly outputKiB?: number;
    readonly failureCodes?: readonly number[];
  };
}

/** With no project, or no file in it, the defaults. */
export async function readConfig(root: string | undefined): Promise<Config> {
  const path = root && join(root, CONFIG_FILE);
  try {
    return path && entryAt(path)
      ? await parseConfig(readSource(path))
      : checkConfig(new Map([["esquema", PROJECT_SCHEMA]]));
  } catch (error) {
    throw new Refusal("proyecto_invalido", diagnosticsOf(error));
  }
}

export async function parseConfig(source: SourceText): Promise<Config> {
  const spans = new SourceMap(), faults: Diagnostic[] = [];
  const tree = collecting([], () => readJson(source.text, { spans })) ??
    await readWithComments(source.text, spans, faults);
  const config = tree === undefined ? undefined : collecting(faults, () => checkConfig(tree));
  failIfAny(
    faults.map((fault) => inSource(source, { ...fault, span: fault.span ?? spans.find(tree!, fault.path ?? "") })),
  );
  return config!;
}

/** Comments and trailing commas become spaces, so that every place stays where it was. */
async function readWithComments(text: string, spans: SourceMap, faults: Diagnostic[]): Promise<Json | undefined> {
  const { stripComments } = await import("jsonc-parser");
  const plain = stripComments(text, " ").replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, (_, string) => string ?? " ");
  return collecting(faults, () => readJson(plain, { spans }));
}

function checkConfig(settings: Json): Config {
  if (!(settings instanceof Map) || settings.get("esquema") !== PROJECT_SCHEMA) {
    failAt("esquema", messages.badSchema(PROJECT_SCHEMA));
  }
  const faults: Diagnostic[] = [];
  const setting = <T>(key: string, unset: T, read: (value: Json, key: string) => T): T => {
    const before = faults.length;
    const value = settings.has(key) ? collecting(faults, () => read(settings.get(key)!, key)) : undefined;
    for (let i = before; i < faults.length; i++) faults[i] = { ...faults[i], path: key };
    return value ?? unset;
  };
  for (const kind of ["algebra", "sintaxis"] as const) {
    setting(kind, undefined, (asked) => asked === null ? undefined : void checkVersion(kind, asked));
  }
  const config: Config = {
    baseCatalog: setting(
      "catalogo_base",
      false,
      (value, key) => typeof value === "boolean" ? value : wrong(key, "true | false"),
    ),
    profiles: setting("perfiles", [], (value, key) => names(value, key, /^[a-z][a-z0-9_-]*$/)),
    entryPoints: setting("entradas", [], (value, key) => names(value, key, /\S/)),
    libraries: setting("bibliotecas", [], (value, key) => names(value, key, MEASURE_ID)),
    shadows: setting(
      "sombra",
      new Map(),
      (value, key) => new Map([...objectOf(value, key)].map(([id, entry]) => [id, shadowOf(entry, `${key} → ${id}`)])),
    ),
    libraryFolders: setting("carpetas_de_bibliotecas", [], (value, key) => names(value, key, /\S/)),
    equivalents: setting(
      "equivalentes",
      new Map(),
      (value, key) =>
        new Map(
          [...objectOf(value, key)].map((
            [id, reason],
          ) => [id, isFilled(reason) ? reason : wrong(`${key} → ${id}`, '"…"')]),
        ),
    ),
    sensors: settings.get("sensores") ?? [],
    lang: setting<Lang | undefined>(
      "idioma",
      undefined,
      (value, key) => value === "es" || value === "en" ? value : wrong(key, '"es" | "en"'),
    ),
    limits: setting("limites", DEFAULT_LIMITS, (value, key) => withLimits(DEFAULT_LIMITS, objectOf(value, key))),
    codeMutation: setting<CodeMutation | undefined>("mutacion_de_codigo", undefined, codeMutationOf),
  };
  failIfAny(faults);
  return config;
}

function wrong(key: string, form: string): never {
  throw new Fault(messages.badSetting(key, form));
}

function objectOf(value: Json, key: string): JsonObject {
  return value instanceof Map ? value : wrong(key, "{…}");
}

function names(value: Json, key: string, pattern: RegExp): string[] {
  if (!Array.isArray(value) || !value.every((name) => typeof name === "string" && pattern.test(name))) {
    wrong(key, `[${pattern}, …]`);
  }
  const repeated = value.find((name, i) => value.indexOf(name) < i);
  if (repeated) throw new Fault(messages.repeatedName(key, repeated as string));
  return value as string[];
}

const CODE_MUTATION_KEYS = [
  "objetivos",
  "comando",
  "paralelo",
  "timeout",
  "timeout_base",
  "limite_memoria_mb",
  "limite_salida_kb",
  "codigos_de_fallo",
];

function codeMutationOf(value: Json, key: string): CodeMutation {
  const entry = objectOf(value, key), command = entry.get("comando"), codes = entry.get("codigos_de_fallo");
  const unknown = [...entry.keys()].find((name) => !CODE_MUTATION_KEYS.includes(name));
  if (unknown !== undefined) wrong(`${key} → ${unknown}`, CODE_MUTATION_KEYS.join(" | "));
  const atLeast = (least: number, name: string, written = entry.get(name)): number | undefined => {
    if (written === undefined) return undefined;
    const isNumber = typeof written === "bigint" || (typeof written === "number" && !Number.isInteger(least));
    return isNumber && written >= least ? Number(written) : wrong(`${key} → ${name}`, `N ≥ ${least}`);
  };
  const targets = names(entry.get("objetivos") ?? null, `${key} → objetivos`, /\S/);
  if (targets.length === 0) wrong(`${key} → objetivos`, '["…"]');
  return {
    targets,
    command: command !== undefined && isFilled(command) ? command : wrong(`${key} → comando`, '"…"'),
    jobs: atLeast(1, "paralelo"),
    limits: {
      seconds: atLeast(0.001, "timeout"),
      baselineSeconds: atLeast(0.001, "timeout_base"),
      memoryMiB: atLeast(0, "limite_memoria_mb"),
      outputKiB: atLeast(1, "limite_salida_kb"),
      failureCodes: codes === undefined
        ? undefined
        : [codes].flat().map((code) => atLeast(1, "codigos_de_fallo", code)!),
    },
  };
}

function shadowOf(value: Json, key: string): Shadow {
  const entry = objectOf(value, key), cota = entry.get("cota");
  const text = (field: string): string => {
    const written = entry.has(field) ? entry.get(field) : "";
    return typeof written === "string" ? written : wrong(`${key} → ${field}`, '"…"');
  };
  if (cota !== undefined && (typeof cota !== "bigint" || cota < 0n)) wrong(`${key} → cota`, "0, 1, 2, …");
  const desde = text("desde"), since = dayNumber(desde.trim());
  return { desde, porque: text("porque"), cota, days: since === undefined ? undefined : dayNumber(today())! - since };
}
