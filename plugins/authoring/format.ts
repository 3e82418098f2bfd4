import { join, sep } from "node:path";
import { structuredPatch } from "diff";
import { messages } from "../../app/messages.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import { isForeignFile } from "../../app/project/layout.ts";
import { FOLDERS, isProject, projectAround } from "../../app/project/locate.ts";
import type { Workspace } from "../../app/project/workspace.ts";
import { entryAt, filesUnder, fromRoot, readSource } from "../../app/system/files.ts";
import { replaceFile } from "../../app/system/writing.ts";
import { collecting, type Diagnostic, Fault, type Lang } from "../../core/diagnostic.ts";
import { addAll } from "../../core/lists.ts";
import { FORMATS, kindOfFile } from "../../dsl/document.ts";
import { formatSource } from "../../dsl/format.ts";
import { joined } from "../../report/messages.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { diffLine } from "../../report/text/terminal.ts";
import { sourceWords as words } from "./messages.ts";

/** A diff costs the square of its length, and nobody reads a longer one. */
const MOST_EDITS_SHOWN = 1000;

export async function formatPaths(
  { paths, write }: { paths: readonly string[]; write: boolean },
  context: Context,
): Promise<Notice> {
  const workspace = await context.workspaceFor(paths[0]);
  // Only the flag changes a file's keywords: a language set for output must not rewrite sources.
  const { surface } = context.given({ surface: LANG });
  const faults: Diagnostic[] = [];
  const lines: TextLine[] = [];
  const endings = Object.values(FORMATS).flatMap(({ extension }) => [extension.es, extension.en]);
  let differing = 0;
  for (const path of paths) {
    const files = sourceFilesAt(path, endings, faults);
    if (files.length === 0) lines.push(words.nothingToFormat(path));
    for (const file of files) {
      if (collecting(faults, () => formatFile(file, workspace, surface, write, lines))) differing++;
    }
  }
  const isPending = differing > 0 && !write;
  if (isPending) lines.push(messages.writeHint);
  return { kind: "notice", exitCode: isPending || faults.length > 0 ? 1 : 0, lines, faults };
}

/** The file itself; under a project's root, its source folders alone; under any other folder, all that is not hidden. */
export function sourceFilesAt(path: string, endings: readonly string[], faults: Diagnostic[]): string[] {
  if (!entryAt(path, true)?.isDirectory) return [path];
  const { fixtures, ...sources } = FOLDERS;
  const folders = isProject(path) ? Object.values(sources).flat().map((name) => join(path, name)) : [join(path, ".")];
  return folders.filter((folder) => entryAt(folder, true)?.isDirectory).flatMap((folder) =>
    filesUnder(folder, endings, faults, false).filter((file) =>
      !file.slice(folder.length).includes(sep + fixtures[0] + sep) &&
      !isForeignFile(projectAround(folder) ?? path, file) &&
      !(file.endsWith(".json") && file.slice(folder.length).includes(sep + fixtures[1] + sep))
    )
  );
}

/** True if the file is not in its single form. With no `surface`, it keeps its own keywords. */
function formatFile(
  path: string,
  { macros, takenNames }: Workspace,
  surface: Lang | undefined,
  write: boolean,
  lines: TextLine[],
): boolean {
  const source = readSource(path);
  const kind = kindOfFile(path);
  if (!kind) throw new Fault(words.unknownExtension(source.file));
  const printed = formatSource(source, kind, macros, takenNames(), surface);
  // Against the bytes, so that a BOM or another encoding counts as a difference.
  const differs = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(fromRoot(path))) !== printed;
  if (differs && write) replaceFile(path, printed);
  const change = write ? words.written : words.needsFormat;
  lines.push(joined(`${source.file}: `, differs ? change : words.formatted));
  if (differs && !write) addAll(lines, diffLines(source.text.replaceAll("\r\n", "\n"), printed));
  return differs;
}

function diffLines(before: string, after: string): TextLine[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 1, maxEditLength: MOST_EDITS_SHOWN });
  if (!patch) return [words.tooManyChanges(MOST_EDITS_SHOWN)];
  return patch.hunks.flatMap((hunk): TextLine[] => [
    { tone: "quiet", text: `  @@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@` },
    ...hunk.lines.map(diffLine),
  ]);
}
