/** PostgreSQL through `psql`, as for `--engine`, so that `PGPASSWORD`, `.pgpass`, services and TLS settings hold. */
import { parse } from "csv-parse/sync";
import { messages as engineMessages } from "../../../../app/engines/messages.ts";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { findProgram } from "../programs.ts";
import { Fault } from "../../../../core/diagnostic.ts";
import { oneLine } from "../../loose.ts";
import { type Database, type Limits, runClient } from "./database.ts";
import { messages } from "./messages.ts";

const TITLE = "PostgreSQL";
const CONNECT_SECONDS = 15;
const PSQL = ["psql", "--no-psqlrc", "--no-password", "--quiet", "--csv", "--pset=null=NULL"];
const SCHEMA = `SELECT c.oid::regclass::text, string_agg(quote_ident(a.attname), ', ' ORDER BY a.attnum)
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
  WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND NOT c.relispartition AND a.attnum > 0 AND NOT a.attisdropped
  AND n.nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(n.oid, 'USAGE')
  AND has_column_privilege(c.oid, a.attnum, 'SELECT') GROUP BY c.oid ORDER BY 1`;
/** A superuser, or a member of one, who can become it. */
export const IS_SUPERUSER = "SELECT 1 FROM pg_roles WHERE rolsuper AND pg_has_role(session_user, oid, 'MEMBER')";
const QUERY_CANCELED = "57014";
/** A cursor opens on one statement that gives rows, and on nothing else. */
const NOT_FOR_A_CURSOR = "42P11";

/** The query travels in hexadecimal, so `psql` never reads a backslash or a variable in it. */
function scriptFor(sql: string, { rows, seconds }: Limits): string {
  const hex = new TextEncoder().encode(sql).toHex();
  const timeLimit = `SET LOCAL statement_timeout = ${Math.ceil(Math.min(seconds * 1000, 2 ** 31 - 1))};`;
  return [
    "\\set ON_ERROR_STOP on",
    "\\set VERBOSITY verbose",
    "BEGIN READ ONLY;",
    "SET LOCAL client_min_messages = error;",
    timeLimit,
    "DO $$ DECLARE answer refcursor := 'answer'; BEGIN",
    `OPEN answer NO SCROLL FOR EXECUTE convert_from(decode('${hex}', 'hex'), 'UTF8'); END $$;`,
    // Again, since a function that ran while the query was planned may have changed it.
    timeLimit,
    `FETCH ${rows + 1} FROM answer;`,
    // Whatever the query read, through views and functions too, is locked until the transaction ends.
    "SELECT count(*) AS tables FROM pg_catalog.pg_locks WHERE pid = pg_catalog.pg_backend_pid()",
    "AND locktype = 'relation' AND relation <> 'pg_catalog.pg_locks'::regclass \\gset",
    "\\echo :tables",
    "ROLLBACK;",
    "",
  ].join("\n");
}

/** `address` holds no password. */
export function postgresqlAt(address: string, password?: string): Database {
  if (!findProgram(["psql"])) throw new Fault(engineMessages.noPsql());
  const env = {
    PGCLIENTENCODING: "UTF8",
    PGAPPNAME: environmentVariable("PGAPPNAME") ?? "oracle",
    PGCONNECT_TIMEOUT: environmentVariable("PGCONNECT_TIMEOUT") ?? String(CONNECT_SECONDS),
    ...password === undefined ? {} : { PGPASSWORD: password },
  };
  return {
    title: TITLE,
    schemaQuery: SCHEMA,
    async query(sql, limits) {
      const client = { words: [...PSQL, `--dbname=${address}`], env, graceSeconds: CONNECT_SECONDS + 1 };
      const { code, stdout, stderr } = await runClient({ ...client, input: scriptFor(sql, limits) }, limits);
      if (code !== 0) throw faultIn(stderr, limits);
      const [columns, ...rows]: string[][] = parse(stdout, { relaxColumnCount: true });
      const tables = rows.pop();
      return { columns, rows, readsTable: Number(tables) > 0 };
    },
  };
}

/** Without the lines that point into our own script. */
function faultIn(stderr: string, { seconds }: Limits): Fault {
  const [complaint] = stderr.split(/^(?:LINE \d+|QUERY|CONTEXT|LOCATION):/m);
  const state = /:\s+([\dA-Z]{5}): /.exec(complaint)?.[1];
  if (state === QUERY_CANCELED) return new Fault(messages.timedOut(seconds));
  if (state === NOT_FOR_A_CURSOR) return new Fault(messages.notAQuery());
  const hint = complaint.includes("HINT:") ? "" : /^HINT:.*/m.exec(stderr)?.[0] ?? "";
  const detail = `${complaint.replace(/^psql:(<stdin>:\d+:)?/gm, "")} ${hint}`;
  return new Fault(messages.says(TITLE, oneLine(detail, 600)));
}
