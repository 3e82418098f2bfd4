/** The thirty named mutators. Names, order and conditions are fixed: libraries are certified by their count. */
import { expressionsOf, scansOf, subexpressions } from "../measure/plan.ts";
import { isNumber, type Json, keyOf } from "../value.ts";
import type { Comparator } from "../vocabulary.ts";
import type { Subject } from "./subject.ts";
import { adjacent, type Mutant, NEGATED, type Remedy, steppedByOne } from "./tree.ts";

type Mutation = Json[] | undefined | false;
type Mutator = readonly [name: string, remedy: Remedy, mutate: (subject: Subject) => Mutation];

const MUTATORS: readonly Mutator[] = [
  [
    "aflojar_umbral",
    "red-at-threshold",
    (s) => (s.isUpper || s.isLower) && s.with("4.2", adjacent(s.measure.limit, s.isUpper ? 1 : -1)),
  ],
  ["invertir_comparador", "red", (s) => s.with("4.1", NEGATED[s.measure.comparator])],
  ["quitar_filtro", "green-with-rows", (s) => withoutSteps(s, "donde")],
  ["quitar_requiere", "no-evidence", withoutRequirements],
  ["negar_filtro", "red", (s) => s.has("donde") && s.withSteps((steps) => steps.map(negatedFilter))],
  ["quitar_antijunta", "matched-row", (s) => withoutSteps(s, "sin")],
  ["aflojar_cota_superior", "red-at-threshold", (s) => s.isUpper && s.with("4.2", steppedByOne(s.measure.limit, 1))],
  ["aflojar_cota_inferior", "red-at-threshold", (s) => s.isLower && s.with("4.2", steppedByOne(s.measure.limit, -1))],
  ["incluir_limite_superior", "red-at-threshold", (s) => threshold(s, "<", "<=")],
  ["incluir_limite_inferior", "red-at-threshold", (s) => threshold(s, ">", ">=")],
  ["igualdad_como_cota_superior", "red-at-threshold", (s) => threshold(s, "==", "<=")],
  ["igualdad_como_cota_inferior", "red-at-threshold", (s) => threshold(s, "==", ">=")],
  ["quitar_requisitos_de_evidencia", "no-evidence", withoutRequirements],
  [
    "vaciar_tuberia_si_cero_aprueba",
    "red",
    (s) => s.passes(0n) && s.withSteps((steps) => [...steps, ["donde", false]]),
  ],
  ["convertir_conteo_en_existencia", "several-rows", countAsExistence],
  ["maximo_por_minimo", "several-rows", (s) => s.summarises("max") && s.isUpper && s.with("3.1", "min")],
  ["minimo_por_maximo", "several-rows", (s) => s.summarises("min") && s.isLower && s.with("3.1", "max")],
  [
    "suma_de_indicadores_por_maximo",
    "several-rows",
    (s) => ofPredicate(s, "suma") && s.isUpper && s.passes(0n) && s.with("3.1", "max"),
  ],
  ["promedio_por_minimo", "several-rows", (s) => ofPredicate(s, "promedio") && s.isUpper && s.with("3.1", "min")],
  ["promedio_por_maximo", "several-rows", (s) => ofPredicate(s, "promedio") && s.isLower && s.with("3.1", "max")],
  ["conservar_una_rama_de_disyuncion", "each-branch", (s) => s.counts && s.isUpper && firstOperand(s, "o")],
  [
    "hacer_estricta_comparacion_interna",
    "row-at-bound",
    (s) => s.counts && s.isUpper && comparison(s, { "<=": "<", ">=": ">" }),
  ],
  ["alejar_limite_de_defecto", "row-at-bound", (s) => s.counts && s.isUpper && movedBound(s, 1)],
  ["quitar_un_termino_de_conjuncion", "each-branch", (s) => s.counts && s.isLower && firstOperand(s, "y")],
  ["incluir_frontera_interna", "row-at-bound", (s) => s.counts && s.isLower && comparison(s, { "<": "<=", ">": ">=" })],
  ["acercar_limite_de_requisito", "row-at-bound", (s) => s.counts && s.isLower && movedBound(s, -1)],
  ["eliminar_filtro_de_requisito", "green-with-rows", (s) => s.counts && s.isLower && withoutFirstFilter(s)],
  ["quitar_clave_de_agrupamiento", "several-rows", (s) => s.summarises("contar") && s.isUpper && withoutLastKey(s)],
  [
    "eliminar_agrupamiento_de_requisito",
    "several-rows",
    (s) => s.summarises("contar") && s.isLower && withoutLastGrouping(s),
  ],
  [
    "quitar_factor_no_observado_del_producto",
    "several-rows",
    (s) => s.summarises("contar") && s.isUpper && withoutUnreadFactor(s),
  ],
];

