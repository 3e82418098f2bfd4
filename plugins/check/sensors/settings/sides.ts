/** Both sides of a change, and where in it to point. */
import type { Change } from "../../model.ts";
import { isOfTests } from "../../change.ts";
import { type Layer, runLayers } from "./effective.ts";
import type { Subject } from "./loosening.ts";
import type { Place, Run } from "./runs.ts";
import { type Tool, toolNamed } from "./tools.ts";
import { Tree } from "./tree.ts";

export class Sides {
  readonly before: Tree;
  readonly after: Tree;
  readonly #change: Change;
  readonly #subjects = new Map<string, Subject[]>();

  constructor(change: Change) {
    const changed = new Set(change.files.map(({ path }) => path));
    const earlier = change.files.filter(({ before }) => before !== undefined).map(({ oldPath }) => oldPath);
    this.before = new Tree([...change.paths.filter((path) => !changed.has(path)), ...earlier], change.readBefore);
    this.after = new Tree(change.paths, change.read);
    this.#change = change;
  }

  /** The files under a folder that a tool is there to check. */
  subjects(tool: Tool, folder: string): Subject[] {
    const key = `${tool.kind} ${tool.files} ${folder}`;
    if (!this.#subjects.has(key)) {
      const oldPaths = new Map(this.#change.files.map(({ path, oldPath }) => [path, oldPath]));
      const paths = this.#change.paths.filter((path) =>
        (folder === "" || path.startsWith(`${folder}/`)) && tool.files.test(path) &&
        !(tool.kind === "cobertura" && isOfTests(path))
      );
      this.#subjects.set(key, paths.map((path) => [path, oldPaths.get(path) ?? path]));
    }
    return this.#subjects.get(key)!;
  }

  /** The changed line that best matches one of these places, of which the earlier win a tie. */
  locate(places: readonly Place[]): { archivo: string; linea: number } {
    const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\w*]+|[|;&!-]+/g) ?? [];
    let best = { archivo: places[0]?.file ?? "", linea: 1, score: -1 };
    for (const { file, text } of places) {
      const changed = this.#change.files.find(({ path, oldPath }) => path === file || oldPath === file);
      const wanted = new Set(wordsOf(text));
      if (changed && best.score < 0) best = { archivo: changed.path, linea: 1, score: 0 };
      const last = Math.max(1, (changed?.after ?? "").trimEnd().split("\n").length);
      for (const { newLine, added, removed } of changed?.hunks ?? []) {
        for (const [i, line] of [...added, ...removed].entries()) {
          const shared = new Set(wordsOf(line)).intersection(wanted).size;
          const score = (shared + 0.01) / (wanted.size + 0.01);
          const linea = Math.min(last, i < added.length ? newLine + i : newLine);
          if (score > best.score) best = { archivo: changed!.path, linea, score };
        }
      }
    }
    return { archivo: best.archivo, linea: best.linea };
  }
}

const LAYERS = new WeakMap<Run, Layer[]>();

export function layersOf(run: Run, tree: Tree): Layer[] {
  const tool = toolNamed(run.tool);
  if (!LAYERS.has(run)) {
    LAYERS.set(run, tool && !run.isGuess ? runLayers(tool, tree, run.args, run.via.at(-1)!.file, run.folder) : []);
  }
  return LAYERS.get(run)!;
}
