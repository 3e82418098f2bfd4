/** The measures that decide a run: this plugin's and the grounding's. */
import type { Project } from "../../../app/project/project.ts";
import { type Facts, judgeFacts, type Row, witnessRows } from "../../../app/verdict/facts.ts";
import { EMBEDDED as AGENT } from "../../../catalogs/agent/embedded.ts";
import { EMBEDDED as GROUNDING } from "../../../catalogs/grounding/embedded.ts";
import type { JudgeReport } from "../../../report/model.ts";

export const UNBACKED = "respaldo.toda_cifra_tiene_respaldo", ECHOED = "agente.ninguna_cifra_es_un_eco";
export const FALSE_SUM = "afirmaciones.las_cuentas_cuadran", UNREAD_SUM = "afirmaciones.todas_se_comprobaron";
export const UNQUOTED = "agente.el_informe_cita_lo_impreso", CUT = "agente.el_informe_esta_entero";

export const WITNESS_FIELDS = {
  [UNBACKED]: ["columna", "texto"],
  [ECHOED]: ["columna", "texto"],
  [FALSE_SUM]: ["etiqueta", "calculado", "afirmado"],
  "agente.ninguna_falla_queda_sin_enmendar": ["numero", "herramienta", "resultado", "detalle"],
};

export function judge(facts: Facts, project?: Project): JudgeReport {
  return judgeFacts({ ...GROUNDING, ...AGENT }, facts, project);
}

/** The ids of the measures that are not green. */
export function objections({ verdicts, errors }: JudgeReport): string[] {
  return [...verdicts.filter(({ kind }) => kind !== "green"), ...errors].map(({ measure }) => measure.id);
}

export function witnessesOf({ verdicts }: JudgeReport, id: string): Row[] {
  return verdicts.filter(({ measure, kind }) => measure.id === id && kind === "red").flatMap((each) =>
    witnessRows(each)
  );
}
