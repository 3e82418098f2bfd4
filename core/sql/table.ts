/** A relation where an engine keeps it, and how its values come back. */
import { type Diagnostic, Fault } from "../diagnostic.ts";
import { readJson } from "../json/read.ts";
import type { Json, JsonObject } from "../value.ts";
import type { Dialect } from "./dialect.ts";
import { orElse } from "./logic.ts";
import { messages } from "./messages.ts";
import { ABSENT, any, cast, firstOf, hasValue, type Kind, kindsOf, type Parts, type Term } from "./term.ts";

/** One row of a result. Every column is asked for as text, so that no client rounds a number. */
export type Cells = readonly (string | null)[];

/** `row` is the name that a query gives the table. */
export interface SqlTable {
  /** What follows FROM. */
  readonly from: string;
  /** Fields on which no two rows may agree. */
  readonly key?: readonly string[];
  readonly unreadable?: readonly Unreadable[];
  field(row: string, name: string): Term;
  /** True of a row with a value in some column whose name starts with `name.`. */
  hasMembers?(row: string, name: string): string;
  /** The columns to ask for, to make a witness of a row. */
  cells(row: string): string[];
  fact(cells: Cells): JsonObject;
}

/** Rows that would make a reader refuse the whole table. */
export interface Unreadable {
  /** The same rows, with their values as they are written. */
  readonly table: SqlTable;
  where(row: string): string;
  explain(fact: JsonObject): Diagnostic;
}

export interface SqlColumn {
  readonly name: string;
  /** As the engine writes it. */
  readonly type: string;
  /** Nothing when we have no values of that type. */
  term(row: string): Term | undefined;
  /** A member of a structure, which a witness shows within its parent. */
  readonly isMember?: boolean;
}

export function tableOfColumns(dialect: Dialect, from: string, columns: readonly SqlColumn[]): SqlTable {
  const shown = columns.filter((column) => !column.isMember && column.term("t") !== undefined);
  const termOf = (column: SqlColumn, row: string): Term => {
    const term = column.term(row);
    if (!term) throw new Fault(messages.unsupportedType(column.name, column.type));
    return term;
  };
  return {
    from,
    field(row, name) {
      const exact = columns.find((column) => column.name === name);
      const parent = columns.findLast((column) => name.startsWith(`${column.name}.`));
      const json = parent?.term(row)?.nested;
      if (exact && (exact.isMember || !json)) return termOf(exact, row);
      if (!json) return ABSENT;
      if (!dialect.json) throw new Fault(messages.unsupported(dialect.title, name));
      const found = firstOf(
        ...keyPaths(name.slice(parent.name.length + 1)).map((keys) => dialect.json!.at(json, keys)),
      )!;
      const own = exact ? termOf(exact, row) : ABSENT;
      const term = orElse(own, dialect.json.value(found));
      // Every row has each member of a structure, so there a NULL is how one is absent.
      const isDocument = kindsOf(parent.term(row)!).length > 1;
      return isDocument ? { ...term, isThere: any([hasValue(own), `(${found} IS NOT NULL)`]) } : term;
    },
    hasMembers: (row, name) =>
      any(shown.filter((column) => column.name.startsWith(`${name}.`)).map((column) => hasValue(termOf(column, row)))),
    cells: (row) => shown.flatMap((column) => cellsOf(dialect, termOf(column, row))),
    fact(cells) {
      const values = valuesIn(cells, shown.map((column) => termOf(column, "t")));
      return new Map(shown.flatMap(({ name }, i) => values[i] === null ? [] : [[name, values[i]]]));
    },
  };
}

/** Each way of reading a dotted path, since a key may itself hold a dot. */
export function keyPaths(path: string): string[][] {
  const [first, ...rest] = path.split(".");
  if (rest.length === 0) return [[first]];
  return keyPaths(rest.join(".")).flatMap(([next, ...others]) => [
    [`${first}.${next}`, ...others],
    [first, next, ...others],
  ]);
}

export function cellsOf(dialect: Dialect, parts: Parts): string[] {
  return kindsOf(parts).map((kind) => cast(parts[kind]!, dialect.textType));
}

/** The value of each of `terms`, from the cells that `cellsOf` asked for. */
export function valuesIn(cells: Cells, terms: readonly Parts[]): Json[] {
  let at = 0;
  return terms.map((term) => {
    const values = kindsOf(term).map((kind) => valueOf(kind, cells[at++]));
    return values.find((value) => value !== null) ?? null;
  });
}

function valueOf(kind: Kind, cell: string | null): Json {
  if (cell === null) return null;
  switch (kind) {
    case "integer":
      return BigInt(cell);
    case "float":
      return Number(cell.replace(/inf$/, "Infinity"));
    case "boolean":
      return cell === "true";
    case "text":
      return cell;
    case "nested":
      return readJson(cell);
  }
}
