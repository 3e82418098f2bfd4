/**
 * Checks over a whole project. Each `observe…` gives facts, and `verdictOn` judges them. Each part loads on use, and the
 * audits load the gate that way, so the gate may import this file.
 */
import type { Check } from "../../profiles/inspection.ts";
import type { CodeSource } from "../../profiles/profile.ts";
import type { ScanOptions } from "./scan.ts";
import type { ScanSource } from "./scan_text.ts";
import type { Observation } from "./verdict.ts";

export { redacted } from "./secrets.ts";
export { factsOf, type Observation, verdictOn } from "./verdict.ts";

export const AUDITS = ["composition", "orphans", "annotations", "mutation"] as const;
export type Audit = typeof AUDITS[number];

export interface AuditOptions {
  /** All four, unless given. */
  readonly audits?: readonly Audit[];
  /** The paths of the contracts whose targets are mutated; all, unless given. */
  readonly mutate?: readonly string[];
  readonly jobs?: number;
}

export async function observeRules(path: string, root: string): Promise<Observation> {
  return (await import("./rules.ts")).observeRules(path, root);
}

export async function observeLinters(path: string, root: string, seconds?: number): Promise<Observation> {
  return (await import("./linters.ts")).observeLinters(path, root, seconds);
}

export async function scanFiles(paths: readonly string[], options: ScanOptions = {}): Promise<Observation> {
  return (await import("./scan.ts")).scanFiles(paths, options);
}

/** For drift, each text must stand in its `file`, a path from `root`, as the commit has it. */
export async function scanTexts(
  sources: readonly ScanSource[],
  options: ScanOptions & { readonly root?: string } = {},
): Promise<Observation> {
  return (await import("./scan.ts")).scanTexts(sources, options);
}

/**
 * `json` has a member for each audit, with what ccdd-gate's tool of that name answers, less its `ok`.
 * `mutation.contracts` has one such answer for each contract.
 */
export async function observeAudits(root: string, options: AuditOptions = {}): Promise<Observation> {
  return (await import("./audit.ts")).observeAudits(root, options);
}

/** Answers as ccdd-gate's `check_…` tools do. */
export async function checkFunction(
  check: Check,
  source: CodeSource,
  name: string,
  line?: number,
): Promise<Record<string, (string | number)[]>> {
  return (await import("./snippets.ts")).checkFunction(check, source, name, line);
}

/** Answers as ccdd-gate's `scan_dependencies` does. */
export async function unauthorizedImports(
  source: CodeSource,
  allowed?: readonly string[],
  localRoots?: readonly string[],
): Promise<{ unauthorized: string[] }> {
  return (await import("./snippets.ts")).unauthorizedImports(source, allowed, localRoots);
}

export function loadRubrics(): Promise<typeof import("./rubric.ts")> {
  return import("./rubric.ts");
}
