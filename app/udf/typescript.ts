/** A project's `escalares.ts`, run where it can touch nothing. */
import { collecting, type Diagnostic, failIfAny } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import { signatureOf } from "../../core/scalars/custom.ts";
import type { ScalarFunction } from "../../core/scalars/function.ts";
import { BIG, BOOL, FLOAT, INT, TEXT } from "../../core/store/vector.ts";
import { type ProjectScalars, SANDBOX_ARGUMENT, SCALARS_FILE } from "../project/workspace.ts";
import type { Resident } from "../sandbox/model.ts";
import { callBatch } from "./batch.ts";
import { callInSandbox } from "./call.ts";
import { childEnvironment, denoArguments, SCRIPT_ARGUMENT } from "./child.ts";
import { host } from "./host.ts";
import { messages } from "./messages.ts";
import { dataUrl, pack, scriptOf, type Tags, WIRE } from "./protocol.ts";
import { Sandbox } from "./sandbox.ts";
import { worker } from "./worker.ts";

const TAGS: Tags = { int: INT, float: FLOAT, bool: BOOL, text: TEXT, big: BIG };

function workerUrl(): string {
  return dataUrl(scriptOf(worker, JSON.stringify(TAGS), String(callBatch)));
}

/** What a binary does when it is started as its own sandbox. */
export async function serveAsSandbox(): Promise<void> {
  if (Deno.args[1] === SCRIPT_ARGUMENT) return (await import("./script_host.ts")).scriptHost();
  return host(WIRE, workerUrl(), Number(Deno.args[1]));
}

function denoChild(mebibytes: number): Resident {
  const args = Deno.build.standalone
    ? [SANDBOX_ARGUMENT, String(mebibytes)]
    : denoArguments(scriptOf(host, JSON.stringify(workerUrl()), String(mebibytes)), mebibytes);
  return { words: [Deno.execPath(), ...args], env: childEnvironment() };
}

export async function runTypeScriptScalars(root: string, limits: Limits): Promise<ProjectScalars> {
  // The child starts first, so that it comes up while the parsers load.
  const sandbox = new Sandbox(root, denoChild(limits.mib_de_escalares), limits);
  try {
    const [{ bundleScalars }, { arityOf }] = await Promise.all([import("./bundle.ts"), import("./syntax.ts")]);
    const { header } = sandbox.ask(pack({ load: bundleScalars(root) }, 0, 0).bytes, messages.loading(SCALARS_FILE));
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
    throw error;
  }
}
