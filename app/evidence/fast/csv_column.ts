/**
 * A column's type depends on all of its cells, which the fast path does not keep. It keeps one cell of each shape,
 * and has the plain reader's `typeColumns` type those: cells of one shape are all read alike.
 */
import type { DeclaredField } from "../../../core/relation/declaration.ts";
import type { Json } from "../../../core/value.ts";
import { hasLookalikes } from "../table/lookalikes.ts";
import { isMissing, isUsualMarker } from "../table/markers.ts";
import type { DecimalMark } from "../table/numbers.ts";
import { type ColumnRules, isPlainlyText, type RawColumn, type TableStyle, typeColumns } from "../table/types.ts";
import { Unfit } from "./dialect.ts";
import * as at from "./scanner/layout.ts";

/** How the scanner reads a column. What does not fit is deferred, so any plan gives right values if its own are. */
export interface Plan {
  readonly kind: number;
  readonly mark: DecimalMark;
}

const UNKNOWN: Plan = { kind: at.AS_UNKNOWN, mark: "." };
const CANDIDATES: readonly Plan[] = [
  { kind: at.AS_INTEGER, mark: "." },
  { kind: at.AS_BOOLEAN, mark: "." },
  { kind: at.AS_FLOAT, mark: "." },
  { kind: at.AS_FLOAT, mark: "," },
];

/** A cell for each form that the scanner reports, with a point for its mark. */
const CELL_OF_FORM = new Map([
  [at.FORM_BOOLEAN, "true"],
  [at.FORM_INTEGER, "1"],
  [at.FORM_DECIMAL, "1.5"],
  [at.FORM_AMBIGUOUS, "1.234"],
  [at.FORM_EXPONENT, "1e5"],
]);

const MOST_SHAPES = 2000;
const MOST_REMEMBERED = 20_000;

/** Beside it, a column that was found sound is not refused for want of the other columns. */
const SHOWS_POINT: RawColumn = {
  names: [""],
  isRead: false,
  isUsed: false,
  markers: { missing: new Set(), values: new Set() },
  cells: ["1.5"],
  lines: [0],
};

const DECLARED_TEXT: DeclaredField = { name: "", type: "texto", unit: "" };

export class CsvColumn {
  plan: Plan = UNKNOWN;
  /** No cell can change how the others are read. */
  #isSettled = false;
  readonly #cellOfShape = new Map<string, string>();
  #values: readonly (Json | undefined)[] = [];
  readonly #remembered = new Map<string, Json | undefined>();
  /** Whether a marker of missing values could be taken for a number or a boolean. */
  readonly #hasTypedMarker: boolean;

  constructor(readonly rules: ColumnRules, readonly style: TableStyle) {
    this.#hasTypedMarker = [...rules.markers.missing].some((marker) => /\d|true|false/i.test(marker));
    if (rules.declared?.type === "texto") this.#settleAsText();
  }

  get samples(): RawColumn {
    return this.#with([]);
  }

  get hasNewSamples(): boolean {
    return this.#cellOfShape.size > this.#values.length;
  }

  meetForms(forms: number): void {
    const cells = [...CELL_OF_FORM].filter(([form]) => forms & form).map(([, cell]) =>
      cell.replace(".", this.plan.mark)
    );
    this.meetCells(cells);
  }

