/** The words around each figure of a line, by how near they stand. */
import type { Figure } from "../figures/figure.ts";
import type { Line } from "../figures/layout.ts";
import type { Label } from "./kind.ts";
import { CONJUNCTIONS } from "./vocabulary.ts";
import { TERM, type Word, wordsIn, wordsOfTerm } from "./word.ts";

export interface Phrase {
  readonly figure: Figure;
  /** In its clause, up to the figures on each side. In a table, `before` begins with the cell's headings. */
  readonly before: readonly Word[];
  readonly after: readonly Word[];
  /** The clauses with no figure that come just before its own, and just after, in its sentence. */
  readonly lead: readonly Word[];
  readonly tail: readonly Word[];
  readonly sentence: readonly Word[];
  /** The neighbouring figures of its sentence. */
  readonly previous?: Phrase;
  readonly next?: Phrase;
  /** No clause ends between `previous` and this. */
  readonly sharesClause: boolean;
  /** It follows `label:` or `label=`, or has a heading. */
  readonly isKeyed: boolean;
  label?: Label;
}

type Draft = { -readonly [Key in keyof Phrase]: Phrase[Key] } & { next?: Draft };

/** A terminal's colour, the end of a sentence, the end of a clause, or a term. */
const TOKEN = new RegExp(
  `\\p{Cc}\\[[\\d;]*m|([.!?。](?=[*_)]*(?:\\s|$)))|([,;()—|│→，、]| [-–] |->)|['’][st]\\b|${TERM.source}`,
  "gu",
);
/** More than a sentence has. It keeps a line of data from taking quadratic time. */
const MOST_WORDS = 60;
/** What is left of "didn't" once its apostrophe has parted it. */
const CONTRACTED = new Set(["didn", "don", "doesn", "isn", "aren", "wasn", "weren"]);
const NOT = wordsOfTerm("not");
const NEGATIONS = new Set(["not", "no", "never", "sin", "nunca"]);
/** What a word comes to after a negation. */
const OPPOSITES: ReadonlyMap<string, readonly Word[]> = new Map([
  ["passed", wordsOfTerm("failed")],
  ["coverage", wordsOfTerm("uncovered")],
]);

/** `figures` are all those of one line, from left to right. */
export function phrasesOf(figures: readonly Figure[]): Phrase[] {
  if (figures.length === 0) return [];
  const { line } = figures[0];
  return isTableRow(line) ? cellPhrases(line, figures) : read(line.written, 0, line.written.length, figures, []);
}

function isTableRow({ isProse, isHeading, table, written }: Line): boolean {
  return isProse && !isHeading && table?.separator === "|" && table.headings.join("|") !== written.replaceAll('"', "");
}

/** Each cell is read alone, as if it followed its row's words and then its column's heading. */
function cellPhrases({ written, table }: Line, figures: readonly Figure[]): Phrase[] {
  const cells: { from: number; to: number; figures: Figure[] }[] = [];
  let taken = 0;
  for (const { length } of written.split("|")) {
    const from = (cells.at(-1)?.to ?? -1) + 1;
    const first = taken;
    while (taken < figures.length && figures[taken].written.start < from + length) taken++;
    cells.push({ from, to: from + length, figures: figures.slice(first, taken) });
  }
  const named = cells.filter((cell) => cell.figures.length === 0 && cell.to - cell.from > 1).slice(0, 2);
  return cells.flatMap((cell, column) => {
    if (cell.figures.length === 0) return [];
    const row = named.filter(({ to }) => to < cell.from).flatMap(({ from, to }) => wordsIn(written.slice(from, to)));
    return read(written, cell.from, cell.to, cell.figures, [...row, ...wordsIn(table!.headings[column] ?? "")]);
  });
}

