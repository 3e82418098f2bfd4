/** A source file of any kind, from text to tree and back. */
import { collecting, type Diagnostic, diagnosticsOf, Fault, type Lang, type Message, say } from "../core/diagnostic.ts";
import { readJson } from "../core/json/read.ts";
import type { SourceMap } from "../core/source_map.ts";
import { isNode, type Json } from "../core/value.ts";
import { printCase } from "./case/print.ts";
import { readCase } from "./case/read.ts";
import { type FunctionNames, Lines, Reading, splitLines } from "./lines.ts";
import type { Macros } from "./macro/macro.ts";
import { printMeasure } from "./measure/print.ts";
import { readMeasure } from "./measure/read.ts";
import { printRelation } from "./relation/print.ts";
import { readRelation } from "./relation/read.ts";
import { printRequirement } from "./requirement/print.ts";
import { readRequirement } from "./requirement/read.ts";

/** `measure` covers macro calls and `defmacro` too. */
export type DocumentKind = "measure" | "case" | "relation" | "requirement";

interface Format {
  readonly extension: Message;
  read(lines: Lines, reading: Reading, macros: Macros): Json;
  print(tree: Json, macros: Macros, surface: Lang): string[];
}

export const FORMATS: Readonly<Record<DocumentKind, Format>> = {
  measure: { extension: say(".oracle", ".oracle"), read: readMeasure, print: printMeasure },
  case: { extension: say(".caso", ".case"), read: readCase, print: (tree, _, surface) => printCase(tree, surface) },
  relation: {
    extension: say(".relacion", ".relation"),
    read: readRelation,
    print: (tree, _, surface) => printRelation(tree, surface),
  },
  requirement: {
    extension: say(".requisito", ".requirement"),
    read: readRequirement,
    print: (tree, _, surface) => printRequirement(tree, surface),
  },
};

export interface SourceText {
  readonly file: string;
  readonly text: string;
}

export interface Document extends SourceText {
  readonly kind: DocumentKind;
  readonly tree: Json;
  readonly spans: SourceMap;
  readonly surface: Lang;
  readonly isJson: boolean;
  /** What it was read with, so that its printed form is read alike. */
  readonly scalars?: FunctionNames;
}

export function extensionsOf(kind: DocumentKind): string[] {
  const { es, en } = FORMATS[kind].extension;
  return es === en ? [es] : [es, en];
}

export function kindOfFile(file: string): DocumentKind | undefined {
  return (Object.keys(FORMATS) as DocumentKind[]).find((kind) =>
    extensionsOf(kind).some((ending) => file.endsWith(ending))
  );
}

/** What a tree in its JSON form is. */
function kindOfTree(tree: Json): DocumentKind {
  return tree instanceof Map
    ? "case"
    : isNode(tree, "relacion")
    ? "relation"
    : isNode(tree, "requisito")
    ? "requirement"
    : "measure";
}

/**
 * Faults go to `faults`, with their places. There may still be a document, with stand-ins for the faulty lines,
 * so that later checks can find the file's other faults in the same run.
 */
export function readLeniently(
  source: SourceText,
  kind: DocumentKind,
  macros: Macros,
  faults: Diagnostic[],
  scalars?: FunctionNames,
): Document | undefined {
  const text = source.text.replace(/^\uFEFF/, ""), reading = new Reading(scalars), { spans } = reading;
  const { extension } = FORMATS[kind];
  const isJson = source.file.endsWith(".json") || /^\s*[[{]/.test(text);
  // Where none of its words tells the file's language, its name does.
  if (!isJson && extension.en !== extension.es && source.file.endsWith(extension.en)) reading.surface = "en";
  const tree = collecting(
    reading.faults,
    () => isJson ? readJson(text, { spans }) : FORMATS[kind].read(Lines.of(text, reading), reading, macros),
  );
  const { file } = source;
  for (const fault of reading.faults) faults.push(inSource({ file, text }, fault));
  if (tree === undefined) return undefined;
  return { file, text, kind: isJson ? kindOfTree(tree) : kind, tree, spans, surface: reading.surface, isJson, scalars };
}

export function readDocument(
  source: SourceText,
  kind: DocumentKind,
  macros: Macros,
  scalars?: FunctionNames,
): Document {
  const faults: Diagnostic[] = [];
  const document = readLeniently(source, kind, macros, faults, scalars);
  if (document && faults.length === 0) return document;
  throw new Fault(faults);
}

export function printTree(kind: DocumentKind, tree: Json, macros: Macros, surface: Lang): string {
  return FORMATS[kind].print(tree, macros, surface).join("\n") + "\n";
}

/** `diagnostic` with its file, and the text of its line if it has one. */
export function inSource({ file, text }: SourceText, diagnostic: Diagnostic): Diagnostic {
  const span = diagnostic.span?.line ? diagnostic.span : undefined;
  return { ...diagnostic, file, span, sourceLine: span && splitLines(text)[span.line - 1] };
}

/** Turns the diagnostic's path into a place. `root` is the document's tree, or the expansion of it. */
export function located(document: Document, diagnostic: Diagnostic, root: Json = document.tree): Diagnostic {
  if (diagnostic.path === undefined) return diagnostic.file === undefined ? inSource(document, diagnostic) : diagnostic;
  const span = document.spans.find(root, diagnostic.path) ?? document.spans.find(document.tree, "0");
  return inSource(document, { ...diagnostic, path: undefined, span });
}

/** Runs a check on the document's tree, and gives its faults their places. */
export function within<T>(document: Document, check: () => T, root?: Json): T {
  try {
    return check();
  } catch (error) {
    throw new Fault(diagnosticsOf(error).map((diagnostic) => located(document, diagnostic, root)));
  }
}
