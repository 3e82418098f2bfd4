/** A figure of a report, with its label and with the words of the lines above that bear on it. */
import type { Figure } from "../figures/figure.ts";
import type { Label } from "./kind.ts";
import { labelledPhrases } from "./label.ts";
import { gapBefore, type Phrase } from "./phrase.ts";
import { hasCue, type Word, wordsIn } from "./word.ts";

const HEADING = /^#{1,6} |^\W*\*\*[^*]+\*\*:?\s*$|:[*_\s]*$/;
const SAYS_LATER =
  /\b(?:now|after|fixed|corrected|patched|finally|final|then|ahora|tras|despu[eé]s|luego|finalmente|correg\w+|arregl\w+)/gi;
const PRESENT = /^(?:is|are|pass|passes|fail|fails|runs|takes|es|son|esta|estan|hay|pasan?|fallan?|tarda)$/;
const MOST_LINES_UP = 40;
const LONGEST = 400;

export class Report {
  #lines: string[] | undefined;
  #lastChange: { line: number; at: number } | undefined;

  constructor(readonly text: string) {}

  get lines(): readonly string[] {
    return this.#lines ??= this.text.split(/\r\n|[\n\r]/);
  }

  /** `figures` are all those of one line. */
  mentions(figures: readonly Figure[]): Mention[] {
    return labelledPhrases(figures).map((phrase) => new Mention(this, phrase));
  }

  /** Whether the report goes on, past this place, to tell of a later state. */
  movesOnAfter(line: number, at: number): boolean {
    if (!this.#lastChange) {
      const index = this.lines.findLastIndex((text) => text.search(SAYS_LATER) >= 0);
      this.#lastChange = { line: index + 1, at: [...this.lines[index]?.matchAll(SAYS_LATER) ?? []].at(-1)?.index ?? 0 };
    }
    return this.#lastChange.line > line || this.#lastChange.line === line && this.#lastChange.at > at;
  }
}

export class Mention {
  readonly label: Label | undefined;
  #heading: readonly Word[] | undefined;
  #context: readonly Word[] | undefined;

  constructor(readonly report: Report, readonly phrase: Phrase) {
    this.label = phrase.label;
  }

  /** Its clause. */
  get own(): readonly Word[] {
    return this.phrase.before.concat(this.phrase.after);
  }

  /** Its clause, and those with no figure that lead up to it. */
  get near(): readonly Word[] {
    return this.phrase.lead.concat(this.own);
  }

  /** The nearest line above that heads it: a title, a line that ends in a colon, or the item that it is nested in. */
  get heading(): readonly Word[] {
    if (this.#heading) return this.#heading;
    const { number, written } = this.phrase.figure.line;
    const above = this.report.lines.slice(Math.max(0, number - 1 - MOST_LINES_UP), number - 1);
    const line = above.findLast((text) => HEADING.test(text.slice(0, LONGEST)) || indentOf(text) < indentOf(written));
    return this.#heading = wordsIn(line?.slice(0, LONGEST) ?? "");
  }

  /** All that might say what it is of. It may allow a value, and never rules one out. */
  get context(): readonly Word[] {
    if (this.#context) return this.#context;
    const { line: { number, written }, written: { start } } = this.phrase.figure;
    const above = this.report.lines.slice(Math.max(0, number - 3), number - 1).filter((text) =>
      /^\s*[^|*\s-]/.test(text)
    );
    const text = [above.at(-1)?.slice(-LONGEST) ?? "", written.slice(Math.max(0, start - LONGEST), start)].join(" ");
    const sentences = text.split(/[.!?]\s+/).slice(-2);
    return this.#context = [...this.heading, ...wordsIn(sentences.join(" ")), ...this.phrase.sentence];
  }

  /** It says outright that the figure is from before some change: "initially 4 failed", "down from 4". */
  get isOfBefore(): boolean {
    const { before, after, lead, tail, previous } = this.phrase;
    if (/\b(?:from|desde|was|era|eran)\W+$/i.test(gapBefore(this.phrase)) && (previous || this.#goesTo)) return true;
    if (this.#goesTo) return true;
    if (hasCue(after, "before") || tail.length <= 2 && hasCue(tail, "before")) return true;
    let words = [...lead, ...before];
    // "Before: 4 failed, 35 passed" says it once.
    for (let other = previous, turn = 0; other && turn < 8; other = other.previous, turn++) {
      words = [...other.lead, ...other.before, ...words];
    }
    const last = words.findLast(({ cue }) => cue === "before" || cue === "now") ??
      this.heading.findLast(({ cue }) => cue === "before");
    // "I fixed it, and 39 pass" is of afterwards.
    const isRepair = /^(?:fix|resol|resue|repair|address|clear|corr|arregl|soluc)/.test(last?.text ?? "");
    return last?.cue === "before" && !hasCue(after, "now") && (!isRepair || before.includes(last));
  }

  /** By its tense, or because it may be a step of a story that goes on to a later state. */
  get mayBeOfBefore(): boolean {
    const { line, written } = this.phrase.figure;
    if (hasCue(this.near, "now")) return false;
    const { sentence } = this.phrase;
    // "The 4 failures" are known from before.
    const [noun] = this.phrase.after;
    if (noun?.outcome && noun.outcome !== "passed" && /\b(?:the|those|l[oa]s) \W*$/i.test(gapBefore(this.phrase))) {
      return true;
    }
    const isPresent = sentence.some(({ text }) => PRESENT.test(text)) ||
      /\b(?:to|a|al)\W*$/.test(gapBefore(this.phrase));
    return hasCue(sentence, "was") || !isPresent && this.report.movesOnAfter(line.number, written.end);
  }

  /** The first of "4 → 0" and of "de 4 a 0". */
  get #goesTo(): boolean {
    const { next } = this.phrase;
    return next !== undefined && /(?:→|->|\b(?:to|a|al))\W*$/.test(gapBefore(next)) && this.phrase.after.length <= 3;
  }
}

function indentOf(line: string): number {
  const indent = line.search(/\S/);
  return indent < 0 ? Infinity : indent;
}
