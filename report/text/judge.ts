import { type Message, say } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import { exceedsCota, isForgiven, type Judged, type Judgement } from "../../core/judge.ts";
import { namesIn } from "../../core/measure/english.ts";
import { measureName } from "../../core/names.ts";
import { unmetIn } from "../../dsl/measure/english.ts";
import { HEADLINES, joined, listed, verdictWords as words } from "../messages.ts";
import type { JudgeReport, TextLine } from "../model.ts";
import { thresholdText } from "../verdict.ts";
import { blindSpotLines } from "./blind_spots.ts";
import { briefWords } from "./brief_messages.ts";
import { diagnosticLines } from "./diagnostic.ts";
import { firstFew } from "./first_few.ts";
import { padded } from "./terminal.ts";
import { sensedLines, witnessLines } from "./witnesses.ts";

const WITNESSES_SHOWN = 3;
/** So few of a project's greens take no more room than their count, and their values are worth seeing. */
const GREENS_LISTED = 3;
const ID_WIDTH = 44;
const MARKS = { "green": "✓", "red": "✗", "no-evidence": "⊘" } as const;

export function* judgeLines(report: JudgeReport): Iterable<TextLine> {
  const { sensed, verdicts, isVerbose = false } = report;
  if (sensed?.isWhole) {
    if (isVerbose) yield* [...measureLines(report, verdicts), ...blindSpotLines(report, true), ""];
    return yield* [...sensed.lines ?? [], ...hintLines(report)];
  }
  const body = layerLines(report);
  yield* body;
  if (verdicts.length === 0) return;
  if (body.length > 0) yield "";
  if (report.exitCode !== 0) return yield { tone: "bad", text: joined(words.verdict, listed(objections(report))) };
  const green = words.green(verdicts.length, verdicts.filter(isForgiven).length);
  yield { tone: "good", text: joined(words.verdict, green, words.notLookedAt) };
  yield* blindSpotLines(report, isVerbose);
}

/** All but the verdict, which another report gives when this one is a layer of it. */
export function layerLines(report: JudgeReport): TextLine[] {
  return report.isVerbose ? [...listingLines(report)] : [...briefLines(report)];
}

/** Every measure, in the catalog's order. */
function* listingLines(report: JudgeReport): Iterable<TextLine> {
  const { sensed, verdicts, unapplied } = report;
  if (sensed?.lines?.length) yield* [...sensed.lines, ""];
  yield* measureLines(report, verdicts);
  if (unapplied.length > 0) yield* ["", unappliedHeading(report), ...unapplied.map(unappliedLine)];
  yield* hintLines(report);
}

/** What stands against the run, then what a shadow covers, then a count of the greens. */
function* briefLines(report: JudgeReport): Iterable<TextLine> {
  const { sensed, verdicts, unapplied, next } = report;
  const { leading = sensed?.lines ?? [], trailing = [] } = sensed?.brief ?? {};
  const { red = [], "no-evidence": unmeasured = [], green = [], shadowed = [] } = Object.groupBy(
    verdicts,
    (each) => isForgiven(each) || (each.shadow && each.kind === "green") ? "shadowed" : each.kind,
  );
  yield* leading;
  yield* measureLines(report, [...red, ...unmeasured]);
  if (next) yield joined("  ", briefWords.next, next);
  if (unapplied.length > 0) {
    yield* [unappliedHeading(report), ...firstFew(unapplied.map((each) => [unappliedLine(each)]))];
  }
  yield* measureLines(report, shadowed);
  yield* trailing;
  if (!sensed && green.length <= GREENS_LISTED) yield* measureLines(report, green);
  // A green verdict gives the count itself.
  else if (green.length > 0 && report.exitCode !== 0) {
    yield { tone: "good", text: joined("✓ ", briefWords.greens(green.length)) };
  }
  yield* hintLines(report);
}

function* measureLines(report: JudgeReport, verdicts: readonly Judged[]): Iterable<TextLine> {
  const { sensed, isVerbose = false } = report;
  const idWidth = englishIdWidth(verdicts);
  for (const verdict of verdicts) {
    yield* verdictLines(verdict, "", sensed ? 0 : WITNESSES_SHOWN, idWidth);
    if (sensed && verdict.kind === "red") yield* sensedLines(verdict, sensed, isVerbose);
    const remedy = report.notes?.get(verdict.measure.id)?.remedy;
    if (remedy && verdict.kind === "red") yield joined("      ", briefWords.next, remedy);
    if (verdict.shadow) {
      yield { tone: "quiet", text: joined("        ", words.shadowAge, words.age(verdict.shadow.days)) };
    }
  }
}

function unappliedHeading({ unapplied }: Judgement): TextLine {
  return { tone: "warning", text: words.unapplied(unapplied.length) };
}

function unappliedLine({ measure, missing }: Judgement["unapplied"][number]): TextLine {
  const inEnglish = missing.map((relation) => namesIn({ measure }, "en").relation(relation));
  return joined("  · ", measureName(measure.id), ": ", words.lacks(say(missing.join(", "), inEnglish.join(", "))));
}

function hintLines({ hints }: JudgeReport): TextLine[] {
  return hints.map((hint) => joined("  ", words.help, ": ", hint));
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

export function englishIdWidth(verdicts: readonly Judged[]): number {
  return verdicts.reduce((width, { measure }) => Math.max(width, measureName(measure.id).en.length), ID_WIDTH);
}

/** `englishWidth` is that of the column of ids in English. In Spanish it is the original's, whatever the ids. */
export function* verdictLines(
  verdict: Judged,
  margin = "",
  witnessesShown = WITNESSES_SHOWN,
  englishWidth = ID_WIDTH,
): Iterable<TextLine> {
  const { kind, measure, value } = verdict;
  const result = kind === "no-evidence"
    ? words.noEvidence(unmetIn(verdict))
    : `${padded(displayed(value), 8, "start")} (${thresholdText(measure)})`;
  const tone = kind === "green" ? "good" : kind === "red" && !isForgiven(verdict) ? "bad" : "warning";
  const id = say(padded(measure.id, ID_WIDTH), padded(measureName(measure.id).en, englishWidth));
  yield { tone, text: joined(`${margin}${MARKS[kind]} `, id, " ", result, shadowNote(verdict)) };
  if (kind === "red") yield* witnessLines(verdict, `${margin}      `, witnessesShown);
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
