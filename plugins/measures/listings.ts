/** A project's measures and its requirements, as a tool's answer. */
import { chooseMeasures } from "../../app/judge.ts";
import { thresholdAnswer } from "../../app/plugin/answer.ts";
import type { Answer } from "../../app/plugin/plugin.ts";
import { PROFILE_CATALOGS } from "../../app/project/profiles.ts";
import type { Project } from "../../app/project/project.ts";
import { absolute } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { casesOf, loadStored, type Stored } from "../../app/test/stored.ts";
import { writeJson } from "../../core/json/write.ts";
import { type Measure, relationsRead } from "../../core/measure/plan.ts";
import { isEvaluatedElsewhere } from "../../core/reflection/relations.ts";
import { coverageOf } from "../../core/requirement.ts";
import { soundRequirements, uncitedMeasures } from "./requirements.ts";

export async function effectiveCatalog(project: Project, ids?: readonly string[]): Promise<Answer> {
  const stored = await loadStored(project);
  const rows = (chooseMeasures(project, ids ?? []) ?? project.catalog.measures).map((measure) => {
    const { id, ambito, alcance } = measure;
    const { file, text } = project.measures.get(id)!.document;
    const isInherited = project.catalog.inherited.has(id);
    return {
      id,
      origen: isInherited ? originOf(file, project) : "proyecto",
      fijacion: isInherited ? "heredada" : whatPins(measure, stored),
      ...ids && {
        relaciones: relationsRead(measure),
        ambito,
        requiere: measure.requirements.map(({ relation }) => relation),
        umbral: thresholdAnswer(measure),
        alcance,
        fuente: file,
        fuente_sha256: sha256(text),
      },
    };
  });
  return {
    huella_proyecto: sha256([...project.measures.values()].map(({ value }) => writeJson(value.tree)).join("\n")),
    detalle: ids !== undefined,
    total: project.measures.size,
    medidas: rows.sort((a, b) => a.id < b.id ? -1 : 1),
  };
}

function whatPins(measure: Measure, stored: Stored): string {
  if (casesOf(stored, measure.id).length > 0) return "evidencia";
  return isEvaluatedElsewhere(measure) ? "arnes" : "sin_fijar";
}

function originOf(file: string, { config, libraries }: Project): string {
  const folder = /^oracle:(\w+)/.exec(file)?.[1];
  if (folder === "base") return "catalogo_base";
  if (folder) return `perfil:${config.profiles.find((name) => PROFILE_CATALOGS[name]?.includes(folder))}`;
  const library = libraries.find(({ folders }) => folders.measures.some((each) => absolute(file).startsWith(each)));
  return `biblioteca:${library?.id}`;
}

export function requirementList(project: Project): Answer {
  const requirements = soundRequirements(project);
  const rows = requirements.map(({ value }) => ({
    id: value.id,
    texto: value.text,
    fuente: value.source,
    cobertura: coverageOf(value),
    medido_por: value.measuredBy,
    sin_medir: value.unmeasured,
    medidas_inexistentes: value.measuredBy.filter((id) => !project.measures.has(id)),
  }));
  const covered = (kind: string): number => rows.filter(({ cobertura }) => cobertura === kind).length;
  return {
    totales: {
      requisitos: rows.length,
      total: covered("total"),
      parcial: covered("parcial"),
      ninguna: covered("ninguna"),
      con_medidas_inexistentes: rows.filter((row) => row.medidas_inexistentes.length > 0).length,
    },
    requisitos: rows,
    medidas_sin_requisito: uncitedMeasures(project, requirements),
  };
}
