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
}

export const SEPARATOR = "\x02";

const FENCE = /^\s*(```+|~~~+)\s*([\w+#-]*)[^`]*$/;
/** The constants of a program claim nothing. Any other block may be output, true or made up. */
const SOURCE_CODE =
  /^(py|python|[jt]sx?|javascript|typescript|sql|r|rust|go|java|c|cpp|c\+\+|c#|csharp|ruby|php|css|html|mermaid)$/i;
const QUOTED = /"[^"]*"/g;
const LIST = /[[{][-+\d.,eE ]+[\]}]/g;
/** Prose puts a space after a comma, unless it is inside a number. */
const BARE_COMMA = /[^\d\s],\S|\d,[^\d\s*_)\]”»']|\.\d+,\d+\.\d/;
const ROW_NUMBER_HEADER = /^\s*\|\s*(?:#|n[º°o]\.?|id|rank|puesto|pos\.?|step|paso|line|línea|version|versión)\s*\|/i;

export function linesOf(text: string, file: string, isReport: boolean): Line[] {
  const lines: Line[] = [], all = text.split(/\r\n|[\n\r]/), commas = new Commas(file, all[0]);
  let fence: { mark: string; isCode: boolean } | undefined, isNumberedTable = false;
  for (const [i, written] of all.entries()) {
    const [, mark, language] = isReport && FENCE.exec(written) || [];
    if (mark && (!fence || mark.startsWith(fence.mark))) {
      fence = fence ? undefined : { mark, isCode: SOURCE_CODE.test(language) };
      continue;
    }
    const isProse = isReport && !fence, parted = commas.parted(written, isProse);
    isNumberedTable = isProse && written.includes("|") && (isNumberedTable || ROW_NUMBER_HEADER.test(written));
    if (fence?.isCode || !/\d/.test(written)) continue;
    const cells = isNumberedTable ? parted.replace(/^\s*\|[\s*\d.]+\|/, (cell) => BLANK.repeat(cell.length)) : parted;
    lines.push({ number: i + 1, written, text: masked(cells, isProse), isProse });
  }
  return lines;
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
