import { type Diagnostic, diagnosticsOf, Fault } from "../core/diagnostic.ts";
import type { FailureCause } from "../report/model.ts";

/** A fault that ends a use case, with the headline that it is shown under. */
export class Refusal extends Fault {
  constructor(readonly reason: FailureCause, diagnostics: Diagnostic | readonly Diagnostic[]) {
    super(diagnostics);
  }
}

/** `error` as a refusal for `reason`, unless it has a reason already. A bug keeps flying. */
export function refusal(reason: FailureCause, error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(reason, diagnosticsOf(error));
}

export function refusing<T>(reason: FailureCause, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw refusal(reason, error);
  }
}

/** A fault under a code that an original's MCP clients know. */
export class CodedFault extends Fault {
  constructor(readonly code: string, diagnostics: Diagnostic | readonly Diagnostic[]) {
    super(diagnostics);
  }
}
