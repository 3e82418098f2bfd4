/** What is read here of a file that DuckDB will scan: its first lines, and nothing else. */
import { Fault } from "../../../core/diagnostic.ts";
import type { Limits } from "../../../core/limits.ts";
import { DUCKDB } from "../../../core/sql/dialects/duckdb.ts";
import { peeked, plainPieces } from "../../evidence/bytes.ts";
import { messages as evidenceMessages } from "../../evidence/messages.ts";
import { fileFault, fromRoot, shownPath } from "../../system/files.ts";
import { messages } from "../messages.ts";

const SAMPLE_BYTES = 1 << 16;

/** Whole lines. */
export async function headOf(path: string, limits: Limits): Promise<string> {
  try {
    using file = Deno.openSync(fromRoot(path));
    const { pieces } = await plainPieces(file, limits, () => {});
    const { head, isWhole } = await peeked(pieces, SAMPLE_BYTES);
    const text = utf8(head.subarray(0, SAMPLE_BYTES));
    if (text === undefined || text.includes("\0")) throw new Fault(messages.notUtf8(shownPath(path)));
    if (isWhole && text.trim() === "") throw new Fault(evidenceMessages.empty());
    return isWhole ? text : text.slice(0, text.lastIndexOf("\n") + 1) || text;
  } catch (error) {
    throw fileFault(error, path);
  }
}

function utf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** DuckDB takes every path for a glob, so a file's own `*`, `?` and `[` go in brackets. */
export function fileList(paths: readonly string[]): string {
  const plain = (path: string): string => (/^~|:/.test(path) ? fromRoot(path) : path).replace(/[*?[]/g, "[$&]");
  return `[${paths.map((path) => DUCKDB.quoteText(plain(path))).join(", ")}]`;
}
