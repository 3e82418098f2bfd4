/** What in the evidence may back a figure, given what the report says that it is. */
import { valueOf } from "../figures/numeral.ts";
import type { Sighting } from "../figures/pool.ts";
import { type Axis, hintsAt, type Name } from "./axis.ts";
import type { Kind, Label } from "./kind.ts";
import type { Mention } from "./mention.ts";
import { fitsCell, meansSomeRow, rowsNamed } from "./placing.ts";
import type { Source } from "./source.ts";
import { type Statement, Statements } from "./statements.ts";
import { visible } from "./tables.ts";
import { hasCue, hasStem, type Word } from "./word.ts";

export interface Choice {
  /** What the summaries state of that very thing. */
  readonly stated: readonly Statement[];
  /** The summaries settle it: a value that they do not state needs a label of its own. */
  readonly isSettled?: boolean;
  /** Whether a value elsewhere in the evidence may back it. */
  readonly allows: (sighting: Sighting) => boolean;
}

/** The statements of one kind, sorted out once for all the figures that ask for it. */
interface Candidates {
  readonly all: readonly Statement[];
  readonly latest: readonly Statement[];
  readonly byName: ReadonlyMap<Name | undefined, readonly Statement[]>;
}

/** The kinds of statement that may back each kind of claim, besides its own. */
const ALSO: Partial<Record<Kind, readonly Kind[]>> = {
  count: ["total", "passed", "failed", "skipped", "errors", "xfailed", "deselected"],
  problems: ["failed"],
};
/** A line that times one test. */
const ONE_TEST = /^\W*[✓✔✖×❯﹣]|^\s*--- [A-Z]|\ds (?:call|setup|teardown) | \.\.\. /;
const COUNT_OF_TESTS = /^\d+ (?:pass|fail|skip|error|warning|test)/;
const ASSERTION = /\b[Aa]ssert|^\W*(?:[Ee]xpected|Received|actual|left|right)\b|^E {2}/;
const MOST_COMPARED = 20_000;

export class Chooser {
  #statements: Statements | undefined;
  readonly #byLabel = new Map<string, Candidates>();
  #copies: Set<string> | undefined;

  constructor(readonly sources: readonly Source[]) {}

  get statements(): Statements {
    return this.#statements ??= new Statements(this.sources);
  }

  choose(mention: Mention): Choice {
    const { label, phrase: { figure: { line } } } = mention;
    if (!line.isProse && this.#isCopy(line.written)) return { stated: [], allows: () => true };
    const open: Choice = {
      stated: [],
      allows: (sighting) =>
        fitsPlace(mention, sighting) && this.#isTimely(mention, sighting) &&
        !this.#isOfAnotherPackage(mention, sighting),
    };
    if (!label) return open;
    const candidates = this.#ofKind(label);
    if (candidates.all.length === 0) {
      return { stated: [], allows: (sighting) => open.allows(sighting) && !isOtherKind(label, sighting) };
    }
    const { stated, isClosed } = this.#narrowed(mention, label, candidates);
    if (!isClosed) {
      return {
        stated,
        allows: (sighting) => open.allows(sighting) && !this.#isSomethingElse(label, sighting),
      };
    }
    return {
      stated,
      isSettled: true,
      allows: (sighting) =>
        this.#saysTheSame(label, sighting) && open.allows(sighting) && !isOfWholeRun(stated, sighting),
    };
  }

  /** A row of a coverage table that a later table replaced backs only what is said of before. */
  #isTimely(mention: Mention, { source, line }: Sighting): boolean {
    if (!source.hasCoverageTable) return true;
    const [first] = this.statements.onLine(source, line.number);
    return first?.kind !== "coverage" || !first.isEarlier || isOfAnyTime(mention);
  }

