import type { Message } from "../core/diagnostic.ts";
import type { ExitCode, FailureCause, Report } from "../report/model.ts";
import type { Flag } from "./flags.ts";
import type { Invocation } from "./invocation.ts";

/** All that help and argument parsing need to know of a verb. Its code is loaded only when it runs. */
export interface Verb {
  /** Its words in each language, such as `medida expandir`. */
  readonly name: Message;
  readonly aliases?: readonly string[];
  readonly about: Message;
  /** As help shows them: `ARCHIVO` is required, `[CARPETA]` is optional, and `RUTA...` repeats. */
  readonly operands?: Message;
  readonly flags: readonly Flag[];
  /** The exit code when it cannot do its job. The original's verbs say 1 where ours say 2. */
  readonly failureExit: ExitCode;
  /** Causes that exit otherwise. */
  readonly exits?: Partial<Record<FailureCause, ExitCode>>;
  load(): Promise<{ run(invocation: Invocation): Report | Promise<Report> }>;
}
