import { problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  badUrl: () =>
    problem(
      "el webhook tiene que ser una dirección http:// o https://",
      "the webhook must be an http:// or https:// address",
    ),
  shapeAlone: () =>
    problem(
      "--formato es la forma del webhook, y no hay webhook",
      "--format is the webhook's shape, and there is no webhook",
      say("agregá --webhook URL, o exportá ORACLE_AGENT_WEBHOOK", "add --webhook URL, or export ORACLE_AGENT_WEBHOOK"),
    ),
  refused: (host: string, cause: string, tries: number, shape?: string) =>
    problem(
      `el webhook de ${host} no recibió el resultado (intentos: ${tries}): ${cause}`,
      `the webhook at ${host} did not take the result (tries: ${tries}): ${cause}`,
      shape === undefined ? undefined : say(
        `se envió con --formato ${shape}; ¿es la forma que espera?`,
        `it was sent with --format ${shape}; is that the shape that it expects?`,
      ),
    ),
};
