import { type Diagnostic, diagnosticsOf, Fault } from "../diagnostic.ts";
import { type Measure, offenceOf, type Requirement, type Scan, scansOf, type Source } from "../measure/plan.ts";
import type { Run } from "../scalars/function.ts";
import { indices } from "../store/arrays.ts";
import type { Evidence } from "../store/evidence.ts";
import { valueAt } from "../store/vector.ts";
import { suggest } from "../suggest.ts";
import type { Scalar } from "../value.ts";
import { aggregateGroups } from "./aggregate.ts";
import { antiJoin } from "./anti_join.ts";
import { compareValues } from "./compare.ts";
import { explained } from "./explain.ts";
import { filter } from "./expression.ts";
import { type Frame, frameOver, NO_ROWS } from "./frame.ts";
import { group } from "./group.ts";
import { type HeadStart, headStartOf } from "./head_start.ts";
import { messages } from "./messages.ts";
import { filterProduct, multiplyOut } from "./product.ts";

/** Green, red or SIN EVIDENCIA. Under the last, `unmet` is set, the value is 0 and there are no witnesses. */
export interface Verdict {
  readonly kind: "green" | "red" | "no-evidence";
  readonly value: Scalar;
  readonly witnesses: Frame;
  readonly unmet?: Requirement;
}

export type Outcome = Verdict | { readonly kind: "error"; readonly diagnostic: Diagnostic };

export function evaluate(measure: Measure, evidence: Evidence): Outcome {
  const invalid = evidence.fault();
  if (invalid) return { kind: "error", diagnostic: invalid };
  const run: Run = { pool: evidence.pool, limits: evidence.limits, today: evidence.today, textBuilt: 0 };
  try {
    // Every condition runs before any decides, so that an error in a later one still wins.
    const [unmet] = measure.requirements.filter((requirement) => !isMet(requirement, evidence, run));
    if (unmet) return { kind: "no-evidence", value: 0n, witnesses: NO_ROWS, unmet };
    const start = headStartOf(measure, evidence.relations.get(scansOf(measure.source)[0].relation), run);
    const rows = runPipeline(measure, evidence, run, start);
    const value = start?.value ?? summarise(measure, rows, run);
    const offence = start?.value === undefined ? offenceOf(measure) : undefined;
    const witnesses = offence ? filter(rows, offence, run) : rows;
    return { kind: passes(measure, value) ? "green" : "red", value, witnesses };
  } catch (error) {
    return { kind: "error", diagnostic: diagnosticsOf(error)[0] };
  }
}

function isMet(requirement: Requirement, evidence: Evidence, run: Run): boolean {
  const { relation, condition } = requirement;
  const table = evidence.relations.get(relation);
  if (table === undefined || table.length === 0) return false;
  if (!condition) return true;
  const start = headStartOf(requirement, table, run);
  return (start?.frame ?? filter(frameOver(condition.alias, table), condition.predicate, run)).length > 0;
}

function runPipeline(measure: Measure, evidence: Evidence, run: Run, start: HeadStart | undefined): Frame {
  let factors: readonly Frame[] = start ? [start.frame] : factorsOf(measure.source, evidence);
  const aliases = scansOf(measure.source).map((scan) => scan.alias);
  for (const step of measure.steps.slice(start?.steps)) {
    if (step.kind === "donde") factors = filterProduct(factors, step.predicate, run);
    else if (step.kind === "agrupar") factors = [group(multiplyOut(factors, aliases, run), step, run)];
    else factors = [antiJoin(multiplyOut(factors, aliases, run), scanned(step.scan, evidence), step.predicate, run)];
  }
  return multiplyOut(factors, aliases, run);
}

function factorsOf(source: Source, evidence: Evidence): Frame[] {
  if (source.kind === "de") return [scanned(source, evidence)];
  const factors = [...factorsOf(source.left, evidence), ...factorsOf(source.right, evidence)];
  const scans = scansOf(source);
  const repeated = scans.find((scan, i) => scans.findIndex((other) => other.alias === scan.alias) < i);
  if (repeated && factors.every((factor) => factor.length > 0)) {
    throw new Fault({ ...messages.repeatedAlias(repeated.alias), path: `${repeated.path}.2` });
  }
  return factors;
}

function scanned({ relation, alias, path }: Scan, evidence: Evidence): Frame {
  const table = evidence.relations.get(relation);
  if (table) return frameOver(alias, table);
  throw new Fault({
    ...messages.missingRelation(relation, suggest(relation, evidence.relations.keys())),
    path: `${path}.1`,
  });
}

function summarise({ summary }: Measure, rows: Frame, run: Run): Scalar {
  if (rows.length === 0 || summary.aggregate === "contar") return BigInt(rows.length);
  return valueAt(aggregateGroups(summary, rows, { codes: indices(rows.length), count: 1 }, run), 0, run.pool) as Scalar;
}

export function passes({ comparator, limit }: Measure, value: Scalar): boolean {
  try {
    return compareValues(comparator, value, limit);
  } catch (error) {
    throw explained(error, NO_ROWS, "4", []);
  }
}
