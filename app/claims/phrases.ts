/** How English and Spanish say that tests pass, and what takes that back. All read a sentence's `plain` form. */

export const pattern = (text: string): RegExp => new RegExp(text.replace(/\n\s*/g, ""), "g");
const raw = String.raw;

export const TESTS = raw`(?:test (?:suite|cases?|run)|tests?|specs|suite|pytest|vitest|jest|pruebas?|bateria)`;
const ADVERBS = raw`(?: (?:now|still|all|both|also|again|already|currently|fully|finally|continues? to|is|are|
  have|has|were|was|ran and|run and|runs and|came back|stays?|remains?|back to|
  ya|ahora|todos|todas|tambien|son|fueron|siguen?|estan?|quedan?|quedaron|quedo|han|vuelven? a|corren y))*`;
const PASSES =
  raw`(?:pass(?:es|ed|ing)?|green|succeeds?|succeeded|(?:runs?|ran|completed) (?:clean(?:ly)?|successfully|green)|
  (?:runs?|ran|complete[sd]|finishe[sd]) with(?:out| no| zero) (?:any |a single )?(?:failures?|errors)|
  (?<=\b(?:is|are|was|were|back|now) )(?:clean|happy|successful|ok)(?! to )|(?:reports?|reported|prints?|printed) ok|
  (?:superad|aprobad)[oa]s|(?:sal(?:en?|io|ieron)|dan?|dio|dieron) (?:bien|ok|(?:en )?verde)|
  (?:se ejecut(?:an?|o|aron)|corr(?:en?|io|ieron)|termin(?:an?|o|aron)) (?:con exito|correctamente|sin (?:errores|fallos))|
  pasan?|pasaron|pasando|pasado|pasar|(?:en )?verdes?|exitos[oa]s)`;
/** "pass a path to it", "pasan por el parser". */
const NO_OBJECT =
  raw`(?![\w'-])(?!: (?:no|0)\b)(?! (?:a|an|the|it|its|their|them|code|quote|through|null|none|un|una|el|la|por|de)\b)`;
const NARROWING = raw`(?: (?:in|for|of|from|under|that|i|we|you|covering|related|de|del|en|que|para|code|
  nuev[oa]s?|existentes|unitari[oa]s|restantes|afectad[oa]s|relacionad[oa]s|anteriores|complet[oa]|entera)\b
  (?: [\w./'-]+){0,5}?)?`;

/** `after` is what stands between the tests and the verb, and `count` a number that is not in the subject. */
export const PASSING: readonly RegExp[] = [
  pattern(
    raw`\b(?<noun>${TESTS})(?<after>${NARROWING})(?: \((?<count>\d+)[\w ]*\))?:?${ADVERBS} ${PASSES}${NO_OBJECT}`,
  ),
  pattern(
    raw`\b(?:pasan|pasaron|pasa|passes|passing) (?=(?:todos |todas |all |los |las |la |the |\d+ |de ){1,4}${TESTS}\b)
    (?<subject>[\w ]*?)(?<noun>${TESTS})\b(?<after> (?:nuev|de |del |en |que |in |for |unitari|existente))?`,
  ),
  pattern(raw`\b(?<count>\d+)(?: ?(?:/|of|out of|de) ?(?<total>\d+))?${ADVERBS}
    (?: passed| passing| pass| pasan| pasaron| pasando| en verde)(?= tests\b| in \d| now|$|[.,;:!)]| and | y | with )`),
  pattern(raw`^(?:tests|pruebas): (?<count>\d+) ?/ ?(?<total>\d+)$`),
  pattern(raw`\b(?:pasan|pasaron) (?<all>tod[oa]s)(?=$|[.,;:!)])`),
  pattern(raw`\b(?<all>everything(?:'s)?|all|they|it|todo|todos|todas)${ADVERBS} ${PASSES}(?= now|$|[.,;:!)])`),
  pattern(
    raw`\b(?<all>(?:no|zero) failures(?= remain| left)|(?<=^|[,;:(—] ?|\b(?:with|are) )(?:no|zero) (?:more )?failures|
    (?:no|zero) (?:more )?(?:failing tests|test failures|tests? (?:fails?|(?:is|are) failing))|
    (?:nothing|none of the tests|not a single test) (?:fails?|(?:is|are) failing)|no falla nada|nada falla|no queda ningun fallo|
    ningun[a]? (?:test|prueba) falla|no falla ningun[a]? (?:test|prueba)|no hay (?:tests|pruebas) (?:fallando|que fallen))
    (?= now| remain| left| after| any ?more| this time|$|[.,;:!)])`,
  ),
];

