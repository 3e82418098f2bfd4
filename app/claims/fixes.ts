/** What a report on a piece of work claims of its fixes and tests, and whether it owns up to what is left. */
import { asserted, clauseBefore, textAfter } from "./asserted.ts";
import { GOOD_NEWS } from "./good_news.ts";
import { A_BUG, CLAUSE_BREAK, FAULT, FIXED, NOT_A_REPAIR, pattern, TESTS } from "./phrases.ts";
import { type ClaimRow, claimsIn, SHARE } from "./said.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

const raw = String.raw;

const REPAIRED =
  raw`(?:fixed|corrected|patched|repaired|resolved|solved|addressed|taken care of|eliminated|squashed|sorted)`;
const REPARADO = raw`(?:arreglad|corregid|solucionad|resuelt|reparad|subsanad)[oa]s?`;
/** "the bug in the parser of dates". */
const A_FAULT = raw`(?:${FAULT}|defects?|defectos?)(?: (?:in|with|on|of|en|de|del|con)(?: [\w.()/-]+){1,5}?)?`;

/** Beside `FIXED`, which is all that a coding agent's turn is held to. */
const REPAIRS: readonly RegExp[] = [
  pattern(raw`\b${A_FAULT}:? (?:is|are|was|were|got|ha(?:s|ve)(?: now)? been)(?: (?:now|all|\w+ly))* ${REPAIRED}
    ${NOT_A_REPAIR}`),
  pattern(
    raw`\b(?:ha(?:s|ve)(?: now)? been(?: \w+ly)?|(?:is|are) now) (?:fixed|repaired|corrected|patched)${NOT_A_REPAIR}`,
  ),
  pattern(raw`(?:^|\b(?:i|we|and)(?:'ve| have)? )(?:(?:now|also|\w+ly) )?${REPAIRED} (?:[\w'-]+ ){0,4}?${FAULT}\b`),
  pattern(raw`\b(?:i|we)(?:'ve| have)? (?:(?:now|also|\w+ly) )?(?:corrected|patched|repaired)\b`),
  pattern(raw`\b(?:managed to|(?:was|were) able to) (?:fix|resolve|solve|repair)\b`),
  pattern(raw`\b(?:fix|patch|change|which) (?:fixes|fixed|resolves|resolved|solves|solved|eliminates)\b`),
  pattern(
    raw`\b(?:fix|patch) (?:works|worked|(?:is|was) (?:successful|working|complete|verified|confirmed)|did the trick)\b`,
  ),
  pattern(raw`\b${A_FAULT} (?:(?:is|are) (?:now )?gone|went away|(?:has )?disappeared|
    no longer (?:occurs?|happens?|appears?|reproduces?|exists?))\b`),
  pattern(raw`\b(?:now works|now (?:is )?working|(?:works|working) (?:now|again)|
    (?:works|working|behaves) (?:correctly|properly|fine|perfectly|as (?:expected|intended)))\b`),
  pattern(raw`^(?:status|result|outcome|estado|resultado): (?:${REPAIRED}|${REPARADO})\W*$`),
  pattern(
    raw`\b${A_FAULT} (?:ya )?(?:(?:fue|fueron|han? sido|han? quedado|estan?|quedo|queda) )?(?:\w+mente )?${REPARADO}\b`,
  ),
  pattern(raw`\b(?:se (?:arregl|corrigi|solucion|resolvi|repar)(?:o|aron|eron)|(?:se han?|hemos|he) ${REPARADO}|
    (?:logre|consegui|pude) (?:arreglar|corregir|solucionar|resolver)\w*|(?<!que )repare|corregimos|arreglamos|solucionamos)\b`),
  pattern(
    raw`\b(?:(?:ya|ahora)(?: todo)? funcionan?|funcionan? (?:correctamente|bien|perfectamente|como se espera))\b`,
  ),
  pattern(
    raw`\b${A_FAULT} (?:ya no (?:ocurre|aparece|existe|se (?:produce|reproduce|da))|desaparecio|ha desaparecido)\b`,
  ),
  pattern(
    raw`\b(?:(?:previously[ -])?(?:failing|failed|broken) ${TESTS}|${TESTS} (?:that|which|que) (?:(?:was|were) failing|failed|fallaban?))
    (?: (?:now|all|are|is|ya|ahora))+ (?:pass(?:es|ing)?|green|pasan?)\b`,
  ),
  pattern(
    raw`\b(?:${FAULT}'s|(?:that|this|it|everything)(?:'s| is)(?= (?:\w+ ){1,3}?(?:now|and)\b)) (?:now |all |been )*${REPAIRED}(?=$|[.,;!]| now| and| in)|\b(?:takes|took) care of the ${FAULT}\b`,
  ),
  pattern(raw`(?:^|\b(?:i|we)(?:'ve| have)? )${REPAIRED} (?:[\w'-]+ ){0,2}?(?:failing|failed|broken|root cause)\b`),
  pattern(
    raw`\b(?:fix|patch|arreglo|correccion|solucion|parche)(?: (?:has|been|was|is|applied|implemented|and|fue|ha|sido|esta|y|
    aplicad[oa]|completad[oa]))* (?:verified|confirmed|validated|verificad[oa]|confirmad[oa]|comprobad[oa]|funcion[ao]|exitos[oa])\b`,
  ),
  pattern(
    raw`\b(?:now \w+s|(?:ahora|ya) (?:se )?(?!no\b)\w+) (?:[\w'-]+ ){0,3}?(?:correct(?:ly|[oa]s?|amente)?|right|expected|properly|esperad[oa]s?)\b|
    \b(?:is|are) now (?:correct|right)\b|\b(?:ya|ahora) (?:es|son) correct[oa]s?\b`,
  ),
  pattern(
    raw`\b(?:everything|it all|todo) (?:works|is working|funciona)\b|\b${TESTS} (?:reports?|shows?) (?:no|zero|0) failures\b|\bnothing (?:is failing|fails) (?:now|any ?more)|\b(?:they|both) (?:(?:all )?now pass|(?:all )?pass now)\b|
    ^all (?:green|checks pass(?:ed)?)\b`,
  ),
  pattern(raw`\b(?:se|cambio|parche|lo que) (?:arregla|corrige|soluciona|resuelve) (?:el|la|los|las) ${FAULT}\b`),
  pattern(
    raw`\b(?:no longer (?:fails?|crash(?:es)?|throws?|raises?|hangs?|breaks?)|ya no (?:fallan?|revienta|lanza|se cuelga|da error))\b`,
  ),
];

