/** A project's `escalares.ts`, run where it can touch nothing. */
import { join } from "node:path";
import { type ProjectScalars, SCALARS_FILE } from "../project/workspace.ts";
import { shownPath } from "../system/files.ts";
import { Breakdown, collecting, type Diagnostic, diagnosticsOf, failIfAny, Fault } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import { signatureOf } from "../../core/scalars/custom.ts";
import type { ScalarFunction } from "../../core/scalars/function.ts";
import { callInSandbox } from "./call.ts";
import { messages } from "./messages.ts";
import { pack } from "./protocol.ts";
import { Sandbox } from "./sandbox.ts";

export { serveAsSandbox } from "./sandbox.ts";

export async function runScalars(root: string, limits: Limits): Promise<ProjectScalars> {
  // The child starts first, so that it comes up while the parsers load.
  const sandbox = new Sandbox(limits);
  try {
    const [{ bundleScalars }, { arityOf }] = await Promise.all([import("./bundle.ts"), import("./syntax.ts")]);
    const { header } = sandbox.ask(pack({ load: bundleScalars(root) }, 0, 0).bytes, messages.loading);
    const faults: Diagnostic[] = [];
    const functions = ("exported" in header ? header.exported : []).flatMap(
      ({ name, text, length, declared }): ScalarFunction[] => {
        const signature = collecting(faults, () => signatureOf(name, arityOf(text, length), declared));
        return signature
          ? [{ ...signature, call: (args, rows, run) => callInSandbox(sandbox, signature, args, rows, run) }]
          : [];
      },
    );
    failIfAny(faults);
    return { functions, close: () => sandbox.close() };
  } catch (error) {
    sandbox.close();
    const faults = error instanceof Breakdown ? [error.diagnostic] : diagnosticsOf(error);
    throw new Fault(faults.map((fault) => ({ ...fault, file: fault.file ?? shownPath(join(root, SCALARS_FILE)) })));
  }
}
