/** A table of any length: its first page as markup, and all of it, by column, for the script. */
import { harmless } from "../../text/terminal.ts";
import type { Place } from "../checks.ts";
import { type Content, element, inline, markup } from "../page.ts";
import { cellAt, type Column, ROWS_A_PAGE, type TableData } from "./data.ts";
import { words } from "./messages.ts";
import { type Audience, clipped, jsonScript, multiline } from "./parts.ts";

const LONGEST_CELL = 2000;
const MOST_COLUMNS = 100;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;

/** A line of 0 is for a whole file. */
export type TableCell = readonly [heading: string, value: string | Place];

export interface Rows {
  /** How many `at` can give. */
  readonly length: number;
  /** How many there are, if more. */
  readonly total?: number;
  at(row: number): readonly TableCell[];
}

export interface TableOptions {
  /** Says what the table is, to a screen reader. */
  readonly label: string;
  /** The headings of the columns that hold sentences. The rest are set as data. */
  readonly prose?: readonly string[];
  /** In characters. Rows past it are left out, and counted. */
  readonly room?: number;
}

class ColumnBuilder {
  readonly values: string[] = [""];
  readonly picks: number[] = [];
  lines?: number[];
  isCut = false;
  readonly #positions = new Map([["", 0]]);

  constructor(readonly heading: string, private readonly audience: Audience) {}

  /** Gives about how many characters it adds to the page. */
  put(row: number, value: string | Place): number {
    const isPlace = typeof value !== "string";
    if (isPlace) (this.lines ??= [])[row] = value.line;
    const text = isPlace ? value.file : value;
    const known = this.#positions.get(text);
    this.picks[row] = known ?? this.values.length;
    if (known !== undefined) return isPlace ? 9 : 3;
    const { paths } = this.audience;
    const shown = isPlace ? paths.file(text) : paths.inData(text);
    this.isCut ||= shown.length > LONGEST_CELL;
    this.#positions.set(text, this.values.length);
    this.values.push(clipped(shown, LONGEST_CELL).split(/\r?\n/).map(harmless).join("\n"));
    return this.values.at(-1)!.length + 3;
  }

  finish(length: number): Column {
    const filled = (numbers: readonly number[]): number[] => Array.from({ length }, (_, row) => numbers[row] ?? 0);
    const picks = filled(this.picks);
    const lines = this.lines && filled(this.lines);
    return this.values.length > length / 2
      ? { values: picks.map((pick) => this.values[pick]), lines }
      : { values: this.values, picks, lines };
  }
}

export function listedRows(rows: ReadonlyArray<readonly TableCell[]>): Rows {
  return { length: rows.length, at: (row) => rows[row] };
}

export function dataTable(
  rows: Rows,
  audience: Audience,
  { label, prose = [], room = Infinity }: TableOptions,
): Content {
  const { lang } = audience;
  const { builders, length, fieldsLeftOut } = gathered(rows, audience, room);
  const data: TableData = { length, columns: builders.map((builder) => builder.finish(length)) };
  const classes = builders.map((builder) => classOf(builder, prose));
  const head = builders.map(({ heading }, i) => inline(`th scope="col" class="${classes[i]}"`, heading));
  const body = Array.from(
    { length: Math.min(length, ROWS_A_PAGE) },
    (_, row) =>
      element(
        "tr",
        data.columns.map((column, i) => inline(`td class="${classes[i]}"`, multiline(cellAt(column, row)))),
      ),
  );
  const left = (rows.total ?? rows.length) - length;
  const limits = [
    left > 0 && words.rowsLeftOut(left),
    fieldsLeftOut > 0 && words.fieldsLeftOut(fieldsLeftOut),
    builders.some(({ isCut }) => isCut) && words.cellsCut(LONGEST_CELL),
  ];
  return element(
    'div class="table"',
    element(
      `div class="scroll" tabindex="0" role="group" aria-label="${markup(label)}"`,
      element("table", element("thead", element("tr", head)), element("tbody", body)),
    ),
    length > ROWS_A_PAGE ? element('div class="pager"', words.firstRows(ROWS_A_PAGE, length)[lang]) : [],
    limits.map((limit) => limit ? element('p class="limit"', limit[lang]) : []),
    jsonScript("", data),
  );
}

function gathered(rows: Rows, audience: Audience, room: number) {
  const builders = new Map<string, ColumnBuilder>();
  const leftOut = new Set<string>();
  let length = 0;
  for (let used = 0; length < rows.length && (used < room || length < ROWS_A_PAGE); length++) {
    for (const [heading, value] of rows.at(length)) {
      // A user's field may have the name of a column of places.
      const key = typeof value === "string" ? heading : `\0${heading}`;
      if (!builders.has(key) && builders.size < MOST_COLUMNS) builders.set(key, new ColumnBuilder(heading, audience));
      if (builders.has(key)) used += builders.get(key)!.put(length, value);
      else leftOut.add(key);
    }
  }
  const placesFirst = [...builders.values()].sort((a, b) => Number(!a.lines) - Number(!b.lines));
  return { builders: placesFirst, length, fieldsLeftOut: leftOut.size };
}

function classOf({ heading, lines, values }: ColumnBuilder, prose: readonly string[]): string {
  if (lines) return "place";
  if (prose.includes(heading)) return "prose";
  if (values.length > 1 && values.every((value) => value === "" || NUMBER.test(value))) return "number";
  return values.some((value) => value.length > 48) ? "long" : "data";
}
