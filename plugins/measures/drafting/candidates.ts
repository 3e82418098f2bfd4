/** The rules that a relation's rows suggest. Each is a guess: one file shows what has happened, not what must. */
import { dayNumber } from "../../../core/dates.ts";
import type { Message } from "../../../core/diagnostic.ts";
import { displayed } from "../../../core/display.ts";
import { type DeclaredField, isDateType } from "../../../core/relation/declaration.ts";
import { compareText, type Json } from "../../../core/value.ts";
import { LIST } from "../../../core/vocabulary.ts";
import type { Profile } from "./columns.ts";
import { isNamedAsKey, referentOf } from "./keys.ts";
import { KINDS } from "./messages.ts";

export interface TypedProfile extends Profile {
  readonly type: DeclaredField["type"];
}

export interface Candidate {
  readonly column: Profile;
  readonly kind: keyof typeof KINDS;
  readonly macro: string;
  /** The macro's arguments between the alias and the reason. */
  readonly arguments: Json[];
  /** What in the rows suggests it. */
  readonly seen: Message;
}

/** On a wide table, a rule for every full column would bury the others. */
const MOST_PRESENCE_RULES = 8;
const MOST_ALLOWED_VALUES = 12;
const LONGEST_ALLOWED_VALUE = 40;
const ROWS_PER_ALLOWED_VALUE = 3;
const FEWEST_ROWS_FOR_RANGE = 5;
const SHARES = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25];
const AGES_IN_DAYS = [2, 7, 31];

export function aliasOf(relation: string): string {
  // `o` and `y` are operators in Spanish.
  return /^[a-z]/.test(relation) && !/^[oy]/.test(relation) ? relation[0] : "x";
}

/** `columns` are those of one relation, and `keys` those of all. */
export function candidatesFor(columns: readonly TypedProfile[], keys: readonly Profile[], today: string): Candidate[] {
  const references = columns.flatMap((column) => reference(column, keys));
  const isLink = (column: Profile): boolean =>
    keys.includes(column) || references.some((each) => each.column === column);
  const plain = columns.filter((column) => !isLink(column));
  const full = [...columns.filter(isLink), ...plain].filter(({ filled, rows }) => filled === rows && rows > 0);
  return [
    ...columns.filter((column) => keys.includes(column)).map(unique),
    ...full.slice(0, MOST_PRESENCE_RULES).map(present),
    ...references,
    ...columns.flatMap(rarelyMissing),
    ...plain.flatMap((column) => [...allowed(column), ...inRange(column), ...dated(column, today)]),
  ];
}

function fieldOf({ relation, field }: Profile, alias = aliasOf(relation)): Json {
  return ["campo", alias, field];
}

function unique(column: Profile): Candidate {
  return {
    column,
    kind: "unique",
    macro: "unico",
    arguments: [fieldOf(column)],
    seen: KINDS.unique.seen(column.filled),
  };
}

function present(column: Profile): Candidate {
  const seen = KINDS.present.seen(column.rows);
  return { column, kind: "present", macro: "presente", arguments: [fieldOf(column)], seen };
}

function reference(column: Profile, keys: readonly Profile[]): Candidate[] {
  const key = referentOf(column, keys);
  if (!key) return [];
  const alias = [aliasOf(key.relation), "k", "z"].find((each) => each !== aliasOf(column.relation))!;
  const found = [...column.values].filter((value) => key.values.has(value)).length;
  const seen = KINDS.reference.seen(found, column.values.size, `${key.relation}.${key.field}`);
  const args = [key.relation, alias, fieldOf(column), fieldOf(key, alias)];
  return [{ column, kind: "reference", macro: "referencia", arguments: args, seen }];
}

function rarelyMissing(column: Profile): Candidate[] {
  const lacking = column.rows - column.filled;
  const most = SHARES.find((share) => lacking / column.rows <= share);
  if (lacking === 0 || most === undefined) return [];
  const seen = KINDS.share.seen(lacking, column.rows);
  return [{ column, kind: "share", macro: "proporcion", arguments: [["falta", fieldOf(column)], most], seen }];
}

function allowed(column: TypedProfile): Candidate[] {
  const { type, kind, values, filled } = column;
  const isFew = values.size > 1 && values.size <= MOST_ALLOWED_VALUES && values.size * ROWS_PER_ALLOWED_VALUE <= filled;
  if (type !== "texto" || kind !== "text" || !isFew) return [];
  const texts = [...values as ReadonlySet<string>].sort(compareText);
  // Addresses and prose are not categories, and should not be copied into a rule.
  if (texts.some((text) => text.length > LONGEST_ALLOWED_VALUE || text.includes("@"))) return [];
  const seen = KINDS.allowed.seen(values.size, filled);
  return [{ column, kind: "allowed", macro: "permitidos", arguments: [fieldOf(column), [LIST, ...texts]], seen }];
}

function inRange(column: Profile): Candidate[] {
  if (column.kind !== "number" || isNamedAsKey(column) || column.filled < FEWEST_ROWS_FOR_RANGE) return [];
  const numbers = [...column.values] as (bigint | number)[];
  const least = numbers.reduce((a, b) => b < a ? b : a);
  const most = numbers.reduce((a, b) => b > a ? b : a);
  if (numbers.some((number) => !Number.isFinite(Number(number)))) return [];
  const bounds = [least < 0 ? -roundAbove(-least) : 0n, most > 0 ? roundAbove(most) : 0n];
  if (bounds[0] === bounds[1]) return [];
  const seen = KINDS.range.seen(displayed(least), displayed(most));
  return [{ column, kind: "range", macro: "rango", arguments: [fieldOf(column), ...bounds], seen }];
}

/** The first of 1, 2, 5, 10, 20… that is not below `size`. */
function roundAbove(size: bigint | number): bigint {
  for (let power = 1n;; power *= 10n) {
    const round = [power, 2n * power, 5n * power].find((each) => each >= size);
    if (round !== undefined) return round;
  }
}

function dated(column: TypedProfile, today: string): Candidate[] {
  if (!isDateType(column.type) || column.kind !== "text") return [];
  const latest = ([...column.values] as string[]).reduce((a, b) => b > a ? b : a).slice(0, 10);
  const age = dayNumber(today)! - (dayNumber(latest) ?? Infinity);
  if (age < 0) return [];
  const field = fieldOf(column);
  const isAhead: Json = ["y", ["no", ["falta", field]], [">", ["dias_entre", ["hoy"], field], 0n]];
  const seen = KINDS.past.seen(latest);
  const days = AGES_IN_DAYS.find((each) => age <= each);
  const past: Candidate = { column, kind: "past", macro: "ninguno-requiere", arguments: [isAhead], seen };
  if (days === undefined) return [past];
  return [past, { column, kind: "fresh", macro: "frescura", arguments: [field, BigInt(days)], seen }];
}
