/** The language server, on standard input and output. */
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { createConnection, Range, TextDocumentSyncKind } from "vscode-languageserver/node";
import type { Context } from "../../app/plugin/plugin.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import { projectAround } from "../../app/project/locate.ts";
import { openProject } from "../../app/project/project.ts";
import { absolute } from "../../app/system/files.ts";
import { loadStored } from "../../app/test/stored.ts";
import { collecting } from "../../core/diagnostic.ts";
import { kindOfFile } from "../../dsl/document.ts";
import { formatSource } from "../../dsl/format.ts";
import { splitLines } from "../../dsl/lines.ts";
import { diagnose, lensesOf, type OpenFile } from "./analysis.ts";
import { complete, definition, hover } from "./navigation.ts";

/** It never returns: the protocol's `exit` ends the process. With no project named, each file has the nearest above it. */
export function serve(input: { project?: string }, context: Context): Promise<never> {
  const namedRoot = input.project === undefined ? undefined : context.projectRoot();
  const { asked } = context.given({ asked: LANG });
  const connection = createConnection(process.stdin, process.stdout);
  const texts = new Map<string, string>();
  const projects = new Map<string, Promise<Pick<OpenFile, "project" | "stored">>>();

  const load = async (root: string) => {
    const project = await openProject(root, { ...context.openOptions(), skipsFaultyFiles: true });
    return { project, stored: await loadStored(project) };
  };
  const openFileAt = async (uri: string): Promise<OpenFile> => {
    const file = uri.startsWith("file:") ? fileURLToPath(uri) : absolute(uri.replace(/^\w+:/, ""));
    const root = namedRoot ?? projectAround(dirname(file)) ?? dirname(file);
    if (!projects.has(root)) projects.set(root, load(root));
    const { project, stored } = await projects.get(root)!;
    return {
      project,
      stored,
      source: { file, text: texts.get(uri) ?? "" },
      lang: asked ?? project.config.lang ?? context.lang,
    };
  };
  const publish = async (uri: string): Promise<void> => {
    // What keeps a project from opening at all is shown on each of its files.
    const diagnostics = await openFileAt(uri).then(diagnose).catch((
      error: Error,
    ) => [{ range: Range.create(0, 0, 0, 1), source: "oracle", message: error.message }]);
    await connection.sendDiagnostics({ uri, diagnostics: texts.has(uri) ? diagnostics : [] });
  };
  const update = (uri: string, text: string | undefined): Promise<void> => {
    if (text === undefined) texts.delete(uri);
    else texts.set(uri, text);
    return publish(uri);
  };
  const reload = (): void => {
    for (const opened of projects.values()) opened.then(({ project }) => project.close(), () => {});
    projects.clear();
    for (const uri of texts.keys()) publish(uri);
  };
  const answering =
    <Params extends { textDocument: { uri: string } }, T>(answer: (open: OpenFile, params: Params) => T) =>
    (params: Params): Promise<T | null> =>
      openFileAt(params.textDocument.uri).then((open) => answer(open, params), () => null);

  connection.onInitialize(() => ({
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Full, save: true },
      completionProvider: { triggerCharacters: [".", " "] },
      hoverProvider: true,
      definitionProvider: true,
      documentFormattingProvider: true,
      codeLensProvider: {},
    },
  }));
  connection.onDidOpenTextDocument(({ textDocument }) => update(textDocument.uri, textDocument.text));
  connection.onDidChangeTextDocument((change) => update(change.textDocument.uri, change.contentChanges.at(-1)!.text));
  connection.onDidCloseTextDocument(({ textDocument }) => update(textDocument.uri, undefined));
  connection.onDidSaveTextDocument(reload);
  connection.onDidChangeWatchedFiles(reload);
  connection.onCompletion(answering((open, { position }) => complete(open, position)));
  connection.onHover(answering((open, { position }) => {
    const value = hover(open, position);
    return value === undefined ? null : { contents: { kind: "markdown" as const, value } };
  }));
  connection.onDefinition(answering((open, { position }) => definition(open, position)));
  connection.onDocumentFormatting(answering(({ source, project: { macros, takenNames } }) => {
    const kind = kindOfFile(source.file) ?? "measure";
    const newText = collecting([], () => formatSource(source, kind, macros, takenNames()));
    if (newText === undefined || newText === source.text) return [];
    return [{ range: Range.create(0, 0, splitLines(source.text).length, 0), newText }];
  }));
  connection.onCodeLens(answering(lensesOf));
  connection.listen();
  return new Promise(() => {});
}
