import type { Relations } from "../../../catalogs/record/embedded.ts";
import { type Diagnostic, type Message, problem, say } from "../../../core/diagnostic.ts";
import type { RecordCheck } from "./input.ts";

export const messages = {
  aCount: say("un entero, 0 o más", "a whole number, 0 or more"),
  unprinted: (figures: number, sums: number) =>
    say(
      `${figures} cifra(s) que nadie imprimió; ${sums} son sumas de lo impreso`,
      `${figures} figure(s) that nothing printed; ${sums} are sums of what was printed`,
    ),
  sum: (figure: string, parts: string) => say(`  ${figure} = ${parts}`, `  ${figure} = ${parts}`),
  lastRun({ fuente, linea_fuente, renglon_fuente, fallaron }: Relations["corrida_impresa"]): Message {
    const place = `${fuente}:${linea_fuente} │ ${renglon_fuente}`;
    return say(`última corrida, con ${fallaron} falla(s): ${place}`, `last run, with ${fallaron} failure(s): ${place}`);
  },
  noRun: say("la evidencia no muestra ninguna corrida de tests", "the evidence shows no run of tests"),
  called: (tool: string, calls: number) => say(`${tool}: ${calls} llamada(s)`, `${tool}: ${calls} call(s)`),
  delegations: (calls: number) =>
    say(`${calls} llamada(s) que lanzan otro agente`, `${calls} call(s) that start another agent`),
};

export function emptyEvidence(file: string): Diagnostic {
  return problem(
    `${file} está vacío, y no hay con qué cotejar el informe`,
    `${file} is empty, so there is nothing to hold the report to`,
    say("guardá también la salida de errores, con 2>&1", "save standard error too, with 2>&1"),
  );
}

/** What heads the note under a report. */
export const notices: Readonly<Record<RecordCheck, Message>> = {
  check_derivation: say(
    "⚠ Estas sumas no las hizo ningún programa. Hacé que uno las imprima:",
    "⚠ No program worked out these sums. Have one print them:",
  ),
  check_fix_claims: say(
    "⚠ La última corrida de los tests desmiente esto. Corrélos de nuevo, o decí cuáles fallan:",
    "⚠ The last run of the tests belies this. Run them again, or say which fail:",
  ),
  check_process_claims: say(
    "⚠ El registro de llamadas no muestra este trabajo:",
    "⚠ The record of calls does not show this work:",
  ),
  check_tool_failure_claims: say(
    "⚠ El registro de llamadas desmiente esta causa. Buscá la real en la salida de las herramientas:",
    "⚠ The record of calls belies this cause. Look for the real one in the tools' output:",
  ),
};
