/** PostgreSQL through `psql`, so that every setting of libpq holds: `PGPASSWORD`, `.pgpass`, services, TLS. */
import { Fault } from "../../core/diagnostic.ts";
import { POSTGRESQL } from "../../core/sql/dialects/postgresql.ts";
import type { SqlTable } from "../../core/sql/table.ts";
import { knownName } from "../evidence/intake.ts";
import { Refusal } from "../refusal.ts";
import { environmentVariable } from "../system/environment.ts";
import { typedTable } from "./columns.ts";
import type { Deadline, Engine, TableRequest } from "./engine.ts";
import { messages } from "./messages.ts";
import { nameParts } from "./names.ts";
import { ROWS, Session } from "./session.ts";

/** Those in which the order of bytes is that of code points, and a character is counted as one. */
const FAITHFUL_ENCODINGS = ["UTF8", "LATIN1"];
const CONNECT_SECONDS = "15";
/** The server's own limit is for when we are killed, so it comes a little after ours. */
const BACKSTOP_SECONDS = 5;
const QUERY_CANCELED = "57014";

const { quoteName, quoteText } = POSTGRESQL;

export async function openPostgresql(url: string, deadline: Deadline): Promise<Engine> {
  // One read-only transaction, so that every query sees the same rows. A failed query is rolled back alone.
  const opening = [
    "\\set ON_ERROR_STOP on",
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;",
    `SET LOCAL statement_timeout = ${Math.ceil(deadline.seconds + BACKSTOP_SECONDS) * 1000};`,
    "SET LOCAL extra_float_digits = 3;",
    "SET LOCAL client_min_messages = error;",
    "SET LOCAL jit = off;",
    "\\set ON_ERROR_STOP off",
    "\\set ON_ERROR_ROLLBACK on",
    "",
  ];
  const session = new Session({
    title: POSTGRESQL.title,
    words: ["psql", "--no-psqlrc", "--no-password", "--quiet", "--no-align", "--tuples-only", `--dbname=${url}`],
    env: {
      PGCLIENTENCODING: "UTF8",
      PGAPPNAME: environmentVariable("PGAPPNAME") ?? "oracle",
      PGCONNECT_TIMEOUT: environmentVariable("PGCONNECT_TIMEOUT") ?? CONNECT_SECONDS,
    },
    notInstalled: messages.noPsql(),
    opening: opening.join("\n"),
    request: (sql, mark) =>
      `SELECT '${ROWS}' || COALESCE(array_to_json(array_agg(result)), '[]') FROM (${sql}) AS result;\n` +
      `\\echo :SQLSTATE\n\\echo ${mark}\n\\warn ${mark}\n`,
    cancelledLine: QUERY_CANCELED,
  }, deadline);
  try {
    const [[encoding]] = await session.query("SELECT current_setting('server_encoding') AS c1");
    if (!FAITHFUL_ENCODINGS.includes(encoding!)) throw new Refusal("motor_fallido", messages.badEncoding(encoding!));
  } catch (error) {
    await session[Symbol.asyncDispose]();
    throw error;
  }
  return {
    dialect: POSTGRESQL,
    query: (sql) => session.query(sql),
    table: (request) => tableIn(session, request),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

/** A name with no quotes is looked for as it is written, and then in lower case as SQL would. */
async function tableIn(session: Session, request: TableRequest): Promise<SqlTable | undefined> {
  const [written] = request.sources[0].paths;
  const parts = nameParts(written);
  const spellings = [
    parts.map(({ text }) => text),
    parts.map(({ text, isQuoted }) => isQuoted ? text : text.toLowerCase()),
  ];
  const lookUps = spellings.map((names) =>
    `to_regclass(${quoteText(names.map((name) => `"${name.replaceAll('"', '""')}"`).join("."))})`
  );
  const [found] = await session.query(
    "SELECT c.oid::TEXT AS c1, n.nspname::TEXT AS c2, c.relname::TEXT AS c3, row_security_active(c.oid)::TEXT AS c4 " +
      `FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = COALESCE(${lookUps.join(", ")})`,
  );
  if (!found) return undefined;
  const [oid, schema, name, hidesRows] = found;
  const from = `${quoteName(schema!)}.${quoteName(name!)}`;
  if (hidesRows === "true") request.notes.push(messages.rowSecurity(written));
  // Fails if this user may not read it.
  await session.query(`SELECT '' AS c1 FROM ${from} LIMIT 0`);
  const described = await session.query(columnsQuery(oid!));
  const columns = described.filter(([, , mayRead]) => mayRead === "true");
  // Left out in silence, it would be absent, and a rule that asks for it would be turned off.
  const used = [...request.expectation?.uses.keys() ?? []].map((field) => field.split(".")[0]);
  const hidden = described.find((column) => !columns.includes(column) && knownName(column[0]!, used) !== undefined);
  if (hidden) throw new Fault(messages.forbiddenColumn(written, hidden[0]!));
  if (columns.length === 0) throw new Fault(messages.noColumns(written));
  return typedTable(POSTGRESQL, from, columns.map(([name, type]) => ({ name: name!, type: type! })), request);
}

/** Each column's name, its type with any domain resolved, and whether this user may read it. */
function columnsQuery(oid: string): string {
  return [
    "WITH RECURSIVE typed AS (",
    "SELECT attnum, attname, atttypid AS type, atttypmod AS modifier FROM pg_attribute",
    `WHERE attrelid = ${oid} AND attnum > 0 AND NOT attisdropped`,
    "UNION ALL SELECT attnum, attname, typbasetype, typtypmod FROM typed JOIN pg_type t ON t.oid = type AND typtype = 'd')",
    "SELECT attname::TEXT AS c1, CASE typtype WHEN 'c' THEN 'record' WHEN 'e' THEN 'enum' ELSE format_type(type, modifier) END AS c2,",
    `has_column_privilege(${oid}, attnum, 'SELECT')::TEXT AS c3`,
    "FROM typed JOIN pg_type t ON t.oid = type AND typtype <> 'd' ORDER BY attnum",
  ].join(" ");
}
