import { environmentVariable } from "../app/system/environment.ts";
import { VERSION } from "../app/version.ts";
import type { Lang } from "../core/diagnostic.ts";
import { jsonOf } from "../report/json/render.ts";
import { harmlessJson, jsonPieces } from "../report/json/stream.ts";
import type { Report, TextLine } from "../report/model.ts";
import { textOf } from "../report/text/render.ts";
import { harmless, renderLine } from "../report/text/terminal.ts";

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
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

export function writeLines(stream: Stream, lines: Iterable<TextLine>, lang: Lang): void {
  const inColour = stream.isTerminal() && !Deno.noColor && environmentVariable("TERM") !== "dumb";
  write(
    stream,
    function* (): Iterable<string> {
      for (const line of lines) yield `${renderLine(line, lang, inColour)}\n`;
    }(),
  );
}

/** Each format, and its other spellings. */
export const OUTPUT_FORMATS = {
  text: ["texto"],
  json: [],
  sarif: [],
  junit: [],
  github: [],
  markdown: ["md"],
  html: [],
};
export type OutputFormat = keyof typeof OUTPUT_FORMATS;

/** In any format but text, standard output holds the document alone, and what went wrong still goes to standard error. */
export async function show(report: Report, lang: Lang, format: OutputFormat): Promise<void> {
  const isDocument = format !== "text" && report.kind !== "notice";
  if (isDocument && format !== "json") {
    const { renderDocument } = await import("../report/formats/render.ts");
    write(Deno.stdout, [renderDocument(report, format, lang, VERSION)], harmlessJson);
  }
  if (isDocument && format === "json") {
    write(Deno.stdout, jsonPieces(jsonOf(report, lang)), harmlessJson);
    write(Deno.stdout, ["\n"]);
  }
  const { result, errors } = textOf(report);
  if (report.kind === "judge") writeLines(Deno.stderr, errors, lang);
  if (!isDocument) writeLines(Deno.stdout, result, lang);
  if (report.kind === "notice" && report.data !== undefined) {
    write(Deno.stdout, [Deno.stdout.isTerminal() ? report.data.split("\n").map(harmless).join("\n") : report.data]);
  }
  if (report.kind !== "judge") writeLines(Deno.stderr, errors, lang);
}
