/** What each answer says and did, as rows. */
import { keyHider } from "../../app/providers/mod.ts";
import { wordedAs } from "../../app/verdict/facts.ts";
import type { Relations, Rows } from "../../catalogs/evals/embedded.ts";
import type { Answer } from "./agent/agent.ts";
import { IS_OBJECT } from "./contract.ts";
import { placeOf } from "./dataset.ts";
import { isMapping } from "./fields.ts";
import { type Figure, figuresOf, prose } from "./figures.ts";
import { messages } from "./messages.ts";
import type { Eval } from "./open.ts";
import { mayHoldPersonalData, personalData } from "./personal_data.ts";
import { atStage } from "./stages.ts";
import { termFinder } from "./terms.ts";
import { toolUse } from "./tool_use.ts";
import { type Trajectory, trajectoryOf } from "./trajectory.ts";

const LONGEST_DETAIL = 600;
const LONGEST_STEP = 120;
const RELATIONS = [
  "eval_intento",
  "eval_salida",
  "eval_texto",
  "eval_forma",
  "eval_termino",
  "eval_cita",
  "eval_cifra",
  "eval_dato_personal",
  "eval_herramienta",
  "eval_paso_dudoso",
] as const;

type Tables = { [Name in typeof RELATIONS[number]]: Relations[Name][] };

interface Sensing {
  readonly tables: Tables;
  /** Sensors read the answers as they came. Keys are hidden in the rows. */
  readonly hide: (text: string) => string;
  readonly areAllRead: boolean;
}

/**
 * `areAllRead` says that somebody besides the built-in checks reads the rows. Otherwise the costly or numerous ones
 * that can be no check's witness are left out. Each row spells out its place, since spreading an object into it would
 * cost ten times as much.
 */
export async function answerFacts(answers: readonly Answer[], opened: Eval, areAllRead: boolean): Promise<Rows> {
  const { skipped } = opened.contract;
  const tables = Object.fromEntries(RELATIONS.map((name) => [name, []])) as unknown as Tables;
  const sensing = { tables, hide: keyHider(), areAllRead };
  const outputs = answers.map(({ outcome }) => outcome.state === "respondio" ? outcome.output : undefined);
  const shapes = await atStage("contract", opened.lang, () => opened.shapesOf(outputs));
  const trajectories = outputs.map(trajectoryOf);
  // An agent may leave out an empty trajectory. One that never gives any cannot be held to a case's limits.
  const isSilent = skipped.includes("schema") && !trajectories.some(({ isReported }) => isReported);
  const wantsFigures = areAllRead || !skipped.includes("figures");
  for (const [i, answer] of answers.entries()) {
    const { case: { file: archivo, line: linea, key: caso }, round: intento, outcome, milliseconds: ms } = answer;
    const detalle = "detail" in outcome ? sensing.hide(outcome.detail).slice(0, LONGEST_DETAIL) : "";
    tables.eval_intento.push({ archivo, linea, caso, intento, estado: outcome.state, detalle, ms });
    if (outcome.state !== "respondio") continue;
    const { output } = outcome;
    const texto = sensing.hide(textOf(output));
    if (areAllRead) {
      tables.eval_texto.push({ archivo, linea, caso, intento, texto, json: sensing.hide(JSON.stringify(output)) });
    }
    for (const { regla, puntero, esperado, hallado } of shapes[i]) {
      if (hallado === esperado && !areAllRead) continue;
      const [pointer, found] = regla === "esquema" ? [puntero, hallado].map(sensing.hide) : [puntero, hallado];
      tables.eval_forma.push({ archivo, linea, caso, intento, regla, puntero: pointer, esperado, hallado: found });
    }
    if (!isMapping(output) && !skipped.includes(IS_OBJECT)) continue;
    addTerms(sensing, answer, output);
    addTools(sensing, answer, trajectories[i], isSilent);
    const cited = addCitations(sensing, answer, output, trajectories[i]);
    const rest = mayHoldPersonalData(texto) ? await addPersonalData(sensing, answer, texto) : texto;
    if (wantsFigures) addFigures(sensing, answer, figuresOf(rest, answer.case, cited, areAllRead));
  }
  return tables;
}

