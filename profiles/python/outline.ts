import type { CodeSource } from "../profile.ts";
import type { Outlined } from "../tests/outline.ts";
import { SCRIPT } from "./outline.py.ts";
import { askPython } from "./run.ts";

export function outline(sources: readonly CodeSource[]): Promise<Outlined[]> {
  return askPython(SCRIPT, sources.map(({ text }) => text));
}
