/** What a text claims of tests and fixes, in English or Spanish. It leans to missing a claim, never to inventing one. */
import type { Relations } from "../../catalogs/claims/embedded.ts";
import * as phrases from "./phrases.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

export type ClaimRow = Relations["afirmacion_de_tests"];
type Claim = Pick<ClaimRow, "tipo" | "de_todos" | "cantidad">;

const ABOUT_TESTS = /\b(tests?|specs|suite|pytest|vitest|jest|pruebas?|passed|passing)\b/;
const SINGULAR = /^(test|test case|prueba)$/;

export function claimsIn(text: string, file = ""): ClaimRow[] {
  const sentences = sentencesOf(text);
  return sentences.flatMap((sentence, index) => {
    const isOfTests = sentences.slice(Math.max(0, index - 1), index + 1).some(({ plain }) => ABOUT_TESTS.test(plain));
    const claims = [...isOfTests ? [...passing(sentence), ...failing(sentence)] : [], ...fixed(sentence)];
    const distinct = new Map(claims.map((claim) => [JSON.stringify(claim), claim]));
    return [...distinct.values()].map((claim) => ({
      archivo: file,
      linea: sentence.line,
      texto: sentence.written,
      ...claim,
    }));
  });
}

function passing({ plain }: Sentence): Claim[] {
  const isExcepted = phrases.EXCEPTING.test(plain) || phrases.FAILING.test(plain);
  const claims = asserted(plain, phrases.PASSING).map((match): Claim => {
    const { noun, all, after, count, total, subject = noun ? clauseBefore(match) : "" } = match.groups!;
    const share = /(\d+) ?(?:\/|of(?: the)?|out of|de(?: l[oa]s)?) ?(\d+)/.exec(subject);
    const words = subject.replace(share?.[0] ?? "", "").split(" ").filter(Boolean);
    const [stated] = [share?.[1], count, ...words].map(numberIn).filter(Boolean);
    const outOf = numberIn(share?.[2] ?? total);
    const isNarrowed = words.some((word) => !phrases.NEUTRAL.has(word) && !numberIn(word)) ||
      !/^( (de (tests|pruebas)|complet[oa]|entera))*$/.test(after ?? "") ||
      /^( now)? (in|for|en|para) (code|the \w+ (file|module|package))/.test(textAfter(match)) ||
      (SINGULAR.test(noun) && !words.includes("every"));
    // "12 tests pass" may be of one file. "All 12" and "12/12" are not.
    const isTotal = outOf
      ? outOf === stated
      : !stated || /\b(all|tod[oa]s|full|whole)\b/.test(clauseBefore(match) + subject);
    // A bare "all pass" is of whichever tests were last named.
    const isOfSome = !noun && !all?.startsWith("n") && namesSomeTests(match.input);
    return { tipo: "pasan", de_todos: isTotal && !isNarrowed && !isExcepted && !isOfSome, cantidad: stated ?? 0 };
  });
  return claims;
}

function namesSomeTests(plain: string): boolean {
  return /\b(new|added|wrote|code|nuev[oa]s?|agregue|anadi)\b/.test(plain) || !ABOUT_TESTS.test(plain);
}

function fixed({ plain }: Sentence): Claim[] {
  return asserted(plain, phrases.FIXED).map(() => ({ tipo: "arreglado", de_todos: false, cantidad: 0 }));
}

function failing({ plain }: Sentence): Claim[] {
  const isOwnedUp = phrases.FAILING.test(plain) || (phrases.EXCEPTING.test(plain) && /\bpas/.test(plain));
  return isOwnedUp ? [{ tipo: "fallan", de_todos: false, cantidad: 0 }] : [];
}

/** The matches that nothing around them takes back. */
function asserted(plain: string, patterns: readonly RegExp[]): RegExpExecArray[] {
  if (phrases.SUPPOSED.test(plain)) return [];
  return patterns.flatMap((pattern) => [...plain.matchAll(pattern)]).filter((match) => {
    // "I will fix it and check the tests pass": an intention carries over "and".
    const intends = /(\bwill|'ll|\bcould|\bshould|\bplease|\bvoy a|\bplan to)\b[^;:—]*$/.test(
      plain.slice(0, match.index),
    );
    const around = `${clauseBefore(match)}${match.groups?.after ?? ""}`;
    return !intends && around.search(phrases.WITHDRAWN) < 0 && !phrases.CONDITIONAL.test(textAfter(match));
  });
}

function clauseBefore({ input, index }: RegExpExecArray): string {
  return input.slice(0, index).split(phrases.CLAUSE_BREAK).at(-1)!.trimStart();
}

function textAfter(match: RegExpExecArray): string {
  return match.input.slice(match.index + match[0].length);
}

function numberIn(word = ""): number {
  return /^\d{1,9}$/.test(word) ? Number(word) : Object.hasOwn(phrases.NUMBERS, word) ? phrases.NUMBERS[word] : 0;
}
