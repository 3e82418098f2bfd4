/** The names of a table's rows, or of its columns, and which of them some words name. */
import { NEUTRAL } from "./vocabulary.ts";
import { type Word, wordsIn } from "./word.ts";

export interface Name {
  readonly text: string;
  /** Each is a way to say it, by all of its stems. */
  readonly ways: ReadonlyArray<readonly string[]>;
  readonly isTotal: boolean;
}

const TOTAL = /^\W*(?:(?:grand )?totale?s?|all(?: files)?|sum|overall)\W*$/i;
const PATH = /^\S*[./]\p{L}\S*$/u;
/** What the names of tests and benchmarks share, and a report leaves out. */
const AFFIXES = new Set(["test", "spec", "bench", "benchmark", "num", "total", "sum", "pct"]);

/** By a path's last name, and without the words that name nothing. */
export function stemsOfName(text: string): string[] {
  const name = PATH.test(text) ? text.replace(/^.*[/\\](?=.)|(?:\.\p{L}{1,4})+$/gu, "") : text;
  const words = wordsIn(name.replace(/\([^()]*\)|(?<=^Benchmark\S+)-\d+$/g, ""));
  const telling = words.filter(({ text, stem }) => !AFFIXES.has(stem) && !(NEUTRAL.has(text) && stem !== "coverage"));
  // A file may be called `number.py` or `data.ts`.
  const isCommon = telling.length === 0 && PATH.test(text);
  return (isCommon ? words.filter(({ stem }) => !AFFIXES.has(stem)) : telling).map(({ stem }) => stem);
}

export class Axis {
  readonly #byText = new Map<string, Name>();
  readonly #byStem = new Map<string, Name[]>();
  /** Words of its headings that name nothing, and are no news either. */
  readonly #familiar = new Set<string>();
  /** Everyday words that are a file's name. They name it only where they are written as code. */
  readonly #common = new Set<string>();
  hasTotal = false;

  get size(): number {
    return this.#byText.size;
  }

  /** The same text gives the same name. */
  name(text: string, ways?: Name["ways"]): Name {
    const known = this.#byText.get(text);
    if (known) return known;
    const isTotal = TOTAL.test(text);
    const name = {
      text,
      isTotal,
      ways: isTotal ? [] : (ways ?? [stemsOfName(text)]).filter(({ length }) => length > 0),
    };
    this.#byText.set(text, name);
    this.hasTotal ||= isTotal;
    if (ways?.length === 0) { for (const stem of stemsOfName(text)) this.#familiar.add(stem); }
    if (!ways && PATH.test(text)) this.#notePath(text);
    for (const stem of new Set(name.ways.flat())) {
      if (!this.#byStem.has(stem)) this.#byStem.set(stem, []);
      this.#byStem.get(stem)!.push(name);
    }
    return name;
  }

  #notePath(path: string): void {
    for (const { text, stem } of wordsIn(path)) {
      this.#familiar.add(stem);
      if (NEUTRAL.has(text) && stem !== "coverage") this.#common.add(stem);
    }
  }

  knows({ stem, isCode }: Word): boolean {
    return this.#byStem.has(stem) && (isCode || !this.#common.has(stem));
  }

  isFamiliarWith(word: Word): boolean {
    return this.knows(word) || this.#familiar.has(word.stem);
  }

  /** "Average revenue" names `avg_revenue`, and then not `revenue`, unless the word is said again. */
  namedBy(words: readonly Word[]): Name[] {
    const stems = words.filter((word) => this.knows(word)).map(({ stem }) => stem);
    const said = [...new Set(stems.flatMap((stem) => this.#byStem.get(stem)!))].flatMap((name) => {
      const way = name.ways.find((each) => each.every((stem) => stems.includes(stem)));
      return way ? [{ name, way }] : [];
    });
    const longer = said.filter(({ way }) => way.length > 1);
    const isSaidOnce = (stem: string): boolean => stems.indexOf(stem) === stems.lastIndexOf(stem);
    return said.filter(({ way }) =>
      !longer.some((other) =>
        other.way.length > way.length && way.every((stem) => other.way.includes(stem) && isSaidOnce(stem))
      )
    ).map(({ name }) => name);
  }
}

/** Whether the words say some part of `name` that they do not say for one of its `rivals`. */
export function hintsAt(name: Name, words: readonly Word[], rivals: readonly Name[] = []): boolean {
  const isOwn = (stem: string): boolean => !rivals.some(({ ways }) => ways.some((way) => way.includes(stem)));
  return words.some(({ stem }) => name.ways.some((way) => way.includes(stem)) && isOwn(stem));
}
