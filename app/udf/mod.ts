/** A project's own scalar functions, in TypeScript or in Python. */
import { join } from "node:path";
import { type ProjectScalars, SCALARS_FILE, scalarsFileIn } from "../project/workspace.ts";
import { shownPath } from "../system/files.ts";
import { Breakdown, diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import { runTypeScriptScalars } from "./typescript.ts";

export { serveAsSandbox } from "./typescript.ts";

export async function runScalars(root: string, limits: Limits): Promise<ProjectScalars> {
  const name = scalarsFileIn(root) ?? SCALARS_FILE;
  try {
    const run = name === SCALARS_FILE ? runTypeScriptScalars : (await import("./python/mod.ts")).runPythonScalars;
    return await run(root, limits);
  } catch (error) {
    const faults = error instanceof Breakdown ? [error.diagnostic] : diagnosticsOf(error);
    throw new Fault(faults.map((fault) => ({ ...fault, file: fault.file ?? shownPath(join(root, name)) })));
  }
}
