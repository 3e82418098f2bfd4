/** Finds and sorts the rows of a table. Each distinct value is looked at once, however many rows hold it. */
import { cellAt, type Column, type TableData, valueAt } from "../data.ts";
import { folded } from "./text.ts";

export class Rows {
  readonly #folded = new Map<Column, string[]>();

  constructor(readonly data: TableData) {}

  all(): number[] {
    return Array.from({ length: this.data.length }, (_, row) => row);
  }

  /** Those of `rows` that hold each term in some cell. */
  matching(rows: readonly number[], terms: readonly string[]): readonly number[] {
    return terms.reduce((kept, term) => {
      const tests = this.data.columns.map((column) => this.#testOf(column, term));
      return kept.filter((row) => tests.some((holds) => holds(row)));
    }, rows);
  }

  #testOf(column: Column, term: string): (row: number) => boolean {
    if (!this.#folded.has(column)) this.#folded.set(column, column.values.map(folded));
    const values = this.#folded.get(column)!;
    if (column.lines && /[\d:]/.test(term)) {
      return (row) => cellAt({ values, picks: column.picks, lines: column.lines }, row).includes(term);
    }
    const hits = values.map((value) => value.includes(term));
    const { picks } = column;
    return (row) => hits[picks ? picks[row] : row];
  }

  /** Empty cells come last either way. */
  sorted(position: number, isNumeric: boolean, direction: 1 | -1): number[] {
    const column = this.data.columns[position];
    const ranks = ranksOf(column.values, isNumeric);
    const rows = this.all();
    const keys = rows.map((row) => ranks.get(valueAt(column, row)));
    const lineOf = (row: number): number => column.lines?.[row] ?? 0;
    const filled = rows.filter((row) => keys[row] !== undefined);
    filled.sort((a, b) => direction * (keys[a]! - keys[b]! || lineOf(a) - lineOf(b)));
    return filled.concat(rows.filter((row) => keys[row] === undefined));
  }
}

function ranksOf(values: readonly string[], isNumeric: boolean): Map<string, number> {
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const distinct = [...new Set(values)].filter((value) => value !== "").map((text) => ({
    text,
    number: isNumeric ? Number(text) : 0,
  }));
  // Integers too long for a double tie as numbers, and their digits decide.
  distinct.sort((a, b) => a.number - b.number || (a.number < 0 ? -1 : 1) * compare(a.text, b.text));
  return new Map(distinct.map(({ text }, rank) => [text, rank]));
}
