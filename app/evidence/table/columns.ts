/** A table's cells wait here until its last row, since a column's type depends on all of them. */
import { IndexList } from "../../../core/store/arrays.ts";
import type { Table } from "../../../core/store/table.ts";
import { TextPool } from "../../../core/store/text_pool.ts";
import type { Json } from "../../../core/value.ts";
import { conversionOf } from "../conversions.ts";
import type { Expectation, Intake, Use } from "../intake.ts";
import { checkAskedColumns, columnNames } from "./header.ts";
import { markersOf } from "./markers.ts";
import type { TableOptions } from "./options.ts";
import { type ColumnRules, type RawColumn, typeColumns } from "./types.ts";

const EMPTY = -1;

/** A text as written, a value of a format that has types, or `null` where there is nothing. */
export type Cell = Json;

export class CellColumn {
  /** Each distinct text once, each other value as it came, and the line where it first stands. */
  readonly cells: Cell[] = [];
  readonly lines: number[] = [];
  /** Each row's place in `cells`. */
  readonly #places = new IndexList();
  readonly #pool = new TextPool();
  readonly #placeOfText = new IndexList();

  constructor(readonly rules: ColumnRules) {}

  add(cell: Cell, line: number): void {
    if (cell === null) return this.#places.push(EMPTY);
    if (typeof cell === "string") {
      const id = this.#pool.intern(cell);
      if (id < this.#placeOfText.length) return this.#places.push(this.#placeOfText.at(id));
      this.#placeOfText.push(this.cells.length);
    }
    this.#places.push(this.cells.length);
    this.cells.push(cell);
    this.lines.push(line);
  }

  raw(): RawColumn {
    return { ...this.rules, cells: this.cells, lines: this.lines };
  }

  /** The row's entry in a list that goes with `cells`. */
  in<T>(list: readonly T[], row: number): T | undefined {
    const place = this.#places.at(row);
    return place === EMPTY ? undefined : list[place];
  }
}

/** What the project and the user say of each column. Notes, or refuses, the columns that are asked for and not there. */
export function rulesOfColumns(header: readonly string[], table: Table, intake: Intake): ColumnRules[] {
  const expectation = intake.options.expectations?.get(table.name);
  const names = columnNames(header, expectation);
  const separators = intake.options.flatten ? [".", "_"] : ["."];
  intake.notes.push(...checkAskedColumns(intake.file, table.name, names.flat(), expectation, separators));
  table.isTabular = true;
  return names.map((each, i) => rulesOf(each, header[i], expectation, intake.options));
}

function rulesOf(
  names: readonly string[],
  header: string,
  expectation: Expectation | undefined,
  options: TableOptions,
): ColumnRules {
  const uses = names.flatMap((name): Use | [] => expectation?.uses.get(name) ?? []);
  return {
    names,
    declared: names.map((name) => expectation?.declared.get(name)).find((field) => field !== undefined),
    isRead: names.some((name) => expectation?.read.has(name)),
    isUsed: uses.length > 0,
    ...conversionOf(expectation?.fieldUses?.filter(({ field }) => names.includes(field)) ?? []),
    markers: markersOf([...names, header], options, uses.flatMap(({ texts }) => [...texts])),
  };
}

/** Gives each column its type, and puts the rows in `table`. `delimiter` is a hint of the decimal mark. */
export function fill(
  table: Table,
  columns: readonly CellColumn[],
  lines: IndexList,
  intake: Intake,
  delimiter = ",",
): void {
  const style = { relation: table.name, delimiter, decimal: intake.options.decimal, limits: table.limits };
  const values = typeColumns(columns.map((column) => column.raw()), style);
  const isNested = (cell: Cell): boolean => typeof cell === "object";
  if (intake.options.flatten && columns.some(({ cells }) => cells.some(isNested))) {
    for (let row = 0; row < lines.length; row++) {
      const cells = columns.flatMap((column, i) =>
        column.rules.names.map((name) => [name, column.in(values[i], row)] as const)
      );
      intake.add(table, new Map(cells.filter((cell): cell is [string, Json] => cell[1] !== undefined)), lines.at(row));
    }
    return;
  }
  for (let row = 0; row < lines.length; row++) {
    let shape = table.emptyShape;
    for (let i = 0; i < columns.length; i++) {
      const value = columns[i].in(values[i], row);
      if (value === undefined) continue;
      for (const name of columns[i].rules.names) {
        shape = table.extend(shape, name);
        shape.column!.pushValue(row, value);
      }
    }
    table.endRow(shape, lines.at(row));
  }
}
