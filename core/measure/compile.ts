import { collecting, failIfAny } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { isFilled, isNode, isScalar, type Json, type Scalar } from "../value.ts";
import { BASES, COMPARATORS, IDENTIFIER, MEASURE_ID, SCOPES, UNDECLARED } from "../vocabulary.ts";
import { type Compilation, compileExpression, type Language } from "./expression.ts";
import { messages } from "./messages.ts";
import { aggregationLength, compileAggregation, compilePipeline } from "./pipeline.ts";
import { type Expression, isTest, type Measure, type Requirement, subexpressions } from "./plan.ts";
import { idleQuestions } from "./questions.ts";
import { failAt, malformed, nameOf, nodeOf, wordOf } from "./shape.ts";

const FORM = "id, desde, resumen, umbral, [requiere,] [ambito,] alcance";

/** Checks an expanded `["medida", …]` tree and makes its plan. The `Fault` lists all that is wrong with it. */
export function compileMeasure(tree: Json, language: Language): Measure {
  const node = nodeOf(tree, "", "medida", FORM, 6, 8);
  const last = node.length - 1;
  const requiresAt = isNode(node[5], "requiere") ? 5 : -1;
  const scopeAt = isNode(node[last - 1], "ambito") ? last - 1 : -1;
  if (last - 5 !== Number(requiresAt > 0) + Number(scopeAt > 0)) {
    malformed(node[5], "5", "[requiere,] [ambito,] alcance");
  }

  const compilation: Compilation = { scalars: language.scalars, limits: language.limits, faults: [], dateColumns: [] };
  const check = <T>(work: () => T): T => collecting(compilation.faults, work)!;
  const id = check(() => idOf(node[1]));
  const pipeline = check(() => compilePipeline(node[2], compilation));
  const summary = check(() =>
    compileAggregation(nodeOf(node[3], "3", "resumen", "agregado, expr", aggregationLength(node[3])), "3", compilation)
  );
  const threshold = check(() => thresholdOf(node[4]));
  const requirements = requiresAt < 0 ? [] : check(() => requirementsOf(node[5] as Json[], compilation));
  const ambito = scopeAt < 0 ? UNDECLARED : check(() => scopeOf(node[scopeAt], String(scopeAt)));
  const alcance = check(() => alcanceOf(node[last], String(last)));
  failIfAny(compilation.faults);
  failIfAny(idleQuestions({ ...pipeline, summary }));

  const { comparator, limit, porque, segun } = threshold;
  const normalised: Json[] = [
    "medida",
    id,
    node[2],
    node[3],
    (node[4] as Json[]).length === 5 ? node[4] : ["umbral", comparator, limit, porque, segun],
  ];
  if (requirements.length > 0) normalised.push(node[5]);
  if (ambito !== UNDECLARED) normalised.push(node[scopeAt]);
  normalised.push(node[last]);
  const { source, steps } = pipeline;
  return {
    id,
    tree: normalised,
    source,
    steps,
    summary,
    comparator,
    limit,
    porque,
    segun,
    requirements,
    ambito,
    alcance,
  };
}

function idOf(id: Json): string {
  return typeof id === "string" && MEASURE_ID.test(id) ? id : failAt("1", messages.badId(brief(id)));
}

function thresholdOf(tree: Json): Pick<Measure, "comparator" | "limit" | "porque" | "segun"> {
  const [, comparator, limit, porque, segun = UNDECLARED] = nodeOf(
    tree,
    "4",
    "umbral",
    "cmp, limite, porque, segun",
    4,
    5,
  );
  if (!isLimit(limit)) failAt("4.2", messages.badLimit(brief(limit)));
  if (typeof porque !== "string") malformed(porque, "4.3", '"…"');
  return {
    comparator: wordOf(comparator, "4.1", "umbral", COMPARATORS),
    limit,
    porque,
    segun: wordOf(segun, "4.4", "segun", BASES),
  };
}

function isLimit(value: Json): value is Scalar {
  return isScalar(value) && (typeof value !== "number" || Number.isFinite(value));
}

function scopeOf(tree: Json, path: string): string {
  return wordOf(nodeOf(tree, path, "ambito", '"…"', 2)[1], `${path}.1`, "ambito", SCOPES);
}

function alcanceOf(tree: Json, path: string): string {
  const [, text] = nodeOf(tree, path, "alcance", '"…"', 2);
  return isFilled(text) ? text : failAt(`${path}.1`, messages.blankAlcance());
}

function requirementsOf(node: Json[], compilation: Compilation): Requirement[] {
  const seen = new Set<string>();
  return node.slice(1).map((entry, i) => {
    const path = `5.${i + 1}`;
    const requirement = Array.isArray(entry)
      ? conditionOf(entry, path, compilation)
      : { relation: nameOf(entry, path) };
    if (seen.has(requirement.relation)) failAt(path, messages.requiredTwice(requirement.relation));
    seen.add(requirement.relation);
    return requirement;
  });
}

function conditionOf(entry: Json[], path: string, compilation: Compilation): Requirement {
  nodeOf(entry, path, "filas", "relacion, alias, expr", 4);
  const relation = nameOf(entry[1], path), alias = nameOf(entry[2], path);
  if (!IDENTIFIER.test(relation) || !IDENTIFIER.test(alias)) failAt(path, messages.conditionNames());
  const predicate = compileExpression(entry[3], `${path}.3`, compilation);
  for (const part of subexpressions(predicate)) {
    const isForeign = part.kind === "column" || ("alias" in part && part.alias !== alias);
    if (isForeign) failAt(part.path, messages.conditionReach(alias));
  }
  if (!isBooleanByShape(predicate)) failAt(predicate.path, messages.conditionShape());
  return { relation, condition: { alias, predicate, tree: entry[3] } };
}

function isBooleanByShape(expression: Expression): boolean {
  switch (expression.kind) {
    case "literal":
      return typeof expression.value === "boolean";
    case "y":
    case "o":
    case "no":
      return expression.operands.every(isBooleanByShape);
    default:
      return isTest(expression);
  }
}