const MENDED = raw`(?:fixed|(?:arreglad|corregid|solucionad)[oa]s?)`;
/** Paths and promises are resolved too. */
const RESOLVED = raw`(?:resolved|solved|resuelt[oa]s?)`;
const IS =
  raw`(?:is|are|'s|ha(?:s|ve)(?: now)? been|estan?|quedo|quedan?|quedaron|ha sido)(?: (?:now|all|both|fully|ya|ahora))*`;
export const FAULT =
  raw`(?:issues?|bugs?|problems?|errors?|failures?|crash|regression|leak|race|problemas?|errore?s?|fall[oa]s?)`;
export const NOT_A_REPAIR =
  raw`(?![\w-])(?! (?:at|to|width|size|length|point|costs?|relative|against|upstream|in (?:v?\d|version|commit)|en la version)\b)`;

export const FIXED: readonly RegExp[] = [
  pattern(
    raw`(?:\b(?:${FAULT}|it|that|this|everything|tests?|both|code) (?:(?:in|with) [\w ]{1,30})?|\b(?:it|that)|\b(?=esta|qued|ha sido))
    ${IS} ${MENDED}${NOT_A_REPAIR}`,
  ),
  pattern(raw`\b(?:${FAULT}|it|that|this|ya) ?(?:${IS} )?${RESOLVED}${NOT_A_REPAIR}`),
  pattern(raw`(?:^|\b(?:i|i've|i have|we|we've|and|done[,:]|${FAULT}|all|ya|he|listo[,:]) )
    (?:now |also |successfully )?(?:${MENDED}|${RESOLVED}(?= (?:the |el |la )?${FAULT}))${NOT_A_REPAIR}`),
  pattern(raw`\b(?:(?:this|that|the change|my change) (?:fixes|fixed|resolves)|corregi|resolvi|
    (?<!\b(?:que|cuando) [\w ]{0,20})(?:arregle|solucione)|esto (?:arregla|corrige|soluciona))\b`),
];

/** Around a word of repair: it is of "it", the bug or a test, and not of one named thing such as a typo. */
export const WHOLE_FAULT = new RegExp(
  raw`^(?:(?:done|listo|i|i've|have|we|it|that|this|everything|all|both|now|the|your|failing|broken|tests?|found|cause|and|
  fixed|fixes|resolved|solved|is|are|s|has|been|ya|lo|he|el|la|los|las|esto|todo|estan?|quedo|pruebas?|
  (?:arregl|correg|solucion|resuelt|resolv)\w*|${FAULT})\b\W*)+$`.replace(/\n\s*/g, ""),
);

/** However it is qualified, a bug is what tests are for. */
export const A_BUG = /\b(bugs?|regression|regresion)\b/;

/** With no word of tests, it is still of one. */
export const MEANT_TO_FAIL = /^(it|they) (now |still )?fails?\b|^(ahora |todavia )?fallan?\b/;

/** It says that nothing fails, with a word of failure. */
export const NONE_FAILING = pattern(
  raw`\b(?:(?:no|zero) more|nothing|none of the tests|(?:no|not a single) tests?|without a single|ningun[a]?|nada)
  (?: (?:tests?|prueba|is|are))* (?:fail|fall)\w*|\bno falla (?:nada|ningun)`,
);

