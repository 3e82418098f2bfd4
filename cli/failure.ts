import type { Command } from "../app/plugin/plugin.ts";
import { Refusal } from "../app/refusal.ts";
import { environmentVariable } from "../app/system/environment.ts";
import { isDiskFull, isOfTheSystem } from "../app/system/files.ts";
import { Breakdown, type Diagnostic, Fault } from "../core/diagnostic.ts";
import type { ExitCode, Failure, FailureCause } from "../report/model.ts";
import { messages } from "./messages.ts";

/** Whatever the command, these say whether anything could be judged, so their exit code is fixed. */
const FIXED_EXITS: Partial<Record<FailureCause, ExitCode>> = {
  sin_medidas_aplicables: 1,
  escalares_no_ejecutadas: 2,
  escalares_invalidas: 2,
  error_interno: 2,
};

/** What was thrown, as a report. With no command, the words named none. */
export function failureOf(error: unknown, command: Command | undefined): Failure {
  if (error instanceof Fault) {
    const cause = error instanceof Refusal ? error.reason : "archivo_invalido";
    const usual = command ? command.exits?.[cause] ?? command.failureExit ?? 2 : 1;
    return { kind: "failure", exitCode: FIXED_EXITS[cause] ?? usual, cause, diagnostics: error.diagnostics };
  }
  if (error instanceof Breakdown) return unjudged("error_al_evaluar", error.diagnostic);
  if (error instanceof Error && error.name === "NotCapable") {
    return unjudged("archivo_invalido", messages.notGranted(error.message));
  }
  if (environmentVariable("ORACLE_DEBUG")) console.error(error);
  if (error instanceof Error && (isDiskFull(error) || isOfTheSystem(error))) {
    return unjudged("archivo_invalido", messages.systemRefused(error.message));
  }
  return unjudged("error_interno", messages.internal(String(error)));
}

function unjudged(cause: FailureCause, diagnostic: Diagnostic): Failure {
  return { kind: "failure", exitCode: 2, cause, diagnostics: [diagnostic] };
}
