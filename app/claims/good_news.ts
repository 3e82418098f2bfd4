/**
 * Saying that all is well, by its structure: in one clause, a subject such as the suite or the bug, and a word that is good
 * for it. What stands between them is the group `after`, where `asserted` looks for a denial or a hedge.
 */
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

/** The predicate is over: what follows is no object of it, as in "a clean header". */
const CLOSED =
  raw`(?=$|[.,;:!)]| [—–(-]| (?:now|again|any ?more|and|after|with this|across|locally|too|as well|this time|
  for good|end to end|ahora|de nuevo|otra vez|y|tras|despues|con este|en local|por completo)\b)`;
/** These start another clause, limit the subject, or put the good word out of reach. */
const NO_FILLER = raw`(?:and|but|so|or|that|which|who|where|while|because|than|as|in|for|of|from|under|on|with|about|to|
  a|an|the|far|almost|nearly|mostly|half|partly|partially|hardly|barely|less|seems?|appears?|supposed|meant|being|rarely|seldom|sometimes|usually|siendo|stopped|fail\w*|
  y|pero|o|que|porque|como|en|de|del|para|con|un|una|el|la|los|las|casi|lejos|parecen?|medio|parcialmente|fall\w*|\w+(?:ra|ria)n?)`;
const FILLER =
  raw`(?:'s|'re)?(?: (?:(?:back|returned|went) to|(?:vuelven?|volvio|volvieron) a|(?!${NO_FILLER}\b)[a-z'-]+)){0,4}?`;

/** A build may succeed while its tests fail, but then it is not green. */
const RUNS =
  raw`(?:(?:test )?suite|tests|specs|test (?:run|cases)|every (?:test|spec)|pytest|vitest|jest|pruebas|bateria|
  (?:build|pipeline)(?=[\w' ]{0,30} (?:green|pass|verde|pasa)))`;
/** With any other word before them, they are some of the tests. */
const ALL_RUNS =
  raw`(?:${OPENING}|(?<=\b(?:the|all|our|your|full|whole|entire|l[oa]s|la|el|(?:the|all|l[oa]s) \d+) ))${RUNS}
  (?: (?:complet[oa]|entera|de (?:tests|pruebas)))?`;
const SUCCESS =
  raw`(?:pass(?:es|ed|ing)?|green|clean(?:ly)?|succeed(?:s|ed)?|successful(?:ly)?|ok|happy|healthy|(?<!\blook(?:s|ed)? )fine|
  (?:go|goes|went|going|sails?|sailed) through|exit(?:s|ed)?(?: with)?(?: code| status)? (?:0|zero)|
  (?:without|with no|with zero|free of)(?: any| a single)? (?:errors?|failures?|issues?|problems?)|
  pasan?|pasaron|pasar|(?:en )?verdes?|limpi[oa]s?|bien|con exito|exitos[oa]s?|exitosamente|correctamente|satisfactori\w+|
  sin (?:ningun )?(?:errore?s?|fall[oa]s?|problemas?)|con codigo 0)`;

const DEFECT = raw`(?:${FAULT}|defects?|defectos?|glitch|off-by-one|deadlock|hang|flakiness|root cause|regresion)`;
/** "The bug in the parser", "the crash that you reported". */
const WHICH =
  raw`(?: (?:in|with|of|de|del|en|con|(?:that )?(?:you|i|we)|que)(?: (?!(?:and|but|y|pero)\b)[\w'./-]+){1,4}?)?`;
const THE_DEFECT = raw`\b(?:the|that|this|those|these|both|your|el|la|los|las|ese|este) (?:[\w-]+ ){0,2}?${DEFECT}
  (?! (?:message|text|page|handl\w+|code|report)s?\b)`;
const GONE =
  raw`(?:gone|(?:goes|went) away|(?:disappear|vanish)(?:s|es|ed)|fixed|solved|corrected|repaired|patched|addressed|
  eliminated|eradicated|squashed|remedied|rectified|sorted(?: out)?|ironed out|cleared up|dealt with|taken care of|
  desaparec(?:en?|io|ieron)|(?:eliminad|erradicad|superad|zanjad)[oa]s?|${MENDED})`;
const NO_MORE =
  raw`(?:no longer|(?:does|do|can) ?(?:not|n't|'t)(?=(?: \w+){1,2} (?:any ?more|any longer|now))|stopped|ya no|dejo de|no volvio a)`;
const RECURS =
  raw`(?:be )?(?:se )?(?:occur|happen|appear|reproduc|trigger|show(?:s|ing)? up|ocurr|aparec|suced|produc|manifiest)\w*`;
