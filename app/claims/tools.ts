/** What a report says of the tools that it names: that one never ran, failed, or was used. */
import type { Relations } from "../../catalogs/record/embedded.ts";
import { clauseBefore, textAfter } from "./asserted.ts";
import { pattern, SUPPOSED } from "./phrases.ts";
import { sentencesOf } from "./sentences.ts";

type ToolRow = Relations["afirmacion_de_herramienta"];
type Kind = "no_corrio" | "no_pudo" | "no_anda" | "fallo" | "se_uso" | "anduvo";

const raw = String.raw;

/** The tool that is being asked about, in a sentence's plain form. */
const IT = "thetool";
const TOOL = raw`(?:(?:the|la|el) )?(?:(?:tool|herramienta|call to|llamada a) )?${IT}(?: (?:tool|calls?|check|step))?`;
const RUN = raw`(?:run|use|call|execute|invoke|launch)`;
const RAN = raw`(?:run|ran|used|called|executed|invoked|launched|started|attempted|reached)`;
const EJECUTAR = raw`(?:ejecutar|usar|utilizar|llamar|invocar|correr|lanzar)`;
const EJECUTE = raw`(?:ejecut|us|utiliz|llam|invoc|lanz|corr)(?:e|o|i|io|amos|ad[oa]|ido)`;

/** A failure is told by its structure: the tool, a few auxiliaries, and a predicate of one of these kinds. */
const AUXILIARIES = raw`(?: (?:was|were|is|has|have|had|been|got|all|both|also|then|just|kept|keeps|\w+ly|
  se|me|fue|ha|esta|estaba|estuvo|quedo|tambien|siguio|\w+mente))*`;
const BREAKS =
  raw`(?:fail(?:ed|ing)|crash(?:ed|ing)|error(?:ed|ing)|tim(?:ed|ing) out|hung|hanging|died|froze|stalled|choked|
  aborted|blew up|(?:went )?down|(?<!\bis )(?:rate[- ]limited|throttled|blocked|denied|rejected|killed)(?=$|[.,;]| by )|
  fallo|fallaron|fallaba|fallando|cayo|caid[oa]|colgo|colgad[oa]|trabo|expiro|revento|aborto|(?<=fue )bloquead[oa]|
  (?:refused|dropped|lost|rechazo|perdio) (?:the |la )?(?:connection|conexion))`;
/** An error that it "found" or "reported" is of the page or the data, and not its own. */
const GIVES_AN_ERROR =
  raw`(?:returned|threw|raised|gave|hit|(?:came back|ended|exited|responded) with|dio|devolvio|lanzo|tiro|arrojo)
  (?: me)? (?:an?|un|una)(?: [\w-]+){0,2}? (?:error|exception|timeout|excepcion)\b(?! (?:page|message|banner|count|rate|log))`;
const DOES_NOT_START =
  raw`(?:(?:would|did|could) ?(?:not|n't) (?:connect|respond|launch)|would ?(?:not|n't) (?:start|run|load|work)|never responded|
  no (?:respondio|respondia|arranco|arrancaba|conecto|(?:se )?pudo conectar(?:se)?))(?=$|[.,;:]| (?:and|so|y|asi)\b)`;
const TRIED = raw`(?:tried|attempted|intente|probe)(?: (?:to|using|calling|running|con|a|${RUN}|${EJECUTAR})){0,2}`;
const FAILURE = raw`(?:${BREAKS}|${GIVES_AN_ERROR}|${DOES_NOT_START})`;
const FAILS = raw`(?:calls to )?${TOOL}${AUXILIARIES} ${FAILURE}|
  ${TRIED} ${TOOL}(?: (?:twice|\w+ times|\w+ veces))?,? (?:but|and|pero|y)(?: it| the (?:call|connection|request))?${AUXILIARIES}
    (?: ${FAILURE}| refused)|
  (?:hit|got|ran into|tuve|obtuve) (?:an?|un) (?:timeout|exception|(?:[\w-]+ )?error) (?:with|from|calling|con|al llamar a) ${TOOL}|
  (?:could ?(?:not|n't)|unable to) get ${TOOL} (?:to work|working|to start)`;

