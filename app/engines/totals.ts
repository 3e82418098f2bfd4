/** Asks an engine for totals. The first that is needed of a scan brings all the others of that scan with it. */
import { Fault } from "../../core/diagnostic.ts";
import type { Total } from "../../core/sql/rows.ts";
import { cast } from "../../core/sql/term.ts";
import { selectList } from "../../core/sql/witnesses.ts";
import { Refusal } from "../refusal.ts";
import type { Engine } from "./engine.ts";

/** PostgreSQL allows 1664 columns in a result. */
const MOST_COLUMNS = 1500;

export class Totals {
  readonly #unasked = new Map<string, string[]>();
  readonly #answers = new Map<string, Map<string, string | null>>();

  constructor(private readonly engine: Engine, expected: readonly Total[]) {
    for (const [from, totals] of Map.groupBy(expected, ({ from }) => from)) {
      this.#unasked.set(from, [...new Set(totals.map(({ sql }) => sql))]);
      this.#answers.set(from, new Map());
    }
  }

  async of({ from, sql }: Total): Promise<string | null> {
    const answers = this.#answers.get(from)!;
    const unasked = this.#unasked.get(from)!;
    while (!answers.has(sql) && unasked.length > 0) await this.#askTogether(from, unasked.splice(0, MOST_COLUMNS));
    if (!answers.has(sql)) await this.#ask(from, [sql]);
    return answers.get(sql)!;
  }

  /** An overflow in one total ends the query. Halving keeps the others in few scans, and leaves that one to fail alone. */
  async #askTogether(from: string, columns: readonly string[]): Promise<void> {
    try {
      await this.#ask(from, columns);
    } catch (error) {
      if (!isQueryFailure(error)) throw error;
      const middle = columns.length >> 1;
      for (const half of [columns.slice(0, middle), columns.slice(middle)]) {
        if (half.length > 1) await this.#askTogether(from, half);
      }
    }
  }

  async #ask(from: string, columns: readonly string[]): Promise<void> {
    const { dialect } = this.engine;
    const list = selectList(columns.map((sql) => cast(sql, dialect.textType)));
    const [cells] = await this.engine.query(`SELECT ${list} FROM ${from}`);
    columns.forEach((sql, i) => this.#answers.get(from)!.set(sql, cells[i]));
  }
}

/** One that leaves the engine able to answer the next query. */
export function isQueryFailure(error: unknown): error is Fault {
  return error instanceof Fault && !(error instanceof Refusal);
}
