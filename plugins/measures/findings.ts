/** `changes` and `coverage` list what they found. The measures of `catalogs/measures/` say what of it fails the run. */
import type { Context } from "../../app/plugin/plugin.ts";
import { decide, standsRed, witnessesOf } from "../../app/verdict/decide.ts";
import type { Notes, Row } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/measures/embedded.ts";
import { isForgiven } from "../../core/judge.ts";
import { isBuiltInFile } from "../../core/names.ts";
import type { ExitCode, Finding } from "../../report/model.ts";
import { messages } from "./messages.ts";

export interface Ruling {
  readonly exitCode: ExitCode;
  /** One for each measure of the project that stands against the run. */
  readonly ownFindings: readonly Finding[];
  /** The notes of a measure that stands red on this row, if any does. */
  objectionTo(row: Row): Notes | undefined;
}

export async function ruleOn(facts: Rows, context: Context): Promise<Ruling> {
  const decision = decide({ kind: "observation", catalog: CATALOG, facts }, await context.project());
  for (const text of decision.hints) context.progress.say({ tone: "warning", text });
  const witnesses = witnessesOf(decision).filter(({ verdict }) => standsRed(verdict));
  const own = decision.verdicts.filter((each) => !isBuiltInFile(each.file!) && each.kind !== "green");
  const ownFindings = own.filter((verdict) => !isForgiven(verdict)).map(({ measure: { id }, file, kind }): Finding =>
    kind === "red"
      ? { id, file, status: "fails", message: messages.red(id) }
      : { id, file, status: "unknown", message: messages.unjudged(id) }
  );
  for (const { measure, diagnostic } of decision.errors) {
    ownFindings.push({ id: measure.id, status: "fails", ...diagnostic });
  }
  return {
    exitCode: decision.exitCode,
    ownFindings,
    objectionTo: (row) => witnesses.find((each) => Object.keys(row).every((key) => each.row[key] === row[key]))?.notes,
  };
}
