/** How csv-parse is set up for a table. */
import { CsvError, parse } from "csv-parse/sync";
import { chooseLayout, type Layout, SAMPLED_RECORDS } from "./layout.ts";
import type { TableOptions } from "./options.ts";

/** A tab counts as white space, so the parser cannot trim a tab-separated file; and programs that write one seldom quote. */
export function dialect(delimiter: string, quotes?: TableOptions["quotes"]) {
  return {
    delimiter,
    quote: quotes === "none" ? null : '"',
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    trim: delimiter !== "\t",
    relax_quotes: delimiter === "\t",
  };
}

export function findLayout(
  sample: string,
  known: readonly string[],
  preferred: string,
  quotes?: TableOptions["quotes"],
): Layout | undefined {
  const lenient = { relax_quotes: true, skip_records_with_error: true, to: SAMPLED_RECORDS };
  return chooseLayout(
    sample,
    known,
    preferred,
    (delimiter) => parse(sample, { ...dialect(delimiter, quotes), ...lenient }),
  );
}

/** Undefined if there are not so many, or their quotes are wrong. */
export function firstRecords(
  sample: string,
  count: number,
  delimiter: string,
  quotes?: TableOptions["quotes"],
): string[][] | undefined {
  try {
    const records: string[][] = parse(sample, { ...dialect(delimiter, quotes), to: count });
    return records.length === count ? records : undefined;
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}
