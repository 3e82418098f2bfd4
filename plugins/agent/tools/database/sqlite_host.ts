/** One query, in a process of its own: nothing else can interrupt SQLite here. */
import type { DatabaseSync as Connection, StatementSync } from "node:sqlite";

export interface SqliteRequest {
  readonly address: string;
  readonly sql: string;
  readonly rows: number;
}

export type SqliteReply =
  | { readonly kind: "rows"; readonly columns: string[]; readonly rows: string[][]; readonly readsTable: boolean }
  | { readonly kind: "no query" }
  | { readonly kind: "error"; readonly message: string };

export async function sqliteHost(): Promise<void> {
  const request: SqliteRequest = await new Response(Deno.stdin.readable).json();
  const { DatabaseSync } = globalThis.process.getBuiltinModule("node:sqlite");
  const cellText = (value: unknown): string =>
    value === null ? "NULL" : value instanceof Uint8Array ? "BLOB" : String(value);

  /** Reading row by row would need no limit, but `iterate` takes an error half-way for the end of the rows. */
  function withLimit(database: Connection, statement: StatementSync): StatementSync {
    try {
      return database.prepare(
        `select * from (${statement.sourceSQL.replace(/;\s*$/, "")}\n) limit ${request.rows + 1}`,
      );
    } catch {
      // A pragma or a plan, which is short; or a write, which is about to be refused.
      return statement;
    }
  }

  function answer(): SqliteReply {
    const database = new DatabaseSync(request.address, { readOnly: true });
    database.exec("pragma query_only = on; pragma trusted_schema = off; pragma busy_timeout = 5000");
    const statement = database.prepare(request.sql);
    const columns = statement.columns().map(({ name }) => name);
    // ATTACH and VACUUM INTO reach other files even from a read-only connection. Neither gives rows.
    if (columns.length === 0) return { kind: "no query" };
    const limited = withLimit(database, statement);
    limited.setReadBigInts(true);
    // Two columns may share a name. The types lack this method.
    (limited as unknown as { setReturnArrays(isOn: boolean): void }).setReturnArrays(true);
    const rows = limited.all().slice(0, request.rows + 1).map((row) => Object.values(row).map(cellText));
    const isPlan = /^\s*explain\b/i.test(request.sql);
    const program = isPlan ? [] : database.prepare(`explain ${request.sql}`).all();
    const readsTable = program.some(({ opcode }) => ["OpenRead", "ReopenIdx", "VOpen"].includes(String(opcode)));
    return { kind: "rows", columns, rows, readsTable };
  }

  try {
    console.log(JSON.stringify(answer()));
  } catch (error) {
    console.log(JSON.stringify({ kind: "error", message: (error as Error).message }));
  }
}
