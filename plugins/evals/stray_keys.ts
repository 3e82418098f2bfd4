/**
 * A misspelt or misplaced key checks nothing, and its case would pass. Such a key is refused. People also keep notes
 * of their own: in a case, those that are plainly notes or labels are let be, and in a contract, any key unlike ours.
 */
import type { Diagnostic, Message } from "../../core/diagnostic.ts";
import { nearest } from "../../core/suggest.ts";
import { DEMANDS } from "./demands.ts";
import { type Fields, isMapping, type Mapping } from "./fields.ts";
import { messages } from "./messages.ts";

/** The keys of each section; those at the top are under "". */
type Layout = Readonly<Record<string, readonly string[]>>;

const CASE: Layout = {
  "": ["id", "input", "expect", "trajectory", "golden_judgment"],
  expect: Object.keys(DEMANDS.expect),
  trajectory: Object.keys(DEMANDS.trajectory),
  golden_judgment: ["verdict", "score", "output"],
};
const DEMAND_KEYS = [...CASE.expect, ...CASE.trajectory];
const ABOUT_THE_INPUT = ["input", "context", "query"];

const NOTE =
  /^(?:[_$#/]|x[-_])|^(?:notes?|notas?|comments?|comentarios?|description|descripci[oó]n|meta(?:data)?|tags|etiquetas|name|nombre|title|reason|rationale|why)$/i;
/** The last word of a key that files a case, or says where it came from. */
const LABEL = new RegExp(`(?:^|_)(?:${
  [
    "ids?|uuid|index|categor(?:y|ies|[ií]as?)|subcategory|type|tipo|kind|group|grupo|suite|split|topics?|temas?|domain",
    "aspect|area|feature|scenario|escenario|intent|persona|segment|tier|channel|canal|product|region|country|tags?|labels",
    "difficulty|dificultad|level|nivel|priority|prioridad|severity|weight|lang|language|idioma|locale|version|status",
    "source|origin|origen|fuente|url|link|ticket|issue|author|autor|owner|team|reviewer|reviewed|by|at|date|fecha",
    "created|updated|added|timestamp|notes?|comments?|description",
  ].join("|")
})$`);
/** Inside a note, where `max_tokens` or `requires_login` only describe the case. */
const EXPECTING = /^(?:expect(?:s|ed|ations?)?|esperad[oa]s?|assert(?:s|ions?)?|must|forbid(?:den)?)(?:_|$)/;
const DEMANDING =
  /(?:^|_)(?:expect(?:s|ed|ations?)?|espera(?:d[oa]s?)?|assert(?:s|ions?)?|must|should|debe|forbid(?:s|den)?|prohib[a-z]+|banned|(?:dis)?allow(?:ed)?|contains?|require[sd]?|checks|criteria|keywords?|palabras?|terms?|phrases?|includes?|mentions?|equals|pattern|rubric|regex|(?:max|min)_[a-z]+|trajectory|trayectoria)(?:_|$)/;
/** What other tools compare the answer with. Beside demands of ours it is a note. */
const REFERENCE =
  /^(?:ideal|references?|reference_\w+|ground_truths?|gold(?:en)?(?:_answer)?|answers?|outputs?|target|respuesta|salida)$/;
const QUESTION = /^(?:query|question|prompt|messages?|vars|user_input|pregunta|consulta|entrada)$/;
const SOURCES = /^(?:contexts?|contextos?|retrieved_contexts|retrieval_context|contex|contxt|conext|cotext|contetx)$/;

/** Throws at the first key that may be meant for us. Returns the labels and references, which nothing checks. */
export function checkCaseKeys(fields: Fields, ignored: readonly string[]): string[] {
  const { data } = fields;
  const unread: string[] = [];
  for (const section of ["", "expect", "trajectory", "golden_judgment", "input"]) {
    const members = section === "" ? data : data[section];
    if (!isMapping(members)) continue;
    for (const key in members) {
      if ((CASE[section] ?? ABOUT_THE_INPUT).includes(key) || members[key] === null) continue;
      const path = pathOf(section, key);
      if (ignored.includes(path)) continue;
      if (checkKey(fields, section, key, members[key], ignored)) unread.push(key);
    }
  }
  return unread;
}

/** Whether the key is worth a hint. */
function checkKey(fields: Fields, section: string, key: string, value: unknown, ignored: readonly string[]): boolean {
  const path = pathOf(section, key);
  if (NOTE.test(key)) {
    // A mark before a key, as in `_expect`, turns it off on purpose.
    if (section !== "input" && /^(?!x[-_])[a-z]/i.test(key)) checkNote(fields, path, value, ignored);
    return false;
  }
  const remedy = caseRemedy(section, key, value, fields.data);
  if (remedy) throw fields.fault([], messages.strayKey(path, remedy));
  return section === "";
}

/** A note may repeat a demand that the case makes, and may say how many steps some run took or was given. */
function checkNote(fields: Fields, path: string, note: unknown, ignored: readonly string[]): void {
  if (typeof note !== "object" || note === null) return;
  const { data } = fields;
  for (const [key, member] of Object.entries(note)) {
    const inner = Array.isArray(note) ? path : `${path}.${key}`;
    if (member === null || ignored.includes(inner)) continue;
    const demand = key === "max_steps" && !path.endsWith(".trajectory") ? undefined : demandNamed(key);
    const home = demand && homeOf(demand, CASE)!;
    if (home && JSON.stringify(Object(data[home.split(".")[0]])[demand]) !== JSON.stringify(member)) {
      throw fields.fault([], messages.strayKey(inner, messages.writeAs(home)));
    }
    checkNote(fields, inner, member, ignored);
    if (EXPECTING.test(snakeCase(key)) && !data.expect && !data.trajectory) {
      throw fields.fault([], messages.strayKey(inner, knownDemands()));
    }
  }
}

function knownDemands(): Message {
  return messages.keysThere(DEMAND_KEYS.map((each) => homeOf(each, CASE)!));
}

/** Nothing, if the key is harmless. */
function caseRemedy(section: string, key: string, value: unknown, data: Mapping): Message | undefined {
  if (section === "input") return inputRemedy(key, value, data);
  const demand = demandIn({ [key]: value });
  if (demand) return messages.writeAs(homeOf(demand, CASE)!);
  if (section === "") return topRemedy(snakeCase(key), value, data);
  if (section !== "golden_judgment") return messages.keysThere(CASE[section]);
  const meant = nearest(key, absent(CASE[section], data[section]));
  return meant === undefined ? undefined : messages.writeAs(pathOf(section, meant));
}

function topRemedy(key: string, value: unknown, data: Mapping): Message | undefined {
  const sections = CASE[""].slice(1);
  const meant = sections.includes(key)
    ? key
    : nearest(key, typeof value === "object" ? sections : absent(sections, data));
  if (meant) return messages.writeAs(meant);
  if (SOURCES.test(key) && !Object(data.input).context) return messages.writeAs("input.context");
  if (QUESTION.test(key) && data.input === undefined) return messages.writeAs("input");
  const hasDemands = Boolean(data.expect || data.trajectory);
  // Datasets carry columns of their own, such as `customer`, and must keep running as they were stored.
  const isColumn = hasDemands && (typeof value === "string" || typeof value === "number");
  const isHarmless = REFERENCE.test(key)
    ? hasDemands
    : isColumn || LABEL.test(key) || SOURCES.test(key) || QUESTION.test(key);
  return isHarmless && !DEMANDING.test(key) ? undefined : knownDemands();
}

/** The input is the agent's own, and may well tell it a limit or what the case demands. */
function inputRemedy(key: string, value: unknown, data: Mapping): Message | undefined {
  if (SOURCES.test(key.toLowerCase()) && Array.isArray(value) && !Object(data.input).context) {
    return messages.writeAs("input.context");
  }
  const keys = CASE[""].includes(key) && isMapping(value) ? Object.keys(value) : key === "max_steps" ? [] : [key];
  const demand = keys.find((each) => DEMAND_KEYS.includes(each));
  const home = demand && homeOf(demand, CASE)!;
  return home && Object(data[home.split(".")[0]])[demand] === undefined ? messages.writeAs(home) : undefined;
}

/** The demand that one of the keys stands for, at any depth. */
function demandIn(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, member] of Object.entries(value)) {
    const found = (Array.isArray(value) ? undefined : demandNamed(key)) ?? demandIn(member);
    if (found) return found;
  }
}

