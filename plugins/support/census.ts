import { type InputOf, missingFlag } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { createFile } from "../../app/system/writing.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { page, table } from "../../report/formats/page.ts";
import type { Notice } from "../../report/model.ts";
import { censusRow } from "./census_row.ts";
import { CENSUS } from "./input.ts";

export async function takeCensus(input: InputOf<typeof CENSUS>, context: Context): Promise<Notice> {
  const folders = [...input.projects, ...input.folders];
  if (folders.length === 0) missingFlag(CENSUS.projects);
  const rows = await Promise.all(folders.map((folder) => censusRow(folder, context.openOptions(), context.lang)));
  if (input.html) {
    const fields = [...new Set(rows.flatMap(Object.keys))];
    const cells = rows.map((row) => fields.map((field) => String(row[field] ?? "")));
    createFile(input.html, page("Oracle", context.lang, table(fields, cells)));
  }
  if (!input.facts) return { kind: "notice", exitCode: 0, lines: rows.flatMap(censusLines) };
  return { kind: "notice", exitCode: 0, data: `${JSON.stringify({ proyecto_censado: rows }, null, 1)}\n` };
}

function censusLines({ proyecto: _name, ruta, ...counts }: Row): string[] {
  const filled = Object.entries(counts).filter(([, value]) => value !== "");
  return [String(ruta), ...filled.map(([name, value]) => `  ${name}: ${value}`)];
}
