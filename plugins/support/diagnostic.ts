import { join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { readConfig } from "../../app/project/config.ts";
import { FOLDERS } from "../../app/project/locate.ts";
import type { Project } from "../../app/project/project.ts";
import { ownSources, type SourceKind } from "../../app/project/sources.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { VERSION } from "../../app/version.ts";
import { collecting } from "../../core/diagnostic.ts";
import type { Row } from "../../core/reflection/relations.ts";
import { ALGEBRA_VERSION, SYNTAX_VERSION } from "../../core/vocabulary.ts";
import type { Notice } from "../../report/model.ts";

export async function showDiagnostic({ output }: { output?: string }, context: Context): Promise<Notice> {
  const data = `${JSON.stringify(await diagnostic(context.projectRootIfAny()), null, 2)}\n`;
  if (output !== undefined) createFile(output, data);
  return { kind: "notice", exitCode: 0, data };
}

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
      medidas: count("measures"),
      casos: count("cases"),
      relaciones: count("relations"),
      macros: count("macros"),
      sombras: config?.shadows.size ?? 0,
    },
    bibliotecas: config?.libraries ?? [],
    perfiles: config?.profiles ?? [],
  };
}

function privatePaths(root: string | undefined): [path: string, mask: string][] {
  const home = environmentVariable("HOME") ?? environmentVariable("USERPROFILE");
  return ([[root, "<PROYECTO>"], [home, "<HOME>"]] as [string, string][]).filter(([path]) => path?.length > 1);
}

export function masked(text: string, root: string | undefined): string {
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
