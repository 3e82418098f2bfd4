/** What each answer says and did, as rows. */
import { keyHider } from "../../app/providers/mod.ts";
import type { Relations, Rows } from "../../catalogs/evals/embedded.ts";
import { figureRows } from "../grounding/mod.ts";
import type { Answer } from "./agent/agent.ts";
import { IS_OBJECT } from "./contract.ts";
import { type Case, placeOf } from "./dataset.ts";
import { isMapping } from "./fields.ts";
import type { Eval } from "./open.ts";
import { personalData } from "./personal_data.ts";

const LONGEST_DETAIL = 600;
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
] as const;

/** The rows of one answer, before they are given its place. */
type AnswerRows = {
  [Name in typeof RELATIONS[number]]?: Omit<Relations[Name], "archivo" | "linea" | "caso" | "intento">[];
};

/** Sensors read the answers as they came. Keys are hidden in the rows. */
export async function answerFacts(answers: readonly Answer[], { shapeOf, contract }: Eval): Promise<Rows> {
  const facts = Object.fromEntries(RELATIONS.map((name) => [name, [] as object[]]));
  const hide = keyHider();
  for (const { case: each, round, outcome, milliseconds } of answers) {
    const place = { ...placeOf(each), intento: round };
    const detalle = "detail" in outcome ? hide(outcome.detail).slice(0, LONGEST_DETAIL) : "";
    const rows: AnswerRows = { eval_intento: [{ estado: outcome.state, detalle, ms: milliseconds }] };
    if (outcome.state === "respondio") {
      const { output } = outcome;
      const isRead = isMapping(output) || contract.skipped.includes(IS_OBJECT);
      rows.eval_texto = [{ texto: textOf(output), json: JSON.stringify(output) }];
      rows.eval_forma = shapeOf(output);
      if (isRead) Object.assign(rows, await contentRows(each, output, hide));
    }
    for (const [relation, found] of Object.entries(rows)) {
      for (const row of found) {
        const cells = Object.entries(row).map(([field, cell]) => [field, typeof cell === "string" ? hide(cell) : cell]);
        facts[relation].push({ ...place, ...Object.fromEntries(cells) });
      }
    }
  }
  return facts;
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** An output with no `text` is read whole. */
function textOf(output: unknown): string {
  return asText(isMapping(output) ? output.text ?? output : output);
}

async function contentRows(each: Case, output: unknown, hide: (text: string) => string): Promise<AnswerRows> {
  const text = textOf(output);
  const { cite_required, ...terms } = each.expect;
  const { max_steps = -1, ...tools } = each.trajectory;
  const folded = fold(text);
  const fuentes = each.sources.length;
  const listOf = (name: string): unknown[] => [isMapping(output) ? output[name] ?? [] : []].flat();
  const citations = listOf("citations");
  const steps = listOf("trajectory").map(toolName);
  const { found, rest } = await personalData(hide(text));
  const indices = citations.map((citation) => Number.isInteger(citation) ? citation as number : -1);
  return {
    eval_salida: [{ citas: citations.length, fuentes, cite_required, pasos: steps.length, max_steps }],
    eval_termino: Object.entries(terms).flatMap(([regla, listed]) =>
      listed.map((termino) => ({ regla, termino, aparece: folded.includes(fold(termino)) }))
    ),
    eval_cita: citations.map((citation, i) => ({ cita: JSON.stringify(citation), indice: indices[i], fuentes })),
    eval_cifra: figuresOf(rest, each, indices),
    eval_dato_personal: found.map(({ kind, sample }) => ({ tipo: kind, muestra: sample })),
    eval_herramienta: [
      ...Object.entries(tools).flatMap(([regla, names]) => names.map((herramienta) => ({ regla, herramienta }))),
      ...[...new Set(steps)].map((herramienta) => ({ regla: "trajectory", herramienta })),
    ].map((row) => ({ ...row, usos: steps.filter((step) => step === row.herramienta).length })),
  };
}

function figuresOf(text: string, { sources, fields }: Case, cited: readonly number[]): AnswerRows["eval_cifra"] {
  const against = (evidence: readonly unknown[]) =>
    figureRows({ file: "", text }, evidence.map((each, i) => ({ file: String(i), text: prose(each) })));
  const rows = against(sources.filter((_, i) => cited.includes(i)));
  if (rows.length === 0) return [];
  const asked = fields.data.input ?? "";
  const inQuestion = against([isMapping(asked) ? { ...asked, context: "" } : asked]);
  return rows.map(({ texto, lecturas, lecturas_respaldadas, renglon_fuente }, i) => ({
    cifra: texto,
    lecturas,
    lecturas_respaldadas,
    respaldo: renglon_fuente,
    en_la_pregunta: inQuestion[i].lecturas_respaldadas > 0,
    fuentes: sources.length,
  }));
}

/** The values of a structured source, a paragraph each. */
function prose(source: unknown): string {
  return typeof source === "object" ? Object.values(source ?? {}).map(prose).join("\n\n") : String(source);
}

/** A step may be a call, whose name would otherwise hide a forbidden tool. */
function toolName(step: unknown): string {
  if (!isMapping(step)) return asText(step);
  return toolName(step.tool ?? step.name ?? step.function ?? JSON.stringify(step));
}

/** Without letter case, accents, invisible characters or the kind and amount of space. */
function fold(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]|\p{Cf}/gu, "").normalize("NFC").toLowerCase()
    .replaceAll("ς", "σ").replace(/\s+/g, " ");
}
