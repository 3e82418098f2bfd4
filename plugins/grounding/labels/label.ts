/** Which of the quantities that tools sum up a figure is, by its unit and the words beside it. */
import type { Figure } from "../figures/figure.ts";
import type { Kind, Label } from "./kind.ts";
import { gapBefore, isAlone, isDenominator, isWhole, type Phrase, phrasesOf, predicateOf } from "./phrase.ts";
import { AUXILIARIES, LINKS, type Outcome, RUNNERS } from "./vocabulary.ts";
import { hasCue, hasStem, type Word } from "./word.ts";

const WHOLE_RUN = new Set([...RUNNERS, "suite", "run", "corrida", "ejecucion", "bateria"]);
const SUBJECTS = new Set([...WHOLE_RUN, "coverage", "faster", "slower"]);
const COVERED = new Set(["line", "statement", "branch", "function"]);
const OF_A_DIFF = new Set<Kind>(["added", "removed", "changed"]);
const OF_A_LINTER = new Set<Kind>(["errors", "warnings", "problems", "fixable"]);
const RATES: Partial<Record<Kind, Kind>> = { passed: "pass rate", failed: "fail rate", skipped: "skip rate" };
const PREPOSITION = /^(?:in|en|of|de|on|for|para)$/;
/** "8 type errors" and "4 tests did not pass" are of all that there are. */
const NO_QUALIFIER = /^(?:not|no|de|\w*lint|linting|ruff|type|typing|style|mypy)$/;
/** Far enough for "source files in this package were changed". */
const REACH = 7;

/** The phrases of one line, each with its label. A figure may take its noun from the one before. */
export function labelledPhrases(figures: readonly Figure[]): Phrase[] {
  const phrases = phrasesOf(figures);
  for (const phrase of phrases) phrase.label = read(phrase);
  return phrases;
}

function read(phrase: Phrase): Label | undefined {
  const { figure, before, after } = phrase;
  const dimension = (figure.underHeading ?? figure).unit?.dimension;
  if (!phrase.sentence.some(bearsOnLabels) && !figure.written.isNegative && !phrase.next?.figure.written.isNegative) {
    return undefined;
  }
  if (hasCue(before, "aim") || hasCue(after.slice(0, 3), "aim")) return undefined;
  if (dimension === "percent") return share(phrase);
  if (dimension === "time") return isOfWholeRun(phrase) ? { kind: "duration", of: "test" } : undefined;
  if (dimension !== undefined) return undefined;
  if (isFactor(phrase)) return { kind: "speedup" };
  const isComparand = /^\s*[=!<>]=/.test(figure.line.written.substr(figure.written.end, 4));
  return figure.readings.every(({ exponent }) => exponent < 0) || isComparand ? undefined : count(phrase);
}

function bearsOnLabels(word: Word): boolean {
  return word.outcome !== undefined || word.thing !== undefined || SUBJECTS.has(word.stem) || SUBJECTS.has(word.text);
}

function isFactor({ figure: { line, written }, before, after, next }: Phrase): boolean {
  const following = /^ ?±/.test(line.written.substr(written.end, 2)) ? next?.after ?? [] : after;
  const isTimes = /^ ?×/.test(line.written.substr(written.end, 2)) || /^(?:x|times|veces)$/.test(following[0]?.text);
  return isTimes && hasStem([...before, ...following], "faster", "slower");
}

function share(phrase: Phrase): Label | undefined {
  const near = wordsOfShare(phrase);
  // "Up by 5%" is a difference, and "18% is not covered" the complement.
  if (isDifference(phrase) || hasStem(near, "missed")) return undefined;
  if (hasStem(near, "coverage")) return { kind: "coverage", of: coveredIn(phrase, near) };
  if (!near.every((word) => word.isKnown)) return undefined;
  const outcome = near.find((word) => word.outcome)?.outcome;
  if (outcome === undefined) return rateOfCount(phrase) ?? impliedCoverage(phrase, near);
  const kind = RATES[outcome];
  return kind && !hasStem(near, "row", "request", "order") ? { kind, of: "test" } : undefined;
}

