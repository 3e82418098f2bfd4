/** Fields that are declared as dates or amounts. The engine converts their text, and a text that it cannot is a fault. */
import type { Diagnostic } from "../../core/diagnostic.ts";
import { displayed } from "../../core/display.ts";
import type { DecimalMark } from "../../core/numerals.ts";
import { type DeclaredField, isAmountType, isDateType } from "../../core/relation/declaration.ts";
import { instantByPattern } from "../../core/sql/date_pattern.ts";
import { instantText, isoDate } from "../../core/sql/dates.ts";
import type { Dialect } from "../../core/sql/dialect.ts";
import { anyNumber } from "../../core/sql/numbers.ts";
import { numberParts } from "../../core/sql/numerals.ts";
import { trimmed } from "../../core/sql/pattern.ts";
import type { SqlTable, Unreadable } from "../../core/sql/table.ts";
import {
  all,
  any,
  FALSE,
  firstOf,
  given,
  hasNoValue,
  hasValue,
  kindsOf,
  mapParts,
  stored,
  type Term,
} from "../../core/sql/term.ts";
import { memberAt } from "../../core/store/nested.ts";
import { type Json, sameJson } from "../../core/value.ts";
import { NO_UNIT } from "../../core/vocabulary.ts";
import { isMissing, markersOf } from "../evidence/table/markers.ts";
import { messages as tableMessages } from "../evidence/table/messages.ts";
import { typeColumns } from "../evidence/table/types.ts";
import { amountIn, declaredDateReader } from "../evidence/table/written.ts";
import { withoutMarkers } from "./columns.ts";
import type { Engine, TableRequest } from "./engine.ts";
import { messages } from "./messages.ts";
import { textsByShape } from "./samples.ts";

/** How a column's amounts are written. */
interface Style {
  readonly mark: DecimalMark;
  readonly hasFloats: boolean;
}

export function isWritten({ type }: DeclaredField): boolean {
  return isDateType(type) || isAmountType(type);
}

/** Those that a measure or the key reads. */
function writtenFields({ expectation, key }: TableRequest): DeclaredField[] {
  const declared = [...expectation?.declared.values() ?? []];
  return declared.filter((field) =>
    isWritten(field) && (expectation!.uses.has(field.name) || key?.includes(field.name))
  );
}

/** Our reader settles each column's decimal mark, and refuses one that is ambiguous or mixes currencies. */
export async function amountStyles(
  engine: Engine,
  table: SqlTable,
  request: TableRequest,
): Promise<Map<string, Style>> {
  const { relation, limits, sources: [{ options }] } = request;
  const styles = new Map<string, Style>();
  for (const declared of writtenFields(request).filter(({ type }) => isAmountType(type))) {
    const names = [declared.name];
    const markers = markersOf(names, options);
    const { text } = withoutMarkers(engine.dialect, table.field("t", declared.name), markers);
    if (text === undefined) continue;
    const cells = await textsByShape(engine, table, text);
    const column = { names, declared, markers, isRead: true, isUsed: true, cells, lines: [] };
    const [values] = typeColumns([column], { relation, delimiter: ",", decimal: options.decimal, limits });
    const readsAlike = (cell: string, i: number): boolean =>
      values[i] === undefined || sameJson(Number(amountIn(cell, ".", declared.unit)), Number(values[i]));
    const hasFloats = values.some((value) => typeof value === "number");
    styles.set(declared.name, { mark: cells.every(readsAlike) ? "." : ",", hasFloats });
  }
  return styles;
}

