/** What the measures need of one relation as it is read: which fields, which of them kept whole, and which work at once. */
import {
  askedField,
  type Expression,
  expressionsOf,
  type Measure,
  offenceOf,
  type Requirement,
  scansOf,
  subexpressions,
} from "../../measure/plan.ts";
import type { Run } from "../../scalars/function.ts";
import type { Batch, BatchedTable } from "../../store/batched_table.ts";
import { ROW_FIELD } from "../../store/nested.ts";
import { HEAD_STARTS, type Resume } from "../head_start.ts";
import { RunningScan, type ScanPlan, type ScanSizes } from "./scan.ts";
import { canCarry } from "./totals.ts";

/** What one measure, or one condition of its `requiere`, reads of the relation. With no plan, it needs whole columns. */
interface Need {
  readonly work: Measure | Requirement;
  readonly fields: readonly string[];
  readonly plan?: ScanPlan;
}

export class RunningRelation {
  /** The fields to read. */
  readonly fields: readonly string[];
  /** Those of them whose texts are only searched or asked about, and so need not be interned. */
  readonly loose: ReadonlySet<string>;
  readonly #kept: Set<string>;
  readonly #scans: RunningScan[] = [];

  constructor(readonly table: BatchedTable, measures: readonly Measure[], start: Run, sizes: ScanSizes) {
    const needs = measures.flatMap((measure) => needsOf(measure, table.name));
    const key = Array.isArray(table.header?.[1]) ? table.header[1].filter((field) => typeof field === "string") : [];
    this.#kept = new Set([...key, ...needs.flatMap(({ fields, plan }) => plan ? [] : fields)]);
    this.fields = [...new Set([...this.#kept, ...needs.flatMap(({ fields }) => fields)])];
    const plans = needs.flatMap(({ plan }) => plan ?? []);
    const identified = new Set([...this.#kept, ...plans.flatMap(identifiedIn)]);
    this.loose = new Set(this.fields.filter((field) => !identified.has(field)));
    const resumes = new Map<Measure | Requirement, Resume>();
    for (const { work, plan } of needs) {
      if (!plan) continue;
      const scan = new RunningScan(plan, table, start, sizes);
      this.#scans.push(scan);
      resumes.set(work, (run) => scan.resume(run));
    }
    HEAD_STARTS.set(table, resumes);
  }

  take(batch: Batch): void {
    for (const scan of this.#scans) {
      scan.take(batch);
      if (scan.isAbandoned && scan.plan.grouping) scan.plan.fields.forEach((field) => this.#kept.add(field));
    }
    for (const field of this.#kept) this.table.keep(field, batch);
  }

  /** Takes back the batches after the first `batchCount`. What was worked out on them cannot be, so all of it goes. */
  truncate(batchCount: number): void {
    this.table.truncate(batchCount);
    for (const scan of this.#scans) scan.isAbandoned = true;
    HEAD_STARTS.delete(this.table);
  }
}

/** Whether a measure hands whole facts to a function, so that every row would have to be read again. */
export function readsWholeFacts(measure: Measure): boolean {
  const conditions = measure.requirements.flatMap(({ condition }) => condition ? [condition.predicate] : []);
  const nodes = [...expressionsIn(measure), ...conditions].flatMap((each) => subexpressions(each));
  const asked = nodes.filter((node) => node.kind === "call" && askedField(node));
  return nodes.filter(({ kind }) => kind === "fact").length > asked.length;
}

function expressionsIn({ steps, summary }: Measure): Expression[] {
  return [...steps.flatMap(expressionsOf), summary.expression];
}

function needsOf(measure: Measure, relation: string): Need[] {
  const needs = measure.requirements.flatMap((requirement): Need[] => {
    if (requirement.relation !== relation || !requirement.condition) return [];
    const { alias, predicate } = requirement.condition;
    const fields = fieldsIn([predicate], [alias]);
    const plan = isByRow(predicate)
      ? { alias, fields, asked: askedIn([predicate]), predicates: [predicate] }
      : undefined;
    return [{ work: requirement, fields, plan }];
  });
  const scans = [
    ...scansOf(measure.source),
    ...measure.steps.flatMap((step) => step.kind === "sin" ? [step.scan] : []),
  ];
  const aliases = scans.filter((scan) => scan.relation === relation).map(({ alias }) => alias);
  if (aliases.length === 0) return needs;
  const fields = fieldsIn(expressionsIn(measure), aliases);
  const isAlone = scans[0].relation === relation && aliases.length === 1;
  return [...needs, { work: measure, fields, plan: isAlone ? planOf(measure, fields) : undefined }];
}

function planOf(measure: Measure, fields: readonly string[]): ScanPlan | undefined {
  const { source, steps, summary } = measure;
  if (source.kind !== "de") return undefined;
  const next = steps.find((step) => step.kind !== "donde");
  const filters = next ? steps.slice(0, steps.indexOf(next)) : steps;
  const predicates = filters.flatMap(expressionsOf);
  if (next && next.kind !== "agrupar") return undefined;
  const evaluated = [...predicates, ...next ? expressionsOf(next) : [summary.expression]];
  if (!evaluated.every(isByRow) || !(next?.aggregates ?? [summary]).every(canCarry)) return undefined;
  const asked = askedIn(evaluated);
  const filtering = { alias: source.alias, fields, asked, predicates };
  return next ? { ...filtering, grouping: next } : { ...filtering, summary, offence: offenceOf(measure) };
}

/**
 * Whether a row's value comes from that row alone, and is the same each time. A project's function, which has no
 * outline, makes no such promise; and a batch does not know the numbers of its rows.
 */
function isByRow(expression: Expression): boolean {
  return subexpressions(expression).every((node) =>
    node.kind !== "row" && !(node.kind === "field" && node.name === ROW_FIELD) &&
    !(node.kind === "call" && node.scalar.outline === undefined && !askedField(node))
  );
}

/** They read a text's characters, and give no text back. */
const SEARCHES = ["contiene", "empieza_con", "termina_con", "coincide", "largo"];

/** The fields whose texts may be told apart by their numbers. A grouping that is abandoned keeps all that it reads. */
function identifiedIn({ fields, predicates, grouping, summary }: ScanPlan): readonly string[] {
  const inside = (node: Expression): string[] => {
    if (node.kind === "field") return [node.name];
    if (!("operands" in node)) return [];
    const isSearch = node.kind === "has" || (node.kind === "call" && SEARCHES.includes(node.scalar.name));
    return node.operands.flatMap((operand) => isSearch && operand.kind === "field" ? [] : inside(operand));
  };
  return grouping ? fields : [...predicates, ...summary ? [summary.expression] : []].flatMap(inside);
}

function askedIn(expressions: readonly Expression[]): string[] {
  return expressions.flatMap((each) => subexpressions(each)).flatMap((node) => askedField(node)?.name ?? []);
}

/** `a.b.c` may be a column, or be inside `a.b` or `a`. */
function fieldsIn(expressions: readonly Expression[], aliases: readonly string[]): string[] {
  const names = expressions.flatMap((each) => subexpressions(each)).flatMap((node) => {
    const read = node.kind === "field" ? node : askedField(node);
    return read && aliases.includes(read.alias) ? [read.name] : [];
  });
  const withHolders = (name: string) => name.split(".").map((_, last, steps) => steps.slice(0, last + 1).join("."));
  return [...new Set(names.flatMap(withHolders))];
}
