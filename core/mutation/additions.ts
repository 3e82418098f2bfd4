/** Mutants of what the original language lacks: tests of presence, lists, choices, row numbers and percentiles. */
import { type Aggregation, type Expression, type Measure, scansOf } from "../measure/plan.ts";
import { isNode, type Json } from "../value.ts";
import { LIST } from "../vocabulary.ts";
import { type Mutant, nodeAt, type Remedy, replacedAt } from "./tree.ts";

type Edit = readonly [name: string, remedy: Remedy, replacement: Json];

export function additionMutants(measure: Measure, node: Expression): Mutant[] {
  return editsOf(measure, node).map(([name, remedy, replacement]) => ({
    name: `expresion:${name}@${node.path}`,
    remedy,
    tree: replacedAt(measure.tree, node.path, replacement),
  }));
}

/** One point up and one down, which any two different values tell apart. */
export function percentMutants(measure: Measure, { aggregate, percent, path }: Aggregation): Mutant[] {
  if (aggregate !== "percentil") return [];
  return [Math.ceil(percent!) - 1, Math.floor(percent!) + 1].filter((moved) => moved >= 0 && moved <= 100).map((
    moved,
  ) => ({
    name: `percentil:${path}.3:${percent}→${moved}`,
    remedy: "several-rows",
    tree: replacedAt(measure.tree, `${path}.3`, BigInt(moved)),
  }));
}

function editsOf(measure: Measure, node: Expression): Edit[] {
  if (node.kind === "call" && (node.isImplied || node.scalar.tests === undefined)) return [];
  const tree = nodeAt(measure.tree, node.path) as Json[];
  // Under a `no`, dropping that is the same mutant.
  const isNegated = isNode(nodeAt(measure.tree, node.path.replace(/\.\d+$/, "")), "no");
  const negation: Edit[] = isNegated ? [] : [["negar", "each-branch", ["no", tree]]];
  switch (node.kind) {
    case "has":
    case "missing":
    case "call":
      return negation;
    case "among": {
      const [head, value, [, first, ...others]] = tree as [string, Json, Json[]];
      return others.length === 0
        ? negation
        : [...negation, ["solo_el_primero", "each-branch", [head, value, [LIST, first]]]];
    }
    case "or_else":
      return [["sin_alternativa", "each-branch", tree[1]], ["solo_la_alternativa", "each-branch", tree[2]]];
    case "if":
      return [["siempre_el_primero", "each-branch", tree[2]], ["siempre_el_segundo", "each-branch", tree[3]]];
    case "row":
      return scansOf(measure.source).filter(({ alias }) => alias !== node.alias).map(({ alias }) => [
        `fila_de_${alias}`,
        "several-rows",
        [tree[0], ["col", alias]],
      ]);
    default:
      return [];
  }
}