  meetCells(cells: Iterable<string>): void {
    for (const cell of cells) {
      if (this.#isSettled) break;
      const shape = this.#shapeOf(cell);
      if (shape === "" || this.#cellOfShape.has(shape)) continue;
      this.#cellOfShape.set(shape, cell);
      if (isPlainlyText(cell, this.rules, this.style)) this.#settleAsText();
    }
    if (this.#cellOfShape.size > MOST_SHAPES) throw new Unfit();
  }

  /** Takes the values of its samples. Returns whether any that it had differs, so that earlier rows were misread. */
  retype(values: readonly (Json | undefined)[]): boolean {
    const hasChanged = this.#values.some((value, i) => !Object.is(value, values[i]));
    this.#values = values;
    if (hasChanged) this.#remembered.clear();
    if (!this.#isSettled) this.plan = this.#bestPlan();
    return hasChanged;
  }

  /** The cells must have been met. It throws what the plain reader would, with no line. */
  valuesOf(cells: readonly string[]): (Json | undefined)[] {
    const remembered = this.#remembered;
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    const unknown = cells.filter((cell) => !remembered.has(cell) && cell.trim() !== "");
    if (unknown.length > 0) {
      // It may be the other columns that made this one's numbers ambiguous, and so left them as texts.
      const isText = !this.rules.declared && this.#values.some((value) => typeof value === "string");
      const column = { ...this.#with(unknown), ...isText && { declared: DECLARED_TEXT } };
      const [values] = typeColumns([column, SHOWS_POINT], this.style);
      unknown.forEach((cell, i) => remembered.set(cell, values[this.#cellOfShape.size + i]));
    }
    return cells.map((cell) => remembered.get(cell));
  }

  /** The same for one cell of a witness, which is seldom one that the scanner would defer. */
  valueOf(cell: string): Json | undefined {
    if (this.plan.kind !== at.AS_TEXT) return scanned(cell, this.plan) ?? this.valuesOf([cell])[0];
    return cell.trim() === "" || isMissing(cell.trim(), this.rules.markers) ? undefined : cell;
  }

  #with(more: readonly string[]): RawColumn {
    const cells = [...this.#cellOfShape.values(), ...more];
    return { ...this.rules, cells, lines: cells.map(() => 0) };
  }

  #settleAsText(): void {
    this.#isSettled = true;
    const kind = hasLookalikes(this.rules.markers) ? at.AS_ASCII : at.AS_TEXT;
    this.plan = this.#hasTypedMarker ? UNKNOWN : { kind, mark: "." };
  }

  /** Digits count only by how many there are, and by their zeros. */
  #shapeOf(cell: string): string {
    const trimmed = cell.trim();
    if (isUsualMarker(trimmed) || isMissing(trimmed, this.rules.markers)) return trimmed && `=${trimmed}`;
    return trimmed.replace(/\d+/g, (run) => `${run[0] !== "0" ? "9" : /[1-9]/.test(run) ? "1" : "0"}:${run.length};`);
  }

  /** Of the plans that misread no sample, the one that reads the most. */
  #bestPlan(): Plan {
    if (this.#hasTypedMarker) return UNKNOWN;
    const cells = [...this.#cellOfShape.values()].map((cell) => cell.trim());
    const scores = CANDIDATES.map((plan) => {
      const values = cells.map((cell) => scanned(cell, plan));
      const isRight = values.every((value, i) => value === undefined || Object.is(value, this.#values[i]));
      return isRight ? values.filter((value) => value !== undefined).length : 0;
    });
    const best = Math.max(...scores);
    return best === 0 ? UNKNOWN : CANDIDATES[scores.indexOf(best)];
  }
}

const INTEGER = /^-?(0|[1-9]\d*)$/;
const FLOATS = { ".": /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i, ",": /^-?(0|[1-9]\d*)(,\d+)?(e[+-]?\d+)?$/i };

/** What the scanner makes of a cell under a plan; undefined if it surely defers it. */
function scanned(cell: string, { kind, mark }: Plan): Json | undefined {
  if (kind === at.AS_BOOLEAN) return /^(true|false)$/i.test(cell) ? cell.length === 4 : undefined;
  if (kind !== at.AS_INTEGER && kind !== at.AS_FLOAT) return undefined;
  if (INTEGER.test(cell)) return kind === at.AS_INTEGER ? BigInt(cell) : Number(BigInt(cell));
  return kind === at.AS_FLOAT && FLOATS[mark].test(cell) ? Number(cell.replace(",", ".")) : undefined;
}
