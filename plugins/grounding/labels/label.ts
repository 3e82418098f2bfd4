/** Which of the quantities that tools sum up a figure is, by its unit and the words beside it. */
import { gapBefore, isDenominator, isWhole, type Phrase, predicateOf } from "./phrase.ts";
import { AUXILIARIES, LINKS, type Outcome, RUNNERS } from "./vocabulary.ts";
import { hasCue, hasStem, type Word } from "./word.ts";

/** `count` is some number of tests, with nothing said of them. */
export type Kind = Outcome | "total" | "count" | "coverage" | "pass rate" | "fail rate" | "duration" | "speedup";

export interface Label {
  readonly kind: Kind;
  /** What is counted or covered, if it is said: one of `THINGS`, or the stem of any other noun. */
  readonly of?: string;
  /** It is of some of them only: "5 new tests". */
  readonly isPartial?: boolean;
  /** Another kind that the words allow: the 4 of "2 of the 4 failures" may be the total. */
  readonly or?: Kind;
}

const COVERED = new Set(["line", "statement", "branch", "function"]);
const OF_A_DIFF = new Set<Kind>(["added", "removed", "changed"]);
const OF_A_LINTER = new Set<Kind>(["errors", "warnings", "problems", "fixable"]);
/** Far enough for "source files in this package were changed". */
const REACH = 7;

const labels = new WeakMap<Phrase, Label | undefined>();

/** Ask from left to right: a figure may take its noun from the one before. */
export function labelOf(phrase: Phrase): Label | undefined {
  if (!labels.has(phrase)) labels.set(phrase, read(phrase));
  return labels.get(phrase);
}

function read(phrase: Phrase): Label | undefined {
  const { figure, before, after } = phrase;
  const dimension = (figure.underHeading ?? figure).unit?.dimension;
  if (hasCue(before, "aim") || hasCue(after.slice(0, 3), "aim")) return undefined;
  if (dimension === "percent") return share(phrase);
  if (dimension === "time") return isOfWholeRun(phrase) ? { kind: "duration", of: "test" } : undefined;
  if (dimension !== undefined) return undefined;
  if (isFactor(phrase)) return { kind: "speedup" };
  const isComparand = /^\s*[=!<>]=/.test(figure.line.written.substr(figure.written.end, 4));
  return figure.readings.every(({ exponent }) => exponent < 0) || isComparand ? undefined : count(phrase);
}

function isFactor({ figure: { line, written }, before, after, next }: Phrase): boolean {
  const following = /^ ?±/.test(line.written.substr(written.end, 2)) ? next?.after ?? [] : after;
  const isTimes = /^ ?×/.test(line.written.substr(written.end, 2)) || /^(?:x|times|veces)$/.test(following[0]?.text);
  return isTimes && hasStem([...before, ...following], "faster", "slower");
}

function share(phrase: Phrase): Label | undefined {
  const { before, after, lead, sentence } = phrase;
  const near = [...after.slice(0, REACH), ...(phrase.sharesClause ? [] : before.toReversed())];
  // "Up by 5%" is a difference, and "18% is not covered" the complement.
  if (/^(?:by|en)$/.test(before.at(-1)?.text ?? "") && before.length > 1 && isChange(before)) return undefined;
  if (hasStem(near, "missed") || /[+±]$/.test(gapBefore(phrase))) return undefined;
  const outcome = near.find((word) => word.outcome === "passed" || word.outcome === "failed")?.outcome;
  const covered = near.find(({ thing }) => COVERED.has(thing!))?.thing;
  if (hasStem(near, "coverage")) return { kind: "coverage", of: covered };
  if (outcome && near.every((word) => word.isKnown) && !hasStem(near, "row", "request", "order")) {
    return { kind: outcome === "passed" ? "pass rate" : "fail rate", of: "test" };
  }
  const goesOn = labels.get(phrase.previous!)?.kind === "coverage" || hasStem(lead, "coverage");
  const isBare = near.every((word) => word.isKnown && !word.outcome) && !hasCue(sentence, "aim");
  if (isBare && (covered || goesOn)) {
    const inherited = labels.get(phrase.previous!)?.of ?? lead.findLast(({ thing }) => COVERED.has(thing!))?.thing;
    return { kind: "coverage", of: covered ?? inherited };
  }
}

function isChange(words: readonly Word[]): boolean {
  return words.some(({ text }) =>
    /^(?:rose|fell|grew|up|down|subio|bajo|drop|incre|decre|improv|aument|mejor)/.test(text)
  );
}

