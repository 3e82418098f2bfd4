import { chooseLayout, isBlank, type Layout, SAMPLED_RECORDS } from "../table/layout.ts";
import type { TableOptions } from "../table/options.ts";

/** All that stands before a CSV's first row. */
export interface Heading {
  readonly delimiter: string;
  readonly header: readonly string[];
  /** The header's line, and the file's text through the header's end. */
  readonly line: number;
  readonly text: string;
  readonly hasTitle: boolean;
}

interface Start {
  readonly layout: Layout;
  /** Those through the header. */
  readonly records: readonly string[][];
}

/** Undefined where the plain reader would find no header, or would count lines otherwise. */
export async function findHeading(
  sample: string,
  known: readonly string[],
  preferred: string,
  quotes: TableOptions["quotes"],
): Promise<Heading | undefined> {
  if (/\r(?!\n)/.test(sample)) return undefined;
  const lines = sample.split("\n");
  const first = (lines.at(-1) === "" ? lines.slice(0, -1) : lines).slice(0, SAMPLED_RECORDS);
  // Loading the parser takes as long as scanning half a million rows, and lines with no quote do not need it.
  const start = first.some((line) => line.includes('"'))
    ? await parsedStart(sample, known, preferred, quotes)
    : splitStart(sample, first, known, preferred);
  if (!start || !",;\t|".includes(start.layout.delimiter)) return undefined;
  const { delimiter } = start.layout;
  const cleaned = (cell: string) => (delimiter === "\t" ? cell.replace(/^ +| +$/g, "") : cell).replaceAll("\r\n", "\n");
  const above = start.records.map((record) => record.map(cleaned));
  const header = above.pop()!;
  const linesOf = (records: string[][]): number => records.flat().join("").split("\n").length - 1 + records.length;
  return {
    delimiter,
    header,
    line: linesOf(above) + 1,
    text: `${lines.slice(0, linesOf([...above, header])).join("\n")}\n`,
    hasTitle: above.some((record) => !isBlank(record) && record[0] !== "sep="),
  };
}

function splitStart(sample: string, lines: string[], known: readonly string[], preferred: string): Start | undefined {
  const recordsBy = (delimiter: string): string[][] =>
    lines.map((line) =>
      delimiter === "\t" ? line.replace(/\r$/, "").split(delimiter) : line.split(delimiter).map((cell) => cell.trim())
    );
  const layout = chooseLayout(sample, known, preferred, recordsBy);
  return layout && { layout, records: recordsBy(layout.delimiter).slice(0, layout.skipped + 1) };
}

async function parsedStart(
  sample: string,
  known: readonly string[],
  preferred: string,
  quotes: TableOptions["quotes"],
): Promise<Start | undefined> {
  const { findLayout, firstRecords } = await import("../table/parser.ts");
  const layout = findLayout(sample, known, preferred, quotes);
  const records = layout && firstRecords(sample, layout.skipped + 1, layout.delimiter, quotes);
  return records && { layout, records };
}
