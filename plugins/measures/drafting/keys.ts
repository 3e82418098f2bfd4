/** Which columns identify a row, and which point at a row of another relation. */
import type { Scalar } from "../../../core/value.ts";
import type { Profile } from "./columns.ts";
import { isSameNoun, wordsOf } from "./names.ts";

const KEY_WORDS = ["id", "key", "code", "uuid", "guid", "sku", "clave", "codigo", "cod"];
const NATURAL_KEY_WORDS = ["email", "mail", "correo", "isbn", "dni", "slug", "username"];
/** A column whose name says what it points at is taken at its word, though a few of its values lead nowhere. */
const LEAST_SHARE_FOUND = 0.9;

export function isNamedAsKey({ field }: Profile): boolean {
  const words = wordsOf(field);
  return KEY_WORDS.includes(words.at(-1)!) || KEY_WORDS.includes(words[0]);
}

/** `columns` are those of one relation, in the order of its file. */
export function keysAmong(columns: readonly Profile[]): Profile[] {
  return columns.filter((column, at) => {
    const isNatural = NATURAL_KEY_WORDS.includes(wordsOf(column.field).at(-1)!);
    const isDistinct = column.filled > 1 && column.values.size === column.filled;
    return isDistinct && canMatch(column) &&
      (isNatural || (column.filled === column.rows && at === 0) || namesOwnRow(column));
  });
}

/** The key that the column most likely points at. `keys` are those of every relation. */
export function referentOf(column: Profile, keys: readonly Profile[]): Profile | undefined {
  if (!canMatch(column)) return undefined;
  const shareIn = (key: Profile): number =>
    [...column.values].filter((value) => key.values.has(value)).length / column.values.size;
  const others = keys.filter((key) => key.relation !== column.relation).sort((a, b) => a.values.size - b.values.size);
  const named = others.filter((key) => isNamedFor(column, key) && shareIn(key) >= LEAST_SHARE_FOUND);
  // The `territory_id` of `employee_territories` is that of `territories`, and not the other way round.
  if (keys.includes(column) && namesOwnRow(column)) {
    return named.find((key) => key.field === column.field && column.relation.endsWith(`_${key.relation}`));
  }
  if (named.length > 0 || keys.includes(column) || column.values.size < 3) return named[0];
  // Words and codes, such as `JFK`, are not all in another table's key by chance.
  if ([...column.values].every(hasLetter)) return others.find((key) => shareIn(key) === 1);
  if (!isNamedAsKey(column)) return undefined;
  // Small integers are among any table's ids, so with no name to go by, the key must be mostly used.
  return others.find((key) => shareIn(key) === 1 && column.values.size * 2 >= key.values.size);
}

function hasLetter(value: Scalar): boolean {
  return typeof value === "string" && /\p{L}/u.test(value);
}

/** Floats are never compared for equality. */
function canMatch({ kind, values }: Profile): boolean {
  return kind === "text" || (kind === "number" && [...values].every((value) => typeof value === "bigint"));
}

function nounsOf({ field }: Profile): string[] {
  return wordsOf(field).filter((word) => !KEY_WORDS.includes(word));
}

function isAbout(nouns: readonly string[], relation: string): boolean {
  return nouns.some((noun) => isSameNoun(noun, wordsOf(relation).at(-1)!));
}

/** `id`, or `order_id` in `orders`. */
function namesOwnRow(column: Profile): boolean {
  const nouns = nounsOf(column);
  return isNamedAsKey(column) && (nouns.length === 0 || isAbout(nouns, column.relation));
}

function isNamedFor(column: Profile, key: Profile): boolean {
  // Two tables may each have a `year` or a `date` without one listing those of the other.
  const isName = isNamedAsKey(key) || [...key.values].some((value) => /^\p{L}/u.test(String(value)));
  const isNamesake = column.field === key.field && nounsOf(key).length > 0 && isName && column.values.size > 1;
  return isNamesake || isAbout(nounsOf(column), key.relation);
}
