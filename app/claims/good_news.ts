/** Looser ways of saying that all is well: one of a few subjects, and then a state that is good for it. */
import { FAULT, pattern } from "./phrases.ts";

const raw = String.raw;

const OPENING = raw`(?<=^|[,;:—] |\b(?:and|so|y|now|ahora|ya) )`;
const ALL_TESTS = raw`(?:(?:all )?(?:the )?(?:test suite|tests|suite)|(?:tod[oa]s )?l[oa]s (?:tests|pruebas)|la suite)`;
const EVERYTHING = raw`(?:everything|all|todo)`;
const THE_FAULT = raw`(?:the|that|this|el|la|los|ese|este) (?:[\w-]+ )?${FAULT}(?: de \w+)?`;
const IS =
  raw`(?:'s)?(?: (?:is|are|now|all|back|looks?|has|have|been|ya|ahora|estan?|quedan?|quedo|vuelven? a estar))*`;
const ENDING = raw`(?=$|[.,;:!)]| (?:now|again|any ?more|ahora|de nuevo)\b)`;
const MENDED = raw`(?:arreglad|corregid|solucionad|resuelt|reparad|subsanad)[oa]s?`;

export const GOOD_NEWS: readonly RegExp[] = [
  pattern(raw`${OPENING}(?:${ALL_TESTS}|${EVERYTHING})${IS}
    (?: (?:green|to (?:normal|green)|checks? out|en (?:verde|orden)))${ENDING}`),
  pattern(raw`${OPENING}${THE_FAULT}${IS}
    (?: (?:history|dead|no more|behind us|no longer (?:present|there|an issue|reproducible)|es historia|no (?:esta|sale)))${ENDING}`),
  pattern(
    raw`${OPENING}(?:con (?:esto|eso|este cambio) )?(?:ya )?(?:queda|quedo|ha quedado) ${MENDED}(?:${ENDING}| ${THE_FAULT}\b)`,
  ),
  pattern(raw`\b(?:takes|took|taken) care of (?:it|that)\b|\b(?:se comporta|funciona) como (?:debe|deberia)\b|
    \b(?:works|behaves) (?:as|like) it should\b`),
  // The tests were the object of the clause before.
  pattern(raw`(?<=\b(?:tests|pruebas|suite)\b[\w ]{0,20}(?:,| and| y) )
    (?:(?:they )?(?:all )?pass(?:ed)?|pasan|pasaron)(?:${ENDING}| (?:without|sin) )`),
  pattern(raw`\bya (?=no (?:hay|quedan) (?:fallos|fallas)(?: en (?:la suite|l[oa]s (?:tests|pruebas)))?${ENDING})`),
];
