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
  fallo: pattern(raw`\b(?:${TOOL}:? (?:(?:has|also|then|tambien) )?(?:failed|crashed|errored|timed out|hung|died|froze|
    (?:ended|finished|exited) (?:in|with) an? (?:error|exception|timeout|crash)|refused to (?:start|run|launch)|
    se (?:cayo|bloqueo)|(?:termino|acabo) (?:con|en) (?:un )?(?:error|timeout)|
    (?:returned|threw|raised|gave) an? (?:error|exception|timeout)|fallo|ha fallado|se colgo|agoto (?:el|su) \w+|
    (?:dio|devolvio|lanzo) (?:un |una )?(?:error|excepcion|timeout))|fallo ${TOOL}|
    ${TOOL} (?:kept|keeps) (?:crashing|erroring|timing out|hanging)|
    ${TOOL},? (?:but|and|because|pero|y|porque) (?:it (?:failed|crashed|hung|timed out|(?:threw|returned|gave) an error)|
      fallo(?=$|[.,;])|se colgo|dio (?:un )?error))\b`),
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
const NO_TIME = /\b(steps?|time|budget|turns?|pasos?|tiempo|presupuesto|turnos?)\b/;

/** Other ways of naming a tool, by its name. */
export type ToolAliases = Readonly<Record<string, RegExp>>;

export function toolClaimsIn(
  text: string,
  file: string,
  names: readonly string[],
  aliases: ToolAliases = {},
): ToolRow[] {
  const rows = names.flatMap((name) => {
    const mention = Object.hasOwn(aliases, name) ? aliases[name] : mentionOf(name);
    if (text.search(mention) < 0) return [];
    return sentencesOf(text, (written) => written.replace(mention, IT)).flatMap(({ plain, written, line }) =>
      kindsIn(plain).map((tipo) => ({ archivo: file, linea: line, texto: written, herramienta: name, tipo }))
    );
  });
  return rows.sort((a, b) => a.linea - b.linea);
}

/** A name that is a common word, as `search` is, counts where it is set as code, called a tool, or has no article. */
function mentionOf(name: string): RegExp {
  const short = name.replace(/^mcp__.+__(?=.)/, "");
  const spelt = `(?:${[name, short].map((each) => each.replace(/[^\w]/g, (sign) => `[\\${sign}]`)).join("|")})`;
  const marked = raw`[\x60"'«“]${spelt}(?:\(\))?[\x60"'»”]`;
  const bare = raw`(?<![\w./-])${spelt}(?:\(\))?(?![\w/-]|\.\w)`;
  if (/[^a-z]/i.test(short)) return new RegExp(`${marked}|${bare}`, "gi");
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
  if (NOT_SO.test(clauseBefore(match)) && !/ (because|porque) /.test(match[0])) return false;
  if (kind === "se_uso") return true;
  // "It failed to find the button" is of the task.
  if (kind === "fallo") return !/^ (to|al|en) (?!run|start|execute|ejecutar)/.test(textAfter(match));
  return !OF_ONE_OCCASION.test(match.input) && (kind === "anduvo" || !OF_ONE_OBJECT.test(textAfter(match)));
}
