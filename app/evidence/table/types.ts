/** The type of a column, from its declaration or from all of its cells. It never guesses between two numbers. */
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { displayed } from "../../../core/display.ts";
import type { Limits } from "../../../core/limits.ts";
import { type DeclaredField, isAmountType, isDateType } from "../../../core/relation/declaration.ts";
import { isNumber, isScalar, type Json } from "../../../core/value.ts";
import { asCompared, hasLookalikes } from "./lookalikes.ts";
import { isMissing, isPlaceholder, isUsualMarker, type Markers } from "./markers.ts";
import type { Conversion } from "../conversions.ts";
import { messages } from "./messages.ts";
import { type DecimalMark, type Leniency, readNumber } from "./numbers.ts";
import { amountIn, declaredDateReader, signOf } from "./written.ts";

export interface ColumnRules extends Conversion {
  /** The fields that the column gives: nearly always one. */
  readonly names: readonly string[];
  readonly declared?: DeclaredField;
  /** Whether any measure reads it or asks whether a row has it, and whether one that is to be judged does. */
  readonly isRead: boolean;
  readonly isUsed: boolean;
  readonly markers: Markers;
  /** Set where the file's own schema says that its texts are texts. Only a declaration then makes them anything else. */
  readonly isTyped?: boolean;
}

export interface RawColumn extends ColumnRules {
  /** Each distinct cell that is not empty, and the line where it first stands. */
  readonly cells: readonly Json[];
  readonly lines: readonly number[];
}

export interface TableStyle {
  readonly relation: string;
  readonly delimiter: string;
  readonly decimal?: DecimalMark;
  readonly limits: Limits;
}

type Numbers = ReadonlyArray<bigint | number | undefined>;

/** The column under each decimal mark that the user has not ruled out. */
type Readings = ReadonlyArray<{ readonly mark: DecimalMark; readonly numbers: Numbers }>;

type Complaint = (relation: string, field: string, cell: string) => Diagnostic;

export const BOOLEANS: ReadonlyMap<string, boolean> = new Map([["true", true], ["false", false], ["verdadero", true], [
  "falso",
  false,
]]);
const DECLARED_BOOLEANS = new Map([
  ...BOOLEANS,
  ...["1", "sí", "si", "yes", "y", "t"].map((word) => [word, true] as const),
  ...["0", "no", "n", "f"].map((word) => [word, false] as const),
]);
/** An accountant's negative, a currency, a percentage or a bound. */
const DECORATED = /^(\([\d.,]+\)|[\d.,]+ ?[-%$€*]|-?[<>~$€] ?[\d.,]+)$/;

/** For each column, the value of each of its distinct cells; none where the cell stands for a missing value. */
export function typeColumns(columns: readonly RawColumn[], style: TableStyle): (readonly (Json | undefined)[])[] {
  const gaps = columns.map((column) => missingCells(column, style));
  const present = columns.map((column, i) => without(gaps[i], column));
  const readings = present.map((column) => readingsOf(column, style));
  const shown = new Set(readings.flatMap((each) => {
    const complete = each.filter(isComplete);
    return complete.length === 1 ? [complete[0].mark] : [];
  }));
  // `1.234` is a plain float, unless the file gives a reason to think that its dots mark thousands.
  const dotIsDecimal = !shown.has(",") && (style.delimiter !== ";" || shown.has("."));
  return present.map((column, i) => {
    const typed = valuesOf(column, readings[i], style, dotIsDecimal);
    const respelt = (value: Json): Json => typeof value === "string" ? asCompared(value, column.markers) : value;
    const values = hasLookalikes(column.markers) ? typed.map(respelt) : typed;
    let next = 0;
    return gaps[i].size === 0 ? values : columns[i].cells.map((_, at) => gaps[i].has(at) ? undefined : values[next++]);
  });
}

/** A cell as a table would spell it. */
function textOf(cell: Json): string {
  return typeof cell === "boolean" || Number.isNaN(cell) ? String(cell) : displayed(cell);
}

