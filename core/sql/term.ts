/**
 * An expression in SQL. A value of ours has a kind that may change from row to row, and a SQL expression has one type,
 * so a term has a part for each kind that can occur. In any row, at most one part is not NULL.
 */
export const KINDS = ["integer", "float", "text", "boolean", "nested"] as const;
export type Kind = typeof KINDS[number];

/** A nested value is JSON. */
export type Parts = Readonly<Partial<Record<Kind, string>>>;

export interface Bounds {
  /** No integer is larger than this in size. */
  readonly integerBound?: number;
  /** Set only when every float is finite. */
  readonly floatBound?: number;
}

export interface Term extends Parts, Bounds {
  /** True in the rows where our engine would raise, and never NULL. Every part is NULL there. */
  readonly fails: string;
  /** For a field inside a nested value, where a key can be there and hold nothing. */
  readonly isThere?: string;
  /** Set when its text is a date whose parts are known, which spares reading it again. */
  readonly instant?: Instant;
}

export interface Instant {
  /** Whole, since 1970 in UTC. NULL where there is no date. */
  readonly seconds: string;
  /** The digits after the seconds' point, if there can be any. */
  readonly fraction?: string;
}

export const TRUE = "TRUE";
export const FALSE = "FALSE";

/** A value that is read. With no part it is absent, which is no failure until something uses it. */
export function stored(parts: Omit<Term, "fails">): Term {
  return { ...parts, fails: FALSE };
}

/** The result of an operation, which has no value exactly where the operation fails. */
export function computed(parts: Parts & Bounds): Term {
  return { ...parts, fails: hasNoValue(parts) };
}

export const ABSENT: Term = stored({});
export const FAILURE: Term = computed({});

export function kindsOf(parts: Parts): Kind[] {
  return KINDS.filter((kind) => parts[kind] !== undefined);
}

export function mapParts(parts: Parts, change: (sql: string, kind: Kind) => string): Parts {
  return Object.fromEntries(kindsOf(parts).map((kind) => [kind, change(parts[kind]!, kind)]));
}

export function boundsOf({ integerBound, floatBound }: Bounds): Bounds {
  return { integerBound, floatBound };
}

export function hasNoValue(parts: Parts): string {
  return all(kindsOf(parts).map((kind) => `(${parts[kind]} IS NULL)`));
}

export function hasValue(parts: Parts): string {
  return any(kindsOf(parts).map((kind) => `(${parts[kind]} IS NOT NULL)`));
}

export function all(conditions: readonly string[]): string {
  return connected(conditions, "AND", TRUE, FALSE);
}

export function any(conditions: readonly string[]): string {
  return connected(conditions, "OR", FALSE, TRUE);
}

function connected(conditions: readonly string[], word: string, neutral: string, deciding: string): string {
  const left = [...new Set(conditions)].filter((condition) => condition !== neutral);
  if (left.includes(deciding)) return deciding;
  return left.length > 1 ? `(${left.join(` ${word} `)})` : left[0] ?? neutral;
}

export function not(condition: string): string {
  return condition === TRUE ? FALSE : condition === FALSE ? TRUE : `(NOT ${condition})`;
}

/** `sql` where `condition` holds, and NULL elsewhere. */
export function when(condition: string, sql: string): string {
  return condition === TRUE ? sql : `CASE WHEN ${condition} THEN ${sql} END`;
}

/** The first that is not NULL, of those that can occur. */
export function firstOf(...options: ReadonlyArray<string | undefined>): string | undefined {
  const possible = options.filter((option) => option !== undefined);
  return possible.length > 1 ? `COALESCE(${possible.join(", ")})` : possible[0];
}

/** What `make` builds from some parts, if all of them can occur. */
export function given(
  parts: ReadonlyArray<string | undefined>,
  make: (...sql: string[]) => string,
): string | undefined {
  return parts.includes(undefined) ? undefined : make(...parts as string[]);
}

export function cast(sql: string, type: string): string {
  return `CAST(${sql} AS ${type})`;
}

export function countWhere(condition: string): string {
  return condition === TRUE ? "COUNT(*)" : `COUNT(${when(condition, "1")})`;
}