export const NAMED_MUTATORS: readonly string[] = MUTATORS.map(([name]) => name);

/** Where a mutator is held back because its mutant could never be told from the measure. */
export const EXCLUSIONS: Readonly<Record<string, string>> = { convertir_conteo_en_existencia: "el umbral es <= 0" };

export function* namedMutants(subject: Subject): Iterable<Mutant> {
  for (const [name, remedy, mutate] of MUTATORS) {
    const tree = mutate(subject);
    if (tree) yield { name, tree, remedy };
  }
}

function withoutSteps(s: Subject, kind: "donde" | "sin"): Mutation {
  return s.has(kind) && s.withSteps((steps) => steps.filter((step) => step[0] !== kind));
}

function withoutRequirements({ measure }: Subject): Mutation {
  return measure.requirements.length > 0 && measure.tree.filter((_, i) => i !== 5);
}

function negatedFilter(step: Json[]): Json[] {
  return step[0] === "donde" ? ["donde", ["no", step[1]]] : step;
}

function threshold(s: Subject, from: Comparator, to: Comparator): Mutation {
  return s.measure.comparator === from && s.with("4.1", to);
}

function ofPredicate(s: Subject, aggregate: string): boolean {
  return s.summarises(aggregate) && s.summarisesPredicate;
}

function countAsExistence(s: Subject): Mutation {
  // Under `<= 0`, "how many" and "whether any" give the same verdict on all evidence.
  const isEquivalent = s.measure.comparator === "<=" && keyOf(s.measure.limit) === 0n;
  const applies = s.summarises("contar") && s.isUpper && (s.passes(0n) || s.passes(1n)) && !isEquivalent;
  return applies && s.with("3", ["resumen", "max", 1n]);
}

function firstOperand(s: Subject, kind: "y" | "o"): Mutation {
  const node = s.first((each) => each.kind === kind);
  return node && s.with(node.path, s.at(`${node.path}.1`));
}

function comparison(s: Subject, changes: Partial<Record<Comparator, Comparator>>): Mutation {
  const node = s.first((each) => each.kind === "compare" && each.comparator in changes);
  return node?.kind === "compare" && s.with(`${node.path}.0`, changes[node.comparator]);
}

/** `away` is 1 to make the comparison hold for fewer rows, and -1 for more. */
function movedBound(s: Subject, away: 1 | -1): Mutation {
  const node = s.first((each) =>
    each.kind === "compare" && /^[<>]/.test(each.comparator) && isNumber(s.at(`${each.path}.2`))
  );
  if (node?.kind !== "compare") return false;
  const direction = (node.comparator[0] === ">" ? away : -away) as 1 | -1;
  return s.with(`${node.path}.2`, steppedByOne(s.at(`${node.path}.2`), direction));
}

function withoutFirstFilter(s: Subject): Mutation {
  const first = s.measure.steps.findIndex((step, i) => i >= s.tail && step.kind === "donde");
  return first >= 0 && s.withSteps((steps) => steps.filter((_, i) => i !== first));
}

function withoutLastKey(s: Subject): Mutation {
  const last = s.measure.steps.at(-1), path = `2.${s.measure.steps.length + 1}.1`;
  return last?.kind === "agrupar" && last.keys.length > 1 && s.with(path, (s.at(path) as Json[]).slice(0, -1));
}

function withoutLastGrouping(s: Subject): Mutation {
  return s.measure.steps.at(-1)?.kind === "agrupar" && s.withSteps((steps) => steps.slice(0, -1));
}

function withoutUnreadFactor(s: Subject): Mutation {
  const { source, steps, summary, requirements } = s.measure;
  if (source.kind !== "unir" || s.has("agrupar")) return false;
  const nodes = [...steps.flatMap(expressionsOf), summary.expression].flatMap((each) => subexpressions(each));
  const read = new Set(nodes.flatMap((node) => "alias" in node ? [node.alias] : []));
  const required = new Set(requirements.filter((each) => !each.condition).map((each) => each.relation));
  for (const [dropped, kept] of [[source.right, source.left], [source.left, source.right]]) {
    const isUnread = scansOf(dropped).every((scan) => !read.has(scan.alias) && required.has(scan.relation));
    if (isUnread) return s.with("2.1", s.at(kept.path));
  }
  return false;
}