/** "The suite took", and not "test_a took" or "the slowest test took". */
function isOfWholeRun({ before, after, lead, previous, sharesClause }: Phrase): boolean {
  const words = [...lead, ...before, ...after];
  if (words.some((word) => !word.isKnown || word.isStatistic || word.cue === "extreme" || word.cue === "some")) {
    return false;
  }
  if (words.some(({ text }) => /^(?:per|por|test|prueba)$/.test(text)) && !words.some(isWholeRun)) return false;
  return words.some((word) => isWholeRun(word) || word.text === "tests" || word.text === "pruebas") ||
    sharesClause && labels.get(previous!)?.of === "test";
}

function isWholeRun({ text }: Word): boolean {
  return RUNNERS.has(text) || /^(?:suite|run|corrida|ejecucion|bateria)$/.test(text);
}

/** What the words after a count say: "new tests are failing". */
interface Predicate {
  noun?: string;
  outcomes: Outcome[];
  /** The outcome came before the noun, or was the noun: "failing tests", "failures". */
  isAttribute: boolean;
  isPartial: boolean;
}

function predicate(words: readonly Word[]): Predicate {
  const found: Predicate = { outcomes: [], isAttribute: false, isPartial: false };
  for (const [i, word] of words.slice(0, REACH).entries()) {
    const isSaid = found.outcomes.length > 0;
    // After the outcome, only the noun that it qualifies.
    const mayBeNoun = !isSaid || found.isAttribute && !AUXILIARIES.has(words[i - 1].text);
    if (word.outcome) {
      found.isAttribute ||= !isSaid && found.noun === undefined && (i === 0 || !AUXILIARIES.has(words[i - 1].text));
      found.outcomes.push(word.outcome);
    } else if (word.thing && mayBeNoun && (found.noun === undefined || words[i - 1].thing === "test")) {
      found.noun = word.thing;
    } else if (word.isPlural && mayBeNoun && found.noun === undefined && i < 3) found.noun = word.stem;
    else if (isSaid && /^(?:in|en|of|de|on|for|para)$/.test(word.text)) break;
    else if (!isSaid && !AUXILIARIES.has(word.text) && !/^(?:not|no|de|lint|\w+lint|ruff)$/.test(word.text)) {
      found.isPartial = true;
    }
  }
  return found;
}

/** "Failed: 4", "fallaron 4" and "failures dropped to 4", but not "failed at 4". */
function outcomeBefore({ before, isKeyed }: Phrase): Outcome | undefined {
  const last = before.findLast((word) =>
    word.outcome || !(LINKS.has(word.text) || word.thing || isKeyed && word.isKnown)
  );
  if (!last?.outcome || last.text === "error" && !isKeyed) return undefined;
  const isPlace = before.at(-2) === last && /^(?:at|en|a|to)$/.test(before.at(-1)!.text);
  return isPlace ? undefined : last.outcome;
}

/** In "pass 35 fail 4" each label comes first, so the word after a figure is the next one's. */
function labelsComeFirst(phrase: Phrase): boolean {
  const { next } = phrase;
  if (!next?.sharesClause || isDenominator(next)) return false;
  // "5 did not pass: 4 failures" has a colon and no key.
  const hasOwnNoun = next.after.length > 0 && !(next.next?.sharesClause && next.next.isKeyed);
  return next.isKeyed && !hasOwnNoun ||
    !phrase.sharesClause && phrase.before.at(-1)?.outcome !== undefined && phrase.after.length === 1 ||
    phrase.sharesClause && phrase.after.length === 1 && next.after.length === 0;
}

function count(phrase: Phrase): Label | undefined {
  const said = predicate(labelsComeFirst(phrase) ? [] : predicateOf(phrase));
  const of = said.noun ?? nounBefore(phrase);
  const outcomes = new Set(said.outcomes);
  if (isWhole(phrase)) return whole(phrase, said, of);
  // "2 of the 4 failures are in the cart" says nothing of the 2.
  if (isDenominator(phrase.next) && said.isAttribute && phrase.next!.after.length > 2) return undefined;
  if (isFixable(phrase, said)) return { kind: "fixable" };
  const kind = outcomes.size === 0 ? signOfDiff(phrase) ?? borrowed(phrase, said) : said.outcomes[0];
  if (outcomes.size > 1 || said.isPartial && said.noun === undefined && outcomes.size > 0 && !OF_A_LINTER.has(kind!)) {
    return undefined;
  }
  if (kind === undefined) return unqualified(phrase, said, of);
  if (OF_A_DIFF.has(kind)) return ofDiff(kind, said, of);
  return { kind, of: OF_A_LINTER.has(kind) ? said.noun : of, isPartial: said.isPartial };
}

