/** A decision as KDD's scripts tell one: a line for each finding under its rule's name, and a count. */
import { standsRed, type Witness, witnessesOf } from "../../app/verdict/decide.ts";
import type { Decision } from "../../app/verdict/model.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import type { Sensed, TextLine } from "../../report/model.ts";
import { explained } from "../gate/mod.ts";
import { words } from "./messages.ts";

interface Finding {
  readonly level: "ERROR" | "WARNING";
  readonly rule: string;
  readonly file: string;
  readonly line: number;
  readonly msg: string;
}

export function tellFindings(decision: Decision, counts: { files: number; contracts: number }, lang: Lang): Sensed {
  const findings = witnessesOf(decision).map((witness) => findingOf(witness, lang))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.rule, b.rule));
  const errors = findings.filter(({ level }) => level === "ERROR").length;
  const warnings = findings.length - errors;
  const errorsFirst = findings.toSorted((a, b) => compareText(a.level, b.level));
  const lines = errorsFirst.map(({ level, rule, file, line, msg }): TextLine => ({
    tone: level === "ERROR" ? "bad" : "warning",
    text: `${level} [${rule}] ${file}:${line}: ${msg}`,
  }));
  const summary = words.summary(errors, warnings, counts.files, counts.contracts);
  return {
    lines: [...lines, ...decision.exitCode === 0 ? [words.notLookedAt] : [], {
      tone: decision.exitCode === 0 ? "good" : "bad",
      text: summary,
    }],
    // A measure that raised, or had no evidence, has no witness to speak for it.
    isWhole: decision.errors.length === 0 && (decision.exitCode === 0 || errors > 0),
    json: { ...counts, errors, warnings, findings },
  };
}

/** `{field}` in a rule's name stands for that field of the witness. A project's own measure goes by its id. */
function findingOf(witness: Witness, lang: Lang): Finding {
  const { verdict, notes, row } = witness;
  return {
    level: notes.red !== "warns" && standsRed(verdict) ? "ERROR" : "WARNING",
    rule: notes.rule?.replace(/\{(\w+)\}/g, (_, field) => String(row[field] ?? field)) ?? verdict.measure.id,
    file: String(row.archivo ?? ""),
    line: Number(row.linea) || 1,
    msg: explained(witness, lang),
  };
}
