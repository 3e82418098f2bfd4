/** `judge --engine`: the same report as a local judgement, from outcomes that an engine computed. */
import { missingRelations } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { Evidence } from "../../core/store/evidence.ts";
import type { JudgeReport } from "../../report/model.ts";
import type { EvidenceInput } from "../evidence/input.ts";
import { judgeEvidence } from "../judge.ts";
import type { Context } from "../plugin/plugin.ts";
import type { Project } from "../project/project.ts";
import { today } from "../system/clock.ts";
import { dialectOfAddress, openEngine } from "./address.ts";
import { databaseOf, deadlineOf, runOf } from "./database.ts";
import { refuseGuessedPassOnEngine } from "./empty_rows.ts";
import { evaluateOnEngine } from "./evaluate.ts";
import type { EngineJudgingInput } from "./input.ts";
import { requestsOf } from "./requests.ts";

const DEFAULT_WITNESSES = 20;

export async function judgeOnEngine(
  address: string,
  input: EvidenceInput & EngineJudgingInput & { readonly isPartial: boolean },
  project: Project,
  chosen: readonly Measure[] | undefined,
  context: Context,
): Promise<JudgeReport> {
  const dialect = dialectOfAddress(address);
  const measures = chosen ?? project.catalog.measures;
  const requests = requestsOf(input, project, chosen, dialect === "duckdb" ? "files" : "tables");
  const deadline = deadlineOf(input, context.signal);
  await using engine = await openEngine(address, deadline);
  context.progress.status(`${engine.dialect.title}…`);
  const database = await databaseOf(engine, requests, { ...runOf(project), today: input.today ?? today() });
  const names = new Evidence(project.language.limits);
  names.today = database.run.today;
  for (const relation of database.tables.keys()) names.addRelation(relation);
  const applying = measures.filter((measure) => missingRelations(measure, names).length === 0);
  // A chosen measure that does not apply is refused below, so nothing is worth asking.
  const isRefused = chosen !== undefined && applying.length < chosen.length;
  const { outcomes, empty } = await evaluateOnEngine(isRefused ? [] : applying, {
    engine,
    database,
    mostWitnesses: input.mostWitnesses ?? DEFAULT_WITNESSES,
    onMeasure: ({ id }) => context.progress.status(`${engine.dialect.title}: ${id}`),
  });
  engine.refuseChanged?.();
  // The report says when a green is over no rows, so a relation that may have some gets one.
  for (const table of names.relations.values()) if (!empty.has(table.name)) table.addFact([]);
  const report = judgeEvidence(project, names, input.isPartial, chosen, (measure) => outcomes.get(measure)!);
  await refuseGuessedPassOnEngine(report, project, names, requests, async (otherRequests, passed) => {
    await using other = await openEngine(address, deadline);
    const otherDatabase = await databaseOf(other, otherRequests, database.run);
    const run = { engine: other, database: otherDatabase, mostWitnesses: 1, onMeasure() {} };
    return (await evaluateOnEngine(passed, run)).outcomes;
  });
  return { ...report, hints: [...report.hints, ...requests.notes] };
}
