import { tryCases } from "../../core/corpus/acceptance.ts";
import type { Case } from "../../core/corpus/case.ts";
import type { Language } from "../../core/measure/expression.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { changesBehaviour, survives, testMutants } from "../../core/mutation/run.ts";
import { stateOf } from "../../app/plugin/answer.ts";
import type { Answer } from "./tool.ts";

export const EXPECTATIONS = { verde: "green", rojo: "red", sin_evidencia: "no-evidence" } as const;

/** Mutants mean nothing until the measure gets its cases right, and has cases of both colours. */
export function challenge(measure: Measure, cases: readonly Case[], language: Language): Answer {
  const trials = tryCases(cases, [measure]);
  const discordancias = trials.filter(({ passed }) => !passed).map(({ case: { id, expected }, outcome }) => ({
    caso: id,
    esperado: stateOf(expected),
    obtenido: outcome!.kind === "error" ? "error" : stateOf(outcome!.kind),
  }));
  if (discordancias.length > 0) return { conclusion: "original_no_reproduce", discordancias, mutacion: null };
  if (new Set(cases.map(({ expected }) => expected === "green")).size < 2) {
    return { conclusion: "faltan_polaridades", discordancias, mutacion: null };
  }
  const mutants = testMutants(trials, language), survivors = mutants.filter(survives);
  const noticed = mutants.filter(({ detections }) => detections.some(changesBehaviour)).length;
  const refused = mutants.length - noticed - survivors.length;
  return {
    conclusion: mutants.length === 0
      ? "sin_mutantes"
      : survivors.length > 0
      ? "sobrevivientes"
      : refused > 0
      ? "sin_sobrevivientes_con_rechazos"
      : "todos_detectados_por_conducta",
    discordancias,
    mutacion: {
      generados: mutants.length,
      detectados_por_conducta: noticed,
      rechazados_por_el_algebra: refused,
      no_detectados: survivors.map(({ name }) => ({ mutador: name })),
    },
  };
}
