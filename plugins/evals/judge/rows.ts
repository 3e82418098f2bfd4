import type { Row } from "../../../app/verdict/facts.ts";
import { agreementOf, type Pair } from "./agreement.ts";
import type { Judge, Opinion } from "./judge.ts";

export const JUDGE_ANSWERED = "eval.juez_respondio";
export const JUDGE_FIELDS = { [JUDGE_ANSWERED]: ["caso", "motivo"] };

export function opinionRow({ answer, verdict, score, reason }: Opinion): Row {
  const { file, line, key } = answer.case;
  return {
    archivo: file,
    linea: line,
    caso: key,
    intento: answer.round,
    juicio: verdict,
    puntaje: score,
    motivo: reason,
  };
}

export function agreementRows(pairs: readonly Pair[], { limits: { agreement_min, kappa_min } }: Judge): Row[] {
  return pairs.length === 0 ? [] : [{ casos: pairs.length, ...agreementOf(pairs), agreement_min, kappa_min }];
}

/** The models that answered, as the server names them. */
export function servedModels(opinions: readonly Opinion[]): string {
  return [...new Set(opinions.map(({ model }) => model).filter(Boolean))].sort().join(", ");
}

export const rounded = (share: number): number => Number(share.toFixed(4));
