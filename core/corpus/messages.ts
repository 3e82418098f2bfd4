import { problem, say } from "../diagnostic.ts";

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
      "a case with no measure needs `estado_sin_medida`",
      say("puede ser abierto, resuelto o limite_humano", "it can be abierto, resuelto or limite_humano"),
    ),
  gapNeedsReason: (state: string, field: string) =>
    problem(
      `\`estado_sin_medida: ${state}\` necesita un texto en \`${field}\``,
      `\`estado_sin_medida: ${state}\` needs text in \`${field}\``,
    ),
  greenCannotDecline: () =>
    problem(
      "`espera: sin_evidencia` no va con `verde_correcto`: SIN EVIDENCIA nunca es verde",
      "`espera: sin_evidencia` does not go with `verde_correcto`: SIN EVIDENCIA is never green",
    ),
};
