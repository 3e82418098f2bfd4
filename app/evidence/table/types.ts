/** The type of a column, from its declaration or from all of its cells. It never guesses between two numbers. */
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import type { Limits } from "../../../core/limits.ts";
import type { DeclaredField } from "../../../core/relation/declaration.ts";
import type { Scalar } from "../../../core/value.ts";
import { messages } from "../messages.ts";
import { type DecimalMark, type Leniency, readNumber } from "./numbers.ts";

export interface RawColumn {
  readonly name: string;
  /** Each distinct cell that is not empty, and the line where it first stands. */
  readonly cells: readonly string[];
  readonly lines: readonly number[];
  readonly declared?: DeclaredField["type"];
  readonly isRead: boolean;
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

const BOOLEANS = new Map([["true", true], ["false", false], ["verdadero", true], ["falso", false]]);
const DECLARED_BOOLEANS = new Map([...BOOLEANS, ["1", true], ["0", false], ["sí", true], ["si", true], ["yes", true], [
  "no",
  false,
]]);
/** An accountant's negative, a currency, a percentage or a bound. */
const DECORATED = /^(\([\d.,]+\)|[\d.,]+ ?[-%$€*]|-?[<>~$€] ?[\d.,]+)$/;
const PLACEHOLDER = /^(-?inf(inity)?|n\/?[ad]|s\/d|null|nil|none|nan|-+|[—–?]|#[\p{L}/¡!?0]+)$/iu;

/** For each column, the value of each of its distinct cells. */
export function typeColumns(columns: readonly RawColumn[], style: TableStyle): (readonly Scalar[])[] {
  const readings = columns.map((column) => readingsOf(column, style));
  const shown = new Set(readings.flatMap((each) => {
    const complete = each.filter(isComplete);
    return complete.length === 1 ? [complete[0].mark] : [];
  }));
  // `1.234` is a plain float, unless the file gives a reason to think that its dots mark thousands.
  const dotIsDecimal = !shown.has(",") && (style.delimiter !== ";" || shown.has("."));
  return columns.map((column, i) => valuesOf(column, readings[i], style, dotIsDecimal));
}

function isComplete({ numbers }: Readings[number]): boolean {
  return !numbers.includes(undefined);
}

function readingsOf({ cells, declared }: RawColumn, style: TableStyle): Readings {
  if (declared === "texto" || declared === "booleano") return [];
  const isDeclared = declared !== undefined, hasComma = cells.some((cell) => cell.includes(","));
  const leniency: Leniency = {
    dotGroups: isDeclared || hasComma || style.delimiter === ";" || style.decimal === ",",
    spaceGroups: isDeclared || hasComma || cells.some((cell) => cell.includes(".")),
    padding: isDeclared,
  };
  const read = (cell: string, mark: DecimalMark): bigint | number | undefined => {
    const number = readNumber(cell.trim(), mark, leniency, style.limits);
    if (declared !== "entero" || typeof number !== "number") return number;
    return Number.isSafeInteger(number) ? BigInt(number) : undefined;
  };
  const marks: DecimalMark[] = style.decimal ? [style.decimal] : [".", ","];
  return marks.map((mark) => ({ mark, numbers: cells.map((cell) => read(cell, mark)) }));
}

function valuesOf(column: RawColumn, readings: Readings, style: TableStyle, dotIsDecimal: boolean): readonly Scalar[] {
  const { name, cells, declared } = column;
  if (declared === "texto") return cells;
  const fail = (index: number, fault: (relation: string, field: string, cell: string) => Diagnostic): never => {
    throw new Fault({
      ...fault(style.relation, name, cells[index]),
      span: { line: column.lines[index], column: 1, length: 1 },
    });
  };
  const notOfType = (index: number): never => fail(index, (...names) => messages.notOfType(...names, declared!));

  const [first, second] = readings.filter(isComplete);
  if (first) {
    const differing = second
      ? first.numbers.findIndex((number, i) => Number(number) !== Number(second.numbers[i]))
      : -1;
    const isSettled = differing < 0 || (dotIsDecimal && !cells.some((cell) => cell.includes(",")));
    if (!isSettled) fail(differing, messages.ambiguousNumber);
    const isFloat = declared === "flotante" || first.numbers.some((number) => typeof number === "number");
    return isFloat ? first.numbers.map(Number) : first.numbers as bigint[];
  }

  const booleans = cells.map((cell) => (declared ? DECLARED_BOOLEANS : BOOLEANS).get(cell.trim().toLowerCase()));
  if (declared === "booleano" && booleans.includes(undefined)) notOfType(booleans.indexOf(undefined));
  if (declared === "booleano" || (!declared && !booleans.includes(undefined))) return booleans as boolean[];

  const gaps = (reading: Readings[number]): number => reading.numbers.filter((number) => number === undefined).length;
  const best = readings.reduce((a, b) => gaps(b) < gaps(a) ? b : a);
  const stray = best.numbers.indexOf(undefined);
  if (declared) notOfType(stray);
  // As text, "9" > "10". Numbers with a placeholder among them, or in two conventions, must not turn into that.
  if (column.isRead && gaps(best) < cells.length && areNumberLike(cells, readings)) fail(stray, messages.strayCell);
  return cells;
}

function areNumberLike(cells: readonly string[], readings: Readings): boolean {
  return cells.every((cell, i) =>
    PLACEHOLDER.test(cell.trim()) || DECORATED.test(cell.trim()) ||
    readings.some((each) => each.numbers[i] !== undefined)
  );
}
