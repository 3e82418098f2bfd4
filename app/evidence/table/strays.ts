/** One odd cell makes a whole column text, and a measure then fails at the first row, which is not at fault. */
import type { Message } from "../../../core/diagnostic.ts";
import type { Measure } from "../../../core/measure/plan.ts";
import { fieldUses } from "../../../core/measure/uses.ts";
import type { Evidence } from "../../../core/store/evidence.ts";
import type { Table } from "../../../core/store/table.ts";
import { TEXT } from "../../../core/store/vector.ts";
import { messages } from "../messages.ts";
import { type Leniency, readNumber } from "./numbers.ts";

const PLAINLY: Leniency = { dotGroups: false, spaceGroups: false, padding: false };

/** For each text column that these failed measures read and that is mostly numbers, its first cell that is none. */
export function strayCellNotes(failed: readonly Measure[], evidence: Evidence): Message[] {
  const uses = failed.flatMap(fieldUses).filter(({ use }) => use === "read" || use === "ordered");
  const byColumn = Map.groupBy(uses, ({ relation, field }) => `${relation} ${field}`);
  return [...byColumn.values()].flatMap(([{ relation, field }]) => {
    const table = evidence.relations.get(relation);
    const row = table?.isTabular ? firstStrayRow(table, field) : undefined;
    const origin = row === undefined ? undefined : table!.origin(row);
    if (!origin) return [];
    return messages.textForOneCell(field, table!.fact(row!).get(field) as string, `${origin.file}:${origin.line}`);
  });
}

function firstStrayRow(table: Table, field: string): number | undefined {
  if (!((table.columns.get(field)?.mask ?? 0) & TEXT)) return undefined;
  const { mask, tags, data, step } = table.vector(field);
  let numbers = 0;
  let others = 0;
  let first: number | undefined;
  for (let row = 0; row < table.length; row++) {
    if ((tags?.[row] ?? mask) !== TEXT) continue;
    if (isNumeral(table.pool.text(data[row * step]), table)) {
      numbers++;
    } else {
      others++;
      first ??= row;
    }
  }
  return numbers > others ? first : undefined;
}

function isNumeral(cell: string, { limits }: Table): boolean {
  if (cell.length > limits.digitos) return false;
  return ([".", ","] as const).some((mark) => readNumber(cell.trim(), mark, PLAINLY, limits) !== undefined);
}