function whole(phrase: Phrase, said: Predicate, of: string | undefined): Label | undefined {
  const outcome = said.isAttribute || !isDenominator(phrase) ? said.outcomes[0] : undefined;
  if (outcome && (OF_A_LINTER.has(outcome) || OF_A_DIFF.has(outcome))) return { kind: outcome, of: said.noun };
  const part = labels.get(phrase.previous!);
  const isOfTests = of === "test" || of === undefined && part !== undefined && !OF_A_LINTER.has(part.kind);
  if (!isOfTests && (of !== "file" || part === undefined || OF_A_DIFF.has(part.kind))) return undefined;
  // "35/35 passing" has no article, and its second figure is the total.
  const or = /\//.test(gapBefore(phrase)) ? undefined : outcome;
  return { kind: "total", of: of ?? "test", or, isPartial: said.isPartial && said.outcomes.length > 0 };
}

/** The outcome is before the figure, or is that of the figure before: "failures went from 4 to 0". */
function borrowed(phrase: Phrase, said: Predicate): Kind | undefined {
  const { previous, before, sharesClause } = phrase;
  const earlier = labels.get(previous!)?.kind;
  if (/^(?: (?:to|a) | ?(?:→|->) ?|,? \(?(?:up|down) from )[*_]*$/.test(gapBefore(phrase)) && !said.noun) {
    return earlier;
  }
  const isTaken = sharesClause && !phrase.isKeyed && !labelsComeFirst(previous!);
  const outcome = isTaken ? undefined : outcomeBefore(phrase);
  // "Passed 3 arguments" is of no test; the noun tells.
  return outcome === "errors" && said.noun && before.at(-1)?.text === "error" ? undefined : outcome;
}

/** "+202/-46" */
function signOfDiff({ figure, previous, next }: Phrase): Kind | undefined {
  const isPlus = ({ line, written }: typeof figure): boolean => line.written[written.start - 1] === "+";
  if (isPlus(figure) && next?.figure.written.isNegative) return "added";
  return figure.written.isNegative && previous && isPlus(previous.figure) ? "removed" : undefined;
}

function ofDiff(kind: Kind, { isPartial }: Predicate, of: string | undefined): Label | undefined {
  const isCounted = of === undefined || of === "line" || of === "file" && kind === "changed";
  return isCounted ? { kind, of: of ?? (kind === "changed" ? "file" : "line"), isPartial } : undefined;
}

/** In "4 errors and 2 warnings potentially fixable", both are. */
function isFixable({ next, after }: Phrase, { outcomes }: Predicate): boolean {
  if (outcomes.includes("fixable")) return true;
  if (!next || after.length !== 1 || !OF_A_LINTER.has(outcomes[0]) || !/ (?:and|y) $/.test(gapBefore(next))) {
    return false;
  }
  return OF_A_LINTER.has(next.after[0]?.outcome as Kind) && hasStem(next.after.slice(1), "fixable");
}

/** "Test Suites: 2 failed, 1 passed" and "48,250 rows, and 250 failed" say their noun once. */
function nounBefore({ before, previous, sharesClause, isKeyed }: Phrase): string | undefined {
  const own = sharesClause && !isKeyed
    ? undefined
    : before.findLast(({ thing, text }) =>
      thing === "test" && text !== "test" || thing !== undefined && text.endsWith("s")
    );
  if (own || !previous) return own?.thing;
  const noun = labels.get(previous)?.of ?? (isKeyed || previous.isKeyed ? undefined : predicate(previous.after).noun);
  // In "5 files changed, 120 insertions" the files are not what was inserted.
  return labels.get(previous)?.kind === "changed" || previous.figure.unit ? undefined : noun;
}

/** Tests of which nothing is said but that they ran, or are there. */
function unqualified(phrase: Phrase, said: Predicate, of: string | undefined): Label | undefined {
  const { before, after, isKeyed } = phrase;
  const isTotal = hasCue([...before.slice(-3), ...after], "total") ||
    [...before.slice(-2), ...after].some(({ text }) => /^(?:ran|run|running|executed|ejecut\w+|corrieron)$/.test(text));
  const isOfTests = said.noun === "test" || said.noun === undefined && (isKeyed || isTotal) && of === "test";
  if (of === "file" && isTotal && said.noun === undefined) return { kind: "total", of };
  if (!isOfTests) return undefined;
  return {
    kind: isTotal ? "total" : "count",
    of: "test",
    isPartial: after.some((word) => !word.isKnown || word.stem === "new"),
  };
}