/** "35 of 40 tests pass (87.5%)". */
function rateOfCount(phrase: Phrase): Label | undefined {
  const counted = isDenominator(phrase.previous) ? phrase.previous!.previous : phrase.previous;
  if (!isAlone(phrase) || phrase.lead.length > 0 || !counted?.label) return undefined;
  const { kind, of = "test" } = counted.label;
  const rate = RATES[kind];
  return rate && of === "test" ? { kind: rate, of, isPartial: counted.label.isPartial } : undefined;
}

/** "The function `parse` has 80% coverage" is of no coverage of functions. */
function coveredIn({ sentence }: Phrase, near: readonly Word[]): string | undefined {
  const isOneFunction = (word: Word): boolean =>
    /^(?:function|funcion)$/.test(word.text) && sentence[sentence.indexOf(word) + 1]?.stem !== "coverage" &&
    sentence.some(({ isKnown }) => !isKnown);
  return near.find((word) => isCovered(word) && !isOneFunction(word))?.thing;
}

/** The first figure of "531 of 539 statements are covered". */
function isCoveredCount(phrase: Phrase, { noun }: Predicate): boolean {
  const words = [...phrase.before, ...predicateOf(phrase)];
  return (noun === "statement" || noun === "line") && isDenominator(phrase.next) && hasStem(words, "coverage") &&
    words.every(({ stem, text }) => stem !== "missed" && !/^(?:not|no|sin|without|lacks?)$/.test(text));
}

/** The nearest first. */
function wordsOfShare(phrase: Phrase): Word[] {
  const { before, after, lead, tail, next, sharesClause } = phrase;
  if (isAlone(phrase)) return [...lead.slice(-3).reverse(), ...next ? [] : tail.slice(0, 2)];
  return [...after.slice(0, REACH), ...sharesClause ? [] : before.toReversed()];
}

/** "41% of the branches", and the second figure of "coverage went from 62% to 79%". */
function impliedCoverage({ previous, lead, sentence }: Phrase, near: readonly Word[]): Label | undefined {
  const covered = near.find(isCovered)?.thing;
  const earlier = previous?.label?.kind === "coverage" ? previous.label : undefined;
  if (hasCue(sentence, "aim") || !covered && !earlier && !hasStem(lead, "coverage")) return undefined;
  return { kind: "coverage", of: covered ?? lead.findLast(isCovered)?.thing ?? earlier?.of };
}

function isCovered({ thing }: Word): boolean {
  return thing !== undefined && COVERED.has(thing);
}

function isDifference(phrase: Phrase): boolean {
  const { before } = phrase;
  return /[+±]$/.test(gapBefore(phrase)) ||
    /^(?:by|en|un|up|down)$/.test(before.at(-1)?.text ?? "") && isChange(before);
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
    sharesClause && previous?.label?.of === "test";
}

function isWholeRun({ text }: Word): boolean {
  return WHOLE_RUN.has(text);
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
    const followsVerb = i > 0 && AUXILIARIES.has(words[i - 1].text);
    if (word.outcome) {
      found.isAttribute ||= !isSaid && found.noun === undefined && !followsVerb;
      found.outcomes.push(word.outcome);
      continue;
    }
    // After the outcome, only the noun that it qualifies.
    const noun = !isSaid || found.isAttribute && !followsVerb ? nounAt(words, i, found.noun) : undefined;
    found.noun = noun ?? found.noun;
    if (isSaid && PREPOSITION.test(word.text)) break;
    found.isPartial ||= !noun && !isSaid && !AUXILIARIES.has(word.text) && !NO_QUALIFIER.test(word.text);
  }
  return found;
}

/** The first noun stands, except that "test files" and "archivos de prueba" are files. */
function nounAt(words: readonly Word[], i: number, earlier: string | undefined): string | undefined {
  const { thing, isPlural, stem } = words[i];
  if (earlier === undefined) return thing ?? (isPlural && i < 3 ? stem : undefined);
  return thing && words[i - 1].thing === "test" ? thing : thing === "test" ? earlier : undefined;
}

