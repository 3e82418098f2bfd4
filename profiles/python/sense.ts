import type { CodeSource, SensedFile } from "../profile.ts";
import { lineCount } from "../text.ts";
import { readPython } from "./run.ts";
import { SCRIPT } from "./sense.py.ts";

type Reply = Omit<SensedFile, "file" | "language" | "lines">;

export async function sense(sources: readonly CodeSource[]): Promise<SensedFile[]> {
  const replies = await readPython<Reply>(SCRIPT, sources);
  return sources.map(({ file, language, text }, i) => ({ file, language, lines: lineCount(text), ...replies[i] }));
}
