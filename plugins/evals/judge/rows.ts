import type { Relations } from "../../../catalogs/evals/embedded.ts";
import { placeOf } from "../dataset.ts";
import { agreementOf, type Pair } from "./agreement.ts";
import type { Judge, Opinion } from "./judge.ts";

export function opinionRow({ answer, verdict, score, reason }: Opinion): Relations["eval_juicio"] {
  const place = { ...placeOf(answer.case), intento: answer.round };
  return { ...place, juicio: verdict, puntaje: score, motivo: reason.es, motivo_en: reason.en };
}

export function agreementRows(pairs: readonly Pair[], { limits }: Judge): Relations["eval_acuerdo"][] {
  const { agreement_min, kappa_min } = limits;
  return pairs.length === 0 ? [] : [{ casos: pairs.length, ...agreementOf(pairs), agreement_min, kappa_min }];
}

/** The models that answered, as the server names them. */
export function servedModels(opinions: readonly Opinion[]): string {
  return [...new Set(opinions.map(({ model }) => model).filter(Boolean))].sort().join(", ");
}

export const rounded = (share: number): number => Number(share.toFixed(4));
