/** The standard macros that check a table's column. A call names its arguments, and leaves the steps unwritten. */
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import type { Scalars } from "../../core/scalars/function.ts";
import { isNode, type Json, sameJson } from "../../core/value.ts";
import { BUILT_IN, LIST } from "../../core/vocabulary.ts";
import type { Clause, Parameter } from "../keywords.ts";
import type { Placed } from "../line.ts";

export interface ShortForm {
  /** The parameters that a call writes as `field o.kg`, below its `de`. */
  readonly named: readonly Parameter[];
  /** The template's clauses that a call writes. */
  readonly written: readonly Clause[];
}

const WRITTEN: readonly Clause[] = ["de", "umbral", "ambito", "alcance"];

const REFUSING_ABSENCE: readonly Json[] =
  "mas menos por cerca dividir absoluto largo minusculas dias_entre horas_entre segundos_entre".split(" ");

/** A project's macro with one of these names takes its place. */
export const SHORT_FORMS: ReadonlyMap<string, ShortForm> = new Map<string, ShortForm>([
  ["presente", { named: ["campo"], written: WRITTEN }],
  ["unico", { named: ["campo"], written: WRITTEN }],
  ["permitidos", { named: ["campo", "valores"], written: WRITTEN }],
  ["rango", { named: ["campo", "min", "max"], written: WRITTEN }],
  ["referencia", { named: [], written: [...WRITTEN, "sin"] }],
  ["frescura", { named: ["campo"], written: WRITTEN }],
  ["proporcion", { named: ["condicion"], written: WRITTEN }],
]);

/** A template, and what goes in its holes. */
interface Filling {
  readonly template: Json;
  readonly args: ReadonlyMap<string, Placed>;
}

/** What a standard macro needs beyond filling in its holes. */
export function adapted(name: string, call: Filling, scalars: Scalars): Filling {
  const keyed = name === "unico" ? keyedByEach(call) : { ...call, args: oriented(call.args) };
  const { template, args } = askingOfOperands(keyed);
  return { template: withBuiltIns(template, scalars), args };
}

/** `unico` of a list of fields has a key for each, and skips the rows with none of them, or with one it cannot compute. */
function keyedByEach(call: Filling): Filling {
  const { value, span } = call.args.get("campo")!;
  if (!isNode(value, LIST) || value.length < 3) return call;
  const fields = value.slice(1).map((field, at) => [`valor${at + 1}`, { value: field, span }] as const);
  const lacks = ([key]: typeof fields[number]): Json => ["falta", ["$", key]];
  const computed = fields.filter(([, field]) => refusesAbsence(field.value));
  const isSkipped = computed.length > 0 ? anyOf(computed.map(lacks)) : ["y", ...fields.map(lacks)];
  const keys = fields.map(([key]) => [key, ["$", key]]);
  const template = call.template as Json[];
  const [head, source, , grouping, ...rest] = template[2] as Json[];
  return {
    template: template.with(2, [
      head,
      source,
      ["donde", ["no", isSkipped]],
      (grouping as Json[]).with(1, keys),
      ...rest,
    ]),
    args: new Map([...call.args, ...fields]),
  };
}

/** `falta(minusculas(p.a))` would raise where there is no value, so the template asks about `p.a`. */
function askingOfOperands(call: Filling): Filling {
  const args = new Map(call.args);
  const rewritten = (node: Json): Json => {
    if (!Array.isArray(node)) return node;
    if (node[0] !== "falta" || !isNode(node[1], "$")) return node.map(rewritten);
    const { value, span } = args.get(node[1][1] as string)!;
    const questions = valuesNeededBy(value).map((operand): Json => {
      const hole = String(args.size);
      args.set(hole, { value: operand, span });
      return ["falta", ["$", hole]];
    });
    return questions.length > 0 ? anyOf(questions) : node;
  };
  return { template: rewritten(call.template), args };
}

function anyOf(conditions: Json[]): Json {
  return conditions.length > 1 ? ["o", ...conditions] : conditions[0];
}

function refusesAbsence(node: Json): boolean {
  return Array.isArray(node) && REFUSING_ABSENCE.includes(node[0]);
}

function valuesNeededBy(node: Json): Json[] {
  if (!Array.isArray(node) || node[0] === "hoy") return [];
  if (!refusesAbsence(node)) return [node];
  const values = node.slice(1).flatMap(valuesNeededBy);
  return values.filter((value, at) => values.findIndex((other) => sameJson(value, other)) === at);
}

/** The template, still calling the built-in functions where the project has replaced them. */
function withBuiltIns(template: Json, scalars: Scalars): Json {
  if (!Array.isArray(template)) return template;
  const node = template.map((item) => withBuiltIns(item, scalars));
  const [head] = node;
  const isReplaced = typeof head === "string" && BUILT_IN_SCALARS.has(head) && scalars.has(head) &&
    scalars.get(head) !== BUILT_IN_SCALARS.get(head);
  return isReplaced ? [BUILT_IN + head, ...node.slice(1)] : node;
}

/** `referencia` takes its equality either way round, and needs to know which side is the referring row's. */
function oriented(args: Filling["args"]): Filling["args"] {
  const target = args.get("alias_destino")?.value;
  const readsTarget = (node: Json): boolean =>
    isNode(node, "campo") ? node[1] === target : Array.isArray(node) && node.some(readsTarget);
  if (target === undefined || !readsTarget(args.get("campo")!.value)) return args;
  return new Map([...args, ["campo", args.get("clave")!], ["clave", args.get("campo")!]]);
}
