/** What a user can show to someone else: a diagnostic, a bug report, a census. Nothing here is ever sent anywhere. */
import { join } from "node:path";
import { collecting, diagnosticsOf, type Lang } from "../../core/diagnostic.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { ALGEBRA_VERSION, SYNTAX_VERSION } from "../../core/vocabulary.ts";
import { fenced } from "../../report/formats/markdown.ts";
import { readConfig } from "../project/config.ts";
import { FOLDERS, locateProject } from "../project/locate.ts";
import { openProject, type Project } from "../project/project.ts";
import { ownSources, type SourceKind } from "../project/sources.ts";
import type { OpenOptions } from "../project/workspace.ts";
import { today } from "../system/clock.ts";
import { environmentVariable } from "../system/environment.ts";
import { entryAt } from "../system/files.ts";
import { loadStored } from "../test/stored.ts";
import { VERSION } from "../version.ts";
import { supportWords as words } from "./messages.ts";

/** Versions and counts, with no name from the project's domain. It works on a broken project too. */
export async function diagnostic(root: string | undefined): Promise<Record<string, unknown>> {
  const config = await readConfig(root).catch(() => undefined);
  const count = (kind: SourceKind): number => root ? collecting([], () => ownSources(root, kind, []).length) ?? -1 : 0;
  return {
    esquema: "oracle.diagnostico/v1",
    oracle: { distribucion: VERSION, algebra: ALGEBRA_VERSION, sintaxis: SYNTAX_VERSION },
    entorno: {
      deno: Deno.version.deno,
      sistema: Deno.build.os,
      arquitectura: Deno.build.arch,
      ejecutable: masked(Deno.execPath(), root),
    },
    proyecto: !root ? null : {
      raiz: masked(root, root),
      configuracion_valida: config !== undefined,
      carpetas: Object.values(FOLDERS).flat().filter((name) => entryAt(join(root, name))),
      ...{
        medidas: count("measures"),
        casos: count("cases"),
        relaciones: count("relations"),
        macros: count("macros"),
        sombras: config?.shadows.size ?? 0,
      },
    },
    bibliotecas: config?.libraries ?? [],
    perfiles: config?.profiles ?? [],
  };
}

function privatePaths(root: string | undefined): [path: string, mask: string][] {
  const home = environmentVariable("HOME") ?? environmentVariable("USERPROFILE");
  return ([[root, "<PROYECTO>"], [home, "<HOME>"]] as [string, string][]).filter(([path]) => path?.length > 1);
}

function masked(text: string, root: string | undefined): string {
  return privatePaths(root).reduce((all, [path, mask]) => all.replaceAll(path, mask), text);
}

/** `campo_diagnostico`: each text of the diagnostic, and anything private that is in it. */
export function diagnosticRows(document: unknown, project: Project, path = ""): Row[] {
  if (typeof document === "object" && document !== null) {
    return Object.entries(document).flatMap(([key, value]) =>
      diagnosticRows(value, project, path ? `${path}.${key}` : key)
    );
  }
  if (typeof document !== "string") return [];
  const leak = [...project.measures.keys(), ...privatePaths(project.root).map(([each]) => each)].find((secret) =>
    document.includes(secret)
  );
  return [{ campo: path, es_del_dominio: leak !== undefined, que_se_colo: leak?.slice(0, 40) ?? "" }];
}

export type Answers = Readonly<
  Record<"expected" | "happened" | "detected", string> & Partial<Record<"measure" | "evidence", string>>
>;

export async function bugReport(root: string | undefined, answers: Answers, lang: Lang): Promise<string> {
  const attached = {
    measure: answers.measure,
    evidence: answers.evidence,
    diagnostic: JSON.stringify(await diagnostic(root), null, 2),
  };
  const sections = [
    ...(["expected", "happened", "detected"] as const).map((key) => `## ${words[key][lang]}\n\n${answers[key]}`),
    ...(["measure", "evidence", "diagnostic"] as const).flatMap((key) =>
      attached[key] === undefined ? [] : [`## ${words[key][lang]}\n\n${fenced(attached[key])}`]
    ),
  ];
  return masked(`${[words.title[lang], ...sections].join("\n\n")}\n`, root);
}

/** A `proyecto_censado` row: counts, and no score. */
export async function censusRow(folder: string, options: OpenOptions, lang: Lang): Promise<Row> {
  const named = { proyecto: folder, fecha: today() };
  let project: Project | undefined;
  try {
    project = await openProject(locateProject(folder), options);
    const { ownCases, differential, requirements } = await loadStored(project),
      cases = ownCases.map(({ value }) => value);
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
  } finally {
    project?.close();
  }
}