function fail(column: RawColumn, index: number, style: TableStyle, complaint: Complaint): never {
  throw new Fault({
    ...complaint(style.relation, column.names[0], textOf(column.cells[index]).trim()),
    span: { line: column.lines[index], column: 1, length: 1 },
  });
}

/** The places of the cells that are named markers. A usual marker that nobody named is refused. */
function missingCells(column: RawColumn, style: TableStyle): Set<number> {
  const { cells, markers, isUsed } = column;
  const places = new Set<number>();
  cells.forEach((cell, i) => {
    const mayBeMarker = typeof cell === "string" || Number.isNaN(cell) || (markers.missing.size > 0 && isNumber(cell));
    if (!mayBeMarker) return;
    const text = textOf(cell).trim();
    if (isMissing(text, markers)) places.add(i);
    else if (isUsed && isUsualMarker(text) && !markers.values.has(text)) fail(column, i, style, messages.unnamedMarker);
  });
  return places;
}

function without(places: ReadonlySet<number>, column: RawColumn): RawColumn {
  if (places.size === 0) return column;
  const isKept = (_: unknown, i: number): boolean => !places.has(i);
  return { ...column, cells: column.cells.filter(isKept), lines: column.lines.filter(isKept) };
}

function isComplete({ numbers }: Readings[number]): boolean {
  return !numbers.includes(undefined);
}

function holds(cells: readonly Json[], character: string): boolean {
  return cells.some((cell) => typeof cell === "string" && cell.includes(character));
}

function readingsOf({ cells, declared, isTyped, mark: stated }: RawColumn, style: TableStyle): Readings {
  const type = declared?.type;
  const decimal = stated ?? style.decimal;
  const marks: DecimalMark[] = decimal ? [decimal] : [".", ","];
  if (declared && isAmountType(type)) {
    return (declared.format ? [declared.format as DecimalMark] : marks).map((mark) => ({
      mark,
      numbers: cells.map((cell) => amountIn(cell, mark, declared.unit)),
    }));
  }
  if (type ? type !== "entero" && type !== "flotante" : isTyped && !cells.some(isNumber)) return [];
  const isDeclared = type !== undefined;
  const hasComma = holds(cells, ",");
  const leniency: Leniency = {
    dotGroups: isDeclared || hasComma || style.delimiter === ";" || decimal === ",",
    spaceGroups: isDeclared || hasComma || holds(cells, "."),
    padding: isDeclared,
  };
  const read = (cell: Json, mark: DecimalMark): bigint | number | undefined => {
    const number = typeof cell === "string" ? readNumber(cell.trim(), mark, leniency, style.limits) : cell;
    if (!isNumber(number)) return undefined;
    if (type !== "entero" || typeof number !== "number") return number;
    return Number.isSafeInteger(number) ? BigInt(number) : undefined;
  };
  return marks.map((mark) => ({ mark, numbers: cells.map((cell) => read(cell, mark)) }));
}

function asTexts(cells: readonly Json[]): Json[] {
  return cells.map((cell) => isScalar(cell) ? textOf(cell) : cell);
}

/** The cells of a column that turned out to have no other type. */
function asWritten({ cells, isTyped }: RawColumn): readonly Json[] {
  return isTyped ? cells : asTexts(cells);
}

function failOfType(column: RawColumn, index: number, style: TableStyle): never {
  return fail(column, index, style, (...names) => messages.notOfType(...names, column.declared!.type));
}

function valuesOf(column: RawColumn, readings: Readings, style: TableStyle, dotIsDecimal: boolean): readonly Json[] {
  const { cells, declared, isTyped } = column;
  const type = declared?.type;
  if (type === "texto" || type === "lista" || type === "objeto") return asTexts(cells);
  if (declared && isDateType(type)) return datesOf(column, declared, style);
  const complete = readings.filter(isComplete);
  if (complete.length > 0) return numbersOf(column, complete, style, dotIsDecimal);
  if (!type && isTyped && (readings.length === 0 || !cells.every(isScalar))) return cells;
  return booleansOf(column, style) ?? textsOf(column, readings, style);
}

