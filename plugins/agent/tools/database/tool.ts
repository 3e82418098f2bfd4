/** `query_database`: its rows are evidence, but for what the query itself put in them. */
import { objectOf, STRING } from "../../../../app/plugin/schema.ts";
import { withholdSecret } from "../../../../app/providers/mod.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { listed } from "../../../../report/messages.ts";
import { oneLine } from "../../loose.ts";
import type { DatabaseGrant } from "../../operator/grants.ts";
import type { AgentTool, Session, ToolResult } from "../../session.ts";
import type { Settings } from "../../settings.ts";
import { ok } from "../tool.ts";
import { placeOf } from "./address.ts";
import type { Database, Limits } from "./database.ts";
import { literalsOfQuery, statementCount } from "./literals.ts";
import { messages, replies } from "./messages.ts";

const MOST_ROWS = 200;
const MOST_SHOWN = 1 << 15;
const LONGEST_CELL = 1000;
const SCHEMA_SHOWN = 1200;

function limitsOf({ codeSeconds, memoryMiB, signal }: Settings): Limits {
  return { rows: MOST_ROWS, seconds: codeSeconds, mebibytes: memoryMiB, signal };
}

/** It connects at once, so that a database that cannot be read stops the run before the model is asked anything. */
export async function databaseTool(grant: DatabaseGrant, settings: Settings): Promise<AgentTool> {
  const limits = limitsOf(settings);
  const database = await open(grant, limits);
  const { rows } = await database.query(database.schemaQuery, limits);
  return {
    name: "query_database",
    description: `Runs one read-only SELECT on a ${database.title} database. Tables: ${schemaText(rows)}`,
    inputSchema: objectOf({ query: STRING }),
    kind: "sql",
    complete: ({ query }) => ({ query: String(query).replace(/^\s*```\w*\n([^]*?)```\s*$/, "$1") }),
    run: ({ query }, session) => answer(database, String(query), session),
  };
}

async function open({ address, allowsSuperuser }: DatabaseGrant, limits: Limits): Promise<Database> {
  const place = placeOf(address);
  if (place.kind === "sqlite") return (await import("./sqlite.ts")).sqliteAt(place.path);
  if (place.password) withholdSecret("ORACLE_DATABASE_PASSWORD", place.password);
  const { IS_SUPERUSER, postgresqlAt } = await import("./postgresql.ts");
  const database = postgresqlAt(place.address, place.password);
  const isRefused = !allowsSuperuser && (await database.query(IS_SUPERUSER, limits)).rows.length > 0;
  if (isRefused) throw new Fault(messages.superuser());
  return database;
}

/** Only the names, if the columns do not fit. */
function schemaText(tables: readonly (readonly string[])[]): string {
  const whole = tables.map(([name, columns]) => `${name}(${columns})`).join("; ");
  return oneLine(whole.length <= SCHEMA_SHOWN ? whole : tables.map(([name]) => name).join(", "), SCHEMA_SHOWN) ||
    "none";
}

async function answer(database: Database, sql: string, { ledger, settings }: Session): Promise<ToolResult> {
  const statements = statementCount(sql);
  if (statements !== 1) throw new Fault(statements === 0 ? messages.notAQuery() : messages.oneStatement());
  const { columns, rows, readsTable } = await database.query(sql, limitsOf(settings));
  let room = MOST_SHOWN;
  const lines = rows.slice(0, MOST_ROWS).map(lineOf).filter((line, i) => (room -= line.length) >= 0 || i === 0);
  const isWhole = lines.length === rows.length;
  const count = isWhole ? replies.rows(rows.length) : replies.moreRows;
  if (readsTable) {
    // The query names its own columns, and LIMIT 42 makes its own count of rows.
    const names = columns.map((name) =>
      sql.toLowerCase().includes(name.toLowerCase()) ? name.replace(/\d/g, "") : name
    );
    const isChosen = new RegExp(String.raw`\b(?:limit|first|next)\W+(?:\d+\W+)?${rows.length}\b`, "i").test(sql);
    const evidence = [lineOf(names), ...lines, isChosen ? "" : count.en].join("\n");
    ledger.printed("query_database", evidence, literalsOfQuery(sql));
  }
  return ok(listed([lineOf(columns), ...lines, count, ...readsTable ? [] : [replies.noTable]], "\n"));
}

function lineOf(cells: readonly string[]): string {
  return cells.map((cell) => oneLine(cell, LONGEST_CELL)).join(" | ");
}
