/** A task contract, with its paths resolved. A value of the wrong type reads as absent here; lint reports it. */
import { dirname, resolve } from "node:path";
import { type FrontMatter, readFrontMatter } from "../../app/contracts/front_matter.ts";
import { asYaml, kddRootOf } from "../../app/contracts/kdd.ts";
import { isInside } from "../../app/system/containment.ts";
import { absolute, readSource, shownPath } from "../../app/system/files.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";

/** The metric that each key of `budget` limits. */
export const BUDGET_METRICS = {
  cyclomatic_max: "cyclomatic",
  nesting_max: "nesting_depth",
  params_max: "parameter_count",
  lines_max: "function_length",
} as const;
type BudgetKey = keyof typeof BUDGET_METRICS;
export const BUDGET_KEYS = Object.keys(BUDGET_METRICS) as BudgetKey[];

/** Every path but `file` is absolute. */
export interface Contract extends FrontMatter {
  readonly path: string;
  /** As reports show it. */
  readonly file: string;
  readonly text: string;
  /** Why the front matter cannot be read. `data` is then empty. */
  readonly fault?: Diagnostic;
  readonly kind: "function" | "group";
  /** Written as KDD writes them: its tests are always sealed, and `touch_only` bounds what may change. */
  readonly isKdd: boolean;
  /** Where its paths start: its own folder, or for KDD the repository's root. */
  readonly base: string;
  readonly task?: string;
  readonly intent?: string;
  readonly issue?: string;
  readonly language: string;
  readonly signature?: string;
  readonly budget: Readonly<Partial<Record<BudgetKey, number>>>;
  readonly target?: string;
  readonly targetLine?: number;
  /** `tests`, or a group's `integration_tests`. */
  readonly tests?: string;
  /** `test_command`, or a group's `integration_test_command`. It is split into words, and run with no shell. */
  readonly testCommand?: string;
  readonly testCwd: string;
  readonly children: readonly string[];
  /** A group's `conforms_to` and `produces`. */
  readonly specs: readonly string[];
}

export function readContract(path: string): Contract {
  return parseContract(readSource(path).text, path);
}

/** `path` need not exist. */
export function parseContract(text: string, path: string): Contract {
  const file = shownPath(absolute(path));
  const faults: Diagnostic[] = [];
  const matter = matterOf(text, file, faults);
  const { data } = matter;
  const isGroup = data.kind === "group";
  const root = isGroup ? undefined : kddRootOf(data, absolute(path));
  const folder = root ?? dirname(absolute(path));
  const isKdd = root !== undefined;
  const budget = Object(data.budget);
  const pathAt = (key: string): string | undefined => pathsIn(folder, [data[key]])[0];
  const target = isGroup ? undefined : pathAt("target");
  return {
    ...matter,
    path: absolute(path),
    file,
    text,
    fault: faults[0],
    kind: isGroup ? "group" : "function",
    isKdd,
    base: folder,
    task: textIn(data.task),
    intent: textIn(data.intent),
    issue: textIn(data.issue),
    language: textIn(data.language)?.toLowerCase() ?? usualLanguage(isKdd, target),
    signature: isGroup ? undefined : textIn(data.signature),
    budget: Object.fromEntries(
      BUDGET_KEYS.filter((key) => Number.isInteger(budget[key])).map((key) => [key, budget[key]]),
    ),
    target,
    targetLine: Number.isInteger(data.target_line) ? data.target_line as number : undefined,
    tests: pathAt(isGroup ? "integration_tests" : "tests"),
    testCommand: textIn(isGroup ? data.integration_test_command : data.test_command),
    testCwd: testFolderOf(data, absolute(path), folder) ?? root ?? (target ? dirname(target) : folder),
    children: isGroup ? pathsIn(folder, data.children) : [],
    specs: isGroup ? [...pathsIn(folder, data.conforms_to), ...pathsIn(folder, data.produces)] : [],
  };
}

function matterOf(text: string, file: string, faults: Diagnostic[]): FrontMatter {
  const isNode = /^type:[ \t]*["']?Task Contract\b/m.test(text);
  const matter = collecting(faults, () => readFrontMatter({ file, text: isNode ? asYaml(text) : text }));
  if (!matter) return { data: {}, body: "", bodyLine: 1, lineOf: () => 1 };
  const { budget } = matter.data;
  if (!isNode || typeof budget !== "object" || budget === null || Array.isArray(budget)) return matter;
  // To KDD a cap in quotes is a number too.
  const caps = Object.entries(budget).map(([key, cap]) => [key, /^\d+$/.test(String(cap)) ? Number(cap) : cap]);
  return { ...matter, data: { ...matter.data, budget: Object.fromEntries(caps) } };
}

/** KDD's users write `test_cwd: ../..` to bring ccdd-gate up to the root. From the root, it would leave the repository. */
function testFolderOf(data: FrontMatter["data"], path: string, base: string): string | undefined {
  const written = textIn(data.test_cwd);
  if (written === undefined) return undefined;
  const fromBase = resolve(base, written);
  return isInside(base, fromBase) ? fromBase : resolve(dirname(path), written);
}

/** KDD's contracts seldom name their language. */
function usualLanguage(isKdd: boolean, target = ""): string {
  return (isKdd ? languageOfFile(target) : undefined) ?? "python";
}

export function textsIn(list: unknown): string[] {
  return Array.isArray(list) ? list.flatMap((item) => textIn(item) ?? []) : [];
}

export function pathsIn(folder: string, list: unknown): string[] {
  return textsIn(list).map((path) => resolve(folder, path));
}

function textIn(value: unknown): string | undefined {
  return typeof value === "string" ? value.trim() || undefined : undefined;
}
