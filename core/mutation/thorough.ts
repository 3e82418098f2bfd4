/** The mutants of `--todo`: the plain ones, every literal, every branch, and the conditions of `sin` and `requiere`. */
import { writeJson } from "../json/write.ts";
import { type Expression, expressionsOf, type Measure, subexpressions } from "../measure/plan.ts";
import type { Json } from "../value.ts";
import { isBeyondNotice } from "./equivalence.ts";
import { literalMutants } from "./literals.ts";
import { mutantsOf } from "./run.ts";
import { edited, operatorMutants } from "./structural.ts";
import { type Mutant, nodeAt } from "./tree.ts";

export function thoroughMutantsOf(measure: Measure): Mutant[] {
  const conditions = [
    ...measure.steps.flatMap((step) => step.kind === "sin" ? [step.predicate] : []),
    ...measure.requirements.flatMap(({ condition }) => condition ? [condition.predicate] : []),
  ];
  const others = [
    ...measure.steps.filter((step) => step.kind !== "sin").flatMap(expressionsOf),
    measure.summary.expression,
  ];
  const nodes = (roots: Expression[]): Expression[] => roots.flatMap((root) => subexpressions(root));
  const added = [
    ...literalMutants(measure),
    ...nodes([...others, ...conditions]).flatMap((
      node,
    ) => [...branchMutants(measure, node), ...itemMutants(measure, node)]),
    ...nodes(conditions).flatMap((node) => [...operatorMutants(measure, node)]),
  ];
  const plain = mutantsOf(measure);
  const seen = new Set(plain.map(({ tree }) => writeJson(tree)));
  const fresh = added.filter(({ tree }) => seen.size < seen.add(writeJson(tree)).size);
  return [...plain, ...fresh].filter((mutant) => !isBeyondNotice(measure, mutant));
}

/** Whether `name` is a mutant of the measure in either set, or a move of one of its bounds by any step. */
export function namesMutant(measure: Measure, name: string): boolean {
  const withoutStep = (each: string): string => each.startsWith("cota@") ? each.replace(/→.*/, "") : each;
  const all = [...mutantsOf(measure), ...thoroughMutantsOf(measure), ...literalMutants(measure)];
  return all.some((mutant) => withoutStep(mutant.name) === withoutStep(name));
}

/** A case beside an item kills that item's literal mutants, and would still let the item be dropped. */
function itemMutants(measure: Measure, node: Expression): Mutant[] {
  if (node.kind !== "among" || node.operands.length < 3) return [];
  const path = `${node.path}.2`;
  const list = nodeAt(measure.tree, path) as Json[];
  return list.slice(1).map((_, i) =>
    edited(measure, `quitar_elemento@${path}.${i + 1}`, "each-branch", path, list.toSpliced(i + 1, 1))
  );
}

function branchMutants(measure: Measure, node: Expression): Mutant[] {
  if (node.kind !== "y" && node.kind !== "o") return [];
  return node.operands.map(({ path }, i) => {
    const rest = (nodeAt(measure.tree, node.path) as Json[]).filter((_, position) => position !== i + 1);
    return edited(measure, `quitar_rama@${path}`, "each-branch", node.path, rest.length === 2 ? rest[1] : rest);
  });
}