function read(text: string, from: number, to: number, figures: readonly Figure[], headings: Word[]): Phrase[] {
  const reader = new Reader(headings);
  let at = from;
  for (const figure of figures) {
    const gap = text.slice(at, Math.max(at, figure.written.start));
    reader.text(gap);
    reader.figure(figure, /[:=][\s*_`"'~]*$/.test(gap.slice(-40)) || at === from && headings.length > 0);
    at = figure.written.end;
  }
  reader.text(text.slice(at, to));
  reader.endSentence();
  return reader.phrases;
}

class Reader {
  readonly phrases: Draft[] = [];
  #clause: Word[];
  #lead: Word[] = [];
  #sentence: Word[];
  /** The last figure of this sentence, and whether its clause is still open. */
  #last: Draft | undefined;
  #isOpen = false;

  constructor(headings: readonly Word[]) {
    this.#clause = [...headings];
    this.#sentence = [...headings];
  }

  text(text: string): void {
    TOKEN.lastIndex = 0;
    for (let token; (token = TOKEN.exec(text));) {
      const [term, fullStop, comma] = token;
      if (fullStop && !/\b(?:vs|approx|aprox)$/.test(text.slice(Math.max(0, token.index - 7), token.index))) {
        this.endSentence();
      } else if (comma) this.#endClause();
      else if (term >= "0" && term[0] !== "’" && !fullStop) this.#term(term);
    }
  }

  figure(figure: Figure, isKeyed: boolean): void {
    const after: Word[] = [];
    const phrase: Draft = {
      figure,
      before: this.#clause,
      after,
      lead: this.#lead,
      tail: [],
      sentence: this.#sentence,
      previous: this.#last,
      next: undefined,
      sharesClause: this.#isOpen,
      isKeyed,
      label: undefined,
    };
    if (this.#last) this.#last.next = phrase;
    this.phrases.push(phrase);
    this.#last = phrase;
    this.#isOpen = true;
    this.#clause = after;
    this.#lead = [];
  }

  endSentence(): void {
    this.#endClause();
    this.#last = undefined;
    this.#lead = [];
    this.#sentence = [];
  }

  #term(term: string): void {
    const words = CONTRACTED.has(term) ? NOT : wordsOfTerm(term);
    const [first] = words;
    if (words.length === 1 && CONJUNCTIONS.has(first.text) && !this.#continues(first)) this.#endClause();
    const opposite = OPPOSITES.get(first?.stem);
    const isNegated = opposite && this.#clause.slice(-2).some(({ text }) => NEGATIONS.has(text));
    for (const word of isNegated ? opposite : words) {
      if (this.#clause.length < MOST_WORDS) this.#clause.push(word);
      if (this.#sentence.length < MOST_WORDS) this.#sentence.push(word);
    }
  }

  /** "35 pruebas con éxito" goes on past the preposition. */
  #continues({ text }: Word): boolean {
    return text === "con" && this.#isOpen && this.#clause.length === 1 && this.#clause[0].thing !== undefined;
  }

  #endClause(): void {
    if (!this.#isOpen && this.#clause.length > 0) {
      this.#lead = [...this.#lead, ...this.#clause].slice(-MOST_WORDS);
      if (this.#last && this.#last.tail.length === 0) this.#last.tail = this.#clause;
    }
    this.#clause = [];
    this.#isOpen = false;
  }
}

/** The text between a figure and the one before it. */
export function gapBefore({ figure, previous }: Phrase): string {
  const { start } = figure.written;
  return figure.line.written.slice(Math.max(previous?.figure.written.end ?? 0, start - 40), start);
}

const RATIO =
  /^[*_`]* ?(?:\/|(?:tests |pruebas )?(?:out of|of|de|sobre)(?: (?:the|all|l[oa]s|a total of|un total de))?) ?[*_`]*$/;
const OUT_OF =
  /(?:\bout of|(?:^|[,(] ?|\b(?:half|most|some|none|mitad|ninguna) )(?:of|de|sobre)|\bde un total de)(?: (?:the|l[oa]s|a total of))? [*_`]*$/i;

/** The 48 of "35 of 48 tests" and of "35/48". */
export function isDenominator(phrase: Phrase | undefined): boolean {
  return phrase?.previous !== undefined && !phrase.figure.unit && RATIO.test(gapBefore(phrase));
}

/** A denominator, or the 48 of "4 failed, out of 48" and "35 passed of 48". */
export function isWhole(phrase: Phrase): boolean {
  return isDenominator(phrase) || !phrase.figure.unit && OUT_OF.test(gapBefore(phrase)) ||
    phrase.sharesClause && /^(?:of|de)$/.test(phrase.before.at(-1)?.text ?? "") && phrase.before.length > 1;
}

/** With no word in its clause, as in "the tests that were skipped (5)". */
export function isAlone({ before, after, next, sharesClause }: Phrase): boolean {
  return before.length + after.length === 0 && !sharesClause && !next?.sharesClause;
}

/** In "35 of 48 tests pass", what follows the 48 is said of the 35. */
export function predicateOf(phrase: Phrase): readonly Word[] {
  return isDenominator(phrase.next) ? phrase.next!.after : phrase.after;
}
