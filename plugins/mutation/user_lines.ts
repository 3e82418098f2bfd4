/** Our probes add lines to a file. What a run prints about that file is told in the lines that the user knows. */
import { basename } from "node:path";
import type { Edit } from "../../profiles/site.ts";
import type { Target } from "./targets.ts";

/** Rewrites each `file:N` and `file", line N` that is about `target`, which ran with `edits`. */
export function withUsersLines(output: string, target: Target, edits: readonly Edit[]): string {
  const place = new RegExp(`([\\w./\\\\@-]*${RegExp.escape(basename(target.path))})(:|", line )(\\d+)`, "g");
  return output.replace(place, (whole, path: string, between: string, line: string) => {
    const [shorter, longer] = [`/${path.replaceAll("\\", "/")}`, `/${target.path}`].sort((a, b) => a.length - b.length);
    return longer.endsWith(shorter) ? path + between + usersLine(Number(line), target, edits) : whole;
  });
}

function usersLine(line: number, { source }: Target, edits: readonly Edit[]): number {
  let added = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    const first = source.lineAt(start);
    const breaks = text.split("\n").length - 1;
    if (line - added <= first) break;
    if (line - added <= first + breaks) return Math.min(line - added, source.lineAt(end));
    added += breaks - (source.lineAt(end) - first);
  }
  return line - added;
}
