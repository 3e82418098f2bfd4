/** Mutants made by walking the tree: one for each source, operator, aggregate and field that could be another. */
import {
  type Aggregation,
  type Expression,
  expressionsOf,
  type Measure,
  scansOf,
  subexpressions,
} from "../measure/plan.ts";
import { compareText, type Json } from "../value.ts";
import { additionMutants, percentMutants } from "./additions.ts";
import { type Mutant, NEGATED, nodeAt, type Remedy, replacedAt } from "./tree.ts";

const OTHER_AGGREGATE = {
  max: "min",
  min: "max",
  suma: "promedio",
  promedio: "suma",
  contar_distintos: "contar",
  mediana: "promedio",
  percentil: "promedio",
} as const;

export function* structuralMutants(measure: Measure): Iterable<Mutant> {
  const visited = [
    ...measure.steps.filter((step) => step.kind !== "sin").flatMap(expressionsOf),
    measure.summary.expression,
  ];
  const nodes = visited.flatMap((expression) => subexpressions(expression));
  yield* sourceMutants(measure);
  for (const node of nodes) yield* operatorMutants(measure, node);
  yield aggregateMutant(measure, measure.summary);
  for (const step of measure.steps) {
    if (step.kind === "agrupar") yield* step.aggregates.map((aggregation) => aggregateMutant(measure, aggregation));
  }
  yield* fieldMutants(measure, nodes);
  const grouped = measure.steps.flatMap((step) => step.kind === "agrupar" ? step.aggregates : []);
  for (const aggregation of [measure.summary, ...grouped]) yield* percentMutants(measure, aggregation);
}

export function edited(measure: Measure, name: string, remedy: Remedy, path: string, replacement: Json): Mutant {
  return { name, remedy, tree: replacedAt(measure.tree, path, replacement) };
}

function others(names: readonly string[], own: string): string[] {
  return [...new Set(names)].filter((name) => name !== own).sort(compareText);
}

function* sourceMutants(measure: Measure): Iterable<Mutant> {
  const scans = scansOf(measure.source);
  for (const { relation, path } of scans) {
    for (const other of others(scans.map((scan) => scan.relation), relation)) {
      yield edited(measure, `fuente:${path}.1:${relation}→${other}`, "distinct-values", `${path}.1`, other);
    }
  }
}

export function* operatorMutants(measure: Measure, node: Expression): Iterable<Mutant> {
  const { path } = node;
  yield* additionMutants(measure, node);
  if (node.kind === "literal" && typeof node.value === "boolean") {
    yield edited(measure, `expresion:booleano@${path}`, "each-branch", path, !node.value);
  } else if (node.kind === "compare") {
    const negated = NEGATED[node.comparator];
    yield edited(
      measure,
      `expresion:comparador@${path}:${node.comparator}→${negated}`,
      "each-branch",
      `${path}.0`,
      negated,
    );
  } else if (node.kind === "y" || node.kind === "o") {
    const swapped = node.kind === "y" ? "o" : "y";
    yield edited(measure, `expresion:logico@${path}:${node.kind}→${swapped}`, "each-branch", `${path}.0`, swapped);
  } else if (node.kind === "no") {
    yield edited(measure, `expresion:quitar_no@${path}`, "each-branch", path, nodeAt(measure.tree, `${path}.1`));
  }
}

function aggregateMutant(measure: Measure, { aggregate, path }: Aggregation): Mutant {
  if (aggregate !== "contar") {
    const other = OTHER_AGGREGATE[aggregate];
    const [head, , expression] = nodeAt(measure.tree, path) as Json[];
    const name = `agregado:${path}.1:${aggregate}→${other}`;
    return edited(measure, name, "several-rows", path, [head, other, expression]);
  }
  return edited(measure, `agregado:${path}.1:contar→suma(0)`, "red", path, [
    nodeAt(measure.tree, `${path}.0`),
    "suma",
    0n,
  ]);
}

function* fieldMutants(measure: Measure, nodes: readonly Expression[]): Iterable<Mutant> {
  const defined = measure.steps.flatMap((step) => step.kind === "agrupar" ? [...step.keys, ...step.aggregates] : []);
  const columns = [...defined, ...nodes.filter((node) => node.kind === "column")].map((column) => column.name);
  for (const node of nodes) {
    if (node.kind !== "field" && node.kind !== "column") continue;
    const path = `${node.path}.${node.kind === "field" ? 2 : 1}`;
    const peers = node.kind === "column"
      ? columns
      : nodes.flatMap((peer) => peer.kind === "field" && peer.alias === node.alias ? [peer.name] : []);
    for (const other of others(peers, node.name)) {
      yield edited(measure, `campo:${path}:${node.name}→${other}`, "distinct-values", path, other);
    }
  }
}
