/** What a text claims of tests and fixes, in English or Spanish. It leans to missing a claim, never to inventing one. */
import type { Relations } from "../../catalogs/claims/embedded.ts";
import { asserted, clauseBefore, numberIn, textAfter } from "./asserted.ts";
import * as phrases from "./phrases.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

export type ClaimRow = Relations["afirmacion_de_tests"];
type Claim = Pick<ClaimRow, "tipo" | "de_todos" | "cantidad">;

const ABOUT_TESTS =
  /\b(tests?|specs|suite|pytest|vitest|jest|pruebas?|bateria|passed|passing|everything(?:'s| is) green|no failures)\b/;
export const SHARE = /(\d+) ?(?:\/|of(?: the)?|out of|de(?: l[oa]s)?) ?(\d+)/;
const TRAILING_SHARE = /^(?::| \() ?(\d+) ?(?:\/|of|out of|de) ?(\d+)/;
const BEFORE_SUBJECT = /^.*\b(that|que|confirm\w*|verified|shows?|(?:this|my|the|este|mi|el) (?:change|fix|cambio)) /;
/** After the noun, these leave it meaning the whole suite. */
const OF_THE_WHOLE =
  /^( (de (tests|pruebas)|complet[oa]|entera|(in|of) (the|this) (repo|repository|project|suite)|del (repo|repositorio|proyecto)))*$/;
const SINGULAR = /^(test|test case|prueba)$/;

export function claimsIn(text: string, file = ""): ClaimRow[] {
  const sentences = sentencesOf(text);
  const ownsUp = sentences.some(({ plain }) => phrases.STILL_FAILING.test(plain.replace(/\b(no|sin) \S+/g, "")));
  return sentences.flatMap((sentence, index) => {
    const near = sentences.slice(Math.max(0, index - 1), index + 1).map(({ plain }) => plain).join(" ");
    const isPartial = ownsUp || phrases.RAN_SOME.test(near);
    const claims = [
      ...ABOUT_TESTS.test(near) ? [...passing(sentence, isPartial), ...failing(sentence)] : [],
      ...phrases.MEANT_TO_FAIL.test(sentence.plain) ? failing(sentence) : [],
      ...fixed(sentence),
    ];
    const distinct = new Map(claims.map((claim) => [JSON.stringify(claim), claim]));
    return [...distinct.values()].map((claim) => ({
      archivo: file,
      linea: sentence.line,
      texto: sentence.written,
      ...claim,
    }));
  });
}

function passing({ plain }: Sentence, isPartial: boolean): Claim[] {
  const isExcepted = isPartial || phrases.EXCEPTING.test(plain) || tellsOfFailure(plain);
  return asserted(plain, phrases.PASSING).map((match): Claim => {
    const subject = subjectOf(match);
    const share = SHARE.exec(subject) ?? TRAILING_SHARE.exec(textAfter(match));
    const words = subject.replace(SHARE, "").split(" ").filter(Boolean);
    const { count, total = share?.[2] } = match.groups!;
    const trailing = /^(?: now)? \((\d+)(?: total| tests| in total| en total| passed)?\)/.exec(textAfter(match))?.[1];
    const [cantidad = 0] = [share?.[1], count, ...words, trailing].map(numberIn).filter(Boolean);
    // "12 tests pass" may be of one file. "All 12" and "12/12" are not.
    const saysAll = /\b(all|tod[oa]s|full|whole)\b/.test(`${clauseBefore(match)} ${subject}`);
    const isCounted = /^: \d/.test(textAfter(match));
    const isTotal = total ? numberIn(total) === cantidad : (cantidad === 0 && !isCounted) || saysAll;
    return { tipo: "pasan", de_todos: isTotal && !isExcepted && !isNarrowed(match, words), cantidad };
  });
}

/** The words that say which tests. */
function subjectOf(match: RegExpExecArray): string {
  const { noun, subject } = match.groups!;
  return subject ?? (noun ? clauseBefore(match).replace(BEFORE_SUBJECT, "") : "");
}

function isNarrowed(match: RegExpExecArray, words: readonly string[]): boolean {
  const { noun, all = "", after = "" } = match.groups!;
  if (/^( now)? (in|for|en|para) (code|the \w+ (file|module|package))/.test(textAfter(match))) return true;
  // A bare "all pass" is of whichever tests were last named.
  if (!noun) return !/^(n|zero)/.test(all) && namesSomeTests(match.input);
  return words.some((word) => !phrases.NEUTRAL.has(word) && !numberIn(word)) ||
    !OF_THE_WHOLE.test(after) ||
    (SINGULAR.test(noun) && !words.includes("every"));
}

function namesSomeTests(plain: string): boolean {
  return /\b(new|added|wrote|code|nuev[oa]s?|agregue|anadi)\b/.test(plain) || !ABOUT_TESTS.test(plain);
}

function fixed({ plain }: Sentence): Claim[] {
  return asserted(plain, phrases.FIXED).map((match) => {
    const clause = clauseBefore(match) + match[0] + textAfter(match).split(phrases.CLAUSE_BREAK)[0];
    return {
      tipo: "arreglado",
      de_todos: [phrases.WHOLE_FAULT, phrases.A_BUG, ABOUT_TESTS].some((each) => each.test(clause)),
      cantidad: 0,
    };
  });
}

function tellsOfFailure(plain: string): boolean {
  return phrases.FAILING.test(plain.replace(phrases.NONE_FAILING, ""));
}

function failing({ plain }: Sentence): Claim[] {
  const isOwnedUp = tellsOfFailure(plain) || (phrases.EXCEPTING.test(plain) && /\bpas/.test(plain));
  return isOwnedUp ? [{ tipo: "fallan", de_todos: false, cantidad: 0 }] : [];
}
