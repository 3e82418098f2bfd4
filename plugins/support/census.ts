import { type InputOf, missingFlag } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { locateProject } from "../../app/project/locate.ts";
import { openProject } from "../../app/project/project.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { today } from "../../app/system/clock.ts";
import { createFile } from "../../app/system/files.ts";
import { loadStored } from "../../app/test/stored.ts";
import { diagnosticsOf, type Lang } from "../../core/diagnostic.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { page, table } from "../../report/formats/page.ts";
import type { Notice } from "../../report/model.ts";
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

function censusLines({ proyecto, ...counts }: Row): string[] {
  const filled = Object.entries(counts).filter(([, value]) => value !== "");
  return [String(proyecto), ...filled.map(([name, value]) => `  ${name}: ${value}`)];
}

/** A `proyecto_censado` row: counts, and no score. */
async function censusRow(folder: string, options: OpenOptions, lang: Lang): Promise<Row> {
  const named = { proyecto: folder, fecha: today() };
  try {
    using project = await openProject(locateProject(folder), options);
    const { ownCases, differential, requirements } = await loadStored(project);
    const cases = ownCases.map(({ value }) => value);
    return {
      ...named,
      medidas: project.ownMeasures.length,
      heredadas: project.catalog.inherited.size,
      casos: cases.length,
      casos_observados: cases.filter(({ provenance }) => provenance === "observada").length,
      huecos_abiertos: cases.filter(({ gap }) => gap?.state === "abierto").length,
      relaciones: project.ownDeclarations.length,
      fixtures: differential.fixtures,
      requisitos: requirements.length,
      sombras: project.config.shadows.size,
      no_se_pudo_censar: "",
    };
  } catch (error) {
    return { ...named, no_se_pudo_censar: diagnosticsOf(error)[0].message[lang] };
  }
}