  /** "The parser package is at 80%" says nothing of coverage, and still is not of the lexer's line. */
  #isOfAnotherPackage({ near }: Mention, { source, line }: Sighting): boolean {
    if (!/coverage: [\d.]+% of statements/.test(line.written)) return false;
    const own = this.statements.onLine(source, line.number).at(0)?.name;
    const named = this.statements.parts.namedBy(near);
    return own !== undefined && named.length > 0 && !named.includes(own);
  }

  /** The summaries do not settle the claim, but this is another of their counts, or a value that a test compared. */
  #isSomethingElse(label: Label, { source, line, start }: Sighting): boolean {
    if (label.kind === "coverage" || label.kind === "duration") return false;
    if (ASSERTION.test(line.written.slice(0, 300))) return true;
    const own = this.statements.onLine(source, line.number).find(({ figure }) =>
      !figure.workedOut && figure.written.start === start
    );
    return own !== undefined && !isSameKind(label, own) && !(label.isPartial && own.kind === "total");
  }

  /** Output that the report quotes as it was printed. */
  #isCopy(line: string): boolean {
    const plain = (text: string): string =>
      text.replace(/\p{Cc}\[[\d;]*m/gu, "").replace(/^[\s=]+|(?<![\s=])[\s=]+$/g, "");
    this.#copies ??= new Set(this.sources.flatMap(({ reader }) => reader.lines.map(({ written }) => plain(written))));
    return this.#copies.has(plain(line));
  }

  #ofKind(label: Label): Candidates {
    const key = `${label.kind} ${label.or} ${label.of}`;
    if (!this.#byLabel.has(key)) {
      const all = this.statements.all.filter((statement) => isSameKind(label, statement)).slice(-MOST_COMPARED);
      const latest = all.filter(({ isEarlier }) => !isEarlier);
      this.#byLabel.set(key, { all, latest, byName: Map.groupBy(all, ({ name }) => name) });
    }
    return this.#byLabel.get(key)!;
  }

  /** Closed, when the summaries settle the claim. */
  #narrowed(
    mention: Mention,
    label: Label,
    candidates: Candidates,
  ): { stated: readonly Statement[]; isClosed: boolean } {
    if (label.kind === "speedup") {
      return { stated: candidates.all.filter((each) => runsThatWay(mention, each)), isClosed: true };
    }
    const { parts } = this.statements;
    const hasEarlier = candidates.latest.length < candidates.all.length;
    const isAnyTime = hasEarlier && isOfAnyTime(mention);
    const timely = isAnyTime ? candidates.all : candidates.latest;
    const statedOf = (name: Name | undefined): Statement[] =>
      candidates.byName.get(name)?.filter(({ isEarlier }) => isAnyTime || !isEarlier) ?? [];
    // What it was before may have been told, and not run.
    const isUnseen = !hasEarlier && mention.isOfBefore;
    const ofNamed = rowsNamed(mention, parts, (words) => isPlain(words, parts)).flatMap(statedOf);
    if (ofNamed.length > 0) {
      return {
        stated: [...ofNamed, ...isSurelyOfPart(mention, parts) ? [] : statedOf(undefined)],
        isClosed: !isUnseen,
      };
    }
    const isSome = label.isPartial || isOfSome(mention);
    const mayMean = (name: Name): boolean =>
      label.kind === "coverage" ? meansSomeRow(mention, name) : hintsAt(name, mention.context);
    const stated = isSome || timely.every(({ name }) => name)
      ? timely
      : timely.filter(({ name }) => !name || mayMean(name));
    return { stated, isClosed: !isUnseen && !(isSome && mayBeAPart(mention, label, timely)) };
  }

  /** Outside the summaries, by a label or a column of its own. */
  #saysTheSame(label: Label, { source, line, start, end, unit }: Sighting): boolean {
    if (this.statements.onLine(source, line.number).length > 0) return false;
    if (label.kind === "duration") return unit !== undefined && !ONE_TEST.test(line.written);
    const own = source.labelAt(line, start);
    if (own) return isSameKind(label, own) || own.kind === "count" && label.kind === "total";
    const column = source.cellAt(line, start, end)?.column?.name;
    return column?.ways.some((way) => way.includes(label.kind)) ?? false;
  }
}

/** Vitest's heading `Failed Tests 4` says nothing of one file. */
function isOfWholeRun(stated: readonly Statement[], { line }: Sighting): boolean {
  return /⎯ Failed Tests \d/.test(visible(line.written)) && stated.every(({ name }) => name);
}

function isPlain(words: readonly Word[], parts: Axis): boolean {
  return words.every((word) => word.isKnown || word.isCode || parts.knows(word));
}

/** "2 tests fail in cart.py" is of that file, and "after changing cart.py, 39 tests pass" is not. */
function isSurelyOfPart({ near, label, phrase }: Mention, parts: Axis): boolean {
  const isCause = hasStem(near, "added", "changed") || hasCue(near, "before") ||
    near.some(({ text }) => /^(?:after|tras|despues)$/.test(text));
  const hasOtherSubject = label?.kind === "coverage" ? hasCue(near, "total") : parts.namedBy(phrase.tail).length > 0;
  return isPlain(near, parts) && !isCause && !hasOtherSubject;
}