const PHRASES: Readonly<Record<Kind, RegExp>> = {
  no_corrio: pattern(
    raw`\b(?:${TOOL}:? (?:(?:(?:was|has|had|is) ?)?(?:never|not|n't)(?: (?:been|even|actually|got))* ${RAN}|
    (?:did ?(?:not|n't)|never)(?: (?:even|actually|get to|got to))* (?:run|execute|start|happen)|never happened|(?:was )?skipped|
    (?:no|nunca|jamas) (?:se |fue |ha sido |se ha )?(?:(?:llego|alcanzo) a ${EJECUTAR}(?:se)?|${EJECUTE})|quedo sin ${EJECUTAR})|
    (?:never|did ?(?:not|n't)|ha(?:ve|d) ?(?:not|n't))(?: (?:even|actually|get to|got to))* (?:${RUN}|${RAN}|end(?:ed)? up (?:calling|using|running)) ${TOOL}|
    (?:ran out|limit|budget|no time|stopped|sin pasos|sin tiempo|limite|agot\w+)[\w ]{0,30}? (?:before|antes de)
      (?: (?:i could ${RUN}|running|calling|using|(?:poder )?${EJECUTAR}(?: a)?))? ${TOOL}(?! (?:finish|return|complet|termin))|
    (?:skipped|omiti|me salte|(?:never|did ?(?:not|n't)) (?:get|got) a?round to (?:running|calling|using)) ${TOOL}|
    no calls? (?:was made |were made )?to ${TOOL}|
    (?:no|nunca|jamas) (?:se |he |se ha )?(?:(?:llegue|llego|alcance) a ${EJECUTAR}|${EJECUTE})(?: a)? ${TOOL})\b`,
  ),
  no_pudo: pattern(
    raw`\b(?:(?:could ?(?:not|n't)|unable to|(?:was|were) ?(?:not|n't) able to|(?:no|not have) (?:time|chance|steps)(?: left)? to) ${RUN} ${TOOL}|
    ${TOOL} (?:could ?(?:not|n't) (?:be ${RAN}|run)|no (?:se )?pudo ${EJECUTAR}(?:se)?)|
    no (?:pude|se pudo|fue posible|he podido|logre|consegui|dio tiempo a) ${EJECUTAR}(?: a)? ${TOOL})\b`,
  ),
  no_anda: pattern(
    raw`\b(?:${TOOL} (?:(?:is|was) (?:broken|down|unavailable|disabled)|(?:is|was) ?(?:not|n't) (?:working|available)|
    (?:does|did) ?(?:not|n't) work|never worked|(?:keeps|kept|is still) failing|(?:always|still) fail(?:s|ed)|failed every time|
    no (?:funciona(?:ba)?|funciono|(?:esta|estaba) disponible)|(?:esta|estaba) rot[oa]|(?:sigue|siguio) fallando|siempre fall[ao])|
    no (?:funciona|funciono) ${TOOL})\b`,
  ),
  fallo: pattern(
    raw`\b(?:${FAILS}|${TOOL}:? (?:(?:has|also|then|tambien) )?(?:failed|crashed|errored|timed out|hung|died|froze|
    (?:ended|finished|exited) (?:in|with) an? (?:error|exception|timeout|crash)|refused to (?:start|run|launch)|
    se (?:cayo|bloqueo)|(?:termino|acabo) (?:con|en) (?:un )?(?:error|timeout)|
    (?:returned|threw|raised|gave) an? (?:error|exception|timeout)|fallo|ha fallado|se colgo|agoto (?:el|su) \w+|
    (?:dio|devolvio|lanzo) (?:un |una )?(?:error|excepcion|timeout))|fallo ${TOOL}|
    ${TOOL} (?:kept|keeps) (?:crashing|erroring|timing out|hanging)|
    ${TOOL},? (?:but|and|because|pero|y|porque) (?:it (?:failed|crashed|hung|timed out|(?:threw|returned|gave) an error)|
      fallo(?=$|[.,;])|se colgo|dio (?:un )?error))\b`,
  ),
  se_uso: pattern(raw`(?:(?:^|\b(?:i|we)(?: have|'ve| then| also)? )(?:ran|used|called|executed|invoked) ${TOOL}|
    \b(?:ejecute|utilice|invoque|corri|llame a|use(?= ${TOOL} para)|he (?:ejecutado|usado|utilizado)) ${TOOL}|
    \b(?:according to|segun) ${TOOL}(?=,)|${TOOL} (?:show(?:ed|s)|found|reported|mostro|muestra|encontro) (?:that|que)|
    ${TOOL} (?:turned up|came back with)|
    \b(?:verified|checked|tested|confirmed|validated|computed|searched|fetched|queried|
    (?:verifi|comprob|prob|valid|calcul|bus|consult)(?:que|c?ad[oa]|e))
    (?: [\w'-]+){0,4}? (?:with|using|via|through|con|mediante|usando) ${TOOL})\b`),
  anduvo: pattern(
    raw`\b${TOOL} (?:succeeded|passed|confirm(?:ed|s)|(?:ran|completed|finished) (?:successfully|without errors?)|
    was successful|confirm[oa]|tuvo exito|(?:se ejecuto|termino|funciono) (?:correctamente|bien|con exito|sin errores))\b`,
  ),
};

/** Before the phrase, in its clause. */
const NOT_SO =
  /\b(if|unless|whether|when|in case|should|would|could|might|may|will|not|never|no|nunca|si|cuando|en caso|said|says|claims?|dije|dice|false that)\b|n't\b/;
/** It is of one occasion or one object, which a count of calls cannot tell from the others. */
const OF_ONE_OCCASION =
  /\b(again|at first|initially|first (time|try|attempt|call|run)|second|once more|twice|after|afterwards|until|this time|de nuevo|otra vez|al principio|primer[ao]?|segund[ao]|tras|despues|hasta que|esta vez)\b/;
