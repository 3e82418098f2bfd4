import { dialectOfAddress, openEngine } from "../../app/engines/address.ts";
import { assumedTable } from "../../app/engines/assumed.ts";
import { assumedTypes, fieldKey } from "../../app/engines/assumed_types.ts";
import { databaseOf, deadlineOf, runOf } from "../../app/engines/database.ts";
import { type EngineInput, needsEngine } from "../../app/engines/input.ts";
import { nameParts } from "../../app/engines/names.ts";
import { type Requests, requestsOf } from "../../app/engines/requests.ts";
import { sparkTable } from "../../app/engines/spark.ts";
import { withWrittenFields } from "../../app/engines/written.ts";
import { EVIDENCE, type EvidenceInput } from "../../app/evidence/input.ts";
import { isGlob, splitInput } from "../../app/evidence/source.ts";
import { chooseMeasures } from "../../app/judge.ts";
import { misuse, nameOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { inMeasure, type Project } from "../../app/project/project.ts";
import { Refusal } from "../../app/refusal.ts";
import { entryAt } from "../../app/system/files.ts";
import { collecting, type Diagnostic } from "../../core/diagnostic.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import type { Run } from "../../core/scalars/function.ts";
import type { Dialect, DialectName } from "../../core/sql/dialect.ts";
import { DIALECTS } from "../../core/sql/dialects/mod.ts";
import { type Database, type MeasureQuery, queryOf } from "../../core/sql/query.ts";
import { statementOf } from "../../core/sql/statement.ts";
import type { Notice } from "../../report/model.ts";
import { messages } from "./messages.ts";

interface Input extends EvidenceInput, EngineInput {
  readonly dialect?: DialectName;
  readonly ids: readonly string[];
  readonly onlyFailing: boolean;
}

export async function printSql(input: Input, context: Context): Promise<Notice> {
  const name = input.engine === undefined
    ? input.dialect ?? misuse(messages.needsDialect())
    : dialectOfAddress(input.engine);
  if (name !== (input.dialect ?? name)) misuse(messages.otherDialect(input.dialect!));
  const project = await context.project();
  const chosen = chooseMeasures(project, input.ids);
  const address = input.engine ?? (name === "duckdb" && namesFiles(input) ? "duckdb" : undefined);
  const requests = requestsOf(input, project, chosen, address === "duckdb" ? "files" : "tables");
  const measures = chosen ?? project.catalog.measures;
  const run = { ...runOf(project), today: input.today };
  await using engine = address === undefined ? undefined : await openEngine(address, deadlineOf(input, context.signal));
  const { database, assumptions } = engine
    ? { database: await databaseOf(engine, requests, run), assumptions: [] }
    : assumedDatabase(DIALECTS[name], requests, measures, run);
  for (const text of requests.notes) context.progress.say({ tone: "warning", text });

  const queries = queriesOf(measures, chosen !== undefined, database, project);
  const comments = assumptions.length === 0 ? [] : [messages.assumed[context.lang], ...assumptions];
  const statement = statementOf(queries, project.catalog.shadows, database, input.onlyFailing);
  // A name may hold a line break, or what a template engine would run.
  const lines = comments.map((comment) => `-- ${comment.replace(/[\p{Cc}\p{Zl}\p{Zp}{\\]/gu, "?")}\n`);
  return { kind: "notice", exitCode: 0, data: `${lines.join("")}${statement}\n` };
}

/** How a file is read depends on what is in it, which takes DuckDB to find out. */
function namesFiles({ evidence }: Input): boolean {
  return evidence.map((each) => splitInput(each).path).some((path) =>
    entryAt(path)?.isFile || isGlob(path) || /\/|\.(parquet|[ct]sv|jsonl|gz)$/.test(path)
  );
}

function assumedDatabase(
  dialect: Dialect,
  requests: Requests,
  measures: readonly Measure[],
  run: Run,
): { database: Database; assumptions: string[] } {
  const types = assumedTypes(measures, requests.tables);
  const assumptions: string[] = [];
  const tables = requests.tables.map((request) => {
    const { relation, sources: [{ paths: [written], options }], key, expectation } = request;
    if (options.nullMarkers?.length) needsEngine(nameOf(EVIDENCE.nullMarkers));
    const fields = new Set([...expectation?.uses.keys() ?? [], ...key ?? []]);
    const columns = new Map(
      [...fields].map((field) => [field, types.get(fieldKey(relation, field)) ?? "any"] as const),
    );
    const undeclared = [...columns].filter(([field]) => !expectation?.declared.has(field));
    assumptions.push(...undeclared.map(([field, type]) => `  ${relation}.${field}: ${type}`));
    const from = dialect.name === "spark"
      ? sparkTable(written)
      : nameParts(written).map(({ text }) => dialect.quoteName(text)).join(".");
    return [
      relation,
      withWrittenFields(dialect, { ...assumedTable(dialect, from, columns), key }, request, new Map()),
    ] as const;
  });
  return { database: { dialect, tables: new Map(tables), run }, assumptions };
}

/** A statement that left out one of the project's measures would pass with that rule turned off. */
function queriesOf(
  measures: readonly Measure[],
  areChosen: boolean,
  database: Database,
  project: Project,
): MeasureQuery[] {
  const refusals: Diagnostic[] = [];
  const queries = measures.flatMap((measure) => {
    const missing = relationsRead(measure).filter((relation) => !database.tables.has(relation));
    if (missing.length > 0) {
      if (areChosen || !project.catalog.inherited.has(measure.id)) {
        refusals.push(messages.lacksTable(measure.id, missing.join(", ")));
      }
      return [];
    }
    const faults: Diagnostic[] = [];
    const query = collecting(faults, () => queryOf(measure, database));
    refusals.push(...faults.map((fault) => inMeasure(project, measure, fault)));
    return query ?? [];
  });
  if (refusals.length > 0) throw new Refusal("medida_no_aplicable", refusals);
  if (queries.length === 0) throw new Refusal("sin_medidas_aplicables", messages.nothingToPrint());
  return queries;
}
