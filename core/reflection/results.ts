/** What acceptance, shadows and mutation found, as evidence. */
import type { Trial } from "../corpus/acceptance.ts";
import { originIn } from "../corpus/origin.ts";
import type { Verdict } from "../engine/evaluate.ts";
import { type Catalog, exceedsCota, type Shadow } from "../judge.ts";
import { changesBehaviour, survives, type TestedMutant } from "../mutation/run.ts";
import { isFilled, isNumber } from "../value.ts";
import { isEvaluatedElsewhere, type Row, type Sensors } from "./relations.ts";

/** `library` is "" for a case of the project's own. */
export function caseRow({ case: each, measure, outcome }: Trial, library: string): Row {
  const origin = originIn(each.document);
  const expectsGreen = each.expected === "green";
  return {
    id: each.id,
    medida: each.measureId ?? "",
    procedencia: each.provenance,
    declara_de_donde_salio: ["comando", "registro"].some((key) => isFilled(origin.get(key))),
    tiene_medida: each.measureId !== null,
    medida_existe: measure !== undefined,
    esperado_ok: expectsGreen,
    dio_ok: !outcome ? expectsGreen : outcome.kind === "error" ? !expectsGreen : outcome.kind === "green",
    es_hueco_abierto: each.gap?.state === "abierto",
    explica_el_hueco: isFilled(each.document.get("sin_medida_todavia")),
    es_heredado: library !== "",
    biblioteca: library,
  };
}

export function shadowRow(id: string, shadow: Shadow, exists: boolean, verdict: Verdict | undefined): Row {
  const value = verdict?.value;
  return {
    medida: id,
    declara_desde: isFilled(shadow.desde),
    declara_porque: isFilled(shadow.porque),
    dias: shadow.days ?? -1,
    dio_ok: verdict?.kind === "green",
    existe: exists,
    declara_cota: shadow.cota !== undefined,
    cota: shadow.cota ?? -1,
    valor: !isNumber(value) ? -1 : typeof value === "number" ? Math.trunc(value) : value,
    evaluada: verdict !== undefined,
    supera_la_cota: verdict !== undefined && exceedsCota({ shadow, value: verdict.value }),
  };
}

export function mutantId({ measure, name }: Pick<TestedMutant, "measure" | "name">): string {
  return `${measure.id}·${name}`;
}

/** `equivalents` maps a mutant's id to the reason why no case can tell it from its measure. */
export function mutationSensors(
  catalog: Catalog,
  trials: readonly Trial[],
  all: readonly TestedMutant[],
  equivalents: ReadonlyMap<string, string>,
): Sensors {
  const counted = all.filter((mutant) => !equivalents.has(mutantId(mutant)));
  const row = (mutant: TestedMutant): Row => ({
    id: mutantId(mutant),
    apunta_a: mutant.measure.id,
    cambio: mutant.name,
    tipo: "medida",
    detecciones_conductuales: mutant.detections.filter(changesBehaviour).length,
    rechazos_del_algebra: mutant.detections.filter((each) => each.rejected).length,
  });
  return {
    mutante: () => counted.map(row),
    mutante_equivalente: () =>
      all.filter((mutant) => equivalents.has(mutantId(mutant))).map((mutant) => ({
        ...row(mutant),
        razon: equivalents.get(mutantId(mutant))!,
      })),
    deteccion: () =>
      all.flatMap((mutant) =>
        mutant.detections.map((each) => ({
          mutante: mutantId(mutant),
          caso: each.case.id,
          polaridad: each.case.expected === "green" ? "verde" : "rojo",
          invirtio_el_veredicto: each.flipsVerdict,
          cambio_los_testigos: each.changesWitnesses,
          cambio_el_valor: each.changesValue,
          rechazado_por_el_algebra: each.rejected,
        }))
      ),
    corrida_mutacion_medidas: () => [{ id: "mutacion_de_medidas", mutantes: all.length }],
    medida_en_uso: () =>
      catalog.measures.map((measure) => {
        const cases = trials.filter((trial) => trial.measure === measure).length,
          own = counted.filter((mutant) => mutant.measure === measure);
        const elsewhere = isEvaluatedElsewhere(measure), isInherited = catalog.inherited.has(measure.id);
        return {
          id: measure.id,
          casos_que_la_evaluan: cases + Number(elsewhere),
          mutantes: own.length,
          mutantes_vivos: own.filter(survives).length,
          es_heredada: isInherited,
          debe_tener_mutantes: !isInherited && (cases > 0 || !elsewhere),
        };
      }),
  };
}