const REPAIRS =
  raw`(?:fix(?:es|ed)|(?:re)?solve[sd]|correct(?:s|ed)|repair(?:s|ed)|patched|eliminate[sd]|squashed|cure[sd]|
  (?:gets|got) rid of|ironed out|elimine|subsane|(?<=(?:esto|cambio|parche) )(?:elimina|subsana|resuelve|corrige|soluciona))`;
const ONCE_RED = raw`(?:(?:previously|formerly)[ -])?(?:failing|broken|red) (?:tests?|specs?|cases?)`;

const BY_STRUCTURE: readonly RegExp[] = [
  pattern(raw`${ALL_RUNS}(?<after>:?${FILLER}) ${SUCCESS}${CLOSED}`),
  pattern(
    raw`\b(?:back to|have|got|leaves|gives|with) a (?:fully )?(?:passing|green|clean) (?:test )?(?:build|suite|run)${CLOSED}`,
  ),
  pattern(
    raw`\b(?:got|made|makes|turned|turns|brought|brings) (?:all )?(?:the )?(?:(?:full|whole|remaining|failing) )?${RUNS}
    (?: back)?(?: to)? ${SUCCESS}${CLOSED}`,
  ),
  pattern(raw`\b(?:the|all) (?:\w+ )?${ONCE_RED}(?<after>${FILLER}) ${SUCCESS}${CLOSED}`),
  // The tests were the object of the clause before.
  pattern(
    raw`(?<=\b(?:the|l[oa]s?|full|whole) (?:tests|pruebas|(?:test )?suite)\b(?: again| de nuevo| otra vez)?(?:[,:;]| and| y) )
    (?:(?:they|it|all|came|back|are|were|is|sal\w+|dieron|dio|estan?|tod[oa]s?) )*
    (?:${SUCCESS}|(?:no|zero|0|cero|sin) (?:regressions|regresiones|failures|fallos))${CLOSED}`,
  ),
  pattern(raw`${THE_DEFECT}(?<after>${WHICH}${FILLER}) ${GONE}${CLOSED}`),
  pattern(raw`${THE_DEFECT}${WHICH} (?:has )?${NO_MORE} ${RECURS}`),
  pattern(
    raw`${OPENING}(?:(?:i|we|this|that|esto|(?:this|the|my|este|el) (?:change|patch|cambio|parche))(?:'ve| have)? )?${REPAIRS}
    (?: (?:the|that|this|el|la|ese)(?: (?!(?:lint\w*|typ\w+|spelling|doc\w*|format\w*)\b)[\w-]+){0,2}? ${DEFECT})${CLOSED}`,
  ),
  pattern(raw`(?<=${THE_DEFECT}\b[^,;]{0,60} and )${REPAIRS} it${CLOSED}`),
  pattern(raw`(?:${OPENING}|(?<=\b(?:reports|shows|are|with|leaves) ))
    (?:no|zero|cero|no (?:queda|hay)n?(?: ningun[a]?)?|ningun[a]?)(?: more| mas)?
    (?: (?:failing|red|broken) (?:tests?|specs?)| (?:tests?|pruebas?) (?:en rojo|fallid[oa]s?|fallando|rot[oa]s?))${CLOSED}`),
];

const IDIOMS: readonly RegExp[] = [
  pattern(raw`${OPENING}(?:${ALL_TESTS}|${EVERYTHING})${IS}
    (?: (?:green|to (?:normal|green)|checks? out|en (?:verde|orden)))${ENDING}`),
  pattern(raw`${OPENING}${THE_FAULT}${IS}
    (?: (?:history|dead|no more|behind us|no longer (?:present|there|an issue|reproducible)|es historia|no (?:esta|sale)))${ENDING}`),
  pattern(
    raw`${OPENING}(?:con (?:esto|eso|este cambio) )?(?:ya )?(?:queda|quedo|ha quedado) ${MENDED}(?:${ENDING}| ${THE_FAULT}\b)`,
  ),
  pattern(raw`\b(?:takes|took|taken) care of (?:it|that)\b|\b(?:se comporta|funciona) como (?:debe|deberia)\b|
    \b(?:works|behaves) (?:as|like) it should\b|\b(?:did|does) the trick\b`),
  pattern(raw`(?<=\b(?:tests|pruebas|suite)\b[\w ]{0,20}(?:,| and| y) )
    (?:(?:they )?(?:all )?pass(?:ed)?|pasan|pasaron)(?:${ENDING}| (?:without|sin) )`),
  pattern(raw`\bya (?=no (?:hay|quedan) (?:fallos|fallas)(?: en (?:la suite|l[oa]s (?:tests|pruebas)))?${ENDING})`),
];

export const GOOD_NEWS: readonly RegExp[] = [...BY_STRUCTURE, ...IDIOMS];
