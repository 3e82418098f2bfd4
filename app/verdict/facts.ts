/** Plain rows, to and from the engine. */
import type { Lang, Message, RowOrigin } from "../../core/diagnostic.ts";
import { factsAt } from "../../core/engine/frame.ts";
import type { Judged } from "../../core/judge.ts";
import { DEFAULT_LIMITS, type Limits } from "../../core/limits.ts";
import { namesIn } from "../../core/measure/english.ts";
import { Evidence } from "../../core/store/evidence.ts";
import type { Table } from "../../core/store/table.ts";
import { INT, TEXT } from "../../core/store/vector.ts";
import type { Notice } from "../../report/model.ts";
import { today } from "../system/clock.ts";
import type { Facts, Row } from "./model.ts";

export function evidenceOf(facts: Facts, limits: Limits = DEFAULT_LIMITS): Evidence {
  const evidence = new Evidence(limits);
  evidence.today = today();
  for (const [relation, rows] of Object.entries(facts)) {
    const table = evidence.addRelation(relation);
    addRows(table, rows);
    table.placeOf = (row) => placeOf(rows[row]);
  }
  return evidence;
}

function addRows(table: Table, rows: readonly Row[]): void {
  // A sensor's rows repeat the texts of the row before, and comparing is cheaper than interning.
  const lastTexts: string[] = [];
  const lastCells: number[] = [];
  for (const row of rows) {
    let shape = table.emptyShape;
    for (const field in row) {
      const value = row[field];
      if (value === undefined) continue;
      shape = table.extend(shape, field);
      const column = shape.column!;
      if (typeof value === "string") {
        if (lastTexts[shape.id] !== value) lastCells[shape.id] = table.pool.intern(value);
        lastTexts[shape.id] = value;
        column.push(table.length, TEXT, lastCells[shape.id]);
      } else if (Number.isSafeInteger(value)) column.push(table.length, INT, (value as number) + 0);
      else column.pushValue(table.length, Number.isInteger(value) ? BigInt(value) : value);
    }
    table.endRow(shape, 0);
  }
}

/** A row that names a file points there, in every report format. */
function placeOf(row: Row): RowOrigin | undefined {
  const file = row.archivo ?? row.ruta ?? row.file, line = row.linea ?? row.line;
  if (typeof file !== "string" || file === "") return undefined;
  return { file, line: typeof line === "number" && line > 0 ? line : 1 };
}

/** A cell of one of `witnessRows`, as `field=value` in the names that a reader of `lang` knows. */
export function namedCell(verdict: Judged, field: string, value: string, lang: Lang): string {
  const [alias = ""] = [...factsAt(verdict.witnesses, 0)].findLast(([, fact]) => fact.has(field)) ?? [];
  return namesIn(verdict, lang).cell(alias, [field, value]).join("=");
}

/** A verdict's first witnesses as plain rows again. The facts of a join are merged. */
export function witnessRows({ witnesses }: Pick<Judged, "witnesses">, most = Infinity): Row[] {
  return Array.from({ length: Math.min(witnesses.length, most) }, (_, row) => {
    const cells = [...factsAt(witnesses, row).values()].flatMap((fact) => [...fact]);
    return Object.fromEntries(
      cells.map(([field, value]) => [field, typeof value === "bigint" ? Number(value) : value]),
    ) as Row;
  });
}

/** The facts as the evidence that `juzgar --con -` takes, a row to a line. */
export function factsNotice(facts: Facts): Notice {
  const rowText = (row: Row): string =>
    JSON.stringify(row, (_, value) => typeof value === "bigint" ? Number(value) : value);
  const relations = Object.entries(facts).map(([name, rows]) =>
    `${JSON.stringify(name)}: [${rows.map((row) => `\n  ${rowText(row)}`).join(",")}${rows.length > 0 ? "\n" : ""}]`
  );
  return { kind: "notice", exitCode: 0, data: `{\n${relations.join(",\n")}\n}\n` };
}

/** Facts are the same in every language, so a row holds wording twice: Spanish in `field`, English in `field_en`. */
export function wordedAs<F extends string>(field: F, { es, en }: Message): Record<F | `${F}_en`, string> {
  return { [field]: es, [`${field}_en`]: en } as Record<F | `${F}_en`, string>;
}
