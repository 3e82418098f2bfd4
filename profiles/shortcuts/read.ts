import type { CodeLanguage, CodeSource } from "../profile.ts";
import { type Comment, type Kind, type Sketch, sketch, type SketchedFile } from "./sketch.ts";
import { under } from "./walk.ts";

type Packed = [kind: Kind, text: string, line: number, lastLine: number, ...parts: Packed[]];

interface PythonReply {
  readonly root?: Packed;
  readonly comments: readonly Comment[];
  readonly error?: SketchedFile["error"];
}

export function hasSketch(language?: CodeLanguage): language is CodeLanguage {
  return language === "python" || language === "typescript" || language === "tsx" || language === "javascript";
}

/** Python starts once, and works while the other languages are parsed. */
export async function sketchesOf(sources: readonly CodeSource[]): Promise<Map<CodeSource, SketchedFile>> {
  const python = sources.filter(({ language }) => language === "python");
  const others = sources.filter(({ language }) => language !== "python");
  const files = (await Promise.all([sketchPython(python), sketchOthers(others)])).flat();
  return new Map([...python, ...others].map((source, i) => [source, files[i]]));
}

async function sketchOthers(sources: readonly CodeSource[]): Promise<SketchedFile[]> {
  return sources.length === 0 ? [] : sources.map((await import("../typescript/sketch.ts")).sketchTypeScript);
}

async function sketchPython(sources: readonly CodeSource[]): Promise<SketchedFile[]> {
  if (sources.length === 0) return [];
  const [{ readPython }, { SCRIPT }] = await Promise.all([
    import("../python/run.ts"),
    import("../python/sketch.py.ts"),
  ]);
  const replies = await readPython<PythonReply>(SCRIPT, sources);
  return replies.map(({ root, ...rest }) => ({ isPython: true, nodes: root ? under(unpacked(root)) : [], ...rest }));
}

function unpacked([kind, text, line, lastLine, ...parts]: Packed): Sketch {
  return sketch(kind, kind === "number" ? String(Number(text)) : text, line, lastLine, parts.map(unpacked));
}