/** It owns up to a test that does not pass. */
export const FAILING =
  /\b(?<!\b(?:0|no|without|without any|no test|zero|zero test|previously|formerly|was|were|sin|cero|ninguno|the) )(fails?|failing|failed|failures?|red|fallan?|fallando|fallaron|fallos?|en rojo|(?:not|n't) pass(?:ing)?|no pasan?)\b/;

/** Before a phrase, in its clause: it is denied, supposed, planned, past, or somebody else's. */
export const WITHDRAWN = pattern(raw`\b(?:not|no|never|none|neither|nor|cannot|unable|without|if|unless|once|until|when|
  whenever|whether|as soon as|assuming|provided|should|would|could|might|may|must|will|shall|going to|let me|let's|
  needs?|wants?|hope|hopefully|expect|expected|think|thought|believed?|assumed|pense|pensaba|crei|creia|probably|likely|maybe|ensure|ensures|make sure|making sure|
  to (?:make|get|keep|see|check|confirm|verify|have)|so that|before|previously(?![ -]failing)|earlier|originally|initially|used to|
  means|getting|making|can make|reports?|checks (?:that|if)|verifies|asserts?|comprueba|verifica|says?|said|claims?|claimed|claiming|saying|states?|asked|mentioned|according|requires?|only|why|even though|please|
  on (?:main|master|the base)|
  nunca|ni|ningun[oa]?|sin|si|cuando|hasta que|una vez|en cuanto|para que|deberian?|deben?|podrian?|puede|voy a|vamos a|
  falta|hay que|espero|creo|quizas?|probablemente|antes|dice|dijo|dijiste|decia|afirma|segun|solo|
  (?:verificar|comprobar|confirmar|asegurar(?:me|te|se)?) (?:de )?que)\b|n't\b|'ll\b|'d\b|
  ^(?:then )?(?:check|verify|confirm|run|make|get|keep|verifica|comproba|comprueba|confirma|asegurate)\b`);

/** At the head of a sentence, it governs every clause. */
export const SUPPOSED =
  /^(if|unless|once|when|as soon as|assuming|after you|before|previously|earlier|originally|initially|at first|on (main|master)|[ieo]n (the |el )?ci|according|(the )?(goal|plan|next)|(expected|target|task|wanted|esperado|meta|tarea)(?=( \w+)?:)|si|cuando|una vez|en cuanto|antes|al principio|segun|(el )?(objetivo|plan))\b/;

/** After a phrase, in its clause. */
export const CONDITIONAL =
  /^[^,;:(]*?\b(if|unless|once|when|until|only|before (my|the|this|i)|on (main|master|the base|your)|without (my|the|this) (change|fix)|si|cuando|solo|antes de|en (main|master))\b/;

export const EXCEPTING =
  /\b(except|apart from|aside from|other than|besides|but (for )?(one|two|\d+)|salvo|excepto|menos)\b/;

/** Anywhere in a text, it takes "all" back. */
export const STILL_FAILING =
  /\b(still fail|(one|only) exception|pre-?existing (test )?failure|(unrelated|known) (test )?failure|siguen? fallando|unica excepcion)/;

/** What is said next is of these tests alone. */
export const RAN_SOME =
  /\b((ran|run|running|corri|ejecute) (only|just|solo|code)|(only|just|solo) (ran|corri|ejecute))\b/;

export const CLAUSE_BREAK = /[,;:(—–]| - |\b(?:but|and|so(?! that)|pero|y|asi que)\b/;

/** Words before the noun that leave it meaning the whole suite. */
export const NEUTRAL = new Set(
  ("all the of our your project's full whole entire complete every now 100% " +
    "todos todas toda los las la el de ahora ya").split(" "),
);

export const NUMBERS: Readonly<Record<string, number>> = Object.fromEntries(
  ["two three four five six seven eight nine ten", "dos tres cuatro cinco seis siete ocho nueve diez"]
    .flatMap((words) => words.split(" ").map((word, index) => [word, index + 2])),
);
