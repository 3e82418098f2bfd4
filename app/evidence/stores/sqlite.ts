/** A SQLite database: a relation for each table, all from one snapshot, and nothing written. */
import type { DatabaseSync, SQLOutputValue } from "node:sqlite";
import { pathToFileURL } from "node:url";
import { isoDate } from "../../../core/dates.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Table } from "../../../core/store/table.ts";
import { entryAt } from "../../system/files.ts";
import type { Intake } from "../intake.ts";
import type { Cell } from "../table/columns.ts";
import { TypedRows } from "../table/typed_rows.ts";
import { bytesText } from "./cells.ts";
import { messages } from "./messages.ts";
import { readParts } from "./parts.ts";

const WAIT_FOR_WRITER_MS = 5000;
const PARTS = `select name, type from pragma_table_list
  where schema = 'main' and type <> 'shadow' and name not like 'sqlite\\_%' escape '\\' order by name`;

export async function readSqlite(path: string, intake: Intake): Promise<void> {
  const { DatabaseSync } = await import("node:sqlite").catch(() => Promise.reject(new Fault(messages.noSqlite())));
  let database: DatabaseSync | undefined;
  try {
    const opened = database = new DatabaseSync(readOnlyAddress(path), { readOnly: true });
    opened.exec(`pragma trusted_schema = off; pragma busy_timeout = ${WAIT_FOR_WRITER_MS}; begin`);
    const parts = opened.prepare(PARTS).all().map(({ name, type }) => ({
      name: String(name),
      isAside: type !== "table",
    }));
    readParts(parts, intake, (name, table) => readRows(opened, name, table, intake));
  } catch (error) {
    const isSqlites = error instanceof Error && "code" in error && error.code === "ERR_SQLITE_ERROR";
    throw isSqlites ? new Fault(messages.sqliteSays(error.message)) : error;
  } finally {
    database?.close();
  }
}

/** Opened by this, a database is left as it was, with no file beside it. */
export function readOnlyAddress(path: string): string {
  using file = Deno.openSync(path);
  const header = new Uint8Array(20);
  file.readSync(header);
  // SQLite would read zeros for the rest of a page. The largest size of one is written as 1.
  const pageBytes = header[16] << 8 | header[17] << 16;
  if (file.statSync().size % pageBytes !== 0) throw new Fault(messages.damaged("SQLite", `${pageBytes} bytes/page`));
  // Even a reader leaves two files beside a database in WAL mode. One that has no log is not in use, and needs neither.
  const isAtRest = header[19] === 2 && !entryAt(`${Deno.realPathSync(path)}-wal`);
  return `${pathToFileURL(path).href}?${isAtRest ? "immutable=1" : "mode=ro"}`;
}

function readRows(database: DatabaseSync, name: string, table: Table, intake: Intake): void {
  const from = `from "${name.replaceAll('"', '""')}"`;
  const statement = database.prepare(`select * ${from}`);
  statement.setReadBigInts(true);
  const columns = statement.columns();
  const readers = columns.map(({ type }) => cellReader(type ?? ""));
  const rows = new TypedRows(columns.map((column) => column.name), table, intake);
  let count = 0;
  for (const row of statement.iterate()) {
    count++;
    rows.add(columns.map(({ name }, i) => readers[i](row[name])));
  }
  // `iterate` takes an error half-way, such as a damaged page, for the end of the rows. `get` reports it.
  const next = database.prepare(`select * ${from} limit -1 offset ${count}`);
  next.setReadBigInts(true);
  if (next.get()) throw new Fault(messages.damaged("SQLite", name));
  rows.finish();
}

/** SQLite has no booleans and no dates, but a column's declared type says when it means them. */
function cellReader(type: string): (value: SQLOutputValue) => Cell {
  const isBoolean = /^bool/i.test(type);
  const isDate = /date|timestamp/i.test(type);
  return (value) => {
    if (value instanceof Uint8Array) return bytesText(value);
    if (isBoolean && (value === 0n || value === 1n)) return value === 1n;
    return isDate && typeof value === "string" ? isoDate(value) ?? value : value as Cell;
  };
}
