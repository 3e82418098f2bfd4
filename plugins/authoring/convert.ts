/** From the JSON forms to surface syntax, and from a macro call to its canonical tree. */
import { basename } from "node:path";
import { messages } from "../../app/messages.ts";
import { misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { extensionFor } from "../../app/project/layout.ts";
import { CONFIG_FILE, projectAround } from "../../app/project/locate.ts";
import { catalogRefusal } from "../../app/project/workspace.ts";
import { entryAt, fromRoot, readSource, shownPath, usingFile } from "../../app/system/files.ts";
import { createFile } from "../../app/system/writing.ts";
import { messages as fileMessages } from "../../app/system/messages.ts";
import { checkCase } from "../../core/corpus/case.ts";
import { collecting, type Diagnostic, Fault, type Lang } from "../../core/diagnostic.ts";
import { writeIndentedJson } from "../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { checkDeclaration } from "../../core/relation/declaration.ts";
import { isNode } from "../../core/value.ts";
import { type DocumentKind, extensionsOf, FORMATS, readDocument, within } from "../../dsl/document.ts";
import { printFaithfully } from "../../dsl/format.ts";
import { loadMeasure } from "../../dsl/load.ts";
import type { Macros } from "../../dsl/macro/macro.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { sourceFilesAt } from "./format.ts";
import { sourceWords as words } from "./messages.ts";

export async function expand({ file }: { file: string }, context: Context): Promise<Notice> {
  const workspace = await context.workspaceFor(file);
  const source = readSource(file);
  try {
    const { value, document } = loadMeasure(source, workspace.macros, workspace.language);
    const lines = isNode(document.tree, "medida") ? [words.alreadyCanonical(value.id)] : [];
    return { kind: "notice", exitCode: 0, lines, data: `${writeIndentedJson(value.tree, " ")}\n` };
  } catch (error) {
    const all = error instanceof Fault ? new Fault([...workspace.faults, ...error.diagnostics]) : error;
    throw catalogRefusal(workspace, all);
  }
}

export async function convert(
  { path, toSurface, write }: { path: string; toSurface: boolean; write: boolean },
  context: Context,
): Promise<Notice> {
  const { macros } = await context.workspaceFor(path);
  if (toSurface) return convertFolder(path, macros, context.lang, write);
  if (write || entryAt(path, true)?.isDirectory) misuse(words.folderNeedsFlag());
  return { kind: "notice", exitCode: 0, data: surfaceOf(path, macros, context.lang).text };
}

/** A JSON file is removed only after its surface form, which reads back the same, has been written. */
function convertFolder(folder: string, macros: Macros, surface: Lang, write: boolean): Notice {
  const faults: Diagnostic[] = [];
  const lines: TextLine[] = [];
  const paths = sourceFilesAt(folder, [".json"], faults).filter((path) => basename(path) !== CONFIG_FILE);
  const root = projectAround(folder);
  for (const path of paths) {
    collecting(faults, () => {
      const { text, kind } = surfaceOf(path, macros, surface);
      const extension = root === undefined ? FORMATS[kind].extension[surface] : extensionFor(root, kind, surface);
      const target = path.replace(/\.json$/, extension);
      const taken = extensionsOf(kind).map((each) => path.replace(/\.json$/, each)).find((each) => entryAt(each));
      if (taken) throw new Fault(fileMessages.exists(shownPath(taken)));
      if (write) {
        createFile(target, text);
        usingFile(path, () => Deno.removeSync(fromRoot(path)));
      }
      lines.push({ tone: "good", text: `✓ ${shownPath(path)} → ${shownPath(target)}` });
    });
  }
  const converted = lines.length;
  lines.push(words.conversion(converted, paths.length - converted, write));
  if (converted > 0 && !write) lines.push(messages.writeHint);
  return { kind: "notice", exitCode: faults.length > 0 ? 1 : 0, lines, faults };
}

function surfaceOf(path: string, macros: Macros, surface: Lang): { text: string; kind: DocumentKind } {
  const source = readSource(path);
  if (!path.endsWith(".json")) throw new Fault(words.notJson(source.file));
  const document = readDocument(source, "measure", macros);
  if (document.kind === "case") within(document, () => checkCase(document.tree, DEFAULT_LIMITS));
  if (document.kind === "relation") within(document, () => checkDeclaration(document.tree));
  return { text: printFaithfully(document, macros, surface), kind: document.kind };
}
