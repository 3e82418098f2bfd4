/** Whether a figure's words name another row or column than the one where its value stands. */
import { type Axis, hintsAt, type Name } from "./axis.ts";
import type { Cell, Place } from "./cell.ts";
import type { Mention } from "./mention.ts";
import { gapBefore, isWhole, type Phrase, predicateOf } from "./phrase.ts";
import { NOUNS } from "./vocabulary.ts";
import { hasCue, hasStem, type Word, wordsIn } from "./word.ts";

const LINE_NUMBERS = /^(?:Missing|Uncovered Line #s|uncovered lines)$/;
const COUNTS = /^(?:n|count|iterations|rounds|runs|allocs|outliers|stmts|miss|ops)$/i;
/** Nouns that any count may be of. */
const RECORDS = new Set(["row", "test", "line", "file", "user", "customer", "order", "request", "entri", "sampl"]);
const TERMS = new Set<string>(NOUNS.values());

export function fitsCell(mention: Mention, cell: Cell): boolean {
  // The commonest case by far: "48,250 rows" for `rows=48250`.
  const [way] = cell.isKey ? cell.column!.name.ways : [];
  if (way?.length === 1 && mention.phrase.after.length === 1 && mention.phrase.after[0].stem === way[0]) return true;
  const axes = [...cell.rows, ...cell.column ? [cell.column] : []].map(({ axis }) => axis);
  const isPlain = (words: readonly Word[]): boolean =>
    words.every((word) => word.isKnown || axes.some((axis) => axis.isFamiliarWith(word)));
  return cell.rows.every((row) => fitsRow(mention, row, cell, isPlain)) &&
    (!cell.column || fitsColumn(mention, cell.column, cell, isPlain));
}

/** No word of them might be another name for the value's own row or column. */
type IsPlain = (words: readonly Word[]) => boolean;

/** By the nearest words that name any. Farther ones count only when the figure's own clause has no subject. */
export function rowsNamed(mention: Mention, axis: Axis, isPlain: IsPlain): Name[] {
  const { phrase, near } = mention;
  const named = axis.namedBy(near);
  if (named.length > 0 || !isPlain(near) || hasCue(near, "extreme", "some", "total")) return named;
  const farther: (readonly Word[])[] = [];
  for (let other = phrase.previous; other && farther.length < 8; other = other.previous) {
    farther.push([...other.lead, ...other.before, ...other.after]);
  }
  const inherited = farther.map((words) => axis.namedBy(words)).find(({ length }) => length > 0);
  // "West had 1,382 orders, against 1,197" goes on to another row.
  if (inherited) return isContrast(phrase) ? [] : [...inherited, ...axis.namedBy(phrase.tail)];
  return axis.namedBy(phrase.sentence).length > 0 ? [] : axis.namedBy(mention.heading);
}

function isContrast(phrase: Phrase): boolean {
  const isNew = (word: Word): boolean => !word.isKnown || word.isStatistic || word.isPlural || TERMS.has(word.stem);
  return ![...phrase.before, ...phrase.after].some(isNew) ||
    /\b(?:vs|versus|against|than|compared|from|to|frente|contra|que|a)\b|→/.test(gapBefore(phrase));
}

function fitsRow(mention: Mention, { axis, name }: Place, cell: Cell, isPlain: IsPlain): boolean {
  // pandas' `count` row is no rival to any other.
  if (name.ways.length === 0 && !name.isTotal) return true;
  const { near } = mention;
  const named = rowsNamed(mention, axis, isPlain);
  if (name.isTotal) return named.length === 0 || hasCue(near, "total") || !isPlain(near) || named.length > 1;
  // "zstd cuts the mean from 199 ms to 75 ms" starts from another command's.
  if (cell.isTiming && mention.isOfBefore && axis.namedBy(mention.phrase.after).length === 0) return true;
  if (named.length > 0) return named.includes(name) || hintsAt(name, near, named) || mention.label?.kind === "speedup";
  const isOfAll = axis.hasTotal || hasCue(near, "total") && axis.size > 1;
  const namesColumn = cell.column !== undefined && hintsAt(cell.column.name, near);
  return !isOfAll || !namesColumn || !isPlain(near) || meansSomeRow(mention, name);
}

/** "The largest file", or a name that was given a sentence ago. */
export function meansSomeRow(mention: Mention, name: Name): boolean {
  const { sentence } = mention.phrase;
  return hasCue(sentence, "extreme", "some") ||
    hasStem(mention.near, "file", "package") && !mention.near.some(isWholeOf) ||
    !hasCue(mention.near, "total") && hintsAt(name, mention.context) ||
    hintsAt(name, [...mention.heading, ...sentence]);
}

/** "The whole package". */
function isWholeOf({ text }: Word): boolean {
  return /^(?:whole|entire|todo|entero|completo)$/.test(text);
}

/** The `Bytes` of `ParseBytes` names a row, and not the column of bytes. */
function withoutRow(words: readonly Word[], { rows }: Cell): Word[] {
  const left = [...words];
  for (const { name } of rows) {
    const way = name.ways.find((stems) => stems.every((stem) => left.some((word) => word.stem === stem)));
    for (const stem of way ?? []) {
      const at = left.findIndex((word) => word.stem === stem);
      if (at >= 0) left.splice(at, 1);
    }
  }
  return left;
}

function fitsColumn(mention: Mention, { axis, name }: Place, cell: Cell, isPlain: IsPlain): boolean {
  const { phrase } = mention;
  const { unit } = phrase.figure;
  if (LINE_NUMBERS.test(name.text)) return !unit && !phrase.after[0]?.isPlural && !phrase.after[0]?.outcome;
  if (COUNTS.test(name.text) && unit && unit.dimension !== "dollar") return false;
  if (name.ways.length === 0 || isWhole(phrase) || mention.label?.kind === "speedup") return true;
  const words = [
    ...withoutRow(mention.near, cell),
    ...predicateOf(phrase) === phrase.after ? [] : predicateOf(phrase),
    ...signWords(phrase),
  ];
  if (axis.namedBy(words).includes(name)) return true;
  if (isOtherStatistic(mention, { axis, name }, words)) return false;
  const rivals = axis.namedBy(withoutRow(columnWords(mention, name, cell, isPlain), cell)).filter((rival) =>
    isExactly(rival, mention, cell)
  );
  if (rivals.length > 0) return hintsAt(name, words, rivals);
  return !cell.isTiming || unit?.dimension !== "time" || mayBeTheTime(mention, name, isPlain);
}

/** A benchmark's time, with no more said, is its mean or its median. */
function mayBeTheTime(mention: Mention, name: Name, isPlain: IsPlain): boolean {
  const { phrase } = mention;
  if (/^(?:mean|median)$/i.test(name.text)) return true;
  return !isPlain(mention.near) || hasCue(phrase.sentence, "extreme") || hintsAt(name, mention.context) ||
    /\b(?:to|a|hasta|as)\b|[-–…]/.test(gapBefore(phrase) + (phrase.next ? gapBefore(phrase.next) : ""));
}

/** "The average wind speed" is not `max_wind` where there is an `avg_wind`, whatever "speed" may mean. */
function isOtherStatistic({ phrase, own }: Mention, { axis, name }: Place, words: readonly Word[]): boolean {
  const statistics = wordsIn(name.text).filter((word) => word.isStatistic);
  if (statistics.length === 0 || statistics.some(({ stem }) => words.some((word) => word.stem === stem))) return false;
  return (phrase.sharesClause ? phrase.after : own).some((word) => word.isStatistic && axis.knows(word));
}

function signWords(phrase: Phrase): readonly Word[] {
  return /(?:±|\+\/?-|σ)\W*$/.test(gapBefore(phrase)) ? wordsIn("stddev") : [];
}

/** The words that surely label the figure: "the price of the orders was 24" does not say that 24 are orders. */
function columnWords({ phrase }: Mention, own: Name, { isKey }: Cell, isPlain: IsPlain): Word[] {
  const before = phrase.sharesClause && !phrase.isKeyed || signWords(phrase).length > 0 ? [] : phrase.before;
  const after = phrase.next?.isKeyed && phrase.next.sharesClause ? [] : predicateOf(phrase);
  const ownWords = wordsIn(own.text);
  const isStatistic = ownWords.some((word) => word.isStatistic);
  // "900 rows" may well be what a key such as `valid` counts, and "12% of the orders" is no number of orders.
  const isUnderstood = ownWords.every(({ stem, outcome, thing }) => outcome || thing || TERMS.has(stem));
  const isOtherNoun = ownWords.at(-1)?.isPlural && !after.some(({ stem }) => RECORDS.has(stem));
  const nounRules = !phrase.figure.unit && (!isKey || isUnderstood || isOtherNoun);
  const isSure = (word: Word): boolean => word.isCode || isStatistic && word.isStatistic;
  return [
    ...isPlain(before) ? before : before.filter(isSure),
    ...isPlain(after) && nounRules ? after : after.filter(isSure),
  ];
}

/** "The average order" is not `orders`, unless the rows are the statistics. */
function isExactly(rival: Name, { own }: Mention, { rows }: Cell): boolean {
  return own.every((word) => !word.isStatistic || hintsAt(rival, [word]) || rows.some(({ axis }) => axis.knows(word)));
}
