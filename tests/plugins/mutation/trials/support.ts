import { join } from "node:path";
import { readTree } from "../../../../app/copies/tree.ts";
import { runSuite, type Suite } from "../../../../app/test_runs/mod.ts";
import { type Mutant, mutantsOf, openTrials, readTargets, type TrialPlan } from "../../../../plugins/mutation/mod.ts";
import { Folder } from "../../../support/command.ts";

interface Choices extends Partial<TrialPlan> {
  lines?: number[];
  names?: RegExp;
  operators?: "all";
}

/** `line:operator`, with the column too where the line has another such mutant. */
export function keyOf({ id, line, site }: Mutant, all: readonly Mutant[]): string {
  const alike = all.filter((other) => other.line === line && other.site.operator === site.operator);
  return alike.length > 1 ? id.replace(/^[^:]*:/, "") : `${line}:${site.operator}`;
}

/** Tries the mutants of `target` with the tests that pass, and gives each one's trial by its key. */
export async function tried(
  root: string,
  suite: Suite,
  target: string,
  { lines, names, operators, ...more }: Choices = {},
) {
  using scratch = new Folder({});
  const tree = readTree(Deno.realPathSync(root));
  const plain = await runSuite(suite, { root, seconds: 120 });
  const tests = plain.tests.filter(({ outcome, name }) => outcome === "passed" && (!names || names.test(name)));
  const targets = await readTargets(root, [target]);
  const mutants = targets.flatMap((each) => mutantsOf(each, operators)).filter(({ line }) =>
    !lines || lines.includes(line)
  );
  const plan = { tree, original: tree, suite, targets, mutants, tests, jobs: 2, ...more };
  await using trials = await openTrials({ ...plan, scratch: join(Deno.realPathSync(scratch.path), "trials") });
  const results = await Promise.all(mutants.map(async (mutant) => {
    const trial = await trials.attempt(mutant);
    const reaching = trials.testsReaching(mutant).map(({ name }) => name);
    return [keyOf(mutant, mutants), { ...trial, reaching }] as const;
  }));
  return Object.fromEntries(results);
}

export function fates(trials: Record<string, { fate: string }>): Record<string, string> {
  return Object.fromEntries(Object.entries(trials).map(([site, { fate }]) => [site, fate]));
}
