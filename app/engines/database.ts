/** The tables that a command names, described by their engine. */
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import type { Run } from "../../core/scalars/function.ts";
import type { Database } from "../../core/sql/query.ts";
import { kindsOf } from "../../core/sql/term.ts";
import { TextPool } from "../../core/store/text_pool.ts";
import { joined } from "../../report/messages.ts";
import { ownField } from "../evidence/own_fields.ts";
import type { Project } from "../project/project.ts";
import { Refusal } from "../refusal.ts";
import type { Deadline, Engine, EngineTable } from "./engine.ts";
import type { EngineInput } from "./input.ts";
import { messages } from "./messages.ts";
import type { Requests } from "./requests.ts";
import { checkTextOrder } from "./samples.ts";
import { amountStyles, withWrittenFields } from "./written.ts";

const DEFAULT_SECONDS = 3600;

/** Fields that only a local reader derives. */
const DERIVED = ["_fila", "_padre", "_row", "_parent", "_value"];

export function deadlineOf({ seconds = DEFAULT_SECONDS }: EngineInput, signal: AbortSignal): Deadline {
  return { seconds, signal };
}

export function runOf(project: Project): Run {
  return { pool: new TextPool(), limits: project.language.limits, textBuilt: 0 };
}

export async function databaseOf(engine: Engine, requests: Requests, run: Run): Promise<Database> {
  const { dialect } = engine;
  const tables = new Map<string, EngineTable>();
  try {
    for (const request of requests.tables) {
      const table = await engine.table(request);
      if (!table && requests.areGuessed) continue;
      if (!table) throw new Fault(messages.noSuchTable(dialect.title, request.sources[0].paths[0]));
      const styles = await amountStyles(engine, table, request);
      tables.set(request.relation, withoutOwnFields(withWrittenFields(dialect, table, request, styles)));
    }
    const notFound = requests.tables.map(({ relation }) => relation).filter((relation) => !tables.has(relation));
    if (notFound.length > 0) {
      const problem = messages.noTablesOfTheseNames(dialect.title, notFound);
      if (tables.size === 0) throw new Fault(problem);
      requests.notes.push(joined(problem.message, "; ", problem.help!));
    }
    requests.notes.push(...await checkTextOrder(engine, tables, requests.tables));
  } catch (error) {
    // A sample of cells has no lines to point at.
    const unplaced = diagnosticsOf(error).map((each) => ({ ...each, span: undefined }));
    throw error instanceof Refusal ? error : new Refusal("evidencia_invalida", unplaced);
  }
  return { dialect, tables, run };
}

/** A row's file, line or number is unknown here. To call such a field absent would turn off a rule that asks for it. */
function withoutOwnFields(table: EngineTable): EngineTable {
  return {
    ...table,
    field(row, name) {
      const term = table.field(row, name);
      const isDerived = ownField(name) !== undefined || DERIVED.includes(name);
      if (isDerived && kindsOf(term).length === 0) throw new Fault(messages.notWithEngine(name));
      return term;
    },
  };
}
