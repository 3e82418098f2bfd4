import { environmentVariable } from "./environment.ts";

/** The interpreter for the Python that Oracle ships. */
export function pythonCommand(): string {
  return environmentVariable("ORACLE_PYTHON") ?? (Deno.build.os === "windows" ? "python" : "python3");
}
