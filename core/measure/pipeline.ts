import { collecting } from "../diagnostic.ts";
import { brief } from "../display.ts";
import { isNode, isNumber, type Json } from "../value.ts";
import { AGGREGATES } from "../vocabulary.ts";
import { dateColumnsOf } from "./calls.ts";
import { type Compilation, compileExpression } from "./expression.ts";
import { messages } from "./messages.ts";
import { type Aggregation, type Grouping, type Scan, scansOf, type Source, type Step } from "./plan.ts";
import { failAt, malformed, nameOf, nodeOf, wordOf } from "./shape.ts";

export function compilePipeline(tree: Json, compilation: Compilation): { source: Source; steps: Step[] } {
  const pipeline = nodeOf(tree, "2", "desde", "fuente, paso…", 2, Infinity);
  const source = compileSource(pipeline[1], "2.1");
  let taken = scansOf(source).map((scan) => scan.alias);
  const steps: Step[] = [];
  for (let i = 2; i < pipeline.length; i++) {
    const step = collecting(compilation.faults, () => compileStep(pipeline[i], `2.${i}`, taken, compilation));
    if (step?.kind === "agrupar") {
      taken = [];
      compilation.dateColumns = dateColumnsOf(step, compilation.dateColumns);
    }
    if (step) steps.push(step);
  }
  return { source, steps };
}

/** The aggregate and expression at positions 1 and 2 of `node`, in a `resumen` as in an `agrupar`. */
export function compileAggregation(node: Json[], path: string, compilation: Compilation): Aggregation {
  const expression = compileExpression(node[2], `${path}.2`, compilation);
  const aggregate = wordOf(node[1], `${path}.1`, "agregado", AGGREGATES);
  if (aggregate === "proporcion") return { aggregate: "promedio", isShare: true, expression, path };
  if (aggregate === "percentil") return { aggregate, percent: percentOf(node[3], `${path}.3`), expression, path };
  return aggregate === "mediana" ? { aggregate, percent: 50, expression, path } : { aggregate, expression, path };
}

/** How many elements a `resumen`, or an aggregate of an `agrupar`, must have. */
export function aggregationLength(node: Json): number {
  return Array.isArray(node) && node[1] === "percentil" ? 4 : 3;
}

/** Whoever writes 0.95 means 95, and would get nearly the minimum. */
function percentOf(value: Json, path: string): number {
  const isFraction = typeof value === "number" && value > 0 && value <= 1;
  if (!isNumber(value) || !(value >= 0 && value <= 100) || isFraction) failAt(path, messages.badPercent(brief(value)));
  return Number(value);
}

function compileSource(tree: Json, path: string): Source {
  if (!isNode(tree, "unir")) return compileScan(tree, path);
  const [, left, right] = nodeOf(tree, path, "unir", "fuente, fuente", 3);
  return { kind: "unir", left: compileSource(left, `${path}.1`), right: compileSource(right, `${path}.2`), path };
}

function compileScan(tree: Json, path: string): Scan {
  const [, relation, alias] = nodeOf(tree, path, "de", "relacion, alias", 3);
  return { kind: "de", relation: nameOf(relation, `${path}.1`), alias: nameOf(alias, `${path}.2`), path };
}

function compileStep(tree: Json, path: string, takenAliases: readonly string[], compilation: Compilation): Step {
  if (isNode(tree, "agrupar")) return compileGrouping(tree, path, compilation);
  if (isNode(tree, "donde")) {
    const [, predicate] = nodeOf(tree, path, "donde", "expr", 2);
    return { kind: "donde", predicate: compileExpression(predicate, `${path}.1`, compilation) };
  }
  if (!isNode(tree, "sin")) malformed(tree, path, "donde | sin | agrupar");
  const [, from, condition] = nodeOf(tree, path, "sin", '["de", relacion, alias], expr', 3);
  const scan = compileScan(from, `${path}.1`);
  const predicate = compileExpression(condition, `${path}.2`, compilation);
  if (takenAliases.includes(scan.alias)) failAt(`${path}.1.2`, messages.sinAliasTaken(scan.alias));
  return { kind: "sin", scan, predicate };
}

function compileGrouping(tree: Json[], path: string, compilation: Compilation): Grouping {
  nodeOf(tree, path, "agrupar", "claves, agregados", 3);
  const entries = (
    index: number,
    lengthOf: (entry: Json) => number,
    form: string,
  ): { entry: Json[]; at: string; name: string }[] => {
    const list = tree[index];
    if (!Array.isArray(list)) malformed(list, `${path}.${index}`, `[${form}…]`);
    return list.map((entry, i) => {
      const at = `${path}.${index}.${i}`;
      if (!Array.isArray(entry) || entry.length !== lengthOf(entry)) malformed(entry, at, form);
      return { entry, at, name: nameOf(entry[0], `${at}.0`) };
    });
  };
  return {
    kind: "agrupar",
    keys: entries(1, () => 2, "[nombre, expr]").map(({ entry, at, name }) => ({
      name,
      expression: compileExpression(entry[1], `${at}.1`, compilation),
    })),
    aggregates: entries(2, aggregationLength, "[nombre, agregado, expr]").map(({ entry, at, name }) => ({
      name,
      ...compileAggregation(entry, at, compilation),
    })),
  };
}
