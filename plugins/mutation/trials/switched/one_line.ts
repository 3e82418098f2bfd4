/** Puts a piece of code on one line, so that a copy of it moves no line of the file. */
import type { Node } from "@babel/types";
import type { CodeSource } from "../../../../profiles/profile.ts";
import type { Edit } from "../../../../profiles/site.ts";
import { childrenOf, parseProgram } from "../../../../profiles/typescript/syntax.ts";

const BREAK = /\r\n|[\n\r\u2028\u2029]/g;
const OPENING = "async function* _() {";
/** What a line break may end in place of a semicolon. */
const NEEDS_ENDING =
  /^((Expression|Return|Throw|Break|Continue|Debugger|DoWhile)Statement|VariableDeclaration|Class(Private|Accessor)?Property|TS(TypeAliasDeclaration|Declare\w+|\w+Signature\w*))$/;

/** `text` is a statement. Nothing if it does not parse, or if its line breaks are part of its meaning. */
export function onOneLine(source: CodeSource): string | undefined {
  if (source.text.search(BREAK) < 0) return source.text;
  const text = `${OPENING}${source.text}}`;
  const parsed = parseProgram({ ...source, text }, true);
  if (!parsed.program) return undefined;
  const { program, comments } = parsed;
  const edits: Edit[] = comments.map(({ start, end }) => ({ start: start!, end: end!, text: " " }));
  let isPossible = true;

  const visit = (node: Node, parent: Node): void => {
    const start = node.start!;
    const end = node.end!;
    if (/^(TemplateElement|StringLiteral|JSXText)$/.test(node.type) && text.slice(start, end).search(BREAK) >= 0) {
      const literal = literalOnOneLine(node, parent);
      if (literal === undefined) isPossible = false;
      else edits.push({ start, end, text: literal });
    }
    // A tag sees the text as it was written.
    if (node.type === "TaggedTemplateExpression") {
      isPossible &&= node.quasi.quasis.every(({ value }) => value.raw.search(BREAK) < 0);
    }
    for (const child of childrenOf(node)) visit(child, node);
    const isLoopHead = parent.type.startsWith("For") && "body" in parent && parent.body !== node;
    if (NEEDS_ENDING.test(node.type) && !isLoopHead && !/[;,]/.test(text[end - 1])) {
      edits.push({ start: end, end, text: ";" });
    }
  };
  visit(program, program);
  if (!isPossible) return undefined;

  let line = "";
  let at = OPENING.length;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    line += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return (line + text.slice(at, -1)).replace(BREAK, " ");
}

function literalOnOneLine(node: Node, parent: Node): string | undefined {
  if (node.type === "TemplateElement") return quoted(node.value.cooked ?? "").slice(1, -1).replace(/[`$]/g, "\\$&");
  if (node.type === "StringLiteral") return parent.type === "JSXAttribute" ? undefined : quoted(node.value);
  // JSX drops the white space round a line break, and joins what is left with one space.
  return String(node.extra?.raw).split(/[ \t]*[\r\n]\s*/).filter((part) => part !== "").join(" ");
}

function quoted(value: string): string {
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}
