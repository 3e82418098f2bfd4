import type { Lang } from "../../core/diagnostic.ts";
import type { TextLine } from "../../report/model.ts";
import { renderLine } from "../../report/text/terminal.ts";
import { environmentVariable } from "./environment.ts";
import { fileFault, isOfTheSystem } from "./files.ts";

type Stream = Pick<typeof Deno.stdout, "writeSync" | "isTerminal">;

const FLUSH_AT = 1 << 16;
const encoder = new TextEncoder();

/** Writes pieces as they are made. Once the reader has gone, it stops making them, and says nothing. */
export function write(
  stream: Stream,
  pieces: Iterable<string>,
  escape: (text: string) => string = (text) => text,
): void {
  let pending = "";
  const flush = (): void => {
    const bytes = encoder.encode(escape(pending));
    for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
    pending = "";
  };
  try {
    for (const piece of pieces) if ((pending += piece).length >= FLUSH_AT) flush();
    flush();
  } catch (error) {
    if (!isOfTheSystem(error)) throw error;
    // With standard error gone there is nowhere to say so, and the verdict must still get out.
    if (!(error instanceof Deno.errors.BrokenPipe) && stream !== Deno.stderr) throw fileFault(error, "stdout");
  }
}

export function writeLines(stream: Stream, lines: Iterable<TextLine>, lang: Lang): void {
  const inColour = stream.isTerminal() && !Deno.noColor && environmentVariable("TERM") !== "dumb";
  write(stream, Iterator.from(lines).map((line) => `${renderLine(line, lang, inColour)}\n`));
}
