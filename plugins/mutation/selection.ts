/** Which targets and sites a round runs. */
import { structuredPatch } from "diff";
import { commitOf, filesAt } from "../../app/system/git.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { Fault } from "../../core/diagnostic.ts";
import { canonicalMutator, mutantMeant } from "../../core/names.ts";
import { messages } from "./messages.ts";
import type { LineRange, Plan } from "./model.ts";
import { Source } from "./source.ts";
import type { Mutant, Target } from "./targets.ts";

type Changes = Map<Target, LineRange[]>;

export async function lastTag(root: string): Promise<string> {
  const found = await runProgram(["git", "describe", "--tags", "--abbrev=0"], root);
  if (found.code !== 0) throw new Fault(messages.noTag(found.stderr.trim().split("\n")[0]));
  return textOf(found).trim();
}

/** Each target's lines that are new or changed since `ref`, committed or not. Git's index is neither read nor refreshed. */
export async function changedLines(root: string, ref: string, targets: readonly Target[]): Promise<Changes> {
  const before = await filesAt(root, await commitOf(root, ref), targets.map(({ path }) => path));
  const plain = (source: Source): string => `${source.text.replace(/\r\n?/g, "\n").trimEnd()}\n`;
  return new Map(targets.map((target) => {
    const old = before.get(target.path);
    if (!old) return [target, [[1, Infinity]]];
    const { hunks } = structuredPatch("", "", plain(new Source(old)), plain(target.source), "", "", { context: 0 });
    return [target, hunks.map(({ newStart, newLines }) => [newStart, newStart + newLines - 1])];
  }));
}

export function isFiltered({ lines, sites, since }: Plan): boolean {
  return Boolean(lines?.length || sites?.length || since !== undefined);
}

/** Before any shard is taken. */
export async function chosenMutants(all: readonly Mutant[], plan: Plan): Promise<Mutant[]> {
  if (!isFiltered(plan)) return [...all];
  const { root, lines = [], since } = plan;
  const sites = (plan.sites ?? []).map(canonicalMutator);
  const ids = all.map(({ id }) => id);
  const unknown = sites.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new Fault(messages.noSuchSite(unknown, mutantMeant(unknown, ids)));
  const changed = since === undefined
    ? undefined
    : await changedLines(root, since, [...new Set(all.map(({ target }) => target))]);
  return all.filter(({ id, target, site, line }) => {
    const first = Math.min(line, target.source.lineAt(site.start)), last = target.source.lineAt(site.end);
    const ranges = [...lines, ...changed?.get(target) ?? []];
    return sites.includes(id) || ranges.some(([from, to]) => from <= to && from <= last && to >= first);
  });
}

/** Dealt out in turn, so that the slow parts of a file are shared. */
export function shardOf(mutants: readonly Mutant[], [index, of]: NonNullable<Plan["shard"]> = [1, 1]): Mutant[] {
  return mutants.filter((_, i) => i % of === index - 1);
}
