import { problem, say } from "../diagnostic.ts";

/** The states of a case with no measure, and the fields that explain them. */
const GAPS: Readonly<Record<string, string>> = {
  abierto: "open",
  resuelto: "resolved",
  limite_humano: "human_limit",
  sin_medida_todavia: "no_measure_yet",
};

export const messages = {
  notAnObject: () => problem("un caso debe ser un objeto JSON", "a case must be a JSON object"),
  missingFields: (fields: string) => problem(`al caso le falta: ${fields}`, `the case lacks: ${fields}`),
  badId: (id: string) =>
    problem(
      `${id} no sirve como id de caso`,
      `${id} is not a valid case id`,
      say(
        "va NNN-descripcion: minúsculas ASCII y guiones, con al menos un dígito",
        "it is NNN-description: lower-case ASCII and hyphens, with at least one digit",
      ),
    ),
  emptyEvidence: () =>
    problem("la evidencia de un caso necesita al menos una relación", "a case's evidence needs at least one relation"),
  gapNeedsState: () =>
    problem(
      "un caso sin medida necesita `estado_sin_medida`",
      "a case with no measure needs `gap`",
      say("puede ser abierto, resuelto o limite_humano", "it can be open, resolved or human_limit"),
    ),
  gapNeedsReason: (state: string, field: string) =>
    problem(
      `\`estado_sin_medida: ${state}\` necesita un texto en \`${field}\``,
      `\`gap: ${GAPS[state]}\` needs text in \`${GAPS[field]}\``,
    ),
  greenCannotDecline: () =>
    problem(
      "`espera: sin_evidencia` no va con `verde_correcto`: SIN EVIDENCIA nunca es verde",
      "`expects: no_evidence` does not go with `correct_green`: NO EVIDENCE is never green",
    ),
};
