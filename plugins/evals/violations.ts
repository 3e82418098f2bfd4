/** The witnesses of the checks, counted as ccdd-gate counts violations. */
import { standsRed } from "../../app/verdict/decide.ts";
import { namedCell, witnessRows } from "../../app/verdict/facts.ts";
import type { Decision, Row } from "../../app/verdict/model.ts";
import { type Lang, type Message, say } from "../../core/diagnostic.ts";
import type { Judged } from "../../core/judge.ts";

export interface Violation {
  readonly key: string;
  readonly round: number;
  readonly measure: string;
  readonly check: string;
  readonly hard: boolean;
  readonly isBearable: boolean;
  /** JSON has the Spanish, since it is made of the fields' canonical names. */
  readonly detail: Message;
}

/** A project's replacement for a check may have witnesses that name no case. No budget can bear those. */
function namesCases(verdict: Judged): boolean {
  return verdict.kind === "red" && verdict.witnesses.length > 0 &&
    witnessRows(verdict).every(({ caso, intento }) => typeof caso === "string" && typeof intento === "number");
}

export function violationsOf({ verdicts, notes }: Decision): Violation[] {
  return verdicts.flatMap((verdict) => {
    const measure = verdict.measure.id;
    const { rule, severity, tags, show = [] } = notes.get(measure)!;
    const isBearable = !tags.includes("unbearable");
    if (rule === undefined || !namesCases(verdict)) return [];
    // A case that the agent did not answer counts against the budget even when its measure is in shadow.
    if (isBearable && !standsRed(verdict)) return [];
    const fields = show.filter((field) => field !== "caso" && field !== "intento");
    const countsOnce = tags.includes("counts-once");
    const groups = Map.groupBy(witnessRows(verdict), (row, i) => countsOnce ? `${row.intento} ${row.caso}` : i);
    const detailOf = (rows: readonly Row[], lang: Lang): string =>
      rows.map((row) =>
        fields.map((field) => namedCell(verdict, field, String(row[`${field}_en`] ?? row[field]), lang)).join(" ")
      ).join("; ");
    return [...groups.values()].map((rows) => ({
      key: rows[0].caso as string,
      round: rows[0].intento as number,
      measure,
      check: rule,
      hard: severity === "hard",
      isBearable,
      detail: say(detailOf(rows, "es"), detailOf(rows, "en")),
    }));
  });
}
