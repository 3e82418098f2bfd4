/** The standard macros that check a table's column. A call names its arguments, and leaves the steps unwritten. */
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import type { Scalars } from "../../core/scalars/function.ts";
import { isNode, type Json } from "../../core/value.ts";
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
  const { template, args } = name === "unico" ? keyedByEach(call) : call;
  return { template: withBuiltIns(template, scalars), args: oriented(args) };
}

/** `unico` of a list of fields has a key for each, and skips only the rows that have none of them. */
function keyedByEach(call: Filling): Filling {
  const { value, span } = call.args.get("campo")!;
  if (!isNode(value, LIST) || value.length < 3) return call;
  const fields = value.slice(1).map((field, at) => [`valor${at + 1}`, { value: field, span }] as const);
  const hasSome = ["donde", ["no", ["y", ...fields.map(([key]) => ["falta", ["$", key]])]]];
  const keys = fields.map(([key]) => [key, ["$", key]]);
  const template = call.template as Json[];
  const [head, source, , grouping, ...rest] = template[2] as Json[];
  return {
    template: template.with(2, [head, source, hasSome, (grouping as Json[]).with(1, keys), ...rest]),
    args: new Map([...call.args, ...fields]),
  };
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
