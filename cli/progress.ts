import { messages } from "../app/evidence/messages.ts";
import type { Lang } from "../core/diagnostic.ts";
import { harmless } from "../report/text/terminal.ts";
import { write } from "./output.ts";

const FIRST_AT_BYTES = 32 << 20;
const EVERY_BYTES = 8 << 20;
const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal's standard error, rewritten while a large file is read. */
export class Progress {
  #shownAt = 0;

  constructor(readonly lang: Lang) {}

  update(file: string, bytes: number, total: number): void {
    if (bytes < FIRST_AT_BYTES || Math.abs(bytes - this.#shownAt) < EVERY_BYTES || !Deno.stderr.isTerminal()) return;
    this.#shownAt = bytes;
    const share = total > 0 ? ` (${Math.floor(100 * bytes / total)}%)` : "";
    write(Deno.stderr, [
      `${CLEAR_LINE}${messages.reading[this.lang]} ${harmless(file.slice(-50))}: ${
        Math.round(bytes / 2 ** 20)
      } MiB${share}`,
    ]);
  }

  end(): void {
    if (this.#shownAt > 0) write(Deno.stderr, [CLEAR_LINE]);
  }
}
