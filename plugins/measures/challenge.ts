/** A measure's mutants, against the project's cases and those that came in a tool's call. */
import { stateOf } from "../../app/plugin/answer.ts";
import type { Answer, Context } from "../../app/plugin/plugin.ts";
import { CodedFault } from "../../app/refusal.ts";
import { casesOf, loadStored } from "../../app/test/stored.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import type { Case } from "../../core/corpus/case.ts";
import { failIfAny } from "../../core/diagnostic.ts";
import { spelledFor } from "../../core/english/evidence.ts";
import type { Language } from "../../core/measure/expression.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { changesBehaviour, survives, testMutants } from "../../core/mutation/run.ts";
import type { JsonObject } from "../../core/value.ts";
import { evidenceIn, type GivenMeasure, givenMeasure } from "./evaluation.ts";
import { messages } from "./messages.ts";

const EXPECTATIONS = { verde: "green", rojo: "red", sin_evidencia: "no-evidence" } as const;

export type GivenCase = { readonly id: string; readonly espera: keyof typeof EXPECTATIONS };

interface Input {
  readonly medida: GivenMeasure;
  readonly usar_evidencia_del_proyecto?: boolean;
  readonly casos: readonly GivenCase[];
}

export async function challenge(input: Input, exact: JsonObject, context: Context): Promise<Answer> {
  const project = await context.project();
  const measure = givenMeasure(input.medida, project);
  const stored = input.usar_evidencia_del_proyecto === false ? undefined : await loadStored(project);
  failIfAny(stored?.faults ?? []);
  const own = stored ? casesOf(stored, measure.id) : [];
  const written = exact.get("casos") as JsonObject[];
  const asWritten = input.casos.map(({ id, espera }, i): Case => ({
    id,
    measureId: measure.id,
    expected: EXPECTATIONS[espera],
    provenance: "construida",
    evidence: evidenceIn(written[i], project),
    document: written[i],
  }));
  const given = asWritten.map((each) => spelledFor(measure, each, project.ownNames));
  const cases = [...own, ...given];
  const repeated = cases.find(({ id }, i) => cases.findIndex((each) => each.id === id) < i);
  if (repeated) throw new CodedFault("ARGUMENTOS_INVALIDOS", messages.repeatedCase(repeated.id));
  const advertencias = own.length === 0 ? [messages.noStoredCase[context.lang]] : [];
  return { medida: measure.id, advertencias, casos: cases.length, ...tryMutants(measure, cases, project.language) };
}

/** Mutants mean nothing until the measure gets its cases right, and has cases of both colours. */
function tryMutants(measure: Measure, cases: readonly Case[], language: Language): Answer {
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
  const mutants = testMutants(trials, language);
  const survivors = mutants.filter(survives);
  const noticed = mutants.filter(({ detections }) => detections.some(changesBehaviour)).length;
  return {
    conclusion: conclusionOf(mutants.length, survivors.length, noticed),
    discordancias,
    mutacion: {
      generados: mutants.length,
      detectados_por_conducta: noticed,
      rechazados_por_el_algebra: mutants.length - noticed - survivors.length,
      no_detectados: survivors.map(({ name }) => ({ mutador: name })),
    },
  };
}

function conclusionOf(mutants: number, survivors: number, noticed: number): string {
  if (mutants === 0) return "sin_mutantes";
  if (survivors > 0) return "sobrevivientes";
  return noticed < mutants ? "sin_sobrevivientes_con_rechazos" : "todos_detectados_por_conducta";
}
