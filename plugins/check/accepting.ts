/** Sets apart the findings that the change's author accepted. */
import { idMeant } from "../../app/project/naming.ts";
import type { Project } from "../../app/project/project.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Facts, Observation, Row } from "../../app/verdict/model.ts";
import type { Relations } from "../../catalogs/check/embedded.ts";
import { relationsRead } from "../../core/measure/plan.ts";
import { type Acceptance, accepts } from "./acceptances.ts";
import { type Finding, findingsOf, namesOf, stands } from "./findings.ts";

export interface Accepted {
  readonly acceptance: Acceptance;
  readonly findings: readonly Finding[];
}

/** The facts, less the rows that only accepted findings object to, and with a row for each acceptance. */
export function accept(
  observation: Observation,
  acceptances: readonly Acceptance[],
  project?: Project,
): { facts: Facts; accepted: Accepted[] } {
  const standing = acceptances.length > 0 ? findingsOf(decide(observation, project)).filter(stands) : [];
  const each = acceptances.map((acceptance) => {
    const meant = { ...acceptance, rule: idMeant(project ?? { ownNames: new Set() }, acceptance.rule) };
    return { acceptance, findings: standing.filter((finding) => accepts(meant, namesOf(finding), finding.file)) };
  });
  const excused = new Set(each.flatMap(({ findings }) => findings));
  const isExcused = (relation: string, row: Row): boolean => {
    const against = standing.filter((finding) =>
      relationsRead(finding.verdict.measure)[0] === relation &&
      Object.entries(row).every(([field, value]) => finding.row[field] === value)
    );
    return against.length > 0 && against.every((finding) => excused.has(finding));
  };
  const kept = Object.entries(observation.facts).map((
    [relation, rows],
  ) => [relation, rows.filter((row) => !isExcused(relation, row))]);
  const diff_aceptacion = each.map(({ acceptance, findings }): Relations["diff_aceptacion"] => ({
    archivo: findings.at(0)?.file ?? "",
    linea: Number(findings.at(0)?.row.linea ?? 1),
    regla: acceptance.rule,
    archivos: acceptance.files,
    motivo: acceptance.reason,
    origen: acceptance.source,
    autor: acceptance.author,
    firmante: acceptance.signer ?? "",
    se_exige_firma: project?.config.check?.demandsSignature ?? false,
    hallazgos: findings.length,
  }));
  return { facts: { ...Object.fromEntries(kept), diff_aceptacion }, accepted: each };
}
