import { replaceFile } from "../app/system/writing.ts";
import { write, writeLines } from "../app/system/output.ts";
import type { FORMAT } from "../app/plugin/shared_params.ts";
import { VERSION } from "../app/version.ts";
import type { Lang } from "../core/diagnostic.ts";
import { jsonOf } from "../report/json/render.ts";
import { harmlessJson, jsonPieces } from "../report/json/stream.ts";
import type { Report } from "../report/model.ts";
import { textOf } from "../report/text/render.ts";
import { harmless, harmlessData } from "../report/text/terminal.ts";
import type { Asked } from "./page.ts";

export type OutputFormat = NonNullable<typeof FORMAT.absent>;

/** In any format but text, standard output holds the document alone, and what went wrong still goes to standard error. */
export async function show(report: Report, lang: Lang, format: OutputFormat, asked: Asked = {}): Promise<void> {
  const isDocument = format !== "text" && report.kind !== "notice";
  if (isDocument && format === "html") {
    write(Deno.stdout, [(await import("./page.ts")).pageOf(report, lang, asked)], harmlessJson);
  }
  if (isDocument && format !== "json" && format !== "html") {
    const { renderDocument } = await import("../report/formats/render.ts");
    write(Deno.stdout, [renderDocument(report, format, lang, VERSION)], harmlessJson);
  }
  if (isDocument && format === "json") {
    write(Deno.stdout, jsonPieces(jsonOf(report, lang)), harmlessJson);
    write(Deno.stdout, ["\n"]);
  }
  const { result, errors } = textOf(report);
  if (report.kind === "judge") writeLines(Deno.stderr, errors, lang);
  if (report.kind === "judge" && isDocument) writeLines(Deno.stderr, report.hints, lang);
  if (!isDocument) writeLines(Deno.stdout, result, lang);
  if (report.kind === "notice" && report.data !== undefined) {
    const shown = Deno.stdout.isTerminal() ? report.data.split("\n").map(harmless).join("\n") : report.data;
    write(Deno.stdout, [shown], harmlessData);
  }
  if (report.kind !== "judge") writeLines(Deno.stderr, errors, lang);
}

/** A notice is no verdict, and has no such form. */
export async function saveSummary(report: Report, lang: Lang, path: string): Promise<void> {
  if (report.kind === "notice") return;
  const { renderDocument } = await import("../report/formats/render.ts");
  const text = renderDocument(report, "markdown", lang, VERSION);
  replaceFile(path, text);
}