const demandsByKey = new Map<string, string | undefined>();

function demandNamed(key: string): string | undefined {
  if (!demandsByKey.has(key)) {
    const plain = snakeCase(key);
    const shortened = DEMAND_KEYS.find((each) => each === plain || each === `${plain}_any`);
    demandsByKey.set(key, shortened ?? nearest(plain, DEMAND_KEYS));
  }
  return demandsByKey.get(key);
}

/** As `checkCaseKeys`, for a contract whose keys are those of `layout`. A budget's unknown keys are returned. */
export function checkContractKeys(fields: Fields, layout: Layout, ignored: readonly string[]): string[] {
  const unread: string[] = [];
  for (const [section, known] of Object.entries(layout)) {
    const members = section === "" ? fields.data : fields.data[section];
    for (const key of isMapping(members) ? Object.keys(members) : []) {
      const path = pathOf(section, key);
      if (known.includes(key) || ignored.includes(path) || NOTE.test(key)) continue;
      const diagnostic = contractProblem(section, key, fields.data, layout);
      if (diagnostic) throw fields.fault(section === "" ? [key] : [section, key], diagnostic);
      if (section === "budget") unread.push(path);
    }
  }
  return unread;
}

function contractProblem(section: string, key: string, data: Mapping, layout: Layout): Diagnostic | undefined {
  const path = pathOf(section, key);
  if (["expect", "trajectory", ...DEMAND_KEYS].includes(key)) return messages.strayKey(path, messages.goesInCases());
  const lacking = Object.entries(layout).flatMap(([name, keys]) =>
    absent(keys, name === "" ? data : data[name]).map((each) => ({ section: name, key: each }))
  );
  const here = lacking.filter((each) => each.section === section).map((each) => each.key);
  const plain = snakeCase(key);
  const misspelt = here.includes(plain) ? plain : nearest(plain, here);
  if (misspelt) return messages.strayKey(path, messages.writeAs(pathOf(section, misspelt)));
  // At the top, `model` and `provider` may well be notes on the agent.
  const misplaced = lacking.find((each) => each.key === key && (section !== "" || key.includes("_")));
  return misplaced && messages.strayKey(path, messages.writeAs(pathOf(misplaced.section, key)));
}

function absent(keys: readonly string[], members: unknown): string[] {
  return keys.filter((key) => !isMapping(members) || members[key] === undefined);
}

function homeOf(key: string, layout: Layout): string | undefined {
  const section = Object.keys(layout).find((name) => layout[name].includes(key));
  return section === undefined ? undefined : pathOf(section, key);
}

function pathOf(section: string, key: string): string {
  return section === "" ? key : `${section}.${key}`;
}

function snakeCase(key: string): string {
  return key.trim().replace(/(?<=[a-z])(?=[A-Z])|[\s.-]+/g, "_").toLowerCase();
}
