/** git sees a move only once it is staged, and only if little else changed. */
import { basename, extname } from "node:path";
import type { ChangedFile } from "./model.ts";

/** The search compares every pair. */
const MOST_PAIRS = 10_000;

interface Text {
  readonly path: string;
  readonly text: string;
}

/** `files`, with what `moved` reads in place of each pair of a deleted file and the new one that it became. */
export function withMoves(
  files: readonly ChangedFile[],
  moved: (path: string, oldPath: string) => ChangedFile[],
): ChangedFile[] {
  const texts = files.filter(({ kind }) => kind === "text");
  const moves = movesAmong(
    texts.filter(({ after }) => after === undefined).map(({ path, before }) => ({ path, text: before! })),
    texts.filter(({ before }) => before === undefined).map(({ path, after }) => ({ path, text: after! })),
  );
  const left = new Set(moves.values());
  return files.filter(({ path }) => !left.has(path))
    .flatMap((file) => moves.has(file.path) ? moved(file.path, moves.get(file.path)!) : file);
}

/** The deleted file that each new one was: one that shares half of its lines, or a third and its name. */
export function movesAmong(deleted: readonly Text[], added: readonly Text[]): Map<string, string> {
  if (deleted.length * added.length > MOST_PAIRS) return new Map();
  const withLines = ({ path, text }: Text) => ({
    path,
    lines: new Set(text.split("\n").filter((line) => /\w/.test(line))),
  });
  const fresh = deleted.length > 0 ? added.map(withLines) : [];
  const likely = deleted.map(withLines).flatMap((old) =>
    fresh.filter(({ path }) => extname(path) === extname(old.path)).map(({ path, lines }) => {
      const shared = lines.intersection(old.lines).size / Math.max(lines.size, old.lines.size, 1);
      return { path, oldPath: old.path, likeness: shared + (basename(path) === basename(old.path) ? 0.17 : 0) };
    })
  ).filter(({ likeness }) => likeness >= 0.5).sort((a, b) => b.likeness - a.likeness);
  const moves = new Map<string, string>();
  const taken = new Set<string>();
  for (const { path, oldPath } of likely) {
    if (moves.has(path) || taken.has(oldPath)) continue;
    moves.set(path, oldPath);
    taken.add(oldPath);
  }
  return moves;
}
