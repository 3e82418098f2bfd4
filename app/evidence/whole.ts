/** What can be settled only when every file has been read. */
import { Fault, problem, type RowOrigin, say } from "../../core/diagnostic.ts";
import { BatchedTable } from "../../core/store/batched_table.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import type { Table } from "../../core/store/table.ts";
import { BIG, BOOL, firstRowOf, FLOAT, INT, NESTED, TEXT } from "../../core/store/vector.ts";
import type { Expectation } from "./intake.ts";

const FAMILIES = [TEXT, INT | BIG | FLOAT | BOOL];

const typesDiffer = (relation: string, field: string, other: RowOrigin) =>
  problem(
    `la columna «${field}» es de texto en este archivo y no lo es en ${other.file}`,
    `the column "${field}" is text in this file and is not in ${other.file}`,
    say(
      `declará su tipo en relaciones/${relation}.relacion, por ejemplo «${field}: texto»`,
      `declare its type in relations/${relation}.relation, such as "${field}: text"`,
    ),
  );

/** Each table is typed by itself, and the 7 of one would never be found to repeat the "7" of another. */
export function checkTypesAgree(evidence: Evidence, expectations: ReadonlyMap<string, Expectation>): void {
  for (const table of evidence.relations.values()) {
    if (!table.isTabular) continue;
    for (const field of expectations.get(table.name)?.uses.keys() ?? []) {
      if (!mayDisagree(table, field)) continue;
      const rows = FAMILIES.map((kinds) => firstRowOf(table.vector(field), kinds));
      const [text, other] = rows.map((row) => row < 0 ? undefined : table.origin(row));
      if (!text || !other || text.file === other.file) continue;
      throw new Fault({
        ...typesDiffer(table.name, field, other),
        file: text.file,
        span: { line: text.line, column: 1, length: 1 },
      });
    }
  }
}

/** A table in batches would have to read the whole column again to tell. */
function mayDisagree(table: Table, field: string): boolean {
  if (!(table instanceof BatchedTable)) return table.placeOf !== undefined;
  const kinds = table.kindsRead.get(field) ?? 0;
  const isInsideAnother = field.includes(".") && [...table.kindsRead.values()].some((each) => each & NESTED);
  return isInsideAnother || FAMILIES.every((family) => kinds & family);
}

/** An empty list has no item to show which lists are inside one. Those that the project reads are empty too. */
export function addBelowEmptyLists(
  evidence: Evidence,
  flattened: ReadonlySet<string>,
  expected: Iterable<string>,
): void {
  const empty = [...flattened].filter((name) => evidence.relations.get(name)!.length === 0);
  for (const name of expected) {
    if (!evidence.relations.has(name) && empty.some((list) => name.startsWith(`${list}_`))) evidence.addRelation(name);
  }
}
