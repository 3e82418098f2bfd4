/** What must be known of a module before its types are stripped. */
import { parse, parseExpression } from "@babel/parser";
import { Fault, type Span } from "../../core/diagnostic.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

interface Node {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly loc: { readonly start: { readonly line: number; readonly column: number } };
  readonly [member: string]: unknown;
}

export interface Import {
  readonly specifier: string;
  readonly span: Span;
}

/** What sets `escalares.ts` apart from a script. */
export interface Dialect {
  readonly messages: Pick<typeof messages, "foreignImport" | "outsideProject" | "unsupported">;
  /** The specifiers that are left to the sandbox. */
  readonly builtIns: readonly string[];
  read(path: string): SourceText;
  /** The expression that stands for a module's `import.meta`, which is refused without it. */
  meta?(path: string): string;
}

const IMPORTING = ["ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration", "ImportExpression"];

/** The imports that can survive to run time, and the text with `x?: T` written as a default, which arity can see. */
export function analyse(
  source: SourceText,
  { unsupported }: Dialect["messages"],
  meta?: string,
): { imports: Import[]; text: string } {
  const imports: Import[] = [], edits: [start: number, end: number, text: string][] = [];
  for (const node of nodesOf(parsed(source))) {
    const target = node.source as Node | null | undefined;
    if (IMPORTING.includes(node.type) && typeof target?.value === "string" && !isTypeOnly(node)) {
      imports.push({ specifier: target.value, span: spanOf(target) });
      // Attributes such as `with { type: "json" }` mean nothing once the modules are one text.
      if ((node.attributes as Node[] | undefined)?.length) edits.push([target.end, node.end, ";"]);
    }
    const isMeta = node.type === "MetaProperty" && (node.meta as Node).name === "import";
    if (isMeta && meta) edits.push([node.start, node.end, meta]);
    else if (isMeta || (node.type === "TSModuleDeclaration" && !node.declare)) {
      throw new Fault(inSource(source, { ...unsupported(isMeta ? "import.meta" : "namespace"), span: spanOf(node) }));
    }
    for (const parameter of node.body ? node.params as Node[] | undefined ?? [] : []) {
      if (parameter.optional && parameter.type === "Identifier") {
        edits.push([parameter.start, parameter.end, `${parameter.name} = undefined`]);
      }
    }
  }
  const text = edits.sort((a, b) => b[0] - a[0]).reduce(
    (all, [start, end, edit]) => all.slice(0, start) + edit + all.slice(end),
    source.text,
  );
  return { imports, text };
}

/** The fewest and most arguments of a function, from its text. One that has no text takes `length` or more. */
export function arityOf(text: string, length: number): [number, number] {
  try {
    const parameters = (parseExpression(text) as unknown as Node).params as Node[];
    const fewest = parameters.findLastIndex((each) =>
      each.type !== "AssignmentPattern" && each.type !== "RestElement"
    ) + 1;
    return text.includes("[native code]")
      ? [length, Infinity]
      : [fewest, parameters.at(-1)?.type === "RestElement" ? Infinity : parameters.length];
  } catch {
    return [length, Infinity];
  }
}

function parsed(source: SourceText): unknown {
  try {
    return parse(source.text, { sourceType: "module", plugins: ["typescript"], attachComment: false }).program;
  } catch (error) {
    const { loc, message } = error as Error & { loc?: Node["loc"]["start"] };
    const span = loc && { line: loc.line, column: loc.column + 1, length: 1 };
    throw new Fault(inSource(source, { ...messages.syntax(message.replace(/ \(\d+:\d+\)$/, "")), span }));
  }
}

function* nodesOf(value: unknown): Iterable<Node> {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) yield value as Node;
  for (const [key, member] of Object.entries(value)) if (key !== "loc") yield* nodesOf(member);
}

function isTypeOnly(node: Node): boolean {
  const isType = (each: Node): boolean => each.importKind === "type" || each.exportKind === "type";
  const specifiers = node.specifiers as Node[] | undefined ?? [];
  return isType(node) || (specifiers.length > 0 && specifiers.every(isType));
}

function spanOf({ loc, start, end }: Node): Span {
  return { line: loc.start.line, column: loc.start.column + 1, length: end - start };
}
