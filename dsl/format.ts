/** The single printed form of a document, proven to mean what the document means. */
import { collecting, type Diagnostic, Fault, type Lang } from "../core/diagnostic.ts";
import { isNode, type Json, sameJson } from "../core/value.ts";
import { UNDECLARED } from "../core/vocabulary.ts";
import { addAll } from "../core/lists.ts";
import {
  type Document,
  type DocumentKind,
  FORMATS,
  printTree,
  readDocument,
  type SourceText,
  within,
} from "./document.ts";
import { isComment, splitLines } from "./lines.ts";
import { argumentsOf, type Macros } from "./macro/macro.ts";
import { messages } from "./messages.ts";

/** Prints the tree, and reads the text back to see that nothing was lost. Comments are not in it. */
export function printFaithfully(document: Document, macros: Macros, surface: Lang = document.surface): string {
  const { kind, tree } = document;
  return within(document, () => {
    const text = printTree(kind, tree, macros, surface);
    if (text === document.text) return text;
    const faults: Diagnostic[] = [];
    const again = collecting(
      faults,
      () => readDocument({ file: FORMATS[kind].extension.es, text }, kind, macros, document.scalars),
    );
    if (again && meansTheSame(again, document, macros)) return text;
    throw new Fault({ ...messages.changedByPrinting(), ...faults[0] && { help: faults[0].message } });
  });
}

/** The single form, with each comment above the line that it was above. */
export function format(document: Document, macros: Macros, surface: Lang = document.surface): string {
  const printed = splitLines(printFaithfully(document, macros, surface)).slice(0, -1);
  const above = Array.from({ length: printed.length + 1 }, (): string[] => []);
  const squeezed = printed.map(squeeze);
  let waiting: string[] = [], expected = 0;
  for (const line of document.isJson ? [] : splitLines(document.text)) {
    if (isComment(line)) waiting.push(line.trimEnd());
    if (isComment(line) || (line.trim() === "" && squeezed[expected] !== "")) continue;
    const same = squeezed[expected] === squeeze(line) ? expected : nearestEqual(squeezed, squeeze(line), expected);
    const at = Math.min(same ?? expected, printed.length);
    addAll(above[at], waiting);
    waiting = [];
    expected = /^(sintaxis|syntax) [\d.]+\s*$/.test(line) ? 0 : at + 1;
  }
  addAll(above[printed.length], waiting);
  return above.flatMap((comments, i) => [...comments, ...printed.slice(i, i + 1)]).join("\n") + "\n";
}

/**
 * `format` of a file whose project may have functions named like built-in ones. Their calls stay as they are written,
 * unless that would make them call another.
 */
export function formatSource(
  source: SourceText,
  kind: DocumentKind,
  macros: Macros,
  ownFunctions: ReadonlySet<string>,
  surface?: Lang,
): string {
  const printed = format(readDocument(source, kind, macros), macros, surface);
  if (ownFunctions.size === 0) return printed;
  const document = readDocument(source, kind, macros, ownFunctions);
  const again = readDocument({ file: FORMATS[kind].extension.es, text: printed }, kind, macros, ownFunctions);
  return meansTheSame(again, document, macros) ? printed : format(document, macros, surface);
}

function meansTheSame(a: Document, b: Document, macros: Macros): boolean {
  return sameJson(spelledOut(a.tree, macros), spelledOut(b.tree, macros));
}

function squeeze(line: string): string {
  return line.replace(/[\s()]/g, "");
}

/** Printing moves a line only within its own block, so a short look around is enough. */
function nearestEqual(lines: readonly string[], line: string, from: number): number | undefined {
  for (let distance = 1; distance <= 32; distance++) {
    if (lines[from + distance] === line) return from + distance;
    if (lines[from - distance] === line) return from - distance;
  }
  return undefined;
}

/** One spelling for the trees that mean the same: short calls, and what is undeclared said or left unsaid. */
function spelledOut(tree: Json, macros: Macros): Json {
  if (isNode(tree, "defmacro")) return [...tree.slice(0, 4), spelledOut(tree[4], macros)];
  if (isNode(tree, "medida")) {
    const isUnsaid = (node: Json): boolean => sameJson(node, ["ambito", UNDECLARED]) || sameJson(node, ["requiere"]);
    const clauses = tree.slice(5).filter((node) => !isUnsaid(node));
    return [
      ...tree.slice(0, 4),
      isNode(tree[4], "umbral") ? [...tree[4], UNDECLARED].slice(0, 5) : tree[4],
      ...clauses,
    ];
  }
  const macro = Array.isArray(tree) ? macros.get(tree[0] as string) : undefined;
  return macro
    ? [macro.name, ...[...argumentsOf(macro, tree as Json[]).values()].map((argument) => argument.value)]
    : tree;
}
