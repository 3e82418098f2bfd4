/** The language server, on standard input and output. */
import { dirname } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createConnection, Range, TextDocumentSyncKind } from "vscode-languageserver/node";
import { projectAround } from "../../app/project/locate.ts";
import { openProject } from "../../app/project/project.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { absolute } from "../../app/system/files.ts";
import { loadStored } from "../../app/test/stored.ts";
import { collecting, type Lang } from "../../core/diagnostic.ts";
import { kindOfFile, readDocument } from "../../dsl/document.ts";
import { format } from "../../dsl/format.ts";
import { splitLines } from "../../dsl/lines.ts";
import { type Context, diagnose, lensOf } from "./analysis.ts";
import { complete, definition, hover } from "./navigation.ts";

export interface ServerOptions extends OpenOptions {
  /** With none, each file belongs to the nearest project above it. */
  readonly root?: string;
  readonly lang: Lang;
}

/** It never returns: the protocol's `exit` ends the process. */
export function serve(options: ServerOptions): Promise<never> {
  const connection = createConnection(process.stdin, process.stdout), texts = new Map<string, string>();
  const projects = new Map<string, Promise<Pick<Context, "project" | "stored">>>();

  const contextOf = async (uri: string): Promise<Context> => {
    const file = uri.startsWith("file:") ? fileURLToPath(uri) : absolute(uri.replace(/^\w+:/, ""));
    const root = options.root ?? projectAround(dirname(file)) ?? dirname(file);
    if (!projects.has(root)) {
      projects.set(
        root,
        openProject(root, { ...options, skipsFaultyFiles: true }).then(async (project) => ({
          project,
          stored: await loadStored(project),
        })),
      );
    }
    const { project, stored } = await projects.get(root)!;
    return { project, stored, source: { file, text: texts.get(uri) ?? "" }, lang: project.config.lang ?? options.lang };
  };
  const publish = async (uri: string): Promise<void> => {
    // What keeps a project from opening at all is shown on each of its files.
    const diagnostics = await contextOf(uri).then(diagnose).catch((
      error: Error,
    ) => [{ range: Range.create(0, 0, 0, 1), source: "oracle", message: error.message }]);
    await connection.sendDiagnostics({ uri, diagnostics: texts.has(uri) ? diagnostics : [] });
  };
  const reload = (): void => {
    for (const opened of projects.values()) opened.then(({ project }) => project.close(), () => {});
    projects.clear();
    for (const uri of texts.keys()) publish(uri);
  };
  const answering = <T>(uri: string, answer: (context: Context) => T): Promise<T | null> =>
    contextOf(uri).then(answer, () => null);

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
  connection.onDidOpenTextDocument(({ textDocument: { uri, text } }) => (texts.set(uri, text), publish(uri)));
  connection.onDidChangeTextDocument((
    { textDocument: { uri }, contentChanges },
  ) => (texts.set(uri, contentChanges.at(-1)!.text), publish(uri)));
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => (texts.delete(uri), publish(uri)));
  connection.onDidSaveTextDocument(reload);
  connection.onDidChangeWatchedFiles(reload);
  connection.onCompletion(({ textDocument, position }) =>
    answering(textDocument.uri, (context) => complete(context, position))
  );
  connection.onHover(({ textDocument, position }) =>
    answering(textDocument.uri, (context) => {
      const value = hover(context, position);
      return value === undefined ? null : { contents: { kind: "markdown", value } };
    })
  );
  connection.onDefinition(({ textDocument, position }) =>
    answering(textDocument.uri, (context) => {
      const found = definition(context, position);
      return found
        ? { uri: pathToFileURL(absolute(found.file)).href, range: Range.create(found.line, 0, found.line, 0) }
        : null;
    })
  );
  connection.onDocumentFormatting(({ textDocument }) =>
    answering(textDocument.uri, ({ source, project: { macros } }) => {
      const newText = collecting(
        [],
        () => format(readDocument(source, kindOfFile(source.file) ?? "measure", macros), macros),
      );
      return newText === undefined || newText === source.text
        ? []
        : [{ range: Range.create(0, 0, splitLines(source.text).length, 0), newText }];
    })
  );
  connection.onCodeLens(({ textDocument }) =>
    answering(textDocument.uri, (context) => {
      const lens = lensOf(context);
      return lens
        ? [{ range: Range.create(lens.line, 0, lens.line, 1), command: { title: lens.title, command: "" } }]
        : [];
    })
  );
  connection.listen();
  return new Promise(() => {});
}
