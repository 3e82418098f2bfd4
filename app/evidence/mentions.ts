/** Each place where a measure names a field, and what it does with it there. */
import { allScans, expressionsOf, type Measure, subexpressions } from "../../core/measure/plan.ts";
import { tiene } from "../../core/scalars/built_in.ts";
import type { Use } from "./intake.ts";

export function* mentionsIn(measure: Measure): Iterable<Use & { readonly relation: string; readonly field: string }> {
  const conditions = measure.requirements.flatMap(({ relation, condition }) =>
    condition ? { relation, ...condition } : []
  );
  const roots = [
    ...measure.steps.flatMap(expressionsOf),
    measure.summary.expression,
    ...conditions.map((each) => each.predicate),
  ];
  const nodes = roots.flatMap((root) => subexpressions(root));
  for (const { relation, alias } of [...allScans(measure), ...conditions]) {
    for (const node of nodes) {
      if (node.kind === "field" && node.alias === alias) {
        const parent = nodes.find((each) => each.kind === "compare" && each.operands.includes(node));
        const beside = parent && "operands" in parent ? parent.operands : [];
        const texts = beside.flatMap((each) =>
          each.kind === "literal" && typeof each.value === "string" ? each.value : []
        );
        yield { relation, field: node.name, isAsked: false, isOnlyHad: false, texts: new Set(texts) };
      }
      if (node.kind !== "call" || node.scalar !== tiene) continue;
      const [fact, field] = node.operands;
      if (fact.kind === "fact" && fact.alias === alias && field.kind === "literal" && typeof field.value === "string") {
        yield { relation, field: field.value, isAsked: true, isOnlyHad: true, texts: new Set() };
      }
    }
  }
}
