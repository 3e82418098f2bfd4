import { stored, type Term } from "./term.ts";

export type DialectName = "duckdb" | "postgresql" | "spark";

/** All that differs between engines. Every function that takes SQL gives NULL for NULL. */
export interface Dialect {
  readonly name: DialectName;
  /** As its makers write it. */
  readonly title: string;
  readonly textType: string;
  readonly floatType: string;
  /** The widest integer. Past its range the engine raises, and never wraps. */
  readonly wideType: string;
  readonly widestDigits: number;
  quoteName(name: string): string;
  quoteText(text: string): string;
  /** A text that is compared and ordered by code point. */
  byCodePoint(text: string): string;
  /** NULL in place of NaN and the infinities. */
  finite(float: string): string;
  /** Still a float. */
  nearestWhole(float: string): string;
  sumOfIntegers(integer: string): string;
  /** As JavaScript's `toLowerCase`. */
  lower(text: string): string;
  readonly patterns: PatternSyntax;
  matches(text: string, pattern: string): string;
  /** The first group of the pattern's first match; NULL or an empty text when there is none. */
  captured(text: string, pattern: string): string;
  replaceAll(text: string, pattern: string, replacement: string): string;
  /** From 1970-01-01 to a SQL date. */
  dayNumber(date: string): string;
  /** Whole seconds since 1970, as `YYYY-MM-DDTHH:MM:SS`. */
  instantText(seconds: string): string;
  /** In UTC, as `YYYY-MM-DD`. */
  readonly today: string;
  /** What a column of that type holds. Nothing if we have no such value. */
  column(sql: string, type: string): Term | undefined;
  readonly json?: JsonSyntax;
}

export interface PatternSyntax {
  character(codePoint: number): string;
  readonly endOfText: string;
  /** In a replacement. */
  readonly firstGroup: string;
  readonly hasLookAround: boolean;
}

export interface JsonSyntax {
  readonly type: string;
  /** The JSON under these keys, or NULL. A key of digits also stands for a place in a list. */
  at(json: string, keys: readonly string[]): string;
  value(json: string): Term;
  /** The items of a list or the keys of an object. */
  size(json: string): string;
}

/** `YYYY-MM-DDTHH:MM:SS` and any fraction, cut to the form that `date` gives: no trailing zeros, and no midnight. */
export function canonicalInstant(dialect: Dialect, text: string): string {
  const trimmed = dialect.replaceAll(text, "([.][0-9]*[1-9])0*$|[.]0*$", dialect.patterns.firstGroup);
  return dialect.replaceAll(trimmed, "T00:00:00$", "");
}

/** A column of timestamps, whose value is the text that `date` would give. */
export function timestampTerm(dialect: Dialect, isoText: string, seconds: string): Term {
  const text = dialect.byCodePoint(canonicalInstant(dialect, isoText));
  return stored({ text, instant: { seconds, fraction: dialect.captured(isoText, "[.]([0-9]+)") } });
}

/** Engines also hold dates such as `infinity`, which are none of ours. */
export function hasFourDigitYear(date: string): string {
  return `${date} >= DATE '0001-01-01' AND CAST(${date} AS DATE) <= DATE '9999-12-31'`;
}
