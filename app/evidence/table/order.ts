/** Finds the comparisons of text whose result would not be that of the dates or amounts that the texts stand for. */
import { isoDate } from "../../../core/dates.ts";
import { type Diagnostic, Fault, type Message, say } from "../../../core/diagnostic.ts";
import { compareValues } from "../../../core/engine/compare.ts";
import { isDateType } from "../../../core/relation/declaration.ts";
import type { Evidence } from "../../../core/store/evidence.ts";
import type { Table } from "../../../core/store/table.ts";
import { compareText } from "../../../core/value.ts";
import { type Comparison, type FieldSide, isOrdering } from "../comparisons.ts";
import type { Expectation } from "../intake.ts";
import { messages, type Misorder } from "./messages.ts";
import { SURVEYS, TextSurvey } from "./survey.ts";
import { ordersByShape, shapeOf, splitOffset, type Writing, writingOf } from "./writing.ts";

/** A distinct text of one side. A literal has no `source`. */
interface Text {
  readonly text: string;
  readonly writing: Writing;
  readonly source?: FieldSide & { readonly table: Table; readonly row: number };
}

interface Clash {
  readonly kind: Misorder["kind"];
  readonly at: Text;
  readonly other?: Text;
}

/**
 * Refuses such a comparison in a table, whose cells have no type of their own. A document's text, or a field that is
 * declared text, was said to be text, so it only gets a note.
 */
export function checkComparisons(evidence: Evidence, expectations: ReadonlyMap<string, Expectation>): Message[] {
  const known = new Map<string, Text[]>();
  const textsOf = (side: Comparison["right"], takesAll = false): Text[] => {
    if (typeof side !== "object") return side === undefined ? [] : [{ text: side, writing: writingOf(side) }];
    const key = JSON.stringify([side, takesAll]);
    if (!known.has(key)) {
      const table = evidence.relations.get(side.relation)!;
      const { texts } = surveyOf(table, side.field, expectations.get(side.relation), takesAll);
      known.set(key, texts.map(({ text, writing, row }) => ({ text, writing, source: { ...side, table, row } })));
    }
    return known.get(key)!;
  };
  const notes = new Map<string, Message>();
  for (const comparison of [...expectations.values()].flatMap(({ comparisons }) => comparisons)) {
    const { left, right } = comparison;
    const isGiven = [left, right].every((side) => typeof side !== "object" || evidence.relations.has(side.relation));
    if (comparesWithWord(comparison) || !isGiven) continue;
    const takesAll = needsEveryText(comparison, [...textsOf(left), ...textsOf(right)]);
    const clash = clashIn(comparison, textsOf(left, takesAll), textsOf(right, takesAll));
    if (!clash) continue;
    const diagnostic = diagnosticOf(clash, comparison);
    const isSaidText = ({ source }: Text): boolean => {
      const type = expectations.get(source!.relation)?.declared.get(source!.field)?.type;
      return type === "texto" || !(source!.table.isTabular || isDateType(type));
    };
    const involved = [clash.at, clash.other ?? clash.at].filter(({ source }) => source);
    if (!involved.every(isSaidText)) throw new Fault(diagnostic);
    if (clash.kind === "stray" || /^\d+$/.test(clash.at.text)) continue;
    const { message, help } = diagnostic;
    const remedy = (text: string): string => text.replace(/; (si el orden|if the order).*/, "");
    notes.set(message.en, say(`${message.es}; ${remedy(help!.es)}`, `${message.en}; ${remedy(help!.en)}`));
  }
  return [...notes.values()];
}

function comparesWithWord(comparison: Comparison): boolean {
  const { right } = comparison;
  return typeof right === "string" && !isOrdering(comparison) && !isDate({ text: right, writing: writingOf(right) });
}

/** For a reader that does not keep a table's columns, and so hands each batch to `SURVEYS`. */
export function startSurveys(table: Table, expectations: ReadonlyMap<string, Expectation>): void {
  const sides = [...expectations.values()].flatMap(({ comparisons }) => comparisons)
    .flatMap((comparison) => comparesWithWord(comparison) ? [] : [comparison.left, comparison.right]);
  const fields = sides.flatMap((side) => typeof side === "object" && side.relation === table.name ? side.field : []);
  const surveys = new Map(fields.map((field) => [field, new TextSurvey(field, expectations.get(table.name))]));
  SURVEYS.set(table, surveys);
}

function surveyOf(table: Table, field: string, expectation: Expectation | undefined, takesAll: boolean): TextSurvey {
  const taken = SURVEYS.get(table)?.get(field);
  if (taken && !(takesAll && taken.isThinned)) return taken;
  const survey = new TextSurvey(field, expectation, takesAll);
  survey.take(table, 0, table.isTabular);
  return survey;
}

