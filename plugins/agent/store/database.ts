/** A SQLite file, whose errors are `Fault`s that name it. */
import type { DatabaseSync } from "node:sqlite";
import { shownPath } from "../../../app/system/files.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { messages } from "../messages.ts";

type Value = string | number | Uint8Array;

export class Database {
  private constructor(private readonly connection: DatabaseSync, readonly path: string) {}

  static async open(path: string): Promise<Database> {
    const { DatabaseSync } = await import("node:sqlite").catch(() => Promise.reject(new Fault(messages.noSqlite())));
    return new Database(usingDatabase(path, () => new DatabaseSync(path)), path);
  }

  /** Any number of statements. */
  exec(sql: string): void {
    usingDatabase(this.path, () => this.connection.exec(sql));
  }

  all<T>(sql: string, ...values: Value[]): T[] {
    return usingDatabase(this.path, () => this.connection.prepare(sql).all(...values).map((row) => ({ ...row }) as T));
  }

  insert(sql: string, ...values: Value[]): number {
    return this.all<{ id: number }>(`${sql} RETURNING id`, ...values)[0].id;
  }

  /** In one transaction, or in the one that is open. */
  change<T>(work: () => T): T {
    if (this.connection.isTransaction) return work();
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } finally {
      if (this.connection.isTransaction) this.exec("ROLLBACK");
    }
  }

  [Symbol.dispose](): void {
    this.connection.close();
  }
}

function usingDatabase<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!String((error as { code?: unknown }).code).includes("SQLITE")) throw error;
    throw new Fault({ ...messages.archiveFailed((error as Error).message), file: shownPath(path) });
  }
}
