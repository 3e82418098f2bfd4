import type { Diagnostic, Lang } from "../../core/diagnostic.ts";
import type { Judgement } from "../../core/judge.ts";
import { changesBehaviour, survives } from "../../core/mutation/run.ts";
import { REMEDIES } from "../messages.ts";
import type { MutationLayer, ReportedTrial, TestReport } from "../model.ts";
import { diagnosticJson } from "./diagnostic.ts";
import { verdictJson } from "./judge.ts";
import { count, type Output, plainMembers } from "./stream.ts";

const OUTCOMES = { "green": "verde", "red": "rojo", "no-evidence": "sin_evidencia", "error": "error" } as const;

export function testJson(report: TestReport, lang: Lang): Output {
  const faults = (diagnostics: readonly Diagnostic[]): Output => diagnostics.map((each) => diagnosticJson(each, lang));
  return {
    esquema: "oracle.test/v1",
    ok: report.exitCode === 0,
    veredicto: report.isEmpty ? "sin_medicion" : report.exitCode === 0 ? "verde" : "rojo",
    fallaron: report.failed,
    andamio: faults(report.scaffolds),
    corpus: faults(report.corpusFaults),
    medidas_sin_casos: report.withoutCases,
    sintaxis: faults(report.syntaxFaults),
    casos: report.trials.map((trial) => trialJson(trial, lang)),
    meta: [report.meta.policies, report.meta.watchers].flatMap((judgement) => policiesJson(judgement, lang)),
    sombras: report.meta.shadows.map(({ id, shadow, verdict }) => ({
      medida: id,
      dias: count(shadow.days) ?? null,
      porque: shadow.porque,
      cota: shadow.cota ?? null,
      valor: verdict?.value ?? null,
    })),
    diferencial: { fixtures: count(report.differential.fixtures), problemas: faults(report.differential.faults) },
    mutacion: report.mutation ? mutationJson(report.mutation, lang) : null,
    mutacion_de_codigo: report.codeMutation && {
      ...plainMembers(report.codeMutation.round?.sensed?.json ?? {}),
      politicas: report.codeMutation.round && policiesJson(report.codeMutation.round, lang),
      problemas: faults(report.codeMutation.faults),
    },
  };
}

function trialJson({ case: each, outcome, passed, file, fault }: ReportedTrial, lang: Lang): Output {
  return {
    id: each.id,
    archivo: file,
    medida: each.measureId,
    ok: passed,
    esperado: each.gap ? null : OUTCOMES[each.expected],
    obtenido: outcome ? OUTCOMES[outcome.kind] : null,
    valor: outcome?.kind === "error" ? undefined : outcome?.value,
    diagnostico: fault && diagnosticJson(fault, lang),
  };
}

function policiesJson({ verdicts, errors }: Judgement, lang: Lang): Output[] {
  return [
    ...verdicts.map(verdictJson),
    ...errors.map(({ measure, diagnostic }) => ({
      id: measure.id,
      ok: false,
      diagnostico: diagnosticJson(diagnostic, lang),
    })),
  ];
}

function mutationJson(
  { mutants, survivors, unmutated, equivalents, faults, policies }: MutationLayer,
  lang: Lang,
): Output {
  const dead = mutants.filter((mutant) => !survives(mutant));
  return {
    mutantes: count(mutants.length),
    muertos: count(dead.length),
    rechazados_por_el_algebra: count(dead.filter((mutant) => !mutant.detections.some(changesBehaviour)).length),
    detecciones: count(mutants.reduce((sum, mutant) => sum + mutant.detections.length, 0)),
    sin_mutar: unmutated,
    equivalentes: equivalents.map(({ id, reason }) => ({ id, razon: reason })),
    problemas: faults.map((fault) => diagnosticJson(fault, lang)),
    politicas: policiesJson(policies, lang),
    sobrevivientes: survivors.map(({ mutant, file, line, before, after }) => ({
      medida: mutant.measure.id,
      cambio: mutant.name,
      archivo: file,
      linea: count(line),
      antes: before,
      despues: after,
      lo_mataria: REMEDIES[mutant.remedy][lang],
    })),
  };
}