/** An output with no `text` is read whole. */
function textOf(output: unknown): string {
  const said = saidIn(output);
  return typeof said === "string" ? said : JSON.stringify(said);
}

function saidIn(output: unknown): unknown {
  return isMapping(output) ? output.text ?? output : output;
}

function addTerms({ tables }: Sensing, { case: each, round: intento }: Answer, output: unknown): void {
  const { file: archivo, line: linea, key: caso, demands } = each;
  const said = saidIn(output);
  // In JSON, a line break or a quote inside a term is escaped.
  const occurs = termFinder(typeof said === "object" ? `${textOf(output)}\0${prose(said)}` : String(said));
  for (const regla of ["must_contain_any", "forbid_contains"] as const) {
    for (const termino of demands[regla]) {
      tables.eval_termino.push({ archivo, linea, caso, intento, regla, termino, aparece: occurs(termino) });
    }
  }
}

function addTools(sensing: Sensing, answer: Answer, trajectory: Trajectory, isSilent: boolean): void {
  const { tables, hide, areAllRead } = sensing;
  const { case: { file: archivo, line: linea, key: caso, demands }, round: intento } = answer;
  const { uses, doubts } = toolUse(trajectory, demands);
  for (const regla of ["required_tools", "forbidden_tools"] as const) {
    for (const herramienta of demands[regla]) {
      const usos = uses.get(herramienta) ?? 0;
      tables.eval_herramienta.push({ archivo, linea, caso, intento, regla, herramienta, usos });
    }
  }
  for (const [name, usos] of areAllRead ? uses : []) {
    tables.eval_herramienta.push({ archivo, linea, caso, intento, regla: "trajectory", herramienta: hide(name), usos });
  }
  const limits = demands.forbidden_tools.length + Number(demands.max_steps !== undefined);
  const missing = isSilent ? 0 : demands.required_tools.filter((tool) => !uses.has(tool)).length;
  for (const { step, reason } of isSilent ? [...doubts, { step: "", reason: messages.noTrajectory() }] : doubts) {
    const place = { archivo, linea, caso, intento };
    const paso = hide(typeof step === "string" ? step : JSON.stringify(step)).slice(0, LONGEST_STEP);
    tables.eval_paso_dudoso.push({ ...place, paso, ...wordedAs("motivo", reason), exigencias: limits + missing });
  }
}

/** Returns the index of each citation; -1 for what is none. */
function addCitations({ tables, hide }: Sensing, answer: Answer, output: unknown, { steps }: Trajectory): number[] {
  const { case: { file: archivo, line: linea, key: caso, demands, sources }, round: intento } = answer;
  const { cite_required, max_steps = -1 } = demands;
  const written = isMapping(output) ? output.citations ?? [] : [];
  const citations: unknown[] = Array.isArray(written) ? written : [written];
  const fuentes = sources.length;
  const citas = citations.length;
  tables.eval_salida.push({ archivo, linea, caso, intento, citas, fuentes, cite_required, pasos: steps, max_steps });
  return citations.map((citation) => {
    const indice = Number.isInteger(citation) ? citation as number : -1;
    tables.eval_cita.push({ archivo, linea, caso, intento, cita: hide(JSON.stringify(citation)), indice, fuentes });
    return indice;
  });
}

/** Returns the text without them. */
async function addPersonalData({ tables }: Sensing, { case: each, round }: Answer, text: string): Promise<string> {
  const { found, rest } = await personalData(text);
  for (const { kind, sample } of found) {
    tables.eval_dato_personal.push({ ...placeOf(each), intento: round, tipo: kind, muestra: sample });
  }
  return rest;
}

function addFigures({ tables, hide }: Sensing, answer: Answer, figures: readonly Figure[]): void {
  const { case: { file: archivo, line: linea, key: caso, sources: { length: fuentes } }, round: intento } = answer;
  for (const { cifra, lecturas, lecturas_respaldadas, respaldo, en_la_pregunta } of figures) {
    tables.eval_cifra.push({
      archivo,
      linea,
      caso,
      intento,
      cifra,
      lecturas,
      lecturas_respaldadas,
      respaldo: hide(respaldo),
      en_la_pregunta,
      fuentes,
    });
  }
}