/** "Failed: 4", "fallaron 4" and "failures dropped to 4", but not "failed at 4". */
function outcomeBefore({ before, isKeyed }: Phrase): Outcome | undefined {
  const last = before.findLast((word) =>
    word.outcome || !(LINKS.has(word.text) || word.thing || isKeyed && word.isKnown)
  );
  // "Error 404" and TAP's "ok 10" number things.
  if (!last?.outcome || /^(?:error|ok)$/.test(last.text) && !isKeyed) return undefined;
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
  const sign = signOfDiff(phrase);
  if (sign) return { kind: sign, of: "line" };
  if (isCoveredCount(phrase, said)) return { kind: "covered" };
  if (isWhole(phrase)) return whole(phrase, said, of);
  // "2 of the 4 failures are in the cart" says nothing of the 2.
  if (isDenominator(phrase.next) && said.isAttribute && phrase.next!.after.length > 2) return undefined;
  if (isFixable(phrase, said)) return { kind: "fixable" };
  const kind = outcomes.size === 0 ? borrowed(phrase, said) : said.outcomes[0];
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
  const part = phrase.previous?.label;
  const isOfTests = of === "test" || of === undefined && part !== undefined && !OF_A_LINTER.has(part.kind);
  if (!isOfTests && (of !== "file" || part === undefined || OF_A_DIFF.has(part.kind))) return undefined;
  // "35/35 passing" has no article, and its second figure is the total.
  const or = /\//.test(gapBefore(phrase)) ? undefined : outcome;
  return { kind: "total", of: of ?? "test", or, isPartial: said.isPartial && said.outcomes.length > 0 };
}

/** The outcome is before the figure, or is that of the figure before: "failures went from 4 to 0". */
function borrowed(phrase: Phrase, said: Predicate): Kind | undefined {
  const { previous, before, sharesClause } = phrase;
  const earlier = previous?.label?.kind;
  if (/^(?: (?:to|a) | ?(?:→|->) ?|,? \(?(?:up|down) from )[*_]*$/.test(gapBefore(phrase)) && !said.noun) {
    return earlier;
  }
  if (isAlone(phrase) && gapBefore(phrase).endsWith("(")) return phrase.lead.at(-1)?.outcome;
  const isTaken = sharesClause && !phrase.isKeyed && !labelsComeFirst(previous!);
  const outcome = isTaken ? undefined : outcomeBefore(phrase);
  // "Passed 3 arguments" is of no test; the noun tells.
  return outcome === "errors" && said.noun && before.at(-1)?.text === "error" ? undefined : outcome;
}

/** "+202/-46" */
function signOfDiff({ figure, previous, next }: Phrase): Kind | undefined {
  const isPlus = ({ line, written }: Figure): boolean => line.written[written.start - 1] === "+";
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
  const noun = previous.label?.of ?? (isKeyed || previous.isKeyed ? undefined : predicate(previous.after).noun);
  // In "5 files changed, 120 insertions" the files are not what was inserted.
  return previous.label?.kind === "changed" || previous.figure.unit ? undefined : noun;
}

/** Tests of which nothing is said but that they ran, or are there. */
function unqualified(phrase: Phrase, said: Predicate, of: string | undefined): Label | undefined {
  const { before, after, isKeyed } = phrase;
  const isTotal = hasCue([...before.slice(-3), ...after], "total") ||
    [...before.slice(-2), ...after].some(({ text }) => /^(?:ran|run|running|executed|ejecut\w+|corrieron)$/.test(text));
  const isOfTests = said.noun === "test" || said.noun === undefined && (isKeyed || isTotal) && of === "test";
  if (of === "file" && isTotal && said.noun === undefined) return { kind: "total", of };
  const isOfTestFiles = said.noun === "file" && after.slice(0, 3).some(({ thing }) => thing === "test");
  if (!isOfTests && !isOfTestFiles) return undefined;
  return {
    kind: isTotal && !isOfTestFiles ? "total" : "count",
    of: isOfTestFiles ? "file" : "test",
    isPartial: after.some((word) => !word.isKnown || word.stem === "new"),
  };
}
