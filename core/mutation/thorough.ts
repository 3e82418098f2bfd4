/** The mutants that `--todo` adds: every bound both ways, every branch, and the conditions of `sin` and `requiere`. */
import { writeJson } from "../json/write.ts";
import { type Expression, expressionsOf, type Measure, subexpressions } from "../measure/plan.ts";
import { isNumber, type Json } from "../value.ts";
import { mutantsOf } from "./run.ts";
import { edited, operatorMutants } from "./structural.ts";
import { adjacent, type Mutant, nodeAt, type Remedy } from "./tree.ts";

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
    ...movedBothWays(
      measure,
      "4.2",
      (direction) => (direction > 0) === (measure.comparator[0] === "<") ? "red-at-threshold" : "green-at-threshold",
    ),
    ...nodes([...others, ...conditions]).flatMap((
      node,
    ) => [...boundMutants(measure, node), ...branchMutants(measure, node)]),
    ...nodes(conditions).flatMap((node) => [...operatorMutants(measure, node)]),
  ];
  const plain = mutantsOf(measure), seen = new Set(plain.map(({ tree }) => writeJson(tree)));
  return [...plain, ...added.filter(({ tree }) => seen.size < seen.add(writeJson(tree)).size)];
}

/** An integer moves by one, and a float to the next float: only a case right on the bound tells. */
function movedBothWays(measure: Measure, path: string, remedy: (direction: 1 | -1) => Remedy): Mutant[] {
  const bound = nodeAt(measure.tree, path);
  return ([-1, 1] as const).flatMap((direction) => {
    const moved = adjacent(bound, direction);
    return moved === undefined
      ? []
      : [edited(measure, `cota@${path}:${writeJson(bound)}→${writeJson(moved)}`, remedy(direction), path, moved)];
  });
}

function boundMutants(measure: Measure, node: Expression): Mutant[] {
  if (node.kind !== "compare") return [];
  const isOffset = (each: Expression): each is Extract<Expression, { kind: "call" }> =>
    each.kind === "call" && ["mas", "menos"].includes(each.scalar.name);
  const bounds = node.operands.flatMap((operand) => isOffset(operand) ? operand.operands : [operand]);
  return bounds.flatMap((each) =>
    each.kind === "literal" && isNumber(each.value) ? movedBothWays(measure, each.path, () => "row-at-bound") : []
  );
}

function branchMutants(measure: Measure, node: Expression): Mutant[] {
  if (node.kind !== "y" && node.kind !== "o") return [];
  return node.operands.map(({ path }, i) => {
    const rest = (nodeAt(measure.tree, node.path) as Json[]).filter((_, position) => position !== i + 1);
    return edited(measure, `quitar_rama@${path}`, "each-branch", node.path, rest.length === 2 ? rest[1] : rest);
  });
}
