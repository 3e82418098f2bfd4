import { problem, say } from "../diagnostic.ts";

const regenerate = say("volvé a generarlo con su emisor", "generate it again with its emitter");

const FINGERPRINTED: Readonly<Record<string, string>> = {
  emisor: "the emitter",
  referencia: "the reference",
  catalogo: "the catalog",
  configuracion: "the configuration",
};

export const messages = {
  badField: (field: string, form: string) =>
    problem(`fixture inválido: «${field}» debe ser ${form}`, `invalid fixture: "${field}" must be ${form}`, regenerate),
  oneSided: (what: string) =>
    problem(
      `fixture inválido: ${what} sale siempre igual, así que no distingue nada`,
      `invalid fixture: ${what} always comes out the same, so it tells nothing apart`,
    ),
  inconsistent: (scenario: string) =>
    problem(
      `fixture inválido: en «${scenario}» la referencia y las medidas no coinciden`,
      `invalid fixture: in "${scenario}" the reference and the measures disagree`,
    ),
  stale: (kind: string) =>
    problem(`fixture vencido: cambió ${kind}`, `stale fixture: ${FINGERPRINTED[kind]} changed`, regenerate),
  missingMeasure: (id: string) =>
    problem(
      `fixture vencido: ya no existe la medida «${id}»`,
      `stale fixture: the measure "${id}" is gone`,
      regenerate,
    ),
  disagrees: (scenario: string, id: string, stored: string, now: string) =>
    problem(
      `en «${scenario}», ${id} dio ${stored} al generarlo y ahora da ${now}`,
      `in "${scenario}", ${id} gave ${stored} when generated and now gives ${now}`,
    ),
  nonFinite: () => problem("una huella no admite NaN ni infinitos", "a fingerprint cannot hold NaN or infinities"),
};
