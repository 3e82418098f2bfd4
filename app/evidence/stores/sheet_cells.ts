/** A sheet's cells as values: what it shows, where that says more than what it stores. */
import type { CellObject, Range, WorkSheet } from "@e965/xlsx";
import { dateAt, SECONDS_A_DAY } from "../../../core/dates.ts";
import type { Cell } from "../table/columns.ts";
import { isEmptyCell } from "../table/grid.ts";
import { clockText } from "./cells.ts";

export interface BookSettings {
  readonly isFrom1904: boolean;
  /** Programs that write formulas without computing them ask the spreadsheet to, or leave their values out. */
  readonly asksToCompute: boolean;
  readonly lacksValues: boolean;
  isDateFormat(format: string): boolean;
}

/** The serial of 1 January 1970, in each system of dates. */
const EPOCHS = { from1900: 25_569, from1904: 24_107 };
/** A spreadsheet shows and compares so many, and the rest of a formula's digits are noise. */
const DIGITS_KEPT = 15;

/** Rows and columns count from 0. */
export class Sheet {
  readonly merges: readonly Range[];
  /** Those that have anything in them. */
  readonly columns: readonly number[];
  /** Up to the last row that has anything in it. */
  readonly height: number;
  readonly #rows: ReadonlyArray<ReadonlyArray<CellObject | undefined> | undefined>;
  readonly #hasComputed: boolean;

  constructor(sheet: WorkSheet, readonly settings: BookSettings) {
    this.#rows = sheet["!data"] ?? [];
    this.merges = sheet["!merges"] ?? [];
    const columns = new Set<number>();
    let height = 0;
    let hasComputed = false;
    this.#rows.forEach((cells, row) =>
      cells?.forEach((cell, column) => {
        if (!cell || (!isFormula(cell) && cell.t !== "e" && (cell.v ?? "") === "")) return;
        columns.add(column);
        height = row + 1;
        hasComputed ||= isFormula(cell) && Boolean(cell.v);
      })
    );
    this.columns = [...columns].sort((a, b) => a - b);
    this.height = height;
    this.#hasComputed = hasComputed;
  }

  /** The library gives 0 for a formula with no value, and some writers store a 0 themselves. */
  isUncomputed(row: number, column: number): boolean {
    const cell = this.#rows[row]?.[column];
    if (!cell || !isFormula(cell)) return false;
    const { lacksValues, asksToCompute } = this.settings;
    return cell.t === "z" || (cell.v === 0 && (lacksValues || (asksToCompute && !this.#hasComputed)));
  }

  cell(row: number, column: number): Cell {
    const cell = this.#rows[row]?.[column];
    if (!cell || cell.t === "z" || this.isUncomputed(row, column)) return null;
    const { t: type, v: value, w: shown } = cell;
    if (type === "e") return shown ?? "#N/A";
    if (typeof value === "string") return value.trim().replaceAll("\r\n", "\n");
    if (typeof value !== "number") return value === undefined ? null : value as boolean;
    const format = String(cell.z ?? "");
    if (this.settings.isDateFormat(format)) return this.#dateOf(value, format) ?? value;
    // A postal code, whose zeros only its format keeps.
    if (/^00+$/.test(format) && shown?.startsWith("0") && Number.isInteger(value)) return shown;
    const number = isFormula(cell) ? Number(value.toPrecision(DIGITS_KEPT)) : value;
    return Number.isSafeInteger(number) ? BigInt(number) : number;
  }

  isFilled(row: number, column: number): boolean {
    return !isEmptyCell(this.cell(row, column)) || this.isUncomputed(row, column);
  }

  /** The columns that have something in `row`. */
  filledIn(row: number): number[] {
    return this.columns.filter((column) => this.isFilled(row, column));
  }

  #dateOf(serial: number, format: string): string | undefined {
    const milliseconds = Math.round(serial * SECONDS_A_DAY * 1000);
    const seconds = Math.floor(milliseconds / 1000);
    const fraction = String(milliseconds - seconds * 1000).padStart(3, "0");
    const hasDay = /[dy]|mmm/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
    if (!hasDay && (serial < 1 || /\[[hms]+\]/i.test(format))) {
      return serial < 0 ? undefined : clockText(seconds, fraction);
    }
    // The 1900 system counts a 29 February 1900, which never was.
    const epoch = this.settings.isFrom1904 ? EPOCHS.from1904 : EPOCHS.from1900 - Number(serial >= 1 && serial < 60);
    return dateAt(seconds - epoch * SECONDS_A_DAY, fraction);
  }
}

function isFormula({ f, F }: CellObject): boolean {
  return f !== undefined || F !== undefined;
}

/** `B7`, of row 6 and column 1. */
export function addressOf(row: number, column: number): string {
  const letters = (n: number): string =>
    n < 0 ? "" : letters(Math.floor(n / 26) - 1) + String.fromCharCode(65 + n % 26);
  return letters(column) + (row + 1);
}