/** Between columns of ISO texts that are not all written alike, any two values may be the ones out of order. */
function needsEveryText({ right }: Comparison, texts: readonly Text[]): boolean {
  const ways = texts.filter(({ writing }) => writing === "iso").map(({ text }) =>
    `${shapeOf(text)} ${splitOffset(text).offset}`
  );
  return typeof right !== "string" && new Set(ways).size > 1;
}

function isDate({ writing }: Text): boolean {
  return writing === "iso" || writing === "date";
}

function clashIn(comparison: Comparison, lefts: readonly Text[], rights: readonly Text[]): Clash | undefined {
  // The year or month of a literal, "2025" or "2025-10", orders rightly against ISO dates; and "" is before them all.
  const isPrefix = ({ text, source }: Text): boolean => !source && /^(\d{4}(-\d\d)?)?$/.test(text);
  const all = [...lefts, ...lefts === rights ? [] : rights].filter((each) => !isPrefix(each));
  if (!all.some(({ source }) => source)) return undefined;
  const iso = all.filter(({ writing }) => writing === "iso");
  if (!isOrdering(comparison)) {
    const [left, right] = [lefts, rights].map((texts) => texts.find(isDate));
    if (!left || !right) return undefined;
    const odd = all.find((each) => isDate(each) && each.writing !== "iso");
    return odd && iso.length > 0 ? { kind: "date", at: odd, other: iso[0] } : isoClash(comparison, iso, lefts, rights);
  }
  const firstShape = shapeOf(all[0].text);
  const isRegular = ordersByShape(firstShape) && all.every(({ text }) => shapeOf(text) === firstShape);
  if (isRegular) return undefined;
  const isOdd = ({ writing }: Text): boolean => writing !== "iso" && writing !== "other";
  const odd = all.find((each) => isOdd(each) && !ordersByShape(shapeOf(each.text))) ?? all.find(isOdd);
  if (odd) return { kind: odd.writing as Clash["kind"], at: odd, other: all.find(({ source }) => source) };
  const stray = all.find(({ writing, source }) => writing === "other" && source);
  return stray ? { kind: "stray", at: stray } : isoClash(comparison, iso, lefts, rights);
}

/** ISO texts of one offset and one shape order rightly. Of several shapes they mostly do, so those are tried. */
function isoClash(
  comparison: Comparison,
  iso: readonly Text[],
  lefts: readonly Text[],
  rights: readonly Text[],
): Clash | undefined {
  const offsets = new Map<number, Text>();
  const shapes = new Set<string>();
  for (const each of iso) {
    const { offset } = splitOffset(each.text);
    if (offset !== undefined && !offsets.has(offset + 0)) offsets.set(offset + 0, each);
    shapes.add(shapeOf(each.text));
  }
  const [first, second] = offsets.values();
  if (second && isOrdering(comparison)) return { kind: "instant", at: second, other: first };
  if (!second && shapes.size < 2) return undefined;
  const meant = ({ text }: Text): string => isoDate(second ? text : splitOffset(text).local) ?? text;
  const [isLeft, isRight] = [new Set(lefts), new Set(rights)];
  const sorted = iso.map((each) => ({ each, date: meant(each) })).sort((a, b) => compareText(a.date, b.date));
  const differs = (a: typeof sorted[number], b: typeof sorted[number]): boolean =>
    compareValues(comparison.comparator, a.each.text, b.each.text) !==
      compareValues(comparison.comparator, a.date, b.date);
  // A literal is tried against every value. Between columns, any disorder shows between two neighbours.
  const literal = sorted.find(({ each }) => !each.source);
  for (const [i, value] of sorted.entries()) {
    const other = literal ?? sorted[i - 1];
    if (!other || other === value) continue;
    const isTie = literal !== undefined || other.date === value.date;
    const meets = (a: typeof value, b: typeof value) => isLeft.has(a.each) && isRight.has(b.each) && differs(a, b);
    const isWrong = isTie
      ? meets(value, other) || meets(other, value)
      : isOrdering(comparison) && compareText(other.each.text, value.each.text) > 0;
    if (isWrong) return { kind: "instant", at: value.each, other: other.each };
  }
  return undefined;
}

function diagnosticOf({ kind, at, other }: Clash, { measure }: Comparison): Diagnostic {
  const { relation, field, table, row } = at.source ?? other!.source!;
  const literal = [at, other].find((each) => each && !each.source);
  const isLiteralsFault = literal !== undefined && (kind === "instant" || literal === at);
  const diagnostic = isLiteralsFault && kind !== "amount"
    ? messages.misorderedLiteral(measure, field, literal.text)
    : messages.misordered({ kind, measure, relation, field, text: at.text, other: other?.text });
  const origin = table.origin(row);
  return {
    ...diagnostic,
    file: origin?.file ?? table.file,
    span: origin && { line: origin.line, column: 1, length: 1 },
  };
}
