import type { Progress } from "../app/plugin/plugin.ts";
import { write, writeLines } from "../app/system/output.ts";
import type { Lang, Message } from "../core/diagnostic.ts";
import type { Report, TextLine } from "../report/model.ts";
import { harmless, wording } from "../report/text/terminal.ts";
import { type OutputFormat, show } from "./output.ts";

const CLEAR_LINE = "\r\x1b[K";

/** On standard error. A status is one line that a terminal rewrites, and a log does not get. */
export class TerminalProgress implements Progress {
  #isShown = false;

  constructor(private readonly lang: Lang, private readonly format: OutputFormat) {}

  status(text: string | Message): void {
    if (text === "" && !this.#isShown || !Deno.stderr.isTerminal()) return;
    this.#isShown = text !== "";
    write(Deno.stderr, [CLEAR_LINE, harmless(wording(text, this.lang))]);
  }

  say(line: TextLine): void {
    this.status("");
    writeLines(Deno.stderr, [line], this.lang);
  }

  show(report: Report): Promise<void> {
    this.status("");
    return show(report, this.lang, this.format);
  }
}
