import { CsvError, type Options, parse } from "csv-parse/sync";
import { dialect, findLayout, isBlank } from "../table/layout.ts";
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

/** Undefined where the plain reader would find no header, or would count lines otherwise. */
export function findHeading(
  sample: string,
  known: readonly string[],
  preferred: string,
  quotes: TableOptions["quotes"],
): Heading | undefined {
  const layout = findLayout(sample, known, preferred, quotes);
  if (!layout) return undefined;
  const { delimiter, skipped } = layout;
  const records = firstRecords(sample, { ...dialect(delimiter, quotes), to: skipped + 1 });
  if (records.length <= skipped) return undefined;
  const bytes = new TextEncoder().encode(sample);
  const textThrough = (index: number): string =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, records[index]?.end ?? 0));
  const text = textThrough(skipped);
  if (/\r(?!\n)/.test(text) || !text.endsWith("\n")) return undefined;
  const cleaned = (cell: string) => (delimiter === "\t" ? cell.replace(/^ +| +$/g, "") : cell).replaceAll("\r\n", "\n");
  return {
    delimiter,
    text,
    header: records[skipped].record.map(cleaned),
    line: textThrough(skipped - 1).split("\n").length,
    hasTitle: records.slice(0, skipped).some(({ record }) => !isBlank(record) && cleaned(record[0]) !== "sep="),
  };
}

function firstRecords(sample: string, options: Options): { record: string[]; end: number }[] {
  try {
    const found = parse(sample, { ...options, info: true }) as unknown as {
      record: string[];
      info: { bytes: number };
    }[];
    return found.map(({ record, info }) => ({ record, end: info.bytes }));
  } catch (error) {
    if (error instanceof CsvError) return [];
    throw error;
  }
}
