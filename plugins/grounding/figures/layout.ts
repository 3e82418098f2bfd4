/** Splits a text into the lines that hold digits, and tells which commas part values instead of digits. */
import { BLANK, masked } from "./mask.ts";

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly written: string;
  /** As long as `written`, without what is no quantity, and with `SEPARATOR` for each comma between values. */
  readonly text: string;
  /** A report's own words, as against evidence or the output that a report quotes. */
  readonly isProse: boolean;
  /** Of a section or of a table, in Markdown. */
  readonly isHeading: boolean;
  readonly table: Table | undefined;
}

export interface Table {
  readonly separator: string;
  /** The cells of its first row. */
  readonly headings: readonly string[];
}

export const SEPARATOR = "\x02";

const FENCE = /^\s{0,20}(`{3,20}|~{3,20}) ?([\w+#-]{0,20})[^`]*$/;
/** The constants of a program claim nothing. Any other block may be output, true or made up. */
const SOURCE_CODE =
  /^(py|python|[jt]sx?|javascript|typescript|sql|r|rust|go|java|c|cpp|c\+\+|c#|csharp|ruby|php|css|html|mermaid)$/i;
const QUOTED = /"[^"]*"/g;
const LIST = /[[{][-+\d.,eE ]+[\]}]|(?<=\w|^|= ?)\(\d+,\d+\)/g;
/** Prose puts a space after a comma, unless it is inside a number. */
const BARE_COMMA = /[^\d\s],\S|\d,[^\d\s*_)\]”»']|\.\d+,\d+\.\d/;
const ROW_NUMBERS = /^(?:#|n\.?[º°o]\.?|id|rank|puesto|pos\.?|step|paso|line|línea|version|versión)$/i;
const FULL_WIDTH = /[０-９．％]|(?<=[０-９])，(?=[０-９]{3})/g;
const BORDER = /^[-+=─━├┼┤╞═╪╡]+$/;
const TABLE_RULE = /^\s{0,8}\|?\s?:?-+:?\s?\|[-|:\s]*$/;

export function linesOf(text: string, file: string, isReport: boolean): Line[] {
  const plain = /[０-９．％]/.test(text) ? text.replace(FULL_WIDTH, (wide) => wide.normalize("NFKC")) : text;
  const all = plain.includes("\r") ? plain.split(/\r\n|[\n\r]/) : plain.split("\n");
  const lines: Line[] = [];
  const commas = new Commas(file, all[0]);
  const blocks = isReport ? blocksOf(all) : [];
  let table: Table | undefined;
  for (const [i, written] of all.entries()) {
    const isProse = blocks[i] === "prose", parted = commas.parted(written, isProse);
    const opensTable = !table || !parted.includes(table.separator) && !BORDER.test(written);
    if (opensTable) table = tableOf(parted);
    if (blocks[i] === "code" || !/\d/.test(written)) continue;
    const cells = isProse && table && isNumbered(table) ? parted.replace(/^\s*\|[\s*\d.]+\|/, withoutDigits) : parted;
    const isHeading = isReport && (/^#{1,6} /.test(written) || TABLE_RULE.test(all[i + 1] ?? ""));
    lines.push({ number: i + 1, written, text: masked(cells, isProse), isProse, isHeading, table });
  }
  return lines;
}

function blocksOf(lines: readonly string[]): ("prose" | "output" | "code")[] {
  let fence: { mark: string; isCode: boolean } | undefined;
  // A block that is never closed must not hide the rest of the report.
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  return lines.map((line, i) => {
    const [, mark, language] = FENCE.exec(line) ?? [];
    if (!mark || fence && !mark.startsWith(fence.mark)) return !fence ? "prose" : fence.isCode ? "code" : "output";
    fence = fence ? undefined : { mark, isCode: SOURCE_CODE.test(language) && i < lastFence };
    return "code";
  });
}

function tableOf(firstRow: string): Table | undefined {
  if (!/[|│;\p{Cc}]/u.test(firstRow)) return undefined;
  const separator = ["|", "│", SEPARATOR, "\t"].find((each) => firstRow.includes(each)) ??
    (/;\S/.test(firstRow) ? ";" : "");
  return separator === "" ? undefined : { separator, headings: firstRow.replaceAll('"', "").split(separator, 500) };
}

function isNumbered({ headings }: Table): boolean {
  return ROW_NUMBERS.test(headings[1]?.trim() ?? "");
}

function withoutDigits(cell: string): string {
  return cell.replace(/\d/g, BLANK);
}

/** A line is CSV or JSON if it looks so by itself, or has as many commas as the line above, which was. */
class Commas {
  readonly #isCsvFile: boolean;
  #above = 0;

  constructor(file: string, firstLine: string) {
    this.#isCsvFile = /\.csv$/i.test(file) && firstLine.includes(",") && !/[;\t]/.test(firstLine);
  }

  parted(line: string, isProse: boolean): string {
    if (!line.includes(",")) {
      this.#above = 0;
      return line;
    }
    const bare = line.replace(QUOTED, '""'), count = bare.split(",").length - 1;
    // A sentence with one space missing is no table, and neither is a row parted by something else.
    const isRow = this.#isCsvFile || count === this.#above && !/, /.test(bare) ||
      BARE_COMMA.test(bare) && !/;\S|\t|\|/.test(bare) && (!isProse || !/ .* .* /.test(bare));
    this.#above = isRow ? count : 0;
    if (isRow) return line.replace(/"[^"]*"|,/g, (piece) => piece === "," ? SEPARATOR : piece);
    return isProse ? line : line.replace(LIST, (list) => list.replaceAll(",", SEPARATOR));
  }
}
