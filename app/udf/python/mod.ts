/** A project's `escalares.py`, run in the sandbox of `app/sandbox`, where it sees the project and can change nothing. */
import { join } from "node:path";
import { Breakdown, type Diagnostic, Fault, say } from "../../../core/diagnostic.ts";
import type { Limits } from "../../../core/limits.ts";
import { LANGUAGE_WORDS } from "../../../core/scalars/custom.ts";
import type { ScalarFunction } from "../../../core/scalars/function.ts";
import { inSource } from "../../../dsl/document.ts";
import { type ProjectScalars, PYTHON_SCALARS_FILE } from "../../project/workspace.ts";
import { residentInSandbox } from "../../sandbox/mod.ts";
import { entryAt, shownPath, textOrNothing } from "../../system/files.ts";
import { messages as fileMessages } from "../../system/messages.ts";
import { pythonCommand } from "../../system/python.ts";
import { messages as sharedMessages } from "../messages.ts";
import { Sandbox } from "../sandbox.ts";
import { pythonCall } from "./call.ts";
import { SCRIPT } from "./host.py.ts";
import { messages } from "./messages.ts";
import { type LoadReply, type PythonSignature, type Raised, request } from "./requests.ts";

/** The host answers with what it has after this long, and a call that began before then still gets its whole limit. */
const SECONDS_A_REPLY = 0.25;
/** The host times itself, and says which line was running. Ours is the timer for when it cannot. */
const GRACE_SECONDS = 2;
/** Without the seed, the order of a set of texts would change from run to run. */
const ENVIRONMENT = { PYTHONHASHSEED: "0" };

export async function runPythonScalars(root: string, limits: Limits): Promise<ProjectScalars> {
  const entry = join(root, PYTHON_SCALARS_FILE);
  if (entryAt(entry)?.isSymlink) throw new Fault(fileMessages.symlink(shownPath(entry)));
  const python = pythonCommand();
  const settings = [limits.segundos_de_escalares, SECONDS_A_REPLY, limits.digitos].map(String);
  const child = await residentInSandbox([python, "-B", "-S", "-X", "utf8", "-c", SCRIPT, ...settings], {
    workspace: root,
    mebibytes: limits.mib_de_escalares,
    env: ENVIRONMENT,
  });
  const sandbox = new Sandbox(root, child, limits, GRACE_SECONDS);
  try {
    greet(sandbox, python);
    const { header } = sandbox.ask<LoadReply>(request("load"), sharedMessages.loading(PYTHON_SCALARS_FILE));
    if ("threw" in header) throw new Fault(loadFault(header, root));
    // The original lets a function take such a name, though no measure could call it.
    const callable = header.signatures.filter(({ name }) => !LANGUAGE_WORDS.includes(name));
    return { functions: callable.map((signature) => functionOf(signature, sandbox)), close: () => sandbox.close() };
  } catch (error) {
    sandbox.close();
    throw error;
  }
}

function greet(sandbox: Sandbox, python: string): void {
  try {
    sandbox.ask(request("greet"), messages.starting(python));
  } catch (error) {
    if (!(error instanceof Breakdown)) throw error;
    throw new Fault({ ...error.diagnostic, help: error.diagnostic.help ?? messages.getPython });
  }
}

function loadFault({ threw, rule, place, mayBeDenial }: Raised, root: string): Diagnostic {
  const fault = rule ? messages.declaration[rule](threw) : {
    ...sharedMessages.crashed(sharedMessages.loading(PYTHON_SCALARS_FILE), threw),
    ...mayBeDenial && { help: messages.confined },
  };
  if (!place) return fault;
  const path = join(root, place.file);
  const source = { file: shownPath(path), text: entryAt(path)?.isFile ? textOrNothing(path) : "" };
  const { sourceLine = "" } = inSource(source, { ...fault, span: { line: place.line, column: 1, length: 1 } });
  const span = { line: place.line, column: Math.max(sourceLine.search(/\S/), 0) + 1, length: sourceLine.trim().length };
  return inSource(source, { ...fault, span });
}

function functionOf(signature: PythonSignature, sandbox: Sandbox): ScalarFunction {
  const { name, fewest, most, unit, argumentUnits, about } = signature;
  return {
    name,
    fewestArguments: fewest,
    mostArguments: most ?? Infinity,
    unit: unit || undefined,
    argumentUnits: argumentUnits.length > 0 ? argumentUnits : undefined,
    about: about ? say(about, about) : undefined,
    call: pythonCall(sandbox, name),
  };
}
