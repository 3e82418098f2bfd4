/** The tables of a program's output, whether bars, commas or spaces part their columns. */
import { Axis, type Name } from "./axis.ts";
import type { Cell, CellFinder, Place } from "./cell.ts";

interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const COLOUR = /\p{Cc}\[[\d;]*m/gu;
const BORDER = /^(?:[ℹ#] )?[-+=:|\s\u2500-\u257f]*[-=\u2500-\u257f][-+=:|\s\u2500-\u257f]*$/;
const NUMERIC = /^["(]?[-+−$€£]{0,2}\.?\d[\d.,:;e+\-–\s%()x]*(?:\s?\p{L}{1,3}|€)?[")]?$/u;
const YEAR = /^(?:19|20)\d\d$/;
const PERIOD = /^(?:19|20)\d\d(?:-\d\d){0,2}$/;
const OF_TIME = /year|año|anio|date|fecha|month|mes|period/i;
/** DuckDB and Polars print each column's type under its name. */
const TYPES =
  /^[\s│┆|]*(?:(?:varchar|str|u?int\d*|[iuf]\d+|double|float|decimal\S*|bool\w*|date\w*|timestamp|---)[\s│┆|]+)+$/;
/** Past this it is data, whose rows a report does not name, and naming them all would be slow. */
const MOST_NAMED_ROWS = 3000;
const LONGEST_LINE = 1000;

/** How coverage.py's and pandas' headings are said. */
const WAYS: Readonly<Record<string, Name["ways"]>> = {
  Stmts: [["statement"], ["line"]],
  Miss: [["missed", "statement"], ["missed", "line"], ["missed"]],
  BrPart: [["partial", "branch"], ["partial"]],
  Missing: [],
  "50%": [["median"]],
};

export function visible(line: string): string {
  return line.includes("\x1b") ? line.replace(COLOUR, "") : line;
}

function separatorOf(line: string): RegExp | undefined {
  if (/[|│┃┆]/.test(line)) return /[^|│┃┆]*(?:[|│┃┆]|$)/g;
  if (line.includes("\t")) return /[^\t]*(?:\t|$)/g;
  if (/;\S/.test(line)) return /(?:"[^"]*"|[^;])*(?:;|$)/g;
  return /,\S/.test(line) && !line.includes(", ") ? /(?:"[^"]*"|[^,])*(?:,|$)/g : undefined;
}

/** With no separator, the runs of text that two spaces part. */
function spansOf(line: string, separator: RegExp | undefined): Span[] {
  const found = [...line.matchAll(separator ?? /\S+(?: \S+)*/g)].filter(([text]) => text !== "");
  return found.map(({ 0: text, index: start }) => ({
    text: separator ? text.replace(/[|│┃┆;,]$|^[ℹ#] |"/g, "").trim() : text,
    start,
    end: start + text.length,
  }));
}

const isNumeric = ({ text }: Span): boolean => NUMERIC.test(text);
const overlap = (a: Omit<Span, "text">, b: Span): number => Math.min(a.end, b.end) - Math.max(a.start, b.start);

export class Table {
  /** The indexes of its lines. */
  readonly rows: number[] = [];
  readonly columns = new Axis();
  readonly #axes = new Map<number, Axis>();
  #names: Name[] | undefined;

  constructor(
    readonly lines: readonly string[],
    readonly headings: readonly Span[],
    readonly separator: RegExp | undefined,
  ) {}

  finder(index: number): CellFinder {
    const names = this.#names ??= this.#name();
    const line = this.lines[index];
    const spans = spansOf(visible(line), this.separator);
    const rows = this.rows.length > MOST_NAMED_ROWS ? [] : this.#placesOf(spans);
    const isTiming = /^Name \(time in /.test(this.headings[0].text);
    return (from, to): Cell => {
      const start = visible(line.slice(0, from)).length;
      const name = names[this.#columnAt(spans, start, start + to - from)];
      return { rows, isTiming, column: name && { axis: this.columns, name } };
    };
  }

  #columnAt(spans: readonly Span[], start: number, end: number): number {
    if (this.separator) return spans.findIndex((span) => start < span.end);
    const overlaps = this.headings.map((heading) => overlap({ start, end }, heading));
    const most = Math.max(...overlaps);
    // pytest-benchmark's ratios stand to the right of their heading; an index stands under none.
    return most > 0 ? overlaps.indexOf(most) : this.headings.findLastIndex((heading) => heading.start < start);
  }

  /** Names every row, so that each knows its rivals. A column of names is no rival to one of numbers. */
  #name(): Name[] {
    const rows = this.rows.slice(0, MOST_NAMED_ROWS).map((index) =>
      spansOf(visible(this.lines[index]), this.separator)
    );
    for (const spans of rows) this.#placesOf(spans);
    const numeric = new Set(
      rows.slice(0, 20).flatMap((spans) =>
        spans.filter(isNumeric).flatMap(({ start, end }) =>
          [start, end - 1].map((at) => this.#columnAt(spans, at, at + 1))
        )
      ),
    );
    return this.headings.map(({ text, start }, i) => {
      const isOfNames = !numeric.has(i) && this.#axes.has(this.separator ? i : start);
      return this.columns.name(text, isOfNames ? [] : Object.hasOwn(WAYS, text) ? WAYS[text] : undefined);
    });
  }

  #placesOf(spans: readonly Span[]): Place[] {
    const first = spans.findIndex(({ text }) => text !== "");
    return spans.flatMap((span, i) => {
      const heading = this.headings.at(this.separator ? i : this.#columnAt(spans, span.start, span.end));
      const isPeriod = PERIOD.test(span.text) && (i === first || OF_TIME.test(heading?.text ?? ""));
      if (span.text === "" || isNumeric(span) && !isPeriod && !(i === first && /^\d\d%$/.test(span.text))) return [];
      const key = this.separator ? i : i === first && span.end <= this.headings[0].start ? -1 : heading!.start;
      const axis = this.#axes.get(key) ?? this.#axes.set(key, new Axis()).get(key)!;
      return [{ axis, name: axis.name(span.text, span.text === "50%" ? WAYS[span.text] : undefined) }];
    });
  }
}

/** The table of each line that is a row of one. */
export function tablesIn(lines: readonly string[]): (Table | undefined)[] {
  const tables = new Array<Table | undefined>(lines.length);
  for (let index = 0; index < lines.length; index++) {
    const table = tableHeadedBy(lines, index);
    if (!table) continue;
    for (const row of table.rows) tables[row] = table;
    index = table.rows.at(-1)!;
  }
  return tables;
}

function tableHeadedBy(lines: readonly string[], index: number): Table | undefined {
  const line = visible(lines[index]);
  if (line.length > LONGEST_LINE || !/\S {2,}\S|[|│┃┆\t]|[,;]\S/.test(line) || /[={]|: /.test(line)) return undefined;
  const separator = separatorOf(line);
  const headings = spansOf(line, separator);
  if (BORDER.test(line) || headings.some((span) => isNumeric(span) && !YEAR.test(span.text))) return undefined;
  const rows = rowsUnder(lines, index, headings, separator);
  if (rows.length === 0 || headings.length < 2) return undefined;
  const table = new Table(lines, separator ? headings : parted(headings, visible(lines[rows[0]])), separator);
  for (const row of rows) table.rows.push(row);
  return table;
}

function rowsUnder(lines: readonly string[], heading: number, headings: readonly Span[], separator?: RegExp): number[] {
  const rows: number[] = [];
  for (let index = heading + 1; index < lines.length; index++) {
    const line = visible(lines[index]);
    if (BORDER.test(line) || rows.length === 0 && TYPES.test(line)) continue;
    if (isRow(line, headings, separator, rows.length)) rows.push(index);
    else if (separator || !isGap(lines, index, heading)) break;
  }
  return rows;
}

function isRow(line: string, headings: readonly Span[], separator: RegExp | undefined, rowsSoFar: number): boolean {
  if (line.length > LONGEST_LINE) return false;
  if (rowsSoFar > MOST_NAMED_ROWS) return /\d/.test(line) && separatorOf(line)?.source === separator?.source;
  const spans = spansOf(line, separator);
  const fits = separator ? Math.abs(spans.length - headings.length) <= 1 : spans.length <= 2 * headings.length + 1;
  return fits && spans.length > 1 && (spans.some(isNumeric) || separator !== undefined && rowsSoFar > 0);
}

/** The name of a pandas index, under the headings, or a blank line between rows that line up with them. */
function isGap(lines: readonly string[], index: number, heading: number): boolean {
  if (lines[index].trim() === "") return lines[index + 1]?.length === lines[heading].length;
  return index === heading + 1 && lines[index].length === lines[heading].length;
}

/** `Branch BrPart` is two headings, as the two numbers under it show. */
function parted(headings: readonly Span[], row: string): Span[] {
  const numbers = [...row.matchAll(/(?<![\w(.,])\d[\d.,]*/g)].map(({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
  }));
  return headings.flatMap((heading) =>
    numbers.filter((number) => overlap(number, heading) > 0).length < 2 ? [heading] : Array.from(
      heading.text.matchAll(/\S+/g),
      ({ 0: text, index }) => ({ text, start: heading.start + index, end: heading.start + index + text.length }),
    )
  );
}
