import type { CodeSource } from "../profile.ts";
import type { Outlined } from "../tests/outline.ts";
import { SCRIPT } from "./outline.py.ts";
import { readPython } from "./run.ts";

export function outline(sources: readonly CodeSource[]): Promise<Outlined[]> {
  return readPython(SCRIPT, sources);
}
