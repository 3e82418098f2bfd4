/** Finds a table's delimiter and header row from its first lines. */
import { knownName } from "../intake.ts";

export interface Layout {
  readonly delimiter: string;
  /** Records above the header. */
  readonly skipped: number;
}

const DELIMITERS = [",", ";", "\t", "|"];
export const SAMPLED_RECORDS = 200;
const LOOKS_NUMERIC = /^[-+]?[\d.,]*\d$/;

export function isBlank(record: readonly string[]): boolean {
  return record.every((cell) => cell.trim() === "");
}

/** `known` are the fields that the project expects: a row that names them is the header, whatever stands above it. */
export function chooseLayout(
  sample: string,
  known: readonly string[],
  preferred: string,
  firstRecords: (delimiter: string) => string[][],
): Layout | undefined {
  const declared = /^"?sep=(.)"?\r?$/im.exec(sample.split("\n", 1)[0])?.[1];
  const delimiters = declared ? [declared] : [preferred, ...DELIMITERS.filter((each) => each !== preferred)];
  // All those that the sample lacks would read it alike.
  const absent = delimiters.find((delimiter) => delimiter !== "\t" && !sample.includes(delimiter));
  const tried = delimiters.filter((delimiter) =>
    delimiter === absent || delimiter === "\t" || sample.includes(delimiter)
  );
  const candidates = tried.flatMap((delimiter) => {
    const records = firstRecords(delimiter);
    if (declared) records[0] = [];
    const skipped = headerIndex(records, known);
    if (skipped < 0) return [];
    const header = records[skipped], rows = records.slice(skipped + 1).filter((record) => !isBlank(record));
    const regular = rows.length === 0 ? 1 : rows.filter((row) => row.length === header.length).length / rows.length;
    return [{ delimiter, skipped, rank: [named(header, known), Number(header.length > 1), regular, header.length] }];
  });
  return candidates.sort((a, b) =>
    b.rank.map((score, i) => score - a.rank[i]).find((difference) => difference !== 0) ?? 0
  )[0];
}

function filled(record: readonly string[]): string[] {
  return record.filter((cell) => cell.trim() !== "");
}

function named(record: readonly string[], known: readonly string[]): number {
  return new Set(filled(record).map((cell) => knownName(cell, known)).filter((name) => name !== undefined)).size;
}

/** Which of a table's first records is its header, or -1. */
export function headerIndex(records: readonly string[][], known: readonly string[]): number {
  const width = Math.max(...records.map((record) => filled(record).length));
  // A title fills a cell or two. The first row that fills most of the table's width is the header or comes after it.
  const firstWide = records.findIndex((record) => filled(record).length > width / 2);
  const limit = width === 1 ? records.length : records.findIndex((record) => filled(record).length === width) + 1;
  const scores = records.slice(0, limit).map((record) => named(record, known)), best = Math.max(0, ...scores);
  if (best > 0) return scores.indexOf(best);
  const isWords = (record: readonly string[]): boolean => !record.some((cell) => LOOKS_NUMERIC.test(cell.trim()));
  if (firstWide < 0) return -1;
  // Notes may be spread over several cells. A full row of words with numbers below it is then the likelier header.
  const full = limit - 1;
  const isSpread = filled(records[firstWide]).length < width - 1;
  if (isSpread && isWords(records[full]) && !isWords(records[full + 1] ?? [])) return full;
  return isWords(records[firstWide]) ? firstWide : -1;
}