function isOfAnyTime(mention: Mention): boolean {
  const { label, phrase, near } = mention;
  // Another suite, or another project's coverage, may have been run before this one.
  const isOfAnother = label?.isPartial || hasCue([...near, ...mention.heading], "some") && !hasCue(near, "now");
  return isOfAnother || !phrase.figure.line.isProse || mention.isOfBefore || mention.mayBeOfBefore;
}

function fitsPlace(mention: Mention, { source, line, start, end }: Sighting): boolean {
  const cell = source.cellAt(line, start, end);
  if (cell) return fitsCell(mention, cell);
  const [noun] = mention.phrase.after;
  if (noun?.isPlural && /^(?:test|statement|branch)$/.test(noun.stem) && ASSERTION.test(line.written.slice(0, 300))) {
    return false;
  }
  // "35 passed" is no 35 s.
  return !mention.phrase.figure.unit || !COUNT_OF_TESTS.test(line.written.slice(start, end + 9));
}

function isSameKind(claim: Label, { kind, of }: Label): boolean {
  if (kind !== claim.kind && kind !== claim.or && !ALSO[claim.kind]?.includes(kind)) return false;
  if (kind === "coverage") return of === claim.of || isOfLines(claim.of) && isOfLines(of) && (!claim.of || !of);
  return of === claim.of || (claim.of ?? "test") === (of ?? "test");
}

function isOfLines(of: string | undefined): boolean {
  return of === undefined || of === "line" || of === "statement";
}

/** With no summary of its kind, a figure may be backed by any value that is not plainly something else. */
function isOtherKind(claim: Label, { source, line, start }: Sighting): boolean {
  const own = source.labelAt(line, start);
  if (!own || own.kind === claim.kind || own.kind === "count" || claim.kind === "count") return false;
  const isLoose = (kind: Kind): boolean => ["failed", "errors", "problems"].includes(kind);
  if (isLoose(own.kind) && isLoose(claim.kind) || [own.kind, claim.kind].includes("total")) return false;
  return ["coverage", "pass rate"].includes(claim.kind) ||
    OPPOSED.some((kinds) => kinds.includes(own.kind) && kinds.includes(claim.kind));
}

const OPPOSED: ReadonlyArray<readonly Kind[]> = [["passed", "failed", "errors", "skipped"], ["added", "removed"], [
  "errors",
  "warnings",
]];

/** "2 tests fail in the parser", "the unit tests". */
function isOfSome({ near, phrase: { after, tail }, heading }: Mention): boolean {
  const isNarrowing = (word: Word): boolean => word.isCode || word.cue === "some";
  const place = after.findIndex(({ text }) => /^(?:in|en|on|for|from|para|de|del)$/.test(text));
  const isPlaced = place >= 0 && after.slice(place).some((word) => !word.isKnown);
  const hasReason = /^(?:with|con)$/.test(tail[0]?.text ?? "") && tail.some((word) => !word.isKnown);
  return isPlaced || hasReason || near.some(isNarrowing) || heading.some(isNarrowing);
}

/** No summary says how many of the failures are the parser's, but they cannot be more than all of them. */
function mayBeAPart({ phrase }: Mention, { kind }: Label, statements: readonly Statement[]): boolean {
  if (kind === "coverage") return phrase.sentence.some(({ isCode }) => isCode);
  const value = valueOf(phrase.figure.readings[0]);
  return kind === "duration" || statements.some(({ figure }) => value <= valueOf(figure.readings[0]));
}

/** "gzip is 2.65 times faster than zstd" has the right figure and the wrong winner. */
function runsThatWay({ phrase }: Mention, { race }: Statement): boolean {
  if (!race) return true;
  const isSlower = hasStem(phrase.sentence, "slower") && !hasStem(phrase.sentence, "faster");
  const [subject, other] = isSlower ? [race.loser, race.winner] : [race.winner, race.loser];
  const named = race.axis.namedBy(phrase.before);
  if (
    named.length > 0 && hasStem(phrase.after.concat(phrase.next?.after ?? []), "faster", "slower") &&
    !named.includes(subject)
  ) return false;
  const rivals = race.axis.namedBy([...phrase.after, ...phrase.tail]);
  return rivals.length === 0 || rivals.includes(other) || named.length === 0 && phrase.tail.length === 0;
}