/** Each of the readings takes every cell for a number, though perhaps not for the same one. */
function numbersOf(
  column: RawColumn,
  [first, second]: Readings,
  style: TableStyle,
  dotIsDecimal: boolean,
): readonly Json[] {
  const type = column.declared?.type;
  const differing = second ? first.numbers.findIndex((number, i) => Number(number) !== Number(second.numbers[i])) : -1;
  const isSettled = differing < 0 || (dotIsDecimal && !isAmountType(type) && !holds(column.cells, ","));
  if (!isSettled && !type && !column.isRead) return asWritten(column);
  if (!isSettled) fail(column, differing, style, messages.ambiguousNumber);
  if (isAmountType(type)) refuseMixedSigns(column, style);
  const isFloat = type === "flotante" || type === "dinero" ||
    first.numbers.some((number) => typeof number === "number");
  return isFloat ? first.numbers.map(Number) : first.numbers as bigint[];
}

function booleansOf(column: RawColumn, style: TableStyle): boolean[] | undefined {
  const type = column.declared?.type;
  if (type && type !== "booleano") return undefined;
  const words = type ? DECLARED_BOOLEANS : BOOLEANS;
  const asBoolean = (cell: Json): boolean | undefined => words.get(textOf(cell).trim().toLowerCase());
  const other = column.cells.findIndex((cell) => asBoolean(cell) === undefined);
  if (other < 0) return column.cells.map((cell) => asBoolean(cell)!);
  return type ? failOfType(column, other, style) : undefined;
}

/** For a column in which some cell is no number. */
function textsOf(column: RawColumn, readings: Readings, style: TableStyle): readonly Json[] {
  const gaps = (reading: Readings[number]): number => reading.numbers.filter((number) => number === undefined).length;
  const best = readings.reduce((a, b) => gaps(b) < gaps(a) ? b : a);
  const stray = best.numbers.indexOf(undefined);
  if (column.declared?.type) failOfType(column, stray, style);
  // As text, "9" > "10". Numbers with a placeholder among them, or in two conventions, must not turn into that.
  if (column.isRead && !column.isOnlyConverted && gaps(best) < column.cells.length && areNumberLike(column, readings)) {
    fail(column, stray, style, messages.strayCell);
  }
  return asWritten(column);
}

function datesOf(column: RawColumn, declared: DeclaredField, style: TableStyle): string[] {
  const read = declaredDateReader(declared.format);
  return column.cells.map((cell, i) => {
    const date = read(cell);
    if (date === undefined) fail(column, i, style, (...names) => messages.notADate(...names, declared.format));
    if (declared.type === "fecha" && date.includes("T")) fail(column, i, style, messages.notADay);
    return date;
  });
}

/** Dollars and euros do not add up, and a bare 7 among percentages may be 7% or 700%. */
function refuseMixedSigns(column: RawColumn, style: TableStyle): void {
  const signs = column.cells.map((cell) => typeof cell === "string" ? signOf(cell, column.declared!.unit) : undefined);
  const first = signs.find((sign) => sign);
  const other = signs.findIndex((sign) => sign !== undefined && sign !== first && (sign !== "" || first === "%"));
  if (other >= 0) fail(column, other, style, (...names) => messages.mixedSigns(...names, first!));
}

function areNumberLike({ cells, markers }: RawColumn, readings: Readings): boolean {
  return cells.every((cell, i) => {
    if (readings.some((each) => each.numbers[i] !== undefined)) return true;
    const text = textOf(cell).trim();
    return !markers.values.has(text) && (isPlaceholder(text) || DECORATED.test(text));
  });
}

/** Whether this cell makes its column one of texts, whatever the other cells are. */
export function isPlainlyText(cell: string, { declared, markers }: ColumnRules, { limits }: TableStyle): boolean {
  const text = cell.trim();
  const leniency: Leniency = { dotGroups: true, spaceGroups: true, padding: false };
  const isNumeral = ([".", ","] as const).some((mark) => readNumber(text, mark, leniency, limits) !== undefined);
  const isOther = isMissing(text, markers) || isPlaceholder(text) || DECORATED.test(text);
  return !declared && !isNumeral && !isOther && !BOOLEANS.has(text.toLowerCase());
}
