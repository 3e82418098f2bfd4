/** What a report says that other agents did. */
import type { Relations } from "../../catalogs/record/embedded.ts";
import { clauseBefore, numberIn, textAfter } from "./asserted.ts";
import { pattern, SUPPOSED } from "./phrases.ts";
import { sentencesOf } from "./sentences.ts";

type AgentsRow = Relations["afirmacion_de_agentes"];

const raw = String.raw;

/** These can only be programs. */
const SUB_AGENT =
  raw`(?:sub[- ]?agent(?:e?s|e)?|(?:ai|llm|child|delegated|helper|worker|parallel|background|reviewer|review|
  critic|research|researcher|coder|coding|testing|tester|planner|verifier) agents?|
  agentes? (?:de ia|hij[oa]s?|auxiliar(?:es)?|revisor(?:es)?|paralelos?|secundarios?|verificador(?:es)?|critico))`;
/** These may be people in the data. */
const AGENT = raw`(?<![\w-])agent(?:e?s|e)?`;
const SOME_AGENTS = raw`(?:(?:another|other|those|these|each|both|several|multiple|second|separate|independent|my|of|
  otros?|esos|estos|cada|ambos|varios|segundo|mis|equipo de|\d+|two|three|four|five|dos|tres|cuatro|cinco) ${AGENT}|
  the agents|los agentes)`;
const LAUNCHED = raw`(?:launched|spawned|spun up|started|dispatched|ran|used|asked|had|tasked|coordinated|consulted|
  (?:got|obtained|received|requested)(?: [\w'-]+){1,4}? from|
  (?:delegat(?:ed|ing)|handed|farmed|offloaded|outsourced|assigned|split|divided|distributed|sent)(?: [\w'-]+){0,6}? (?:to|among|between|across)|
  lance|lanzamos|lanzado|lanzaron|use|utilice|pedi a|coordine|consulte a|
  (?:delegue|delegado|delegaron|delegar|encargue|asigne|reparti|dividi)(?: [\w'-]+){0,6}? (?:a|al|en|entre))`;
const WORKED = raw`(?:read|reviewed|verified|confirmed|checked|validated|audited|tested|wrote|implemented|ran|worked|
  analy[sz]ed|found|reported|returned|agreed|disagreed|concluded|computed|calculated|failed|ignored|overwrote|broke|
  fixed|finished|completed|approved|did|didn't|
  (?:revis|verific|confirm|comprob|valid|audit|prob|implement|ejecut|trabaj|analiz|encontr|inform|calcul|fall|ignor|
  termin|complet|aprob|vot)aron|(?:ley|escrib|devolv|coincid|romp|corrig)i?[ae]ron|hizo|hicieron|respetaron|siguieron|followed)`;
/** An agent that is told from the writer by its role, or by being one more. */
const ANOTHER_AGENT =
  raw`(?:(?:another|a (?:second|third|different|separate|fresh)|an independent)(?: ai| language)? (?:agent|llm)|
  (?:independent|dedicated|specialist|specialized|external|qa|[\w-]*review|audit\w*|analy\w+|explor\w+|planning) agents?|
  (?:otro|un segundo|un tercer) agente|
  agentes? (?:independientes?|especializad\w+|extern\w+|de (?:qa|revision|pruebas)|(?:investig|planific|explor|program)ador\w*|auditor\w*))`;
const ANOTHER_MODEL = raw`(?:(?:another|a second|a different) model|otro modelo)`;
const BETWEEN =
  raw`(?: (?:then|also|all|each|both|had|have|has|never|not|no|nunca|l[oa]s?|se|me|nos|les?|ya|tambien|\w+ly|\w+mente))*`;
const WORDS = raw`(?: [\w'-]+){0,3}?`;
const SUB_AGENT_WORKED =
  raw`(?:${WORKED}|[\w-]{2,}ed|took|gave|got|made|said|told|built|went|came|saw|left|kept|sent|was|were|
  confirms?|reports?|agrees?|says?|\w+(?:aron|ieron|aban?|io)|dijo|tuvo|dejo|dio|fue|fueron|estan?|encargo|
  han? \w+[ai]do)`;

