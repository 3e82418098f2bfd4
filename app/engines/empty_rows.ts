/** As in a local judgement, a pass must not rest on a guess about rows of empty cells. */
import { judge, type Judgement, objections } from "../../core/judge.ts";
import type { Outcome } from "../../core/engine/evaluate.ts";
import type { Measure } from "../../core/measure/plan.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { keepsEmptyRows, passesOf, relationsOf } from "../evidence/table/empty_rows.ts";
import { messages } from "../evidence/table/messages.ts";
import type { Project } from "../project/project.ts";
import { Refusal } from "../refusal.ts";
import type { TableRequest } from "./engine.ts";
import type { Requests } from "./requests.ts";

type Evaluation = (requests: Requests, measures: readonly Measure[]) => Promise<ReadonlyMap<Measure, Outcome>>;

export async function refuseGuessedPassOnEngine(
  judgement: Judgement,
  { catalog }: Project,
  names: Evidence,
  requests: Requests,
  evaluate: Evaluation,
): Promise<void> {
  const isGuessed = (relation: string): boolean => requests.withEmptyRows.has(relation);
  const measures = passesOf(judgement).filter((measure) => relationsOf(measure).some(isGuessed));
  if (measures.length === 0) return;
  const tables = requests.tables.map((table) => isGuessed(table.relation) ? readOtherwise(table) : table);
  const outcomes = await evaluate({ ...requests, tables }, measures);
  const otherwise = judge({ ...catalog, measures }, names, (measure) => outcomes.get(measure)!);
  const [turned] = objections({ ...otherwise, errors: [] });
  if (turned) throw new Refusal("evidencia_invalida", messages.emptyRowsDecide(turned.id));
}

function readOtherwise(table: TableRequest): TableRequest {
  const sources = table.sources.map((source) => {
    const emptyRows = keepsEmptyRows(source.options, table.expectation) ? "skip" as const : "keep" as const;
    return { ...source, options: { ...source.options, emptyRows } };
  });
  return { ...table, sources, notes: [] };
}