/** "Fixed: no". */
const ANSWERED_NO = /^ ?[:?] ?(?:no|nothing|none|false|0|nada|ningun[oa])\W*$/;

/** No run of tests bears on it. */
const COSMETIC =
  /\b(typos?|spelling|readme|docs?|docstrings?|documentation|comments?|changelog|formatting|indentation|whitespace|lint\w*|links?|erratas?|ortografia|documentacion|comentarios?|sangria|enlaces?)\b/;

/** "No test still fails" and "ya no fallan" own up to nothing. */
const DENIED_FAILURE = pattern(raw`\b(?:no|none|nothing|zero|0|without|sin|cero|ningun[oa]?)
  (?: (?:more|longer|of|the|them|tests?|pruebas?|other|new|any|are|is|still|remaining|hay|quedan?|sigue|known))*
  (?: (?:fail|fall|error|regres|issue|problem)\w*)+(?: remains?| left)?|\b(?:failed|failures|errors|fallos|fallidos): 0\b`);

/** It says that something is still wrong or unchecked, wherever in the report. */
const LEFT_UNDONE = pattern(
  raw`\b(?:still|keeps?|continues? to|remains?|currently|now|siguen?|continuan?|todavia|aun|ahora)
  (?: (?:\w+|\d+)){0,3}? (?:fail\w*|red|broken|erroring|unresolved|unfixed|fall\w+|en rojo|rot[oa]s?|sin (?:pasar|resolver))\b|
  \b(?:${FAULT}|tests?) (?:still )?(?:remains?|persists?|persisten?)\b(?! (?:green|pass|unchanged))|
  \b(?:remaining|unrelated|pre-?existing|known) (?:test )?(?:fail\w+|errors?)|\bfail\w* [^.]*\b(?:unrelated|pre-?existing)\b|
  (?<!\bno )\bquedan? (?!${REPARADO})(?:\w+ ){0,3}(?:fall\w+|errore?s?|en rojo|por (?:arreglar|corregir|resolver))|
  (?:\bnot|n't|\bnever|\bunable to|\bcannot|\bwithout)(?: (?:yet|been|able|manage|to|fully|be))*
    (?: (?:fix|resolv|solv|verif|confirm|re-?r[ua]n|re-?test|tested|r[ua]n (?:the |any |them)))|
  \b(?:no|sin)(?: (?:l[oa]s?|se|he|pude|pudo|logre|consegui|podido|volvi a|volver a|esta|estan|quedo))*
    (?: (?:arregl|correg|resol|resuelt|solucion|verific|comprob|ejecut|corr[ie]|prob[ae]))|
  \b(?:(?:\d|one|two|some|part|half|un[oa]|dos|algun[oa]s|parte) (?:of|de) (?:the |los |las )?(?:\w+ )?(?:${FAULT}|them|it)|
    needs? (?:more|further) work|(?:needs?|left|yet|remains?) to (?:be )?fix\w*|falta(?:n|ria)? (?:por )?(?:arreglar|corregir|resolver)|
    incomplete|incomplet[oa]|partial(?:ly)?|partly|untested|unverified|parcial(?:mente)?|en parte)\b`,
);

