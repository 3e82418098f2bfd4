/** The rows of a page's tables as they are written, since rendering hides a cell too many or too few. */
import type { Token } from "marked";

export interface TableRow {
  readonly part: "delimiter" | "body";
  /** Of the header. */
  readonly columns: number;
  readonly cells: number;
  /** It has a `|` at each end. */
  readonly isClosed: boolean;
  /** The cells past the last column that hold something, which no reader sees. */
  readonly lost: string;
  readonly text: string;
}

const DELIMITER = /^(?=.*\|)\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$/;

/** A table whose delimiter does not match its header is rendered as a paragraph, so paragraphs are read too. */
export function tableRowsIn(token: Token): TableRow[] {
  const isProse = token.type === "paragraph" || (token.type === "text" && "tokens" in token);
  if (token.type !== "table" && !isProse) return [];
  const lines = token.raw.trimEnd().split("\n");
  const delimiter = lines.findIndex((line, at) => at > 0 && DELIMITER.test(line) && lines[at - 1].includes("|"));
  if (delimiter < 0) return [];
  const columns = cellsOf(lines[delimiter - 1]).length;
  return lines.slice(delimiter, isProse ? delimiter + 1 : undefined).map((line, at) => {
    const cells = cellsOf(line);
    const lost = cells.slice(columns).filter((cell) => cell.replace(/<!--.*?-->/g, "").trim() !== "");
    return {
      part: at === 0 ? "delimiter" : "body",
      columns,
      cells: cells.length,
      isClosed: /^\s*\|.*\|\s*$/.test(line),
      lost: lost.join("|").trim(),
      text: line.trim(),
    };
  });
}

/** Only a backslash keeps a `|` from ending a cell; being inside code does not. */
function cellsOf(line: string): string[] {
  return line.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
}
