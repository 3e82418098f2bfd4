import type { Observed } from "../inspected.ts";
import type { CodeSource } from "../profile.ts";
import { SCRIPT } from "./inspection.py.ts";
import { readPython } from "./run.ts";

export function inspectPython(sources: readonly CodeSource[]): Promise<Observed[]> {
  return readPython(SCRIPT, sources);
}