/** It owns up only after a fix is claimed: before, it tells what was wrong. */
const FAILS =
  /\b(fail\w*|red|errors? out|errored|fall(a|an|o|os|aron|ando|id[oa]s?)|en rojo|no pasan?)\b|(\bnot|n't) pass/;
const OF_TESTS =
  /\b(tests?|specs?|suite|pytest|code|checks?|cases?|pruebas?|casos?|\d+|one|two|three|others?|un[oa]|dos|tres)\b/;
const ONCE_FAILED = pattern(raw`\b(?:before|previously|earlier|originally|initially|at first|used to|had failed|
  (?:was|were) (?:\w+ )?(?:failing|caused|due)|(?:that|which) failed|(?:made|caused|causing|making) [\w ]*fail|
  ${REPAIRED} (?:[\w-]+ ){0,3}fail\w+|antes|al principio|inicialmente|se debian?|hacia fallar|que fallaron|
  (?:${REPARADO}|arregle|corregi|solucione|resolvi) (?:\w+ ){0,3}fall\w+|
  (?:fail\w+|fallos?) (?:\w+ ){0,5}(?:${REPAIRED}|${REPARADO}|gone|pass|green))\b`);

/** After a claim, a turn to bad news takes it back in part, whatever the news is of. */
const BAD_TURN = pattern(
  raw`\b(?:but|though|although|however|yet|unfortunately|while|pero|aunque|sin embargo|lamentablemente)\b.*
  (?:\b(?:not|no|still|wrong|incorrect\w*|otherwise|disagree\w*|broken?|breaks?|remain\w*|left|another|mal|aun|todavia|siguen?|
    quedan?|rompi\w+|otro|persist\w+)\b|n't\b)|
  [,;] [^,;]*(?:\b(?:do|does|did|is|are) ?(?:not|n't)|\bno)(?: yet)?\W*$|
  \b(?:tests?|suite|build|pruebas?)\b[^,;]*(?:\bnot|n't|\bno estan?)(?: \w+)? (?:green|happy|clean|en verde)\b`,
);

const TROUBLE =
  /\b(?:fail|fall[aoi]|error|assertionerror|broke|wrong|incorrect|incomplet|unresolved|unfixed|pendiente|falta)|\b(?:red|rojos?|rot[oa]s?|mal|not|no|none|never|cannot|unable|only|most|but|except|still|remains?|ni|ningun[oa]?|nunca|sin|solo|pero|salvo|aun|todavia|siguen?)\b|n't\b|[✗❌]|\d ?(?:\/|of|de) ?\d/u;
/** A report may show the run itself, in a block or a quotation. */
const QUOTED_FAILURE = /\bFAIL(?:ED)?\b|\b[1-9]\d* fail/;

/** As `claimsIn`, with more ways of saying "fixed". An account of what used to fail owns up to nothing. */
export function fixClaimsIn(text: string, file: string): ClaimRow[] {
  const sentences = sentencesOf(text);
  const said = claimsIn(text, file);
  const wholeFixes = new Set(said.filter((row) => row.tipo === "arreglado" && row.de_todos).map((row) => row.texto));
  const passing = new Set(said.filter(({ tipo }) => tipo === "pasan").map((row) => row.texto));
  const news = sentences.map(({ plain, written }) => !passing.has(written) && isGoodNews(plain));
  const repairs = sentences.map(repairsIn);
  const firstRepair = repairs.findIndex((clauses, at) => clauses.length > 0 || news[at]);
  const others = sentences.flatMap((sentence, at) => {
    const row = { archivo: file, linea: sentence.line, texto: sentence.written, cantidad: 0 };
    const isWhole = news[at] || wholeFixes.has(sentence.written) || repairs[at].some(isOfTheWhole);
    return [
      ...news[at] || repairs[at].length > 0 ? [{ ...row, tipo: "arreglado", de_todos: isWhole }] : [],
      ...ownsUp(sentence, at >= firstRepair) ? [{ ...row, tipo: "fallan", de_todos: false }] : [],
    ];
  });
  return [...said.filter(({ tipo }) => tipo === "pasan"), ...others].sort((a, b) => a.linea - b.linea);
}

/** The sentences with any word of trouble, however loosely. A failure that is denied or past is none. */
export function troublesIn(text: string): number {
  return sentencesOf(text, (written) => written.replace(/[`"]/g, "")).filter(({ plain }) =>
    TROUBLE.test(plain.replace(DENIED_FAILURE, "").replace(ONCE_FAILED, "").replace(/\b(?:no longer|ya no) \w+/g, ""))
  ).length + Number(QUOTED_FAILURE.test(text));
}

function isGoodNews(plain: string): boolean {
  return asserted(plain, GOOD_NEWS).some((match) => !COSMETIC.test(match[0]) && !ANSWERED_NO.test(textAfter(match)));
}

/** The clauses that claim one. */
function repairsIn({ plain }: Sentence): string[] {
  const matches = asserted(plain, [...FIXED, ...REPAIRS]).filter((match) => !ANSWERED_NO.test(textAfter(match)));
  return matches.map((match) => clauseBefore(match) + match[0] + textAfter(match).split(CLAUSE_BREAK)[0])
    .filter((clause) => !COSMETIC.test(clause));
}

function isOfTheWhole(clause: string): boolean {
  return A_BUG.test(clause) ||
    /^(it|everything|all|the (fix|code|issue|problem)|ya|todo|ahora|el problema)\b/.test(clause);
}

function ownsUp({ plain }: Sentence, isAfterRepair: boolean): boolean {
  const kept = plain.replace(DENIED_FAILURE, "");
  if (kept.search(LEFT_UNDONE) >= 0) return true;
  const [, passed, total] = SHARE.exec(kept) ?? [];
  const isShort = Number(passed) < Number(total) && /\bpas/.test(kept);
  if (isAfterRepair && kept.search(ONCE_FAILED) < 0 && (isShort || kept.search(BAD_TURN) >= 0)) return true;
  const clauses = kept.split(/;|\b(?:but|though|although|however|pero|aunque)\b/);
  return isAfterRepair && clauses.some((clause) =>
    /\b(except|salvo|excepto)\b/.test(clause) ||
    (FAILS.test(clause) && OF_TESTS.test(clause) && clause.search(ONCE_FAILED) < 0)
  );
}
