/** The four verbs. Each takes its arguments as one JSON object, or as files and flags. */
import { messages as inputMessages } from "../../../app/plugin/messages.ts";
import { missingFlag, misuse, usageOf } from "../../../app/plugin/params.ts";
import type { Outcome } from "../../../app/plugin/plugin.ts";
import { readText } from "../../../app/system/input.ts";
import { readArguments, readReportAndEvidence } from "../commands.ts";
import { REPORT } from "../input.ts";
import { messages } from "../messages.ts";
import { type RecordCheck, TOOL_CALLS } from "./input.ts";
import { emptyEvidence } from "./messages.ts";
import { observeCalls, observeEvidence, observeRecord } from "./observe.ts";

interface Input {
  readonly operands: readonly string[];
  readonly report?: string;
  readonly evidence?: readonly string[];
  readonly calls?: string;
  readonly names?: readonly string[];
}

export function recordChecker(name: RecordCheck): (input: Input) => Promise<Outcome> {
  return async ({ operands, report, evidence = [], calls, names = [] }) => {
    const hasFlags = report !== undefined || calls !== undefined || evidence.length + names.length > 0;
    if (operands.length === 1 && !hasFlags) return observeRecord(name, await readArguments(operands[0]));
    if (name === "check_derivation" || name === "check_fix_claims") {
      const [text, ...outputs] = await readReportAndEvidence({ operands, report, evidence });
      if (outputs.every((output) => output.text.trim() === "")) misuse(emptyEvidence(outputs[0].file));
      return observeEvidence(name, text, outputs);
    }
    const [path = missingFlag(REPORT), extra] = report === undefined ? operands : [report, ...operands];
    if (extra !== undefined) misuse(inputMessages.extraOperand(extra, usageOf(TOOL_CALLS)));
    if (path === "-" && calls === "-") misuse(messages.stdinTwice());
    const counts = await readArguments(calls ?? missingFlag(TOOL_CALLS));
    return observeCalls(name, await readText(path), counts, names);
  };
}
