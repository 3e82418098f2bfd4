/** The texts of a field that can show whether it orders rightly. It takes them a batch at a time, and holds few. */
import { isDateType } from "../../../core/relation/declaration.ts";
import type { Table } from "../../../core/store/table.ts";
import { tagAt, TEXT } from "../../../core/store/vector.ts";
import type { Expectation } from "../intake.ts";
import { type Writing, writingOf } from "./writing.ts";

const SAMPLED = 200;
const DAY_BYTES = 10;
const DAY_MS = 86_400_000;
/** No offset moves an instant further than this from the day that it is written with. */
const NEAR_DAYS = [-2, -1, 0, 1, 2];

export interface SurveyedText {
  readonly text: string;
  readonly writing: Writing;
  readonly row: number;
}

/** Surveys that were taken while a table was read, by field. */
export const SURVEYS: WeakMap<Table, ReadonlyMap<string, TextSurvey>> = new WeakMap();

/** Whether half of a column's texts, or more, are dates or amounts. A sample of them will do. */
export function holdsDatesOrAmounts(texts: readonly string[]): boolean {
  return texts.length > 0 && 2 * texts.filter((text) => writingOf(text) !== "other").length >= texts.length;
}

export class TextSurvey {
  /** Whether it left out a text for being like one that it has. */
  isThinned = false;
  readonly #texts: SurveyedText[] = [];
  readonly #seen = new Set<string>();
  readonly #shapes = new Set<number>();
  readonly #nearDays: ReadonlySet<number>;
  #isDone = false;

  /**
   * After a sample, it takes the first text of each shape and offset, and every date near one that the field is
   * compared with. With `takesAll`, it takes every distinct text.
   */
  constructor(readonly field: string, readonly expectation: Expectation | undefined, readonly takesAll = false) {
    const literals = (expectation?.comparisons ?? []).flatMap(({ left, right }) =>
      left.field === field && typeof right === "string" ? daysNear(right) : []
    );
    this.#nearDays = new Set(literals.map((day) => dayHash(new TextEncoder().encode(day), 0)));
  }

  /** None for a field of ordinary words. A text that a measure sets aside by name, such as "pending", is left out. */
  get texts(): readonly SurveyedText[] {
    return holdsDatesOrAmounts(this.#texts.slice(0, SAMPLED).map(({ text }) => text)) ? this.#texts : [];
  }

  /** `rows` is the whole table, or the batch of it that starts at `firstRow`. */
  take(rows: Table, firstRow: number, isTabular: boolean): void {
    if (this.#isDone) return;
    const cells = rows.vector(this.field);
    if ((cells.mask & TEXT) === 0) return;
    const { pool } = rows;
    const isMet = new Uint8Array(pool.size);
    for (let row = 0; row < rows.length && !this.#isDone; row++) {
      const id = cells.data[row * cells.step] | 0;
      if (tagAt(cells, row) !== TEXT || isMet[id] === 1) continue;
      isMet[id] = 1;
      if (pool.read(id, this.#isTelling) || this.takesAll || this.#texts.length < SAMPLED) {
        this.#add(pool.text(id), firstRow + row, isTabular);
      } else this.isThinned = true;
    }
  }

  #add(text: string, row: number, isTabular: boolean): void {
    if (this.#seen.has(text)) return;
    this.#seen.add(text);
    const writing = writingOf(text);
    if (writing === "other" && this.expectation?.uses.get(this.field)?.texts.has(text)) return this.#shapes.clear();
    if (this.#texts.push({ text, writing, row }) !== SAMPLED) return;
    // A note is not worth a second pass over a large document.
    const isWhole = isTabular || isDateType(this.expectation?.declared.get(this.field)?.type);
    this.#isDone = !isWhole || this.texts.length === 0;
  }

  readonly #isTelling = (bytes: Uint8Array, start: number, end: number): boolean => {
    const shape = shapeHash(bytes, start, end);
    if (!this.#shapes.has(shape)) return Boolean(this.#shapes.add(shape));
    return this.#nearDays.size > 0 && (bytes[start] <= 0x20 || this.#nearDays.has(dayHash(bytes, start)));
  };
}

function daysNear(literal: string): string[] {
  const written = literal.trim().slice(0, DAY_BYTES);
  if (writingOf(literal) !== "iso") return [];
  const time = Date.parse(written);
  return [written, ...Number.isNaN(time) ? [] : NEAR_DAYS.map((days) => new Date(time + days * DAY_MS).toISOString())];
}

/** Both hashes have 30 bits, which a `Set` holds fastest. */
function dayHash(bytes: Uint8Array, start: number): number {
  let hash = 0;
  for (let at = start; at < start + DAY_BYTES; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >> 2;
}

/** Digits count as zeros, but for those of an offset: after a sign that follows the day. */
function shapeHash(bytes: Uint8Array, start: number, end: number): number {
  let hash = 1;
  let isOffset = false;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if ((byte === 0x2b || byte === 0x2d) && at >= start + DAY_BYTES) isOffset = true;
    hash = Math.imul(hash ^ (byte >= 0x30 && byte <= 0x39 && !isOffset ? 0x30 : byte), 0x01000193);
  }
  return hash >> 2;
}