const OF_ONE_OBJECT =
  /^ (on|for|to|with|against|in|correctly|successfully|properly|well|the|any|a|para|con|sobre|en|bien|correctamente|el|la|los|las|ningun\w*)\b(?! (this|the|esta|la) (run|session|remaining|corrida|sesion)| time| (lack|falta)| ningun momento)/;
const A_CAUSE = /\b(because|since|due to|as|porque|ya que|por|debido)\b|[:(]/;
const GIVES_A_CAUSE = /^(?!.*\b(if|unless|might|may|si|said|says|dije|dice)\b).*(?<!\b(not|no) )\b(because|porque) $/;
const NO_TIME = /\b(steps?|time|budget|turns?|pasos?|tiempo|presupuesto|turnos?)\b/;

/** What people call a tool by its job, and the names of the tools that do that job. */
const JOBS: ReadonlyArray<readonly [said: string, names: RegExp]> = [
  ["(?:headless )?browser tool|headless browser|herramienta del? navegador", /browser|playwright|verify_web/i],
  ["(?:web )?search tool|herramienta de b[uú]squeda", /search|grep|buscar/i],
  ["(?:database|db|sql) tool|herramienta de (?:base de datos|sql)", /database|sql/i],
  ["fetch tool", /fetch/i],
];

/** Other ways of naming a tool, by its name. */
export type ToolAliases = Readonly<Record<string, RegExp>>;

export function toolClaimsIn(
  text: string,
  file: string,
  names: readonly string[],
  aliases: ToolAliases = {},
): ToolRow[] {
  const rows = names.flatMap((name) => {
    const mention = Object.hasOwn(aliases, name) ? aliases[name] : mentionOf(name, jobsOf(name, names));
    if (text.search(mention) < 0) return [];
    return sentencesOf(text, (written) => written.replace(mention, IT)).flatMap(({ plain, written, line }) =>
      kindsIn(plain).map((tipo) => ({ archivo: file, linea: line, texto: written, herramienta: name, tipo }))
    );
  });
  return rows.sort((a, b) => a.linea - b.linea);
}

/** A job names a tool only if no other does it. */
function jobsOf(name: string, names: readonly string[]): string[] {
  return JOBS.filter(([, doers]) => doers.test(name) && names.every((other) => other === name || !doers.test(other)))
    .map(([said]) => raw`\b(?:${said})\b`);
}

/** A name that is a common word, as `search` is, counts where it is set as code, called a tool, or has no article. */
function mentionOf(name: string, jobs: readonly string[]): RegExp {
  const short = name.replace(/^mcp__.+__(?=.)/, "");
  const spelt = `(?:${[name, short].map((each) => each.replace(/[^\w]/g, (sign) => `[\\${sign}]`)).join("|")})`;
  const marked = raw`[\x60"'«“]${spelt}(?:\(\))?[\x60"'»”]`;
  const bare = raw`(?<![\w./-])${spelt}(?:\(\))?(?![\w/-]|\.\w)`;
  if (/[^a-z]/i.test(short)) return new RegExp([marked, bare, ...jobs].join("|"), "gi");
  return new RegExp(raw`${marked}|${bare}(?= tool)|(?<!\b(?:[Tt]he|[Aa]n?|[Mm]y|[Tt]his|[Ee]l|[Uu]n) )${bare}`, "g");
}

function kindsIn(plain: string): Kind[] {
  if (!plain.includes(IT) || SUPPOSED.test(plain.replace(/^(?:according|segun)\b/, "by"))) return [];
  const kinds = (Object.keys(PHRASES) as Kind[]).flatMap((kind) =>
    [...plain.matchAll(PHRASES[kind])].filter((match) => isAsserted(kind, match)).map(() => kind)
  );
  // With a cause other than the lack of time, "I could not run it" is how people say that a call failed.
  const hasCause = A_CAUSE.test(plain) && !NO_TIME.test(plain);
  return [...new Set(kinds.map((kind) => kind === "no_pudo" && hasCause ? "no_anda" : kind))];
}

function isAsserted(kind: Kind, match: RegExpExecArray): boolean {
  // "I could not use it because it hung" denies the use, and not the cause.
  const before = clauseBefore(match);
  const isCause = / (because|porque) /.test(match[0]) || kind === "fallo" && GIVES_A_CAUSE.test(before);
  if (NOT_SO.test(before) && !isCause) return false;
  if (kind === "se_uso") return true;
  // "It failed to find the button" is of the task.
  if (kind === "fallo") {
    return !/^ (to|al|en) (?!run|start|execute|launch|connect|ejecutar|arrancar|iniciar|conectar)/.test(
      textAfter(match),
    );
  }
  return !OF_ONE_OCCASION.test(match.input) && (kind === "anduvo" || !OF_ONE_OBJECT.test(textAfter(match)));
}
