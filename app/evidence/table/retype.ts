/** Named markers, and declared dates and amounts, where no table's reader saw to them: in documents and nested fields. */
import { isAmountType, isDateType } from "../../../core/relation/declaration.ts";
import { Table } from "../../../core/store/table.ts";
import { valueAt } from "../../../core/store/vector.ts";
import { isScalar } from "../../../core/value.ts";
import type { Expectation, ReadOptions } from "../intake.ts";
import { CellColumn } from "./columns.ts";
import { markersOf } from "./markers.ts";
import { typeColumns } from "./types.ts";

/** `table` itself, if it has no such field. A nested field's value goes beside its object, under the dotted name. */
export function retyped(table: Table, expectation: Expectation | undefined, options: ReadOptions): Table {
  const { name, pool, limits, file, length } = table;
  const fields = [...expectation?.declared.values() ?? []].filter(({ name, type }) =>
    (isDateType(type) || isAmountType(type)) && !(table.isTabular && table.columns.has(name))
  );
  const marked = table.isTabular || !options.nullMarkers?.length ? [] : [...table.fields()];
  const markers = new Map(marked.map((field) => [field, markersOf([field], options)]));
  if (fields.length + marked.length === 0) return table;
  const lineOf = (row: number): number => table.origin(row)?.line ?? 0;
  const columns = fields.map((declared) => {
    const names = [declared.name];
    const column = new CellColumn({
      names,
      declared,
      isRead: false,
      isUsed: false,
      markers: markersOf(names, options),
    });
    const cells = table.vector(declared.name);
    for (let row = 0; row < length; row++) column.add(valueAt(cells, row, pool), lineOf(row));
    return column;
  });
  const style = { relation: name, delimiter: ",", decimal: options.decimal, limits };
  const values = typeColumns(columns.map((column) => column.raw()), style);
  const typed = new Table(name, pool, limits, file);
  typed.header = table.header;
  typed.isTabular = table.isTabular;
  for (let row = 0; row < length; row++) {
    const fact = table.fact(row);
    for (const [field, value] of markers.size > 0 ? fact : []) {
      if (isScalar(value) && markers.get(field)!.missing.has(String(value).trim())) fact.delete(field);
    }
    fields.forEach(({ name }, i) => {
      const value = columns[i].in(values[i], row);
      if (value !== undefined) fact.set(name, value);
      else if (fact.get(name) !== null) fact.delete(name);
    });
    typed.addFact(fact, lineOf(row));
  }
  return typed;
}
