import { type InputOf, missingFlag } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { createFile } from "../../app/system/writing.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { page, table } from "../../report/formats/page.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { censusRow } from "./census_row.ts";
import { CENSUS } from "./input.ts";
import { CENSUS_LABELS } from "./messages.ts";

export async function takeCensus(input: InputOf<typeof CENSUS>, context: Context): Promise<Notice> {
  const folders = [...input.projects, ...input.folders];
  if (folders.length === 0) missingFlag(CENSUS.projects);
  const rows = await Promise.all(folders.map((folder) => censusRow(folder, context.openOptions(), context.lang)));
  if (input.html) {
    const fields = [...new Set(rows.flatMap(Object.keys))];
    const cells = rows.map((row) => fields.map((field) => shownValue(field, row[field] ?? "")[context.lang]));
    createFile(
      input.html,
      page("Oracle", context.lang, table(fields.map((field) => labelOf(field)[context.lang]), cells)),
    );
  }
  if (!input.facts) return { kind: "notice", exitCode: 0, lines: rows.flatMap(censusLines) };
  return { kind: "notice", exitCode: 0, data: `${JSON.stringify({ proyecto_censado: rows }, null, 1)}\n` };
}

function censusLines({ proyecto: _name, ruta, ...counts }: Row): TextLine[] {
  const filled = Object.entries(counts).filter(([, value]) => value !== "");
  return [String(ruta), ...filled.map(([name, value]) => joined("  ", labelOf(name), ": ", shownValue(name, value)))];
}

function labelOf(field: string): Message {
  return say(field, CENSUS_LABELS[field] ?? field);
}

function shownValue(field: string, value: Row[string]): Message {
  return say(String(value), field === "commit" && value === "sin_git" ? "none" : String(value));
}
