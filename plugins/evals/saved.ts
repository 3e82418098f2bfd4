/** A run as `--json` prints it, or as `--save` stores it: the same, with each output. */
import * as v from "valibot";
import { entryAt, readSource, shownPath } from "../../app/system/files.ts";
import { createFile, replaceFile } from "../../app/system/writing.ts";
import type { SourceText } from "../../dsl/document.ts";
import { keyHider } from "../../app/providers/mod.ts";
import type { Answer } from "./agent/agent.ts";
import { faultAt, isMapping, type Mapping, parsedJson } from "./fields.ts";
import { messages } from "./messages.ts";

export const RUN_SCHEMA = "oracle.eval/v1";

const RESULT = v.object({
  id: v.string(),
  sha256: v.optional(v.unknown()),
  passed: v.boolean(),
  failed_checks: v.array(v.unknown()),
  /** Each has an `output` or an `error`. */
  attempts: v.optional(v.array(v.custom<Mapping>(isMapping))),
});
const RUN = v.object({ schema: v.literal(RUN_SCHEMA), results: v.array(RESULT) });

export type SavedResult = v.InferOutput<typeof RESULT>;
type SavedRun = { readonly results: readonly SavedResult[] };

/** Nothing, if the text is something else. */
export function savedRun({ text }: SourceText): SavedRun | undefined {
  const run = parsedJson(text);
  return v.is(RUN, run) ? run : undefined;
}

/** It replaces an earlier run, and nothing else. */
export function checkSavePath(path: string): void {
  if (entryAt(path, true)?.size && !savedRun(readSource(path))) throw faultAt(shownPath(path), 1, messages.notOurs());
}

export function saveRun(path: string, run: SavedRun, answers: readonly Answer[]): void {
  const byCase = Map.groupBy(answers, (answer) => answer.case.key);
  const attemptOf = ({ outcome }: Answer): Mapping =>
    outcome.state === "respondio" ? { output: outcome.output } : { error: `${outcome.state}: ${outcome.detail}` };
  const results = run.results.map((result) => ({ ...result, attempts: byCase.get(result.id)!.map(attemptOf) }));
  writeJsonFile(path, { ...run, results });
}

export function writeJsonFile(path: string, value: object): void {
  (entryAt(path) ? replaceFile : createFile)(path, `${jsonWithoutKeys(value, 1)}\n`);
}

export function jsonWithoutKeys(value: unknown, indent?: number): string {
  const hide = keyHider();
  return JSON.stringify(value, (_, each) => {
    if (isMapping(each)) return Object.fromEntries(Object.entries(each).map(([name, cell]) => [hide(name), cell]));
    return typeof each === "string" ? hide(each) : each;
  }, indent);
}
