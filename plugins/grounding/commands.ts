/** The verbs. Each takes its arguments by flags and operands, or all at once as JSON. */
import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { missingFlag, misuse, type Param, usageOf } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { jsonIn } from "../../app/settings/json.ts";
import { entryAt } from "../../app/system/files.ts";
import { readText } from "../../app/system/input.ts";
import type { Json } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { jsonText } from "../../report/json/stream.ts";
import { listed } from "../../report/messages.ts";
import { observe } from "./check.ts";
import { observeFigures } from "./ground.ts";
import { CLAIMED, EVIDENCE, EXPRESSION, JUDGMENTS, LISTS, REPORT } from "./input.ts";
import { markJudgments } from "./judgments.ts";
import { messages } from "./messages.ts";

interface ReportInput {
  readonly report?: string;
  readonly operands: readonly string[];
}

export async function checkFigures(
  input: ReportInput & { evidence: readonly string[]; goal?: string },
): Promise<Outcome> {
  if (isJsonOnly(input, input.evidence) && input.goal === undefined) {
    return observe("check_grounding", await readArguments(input.operands[0]));
  }
  const [report, ...evidence] = await readReportAndEvidence(input);
  return observeFigures(report, evidence, input.goal);
}

export function readReportAndEvidence(input: ReportInput & { evidence: readonly string[] }): Promise<SourceText[]> {
  const [report, evidence] = reportAnd(input, EVIDENCE, input.evidence);
  const paths = [report, ...new Set(evidence)];
  if (paths.filter((path) => path === "-").length > 1) misuse(messages.stdinTwice());
  const itself = evidence.find((path) => isSameFile(report, path));
  if (itself !== undefined) misuse(messages.ownEvidence(itself));
  return Promise.all(paths.map(readText));
}

export async function flagJudgments(
  input: ReportInput & { judgments: readonly string[]; json: boolean },
  { lang }: Context,
): Promise<Outcome> {
  const marked = markJudgments(await judgmentArguments(input, input.judgments), lang);
  return { kind: "notice", exitCode: 0, data: input.json ? jsonText(marked) : marked.informe };
}

async function judgmentArguments(input: ReportInput, flagged: readonly string[]): Promise<unknown> {
  if (isJsonOnly(input, flagged)) return readArguments(input.operands[0]);
  const [report, judgments] = reportAnd(input, JUDGMENTS, flagged);
  return { report: (await readText(report)).text, judgments };
}

export async function verifyNumeric(
  { first, second, expression, claimed }: Partial<Record<"first" | "second" | "expression" | "claimed", string>>,
): Promise<Outcome> {
  const operands = [first, second].filter((word) => word !== undefined);
  const isAlone = operands.length === 1 && expression === undefined && claimed === undefined;
  // Arithmetic alone is no file's name.
  if (isAlone && !/^[-+*/%^()\d.\s]{2,}$/.test(operands[0])) {
    return observe("verify_numeric", await readArguments(operands[0]));
  }
  expression ??= operands.shift() ?? missingFlag(EXPRESSION);
  claimed ??= operands.shift() ?? missingFlag(CLAIMED);
  if (operands.length > 0) misuse(inputMessages.extraOperand(operands[0], usageOf(CLAIMED)));
  return observe("verify_numeric", { expression, claimed_result: claimed });
}

export function listChecker(name: keyof typeof LISTS): (input: { given?: string }) => Promise<Outcome> {
  return async ({ given, ...flags }) => {
    const args: Record<string, unknown[]> = {};
    for (const [key, list] of Object.entries(LISTS[name])) {
      const words = (flags as Record<string, readonly string[]>)[key];
      if (words.length === 0) continue;
      if (given !== undefined) misuse(inputMessages.extraOperand(given, usageOf(list)));
      args[key] = (await Promise.all(words.map(readArguments))).flat();
    }
    if (given !== undefined) return observe(name, await readArguments(given));
    if (Object.keys(args).length > 0) return observe(name, args);
    misuse(messages.nothingToCheck(listed(Object.values(LISTS[name]).map(usageOf), ", ")));
  };
}

function isJsonOnly({ report, operands }: ReportInput, flagged: readonly string[]): boolean {
  return operands.length === 1 && report === undefined && flagged.length === 0;
}

/** The report, and the values of `flag` with the operands that came after them. */
function reportAnd({ report, operands }: ReportInput, flag: Param, flagged: readonly string[]): [string, string[]] {
  const [path, ...others] = report === undefined ? operands : [report, ...operands];
  const values = [...flagged, ...others];
  return [path ?? missingFlag(REPORT), values.length > 0 ? values : missingFlag(flag)];
}

function isSameFile(path: string, otherPath: string): boolean {
  const entry = entryAt(path, true);
  const other = entryAt(otherPath, true);
  if (!entry?.isFile) return false;
  return path === otherPath || Boolean(entry.ino) && entry.ino === other?.ino && entry.dev === other.dev;
}

/** JSON as it was typed, or in a file, or on standard input. Integers keep every digit. */
export async function readArguments(given: string): Promise<unknown> {
  const source = /^\s*[[{]/.test(given) && !entryAt(given) ? { file: "JSON", text: given } : await readText(given);
  return plain(jsonIn(source).data);
}

function plain(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, each]) => [key, plain(each)]));
  return Array.isArray(value) ? value.map(plain) : value;
}
