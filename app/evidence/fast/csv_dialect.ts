/** The rows of a CSV for the scanner. Each column's plan follows from the cells met so far, and may change. */
import type { BatchedTable, Cells } from "../../../core/store/batched_table.ts";
import { decode } from "../../../core/store/utf8.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import { USUAL } from "../table/markers.ts";
import { type ColumnRules, type TableStyle, typeColumns } from "../table/types.ts";
import { CsvColumn } from "./csv_column.ts";
import { type Dialect, Unfit } from "./dialect.ts";
import * as at from "./scanner/layout.ts";
import { Settings } from "./settings.ts";
import type { Slot } from "./slot.ts";

/** A column that measures read has turned out to be of another type than they were given. */
export class Misread extends Error {}

export interface CsvFormat extends TableStyle {
  readonly header: readonly string[];
  readonly hasQuotes: boolean;
  readonly skipsEmptyRows: boolean;
}

/** A row that repeats this many headings is left to the plain reader. */
const HEADINGS_COMPARED = 2;

export class CsvDialect implements Dialect {
  /** The rows of empty cells that were skipped, and the line of the first. */
  emptyRows = 0;
  firstEmptyLine = 0;
  readonly fields: readonly string[];
  readonly #columns: readonly CsvColumn[];
  readonly #cell: RegExp;

  constructor(readonly format: CsvFormat, rules: readonly ColumnRules[]) {
    if (rules.length > at.MOST_WIDTH || rules.some(({ names }) => names.length > 1)) throw new Unfit();
    this.fields = rules.map(({ names }) => names[0]);
    this.#columns = rules.map((each) => new CsvColumn(each, format));
    const padding = format.delimiter === "\t" ? "" : " *";
    const quoted = format.hasQuotes ? `${padding}"([^"]*(?:""[^"]*)*)"${padding}|` : "()(?!)|";
    this.#cell = new RegExp(`(?:${quoted}([^${format.delimiter}\r\n]*))[^]?`, "y");
  }

  settingsFor(fields: readonly string[], loose?: ReadonlySet<string>): Uint8Array {
    const { header, delimiter, hasQuotes, skipsEmptyRows, limits } = this.format;
    const markers = new Set([...USUAL, ...this.#columns.flatMap(({ rules }) => [...rules.markers.missing])]);
    const settings = new Settings(at.CSV, fields.length, [...markers], limits);
    // A heading that the scanner would take for a value is never compared.
    const compared = [...header.keys()].filter((place) => !/^(-?\d|true$|false$|$)/i.test(header[place]))
      .slice(0, HEADINGS_COMPARED);
    if (compared.length === 0) throw new Unfit();
    settings.loosen(fields, loose);
    settings.set(at.DELIMITER, delimiter.charCodeAt(0));
    settings.set(at.HAS_QUOTES, Number(hasQuotes));
    settings.set(at.WIDTH, header.length);
    settings.set(at.SKIPS_EMPTY_ROWS, Number(skipsEmptyRows));
    settings.set(at.HEADING_COUNT, header.length === 1 ? -1 : compared.length);
    this.#columns.forEach(({ rules, plan }, place) => {
      const address = at.PLANS + place * at.PLAN_BYTES;
      settings.set(address + at.PLAN_COLUMN, fields.indexOf(rules.names[0]));
      settings.set(address + at.PLAN_KIND, plan.kind);
      settings.set(address + at.PLAN_MARK, plan.mark.charCodeAt(0));
      if (compared.includes(place)) settings.set(address + at.PLAN_HEADING, settings.addName(header[place]));
    });
    return settings.bytes();
  }

  accepts(slot: Slot, fields: readonly string[]): boolean {
    const columns = this.#columns;
    const plans = columns.map(({ plan }) => plan);
    const deferred = this.#deferredIn(slot);
    columns.forEach((column, place) => {
      column.meetForms(slot.get(at.FINDINGS + place * 8));
      column.meetCells(deferred[place].values());
    });
    if (columns.some(({ hasNewSamples }) => hasNewSamples)) {
      const values = typeColumns(columns.map(({ samples }) => samples), this.format);
      const changed = this.fields.filter((_, place) => columns[place].retype(values[place]));
      if (changed.some((field) => fields.includes(field))) throw new Misread();
    }
    if (columns.some(({ plan }, place) => plan !== plans[place])) return false;
    // Whether a cell is of its declared type may depend on more than its shape.
    columns.forEach((column, place) => {
      const { declared, names } = column.rules;
      if (declared && !fields.includes(names[0])) column.valuesOf([...deferred[place].values()]);
    });
    return true;
  }

  cellsIn(slot: Slot, fields: readonly string[]): Cells {
    const batch = slot.columns(fields);
    const targets = this.fields.map((field) => fields.indexOf(field));
    const values = this.#deferredIn(slot).map((cells, place) => {
      if (targets[place] < 0) return undefined;
      const typed = this.#columns[place].valuesOf([...cells.values()]);
      return new Map([...cells.keys()].map((text, i) => [text, batch.cellOf(targets[place], typed[i] ?? null)]));
    });
    const { deferred } = slot;
    for (let entry = 0; entry < deferred.length; entry += 4) {
      const place = deferred[entry + 1];
      if (targets[place] >= 0) batch.put(targets[place], deferred[entry], values[place]!.get(deferred[entry + 2])!);
    }
    return batch.cells();
  }

  survey(slot: Slot, table: BatchedTable, line: number): number {
    const firstRows = this.#columns.map((_, place) => slot.get(at.FINDINGS + place * 8 + 4));
    const filled = [...firstRows.keys()].filter((place) => firstRows[place] >= 0);
    for (const place of filled.sort((a, b) => firstRows[a] - firstRows[b])) {
      table.meet(this.fields[place], 0);
    }
    if (this.emptyRows === 0) this.firstEmptyLine = line + slot.get(at.FIRST_EMPTY_LINE);
    this.emptyRows += slot.get(at.EMPTY_ROWS);
    return -1;
  }

  factOf(bytes: Uint8Array): JsonObject {
    const fact: JsonObject = new Map<string, Json>();
    this.recordOf(bytes).forEach((cell, place) => {
      const value = this.#columns[place].valueOf(cell);
      if (value !== undefined) fact.set(this.fields[place], value);
    });
    return fact;
  }

  /** The cells of a row that the scanner has vouched for. */
  recordOf(bytes: Uint8Array): string[] {
    const text = decode(bytes, 0, bytes.length);
    this.#cell.lastIndex = 0;
    return this.#columns.map(() => {
      const [, quoted, bare] = this.#cell.exec(text)!;
      if (bare === undefined) return quoted.replaceAll('""', '"').replaceAll("\r\n", "\n");
      return this.format.delimiter === "\t" ? bare.replace(/^ +| +$/g, "") : bare.trim();
    });
  }

  /** For each column, its distinct deferred cells, by their numbers in the slot's pool. */
  #deferredIn(slot: Slot): Map<number, string>[] {
    const { deferred } = slot;
    const pool = slot.pool();
    const cells = this.#columns.map(() => new Map<number, string>());
    for (let entry = 0; entry < deferred.length; entry += 4) {
      const known = cells[deferred[entry + 1]];
      const text = deferred[entry + 2];
      if (!known.has(text)) known.set(text, pool.text(text));
    }
    return cells;
  }
}
