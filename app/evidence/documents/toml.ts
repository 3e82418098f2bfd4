/** TOML. Dates and times stay the text that was written. */
import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { failOn, LineMap, type Parent, type Step } from "./lines.ts";
import { messages } from "./messages.ts";

export const TOML_READER: Reader = { parse: parseToml };

function parseToml(text: string): Parsed {
  const lines = new LineMap();
  const root: JsonObject = new Map();
  for (const node of treeOf(text).body[0].body) {
    if (node.type === "TOMLKeyValue") addPairs(root, [node], lines);
    else addPairs(tableAt(root, node.resolvedKey, node.loc.start.line, lines), node.body, lines);
  }
  return { documents: [{ value: root, line: 1 }], lines };
}

function treeOf(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return failOn(error.lineNumber, messages.invalid("TOML", error.message), error.column + 1);
  }
}

/** Makes what is missing on the way. */
function tableAt(root: JsonObject, path: readonly Step[], line: number, lines: LineMap): JsonObject {
  let parent: Parent = root;
  for (const [i, step] of path.entries()) {
    const found: Json | undefined = Array.isArray(parent) ? parent[step as number] : parent.get(step as string);
    const child: Json = found ?? (typeof path[i + 1] === "number" ? [] : new Map());
    if (Array.isArray(parent)) parent[step as number] = child;
    else parent.set(step as string, child);
    if (found === undefined) lines.set(parent, step, line);
    parent = child as Parent;
  }
  return parent as JsonObject;
}

function addPairs(table: JsonObject, pairs: readonly AST.TOMLKeyValue[], lines: LineMap): JsonObject {
  for (const { key, value, loc: { start: { line } } } of pairs) {
    const names = key.keys.map((part) => part.type === "TOMLBare" ? part.name : part.value);
    lines.put(tableAt(table, names.slice(0, -1), line, lines), names.at(-1)!, valueOf(value, lines), line);
  }
  return table;
}

function valueOf(node: AST.TOMLContentNode, lines: LineMap): Json {
  if (node.type === "TOMLInlineTable") return addPairs(new Map(), node.body, lines);
  if (node.type === "TOMLArray") {
    const items: Json[] = [];
    for (const element of node.elements) lines.push(items, valueOf(element, lines), element.loc.start.line);
    return items;
  }
  if (node.kind === "integer") return node.bigint;
  return "datetime" in node ? node.datetime : node.value;
}