export function withWrittenFields<Table extends SqlTable>(
  dialect: Dialect,
  table: Table,
  request: TableRequest,
  styles: ReadonlyMap<string, Style>,
): Table {
  const fields = writtenFields(request);
  if (fields.length === 0) return table;
  const asWritten = (row: string, name: string): Term =>
    withoutMarkers(dialect, table.field(row, name), markersOf([name], request.sources[0].options));
  const convert = (declared: DeclaredField, term: Term): Term =>
    isDateType(declared.type)
      ? dateOf(dialect, declared, term)
      : amountOf(dialect, declared, term, styles.get(declared.name));
  const read = (declared: DeclaredField, cell: Json): Json | undefined => {
    if (isDateType(declared.type)) return declaredDateReader(declared.format)(cell);
    const style = styles.get(declared.name);
    const amount = amountIn(cell, style?.mark ?? ".", declared.unit);
    return amount !== undefined && (declared.type === "dinero" || style?.hasFloats) ? Number(amount) : amount;
  };
  // Each is converted in a subquery, and so written once, however often the measures use it.
  const converted = fields.map((declared) => convert(declared, asWritten("t", declared.name)));
  const columnOf = (i: number, kind: string): string => `oracle_${kind}_${i + 1}`;
  const list = converted.flatMap((term, i) => kindsOf(term).map((kind) => `${term[kind]} AS ${columnOf(i, kind)}`));
  const from = `(SELECT ${["t.*", ...list].join(", ")} FROM ${table.from} AS t)`;
  const valueOf = (row: string, i: number): Term =>
    stored(mapParts(converted[i], (_, kind) => `${row}.${columnOf(i, kind)}`));
  const unreadable = fields.map((declared, i): Unreadable => ({
    table: { ...table, from },
    where(row) {
      const value = valueOf(row, i);
      const hasTime = declared.type === "fecha" && value.text ? `COALESCE(length(${value.text}) > 10, FALSE)` : FALSE;
      return any([all([hasValue(asWritten(row, declared.name)), hasNoValue(value)]), hasTime]);
    },
    explain(fact) {
      const cell = memberAt(fact, declared.name) ?? null;
      return complaint(request.relation, declared, displayed(cell), read(declared, cell), dialect);
    },
  }));
  return {
    ...table,
    from,
    unreadable: [...table.unreadable ?? [], ...unreadable],
    field(row, name) {
      const i = fields.findIndex((field) => field.name === name);
      return i >= 0 ? valueOf(row, i) : table.field(row, name);
    },
    fact(cells) {
      const fact = table.fact(cells);
      for (const declared of fields) {
        const cell = memberAt(fact, declared.name) ?? null;
        const isAbsent = cell === null ||
          isMissing(displayed(cell).trim(), markersOf([declared.name], request.sources[0].options));
        if (isAbsent) fact.delete(declared.name);
        else fact.set(declared.name, read(declared, cell) ?? cell);
      }
      return fact;
    },
  };
}

/** ISO is taken under any pattern. */
function dateOf(dialect: Dialect, { format }: DeclaredField, term: Term): Term {
  const iso = isoDate(dialect, term).text;
  const instant = format === undefined || term.instant ? undefined : instantByPattern(dialect, term, format);
  return stored({ text: firstOf(instant && instantText(dialect, instant), iso) });
}

/** `12 kg` is 12 in a field of kg. */
function amountOf(dialect: Dialect, { type, unit }: DeclaredField, term: Term, style: Style | undefined): Term {
  const escaped = unit.replace(/[^\p{L}\p{N}_]/gu, (mark) => /[!-~]/.test(mark) ? `\\${mark}` : mark);
  const text = given(
    [term.text],
    (sql) =>
      unit === "%" || unit === NO_UNIT ? sql : dialect.replaceAll(trimmed(dialect, sql), `^${escaped}|${escaped}$`, ""),
  );
  const number = stored(numberParts(dialect, { ...term, text }, style?.mark));
  return type === "dinero" || style?.hasFloats ? stored({ float: anyNumber(dialect, number) }) : number;
}

function complaint(
  relation: string,
  declared: DeclaredField,
  cell: string,
  ours: Json | undefined,
  dialect: Dialect,
): Diagnostic {
  const { name, type, format } = declared;
  if (ours === undefined) {
    return isDateType(type)
      ? tableMessages.notADate(relation, name, cell, format)
      : tableMessages.notOfType(relation, name, cell, type);
  }
  const hasTime = type === "fecha" && String(ours).includes("T");
  return hasTime ? tableMessages.notADay(relation, name, cell) : messages.unreadableColumn(dialect.title, name, cell);
}
