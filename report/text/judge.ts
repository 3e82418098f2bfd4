import { type Message, say } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { factsAt, type Frame, originsAt, placesAt, witnessCount } from "../../core/engine/frame.ts";
import { exceedsCota, isForgiven, type Judged, type Judgement } from "../../core/judge.ts";
import { HEADLINES, joined, listed, verdictWords as words } from "../messages.ts";
import type { JudgeReport, TextLine } from "../model.ts";
import { namedCell } from "../names.ts";
import { alcanceOf, porqueOf, type Rename, sensedText, thresholdText, unmetText, witnessText } from "../verdict.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { padded } from "./terminal.ts";

const WITNESSES_SHOWN = 3;
const SENSED_SHOWN = 200;
const LONGEST_WITNESS = 2000;
const MARKS = { "green": "✓", "red": "✗", "no-evidence": "⊘" } as const;

export function* judgeLines(report: JudgeReport): Iterable<TextLine> {
  const { sensed } = report;
  const hints = report.hints.map((hint) => joined("  ", words.help, ": ", hint));
  if (sensed?.isWhole) return yield* [...sensed.lines ?? [], ...hints];
  if (sensed?.lines?.length) yield* [...sensed.lines, ""];
  for (const verdict of report.verdicts) {
    yield* verdictLines(verdict, "", sensed ? 0 : WITNESSES_SHOWN);
    if (sensed && verdict.kind === "red") yield* sensedLines(verdict, sensed.fields?.[verdict.measure.id]);
    if (verdict.shadow) {
      yield { tone: "quiet", text: joined("        ", words.shadowAge, words.age(verdict.shadow.days)) };
    }
  }
  if (report.unapplied.length > 0) {
    yield "";
    yield { tone: "warning", text: words.unapplied(report.unapplied.length) };
    for (const { measure, missing } of report.unapplied) {
      yield joined(`  · ${measure.id}: `, words.lacks(missing.join(", ")));
    }
  }
  yield* hints;
  if (report.verdicts.length === 0) return;
  yield "";
  if (report.exitCode !== 0) return yield { tone: "bad", text: joined(words.verdict, listed(objections(report))) };
  const green = words.green(report.verdicts.length, report.verdicts.filter(isForgiven).length);
  yield { tone: "good", text: joined(words.verdict, green, words.notLookedAt) };
  for (const verdict of report.verdicts) yield joined(`  · ${verdict.measure.id}: `, alcanceOf(verdict));
}

/** The report as one layer of another's, whose verdict follows. */
export function layerLines(report: JudgeReport): TextLine[] {
  const lines = [...judgeLines(report)];
  return lines.slice(0, lines.lastIndexOf(""));
}

/** A row of Oracle's own, by its name if it has one, or else by its fields. */
export function witnessFields({ measure, witnesses }: Judged, row: number): Message {
  const facts = factsAt(witnesses, row);
  const isNamed = [...facts.values()].every((fact) => fact.has("id"));
  const [es, en] = (["es", "en"] as const).map((lang) => {
    const rename: Rename = (cell) => namedCell(measure, cell, lang);
    return isNamed
      ? [...facts.values()].map((fact) => displayed(rename(["id", fact.get("id")!])[1])).join(", ")
      : sensedText(facts, false, lang, undefined, rename);
  });
  return say(es, en);
}

/** Measures that fail for one reason stand together, so that its place and help are given once. */
export function* errorLines({ errors }: Judgement): Iterable<TextLine> {
  for (const [i, { measure, diagnostic }] of errors.entries()) {
    const lines = [
      ...diagnosticLines(diagnostic, joined(HEADLINES.error_al_evaluar, " — ", words.quotedId(measure.id), ": ")),
    ];
    yield* errors[i + 1]?.diagnostic === diagnostic ? lines.slice(0, 1) : lines;
  }
}

export function* verdictLines(verdict: Judged, margin = "", witnessesShown = WITNESSES_SHOWN): Iterable<TextLine> {
  const { kind, measure, value, witnesses } = verdict;
  const result = kind === "no-evidence"
    ? words.noEvidence(unmetText(verdict))
    : `${padded(displayed(value), 8, "start")} (${thresholdText(measure)})`;
  const tone = kind === "green" ? "good" : kind === "red" && !isForgiven(verdict) ? "bad" : "warning";
  yield { tone, text: joined(`${margin}${MARKS[kind]} ${padded(measure.id, 44)} `, result, shadowNote(verdict)) };
  if (kind === "red") yield* witnessLines(witnesses, `${margin}      `, witnessesShown);
}

function* witnessLines(witnesses: Frame, margin: string, most: number): Iterable<TextLine> {
  const rows = Array.from({ length: Math.min(witnesses.length, most) }, (_, row) => row);
  if (rows.length === 0) return;
  const texts = rows.map((row) => witnessText(factsAt(witnesses, row)));
  const shown = texts.map((text) => text.length > LONGEST_WITNESS ? `${text.slice(0, LONGEST_WITNESS)}…` : text);
  const left = witnessCount(witnesses) - rows.length;
  yield `${margin}→ ${shown.join("; ")}${left > 0 ? ` +${left}` : ""}`;
  const places = rows.map((row) => placesAt(witnesses, row).map(({ file, line }) => `${file}:${line}`).join(", "));
  if (places[0] !== "") yield { tone: "quiet", text: joined(`${margin}  `, words.at([...new Set(places)].join("; "))) };
}

/** Why it matters, then a witness to a line: its place, and its other fields. */
function* sensedLines(verdict: Judged, fields?: readonly string[]): Iterable<TextLine> {
  const { measure, witnesses } = verdict;
  if (measure.porque) yield { tone: "quiet", text: joined("      ", porqueOf(verdict)) };
  for (let row = 0; row < Math.min(witnesses.length, SENSED_SHOWN); row++) {
    const [place] = originsAt(witnesses, row).values();
    const at = place ? `${place.file}:${place.line}  ` : "";
    const [es, en] = (["es", "en"] as const).map((lang) =>
      (at + sensedText(factsAt(witnesses, row), place !== undefined, lang, fields)).trimEnd().slice(0, LONGEST_WITNESS)
    );
    yield joined("      → ", say(es, en));
  }
  if (witnesses.length > SENSED_SHOWN) yield joined("      ", words.andMore(witnesses.length - SENSED_SHOWN));
}

function shadowNote(verdict: Judged): Message | string {
  const { shadow } = verdict;
  if (!shadow) return "";
  const notes = [
    verdict.kind === "red" && exceedsCota(verdict) && words.pastCota(shadow.cota!),
    shadow.desde !== "" && words.since(shadow.desde),
    shadow.porque !== "" && words.because(shadow.porque),
  ].filter((note) => note !== false);
  return joined("   ", words.inShadow, notes.length > 0 ? joined(" (", listed(notes, "; "), ")") : "");
}

function objections({ verdicts, errors, unapplied, partial }: JudgeReport): Message[] {
  const all = verdicts.length + errors.length;
  const red = verdicts.filter((verdict) => verdict.kind === "red" && !isForgiven(verdict)).length;
  const unmeasured = verdicts.filter((verdict) => verdict.kind === "no-evidence").length;
  const found = [
    red > 0 && words.red(red, all),
    unmeasured > 0 && words.unmeasured(unmeasured, all),
    errors.length > 0 && words.unjudged(errors.length),
  ].filter((objection) => objection !== false);
  return found.length > 0 || partial ? found : [words.ownUnapplied(unapplied.length)];
}
