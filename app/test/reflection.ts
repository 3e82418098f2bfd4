/** Everything that Oracle can say of a project, as relations. */
import { join } from "node:path";
import type { Trial } from "../../core/corpus/acceptance.ts";
import { catalogSensors } from "../../core/reflection/catalog.ts";
import { reflectedForm, RESERVED_RELATIONS, type Sensors } from "../../core/reflection/relations.ts";
import { caseRow } from "../../core/reflection/results.ts";
import { traceSensors } from "../../core/reflection/trace.ts";
import { requirementSensors } from "../../core/requirement.ts";
import type { Document } from "../../dsl/document.ts";
import { canonicalDeclarations } from "../project/naming.ts";
import type { Project } from "../project/project.ts";
import { absolute, entryAt, readSource, relativePath } from "../system/files.ts";
import { probeRows } from "./probes.ts";
import type { Stored } from "./stored.ts";

const REFERENCE_FILE = "ESPECIFICACION.md";

export function projectSensors(project: Project, stored: Stored, trials: readonly Trial[]): Sensors {
  const authored = (tipo: string, all: ReadonlyArray<{ document: Document }>) =>
    all.map(({ document: { file } }) => ({
      tipo,
      ruta: relativePath(project.root, absolute(file)),
      formato: file.replace(/^.*\./, ""),
    }));
  const reference = join(project.root, REFERENCE_FILE);
  return {
    ...catalogSensors(
      project.catalog.measures.map(reflectedForm),
      canonicalDeclarations(project.declarations, project),
    ),
    ...requirementSensors(stored.requirements.map(({ value }) => value)),
    ...traceSensors(trials),
    caso: () => trials.map((trial, i) => caseRow(trial, stored.libraryOf(stored.cases[i]))),
    archivo_de_autoria: () => [
      ...authored("medida", project.ownMeasures),
      ...authored("caso", stored.ownCases),
      ...authored("relacion", project.ownDeclarations),
    ],
    equivalencia: () => probeRows(project, stored.cases, trials),
    ...entryAt(reference) && {
      relacion_documentada: () => {
        const words = new Set(readSource(reference).text.split(/\W+/));
        return [...RESERVED_RELATIONS.keys()].map((relacion) => ({
          relacion,
          nombrada_en_la_referencia: words.has(relacion),
        }));
      },
    },
  };
}
