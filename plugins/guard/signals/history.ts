/** A repository's commits, as the signals measure them. */
import { dirname } from "node:path/posix";
import { tryGit } from "../../../app/system/git.ts";
import { textOf } from "../../../app/system/process.ts";

export interface Diff {
  /** Added and removed. */
  readonly lines: number;
  readonly files: readonly string[];
}

export interface Commit extends Diff {
  readonly ms: number;
  readonly subject: string;
}

export const SIGNALS: Readonly<Record<string, (diff: Diff) => number>> = {
  size: ({ lines }) => lines,
  spread: ({ files }) => new Set(files.map((file) => dirname(file))).size,
};

const MOST_COMMITS = 500;

/** Oldest first, without merges. None where there is no git or no commit. */
export async function commitsOf(root: string): Promise<Commit[]> {
  const log = ["log", `-${MOST_COMMITS}`, "--no-merges", "--no-renames", "--numstat", "--relative", "--no-ext-diff"];
  const words = [...log, "--no-textconv", "--no-show-signature", "-z", "--format=%x01%ct %s"];
  const finished = await tryGit(root, words).catch(() => undefined);
  if (finished?.code !== 0) return [];
  return textOf(finished).split("\x01").slice(1).map((text) => {
    const [head, ...rest] = text.split("\0");
    const stats = rest.flatMap((each) => [...each.matchAll(/^\n?(\S+)\t(\S+)\t(.+)/gs)]);
    return {
      ms: parseInt(head) * 1000,
      subject: head.replace(/^\d+ /, ""),
      lines: stats.reduce((sum, [, added, removed]) => sum + (Number(added) + Number(removed) || 0), 0),
      files: stats.map(([, , , file]) => file),
    };
  }).filter(({ files }) => files.length > 0).reverse();
}