const OF_PROGRAMS: readonly RegExp[] = [
  pattern(raw`\b${LAUNCHED}${WORDS} ${SUB_AGENT}\b(?! (?:class|module|api|feature|support|config\w*|tool))`),
  pattern(raw`\b${SUB_AGENT}(?: (?:\d+|[a-c]|code|\(\w+\)|de \w+))?${BETWEEN} ${SUB_AGENT_WORKED}\b`),
  pattern(
    raw`\b(?:(?:\w+ed|done|found|written|run|\w+[ai]d[oa]s?)${WORDS} (?:by|por)|according to|segun|thanks to|gracias a|
    with the help of|con (?:la )?ayuda de|(?:results?|findings|reports?|opinion|comes?|came|resultados?|informes?) (?:from|of|del?)|lo \w+)
    ${WORDS} ${SUB_AGENT}\b`,
  ),
  pattern(raw`\b${SUB_AGENT}(?:'s|') (?:results?|findings|reports?|work|analysis|review|output)\b`),
  pattern(
    raw`\b(?:(?:i|we)(?: have|'ve)? delegated|delegue|he delegado)(?= (?:the|it|this|that|part|each|el|la|los|las|parte)\b)
    (?![^.]*\b(?:to|a|al|en)\b)`,
  ),
];
const OF_AGENTS: readonly RegExp[] = [
  pattern(raw`\b${ANOTHER_AGENT}${BETWEEN} ${SUB_AGENT_WORKED}\b`),
  pattern(
    raw`\b(?:(?:\w+ed|done|found|written|run|\w+[ai]d[oa]s?)${WORDS} (?:by|por)|according to|segun|with (?:the )?help (?:of|from)|
    after (?:consulting|asking)|tras consultar)${WORDS} (?:${ANOTHER_AGENT}|${SUB_AGENT})\b`,
  ),
  // A model may be a statistical one, which reviews nothing.
  pattern(
    raw`\b(?:(?:reviewed|checked|audited|revisad[oa]s?) (?:by|por) ${ANOTHER_MODEL}|${ANOTHER_MODEL} (?:reviewed|audited|revisaron))\b`,
  ),
  pattern(raw`(?:^|\b(?:i|we|and|y|se|he|le|les|lo)(?: have|'ve| then| also)? |, )${LAUNCHED}${WORDS} ${AGENT}\b
    (?!'s| (?:class|module|api|loop|script|file|column|table|names?|ids?|data|string|header))`),
  pattern(raw`\b${SOME_AGENTS}(?: (?:independientes?|distintos?))?${BETWEEN} ${WORKED}\b`),
  pattern(
    raw`\b(?:${WORKED}|done|written|\w+[ai]d[oa]s?)${BETWEEN} (?:(?:by|por) )?(?:an? |un )?${SOME_AGENTS}\b(?=$|[.,;]| in | en | and | y )`,
  ),
];

const PEOPLE_OR_BROWSERS =
  /\b(user[- ]agents?|(sales|support|service|insurance|estate|travel|field|center|centre|monitoring|build|chemical) agents?|agentes? (de (ventas|soporte|seguros|viajes|usuario|atencion)|comercial\w*|inmobiliari\w+)|call cent(er|re)|tickets|calls per|llamadas por|(?<!sub[- ])agente? \d+|customers|clientes|commissions?|comision(es)?|simula(tion|cion))\b/;

/** Before the phrase, in its clause: there were none, or there might be. */
const NOT_SO =
  /\b(no|not|never|none|zero|0|cero|without|instead of|rather than|if|unless|could|would|should|can|may|might|will|cannot|unable|asked (me )?to|nunca|ningun[oa]?|ni|sin|en (vez|lugar) de|si|podria\w*|habria|puede\w*|said|says|claim\w*|dije|dice)\b|n't\b/;
/** It is their launch that is denied, and not something that they did. */
const NEVER_STARTED = pattern(raw`\b(?:(?:not|n't|never)(?: been| be| even)? 
  (?:launched|started|used|spawned|needed|necessary|available|involved|enabled|allowed|run|ran|start|exist)|
  unavailable|unnecessary|disabled|(?:no|nunca) (?:se )?(?:(?:llego|llegaron) a |fue |fueron |estaban? |estan? |han? )?
  (?:lanz|us[oa]|utiliz|inici|ejecut|exist|necesari|disponible|hi\w+ falta)\w*)\b(?! (?:the|el|la|los|las|any)\b)`);

/** `context` is what the report is about: where that speaks of agents, a plain "agent" is taken for one of those. */
export function agentClaimsIn(text: string, file: string, context = ""): AgentsRow[] {
  // Without its accent, a Spanish past tense such as "revisó" reads as a present.
  const sentences = sentencesOf(text, (written) => written.replace(/ó(?!\p{L})/gu, "aron"));
  const areOthers = /\bagent/i.test(context) || sentences.some(({ plain }) => PEOPLE_OR_BROWSERS.test(plain));
  const patterns = areOthers ? OF_PROGRAMS : [...OF_PROGRAMS, ...OF_AGENTS];
  return sentences.flatMap(({ plain, written, line }) => {
    if (SUPPOSED.test(plain) && !/^(according|segun)/.test(plain)) return [];
    const matches = patterns.flatMap((each) => [...plain.matchAll(each)]).filter(isAsserted);
    return matches.length === 0 ? [] : [{ archivo: file, linea: line, texto: written, cantidad: countIn(plain) }];
  });
}

function isAsserted(match: RegExpExecArray): boolean {
  const [upToAgent] = match[0].split(/agent/);
  const clause = match[0] + textAfter(match).split(/[,;:]/)[0];
  const before = /^(?:,|and\b|y\b)/.test(match[0]) ? "" : clauseBefore(match);
  return !NOT_SO.test(`${before} ${upToAgent}`) && clause.search(NEVER_STARTED) < 0;
}

function countIn(plain: string): number {
  const [, word] = /\b(\w+) (?:(?:parallel|independent|separate|other) )?(?:sub[- ]?)?agente?s\b/.exec(plain) ?? [];
  return numberIn(word);
}
