/** HCL. A block is found under its type and then each label. What only Terraform could work out is text, as `${…}`. */
import type { Node } from "web-tree-sitter";
import { numberFrom } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import { parserFor } from "../../system/grammars.ts";
import type { Parsed, Reader } from "../reader.ts";
import { failOn, LineMap, Repeats } from "./lines.ts";
import { messages } from "./messages.ts";

export const HCL_READER: Reader = { parse: parseHcl };

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

async function parseHcl(text: string, limits: Limits): Promise<Parsed> {
  const tree = (await parserFor("hcl")).parse(`${text}\n`)!;
  try {
    const root = tree.rootNode;
    if (root.hasError) failOn(Math.min(lineOf(firstError(root)), text.trimEnd().split("\n").length), messages.badHcl());
    const values = new HclValues(limits);
    const [object] = partsOf(root, "object");
    const value = object ? values.valueOf(object) : values.bodyOf(root);
    return { documents: [{ value, line: 1 }], lines: values.lines, repeats: values.repeats };
  } finally {
    tree.delete();
  }
}

class HclValues {
  readonly lines = new LineMap();
  readonly repeats = new Repeats(this.lines);
  /** The objects that stand for a block's type or a label, which later blocks share. */
  readonly #levels = new Set<Json>();

  constructor(private readonly limits: Limits) {}

  bodyOf(holder: Node): JsonObject {
    const members: JsonObject = new Map();
    for (const node of partsOf(holder, "body").flatMap((body) => partsOf(body))) {
      const [name, value] = partsOf(node);
      if (node.type === "block") this.#addBlock(members, node);
      else if (members.has(name.text)) failOn(lineOf(node), messages.repeatedKey("HCL", name.text));
      else this.lines.put(members, name.text, this.valueOf(value), lineOf(node));
    }
    return members;
  }

  valueOf(node: Node): Json {
    const parts = partsOf(node);
    switch (node.type) {
      case "expression":
      case "literal_value":
      case "collection_value":
      case "template_expr":
      case "operation":
        return parts.length === 1 ? this.valueOf(parts[0]) : `\${${node.text}}`;
      case "numeric_lit":
      case "unary_operation":
        return /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(node.text) ? numberFrom(node.text, this.limits) : `\${${node.text}}`;
      case "bool_lit":
        return node.text === "true";
      case "null_lit":
        return null;
      case "string_lit":
      case "quoted_template":
        return quotedText(node);
      case "heredoc_template":
        return heredocText(node.text);
      case "tuple":
        return this.#tupleOf(node);
      case "object":
        return this.#objectOf(node);
      default:
        return `\${${node.text}}`;
    }
  }

  #tupleOf(tuple: Node): Json[] {
    const items: Json[] = [];
    for (const item of partsOf(tuple, "expression")) this.lines.push(items, this.valueOf(item), lineOf(item));
    return items;
  }

  #objectOf(object: Node): JsonObject {
    const members: JsonObject = new Map();
    for (const element of partsOf(object, "object_elem")) {
      const [key, value] = partsOf(element);
      const name = key.text.startsWith('"') ? String(this.valueOf(key)) : key.text.replace(/^\(.*/s, "${$&}");
      this.lines.put(members, name, this.valueOf(value), lineOf(element));
    }
    return members;
  }

  #addBlock(members: JsonObject, block: Node): void {
    const line = lineOf(block);
    const header = partsOf(block).filter(({ type }) => type === "identifier" || type === "string_lit");
    const names = header.map((part) => part.type === "identifier" ? part.text : quotedText(part));
    const last = names.pop()!;
    let level = members;
    for (const name of names) {
      if (!level.has(name)) {
        this.lines.put(level, name, new Map(), line);
        this.#levels.add(level.get(name)!);
      }
      if (!this.#levels.has(level.get(name)!)) failOn(line, messages.repeatedKey("HCL", name));
      level = level.get(name) as JsonObject;
    }
    if (level.has(last) && !this.repeats.has(level, last)) failOn(line, messages.repeatedKey("HCL", last));
    this.repeats.add(level, last, this.bodyOf(block), line);
  }
}

function partsOf(node: Node, type?: string): Node[] {
  return node.namedChildren.filter((child) => type === undefined ? child.type !== "comment" : child.type === type);
}

function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

function firstError(node: Node): Node {
  const inner = node.children.find((child) => child.hasError || child.isMissing);
  return inner ? firstError(inner) : node;
}

/** Interpolations and directives stay as written. */
function quotedText(node: Node): string {
  const { text, startIndex } = node;
  let result = "";
  let done = 1;
  for (const part of node.namedChildren.filter(({ type }) => /^template_(interpolation|directive)$/.test(type))) {
    result += unescaped(text.slice(done, part.startIndex - startIndex)) + part.text;
    done = part.endIndex - startIndex;
  }
  return result + unescaped(text.slice(done, -1));
}

function unescaped(text: string): string {
  const escape = /\\(?:u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))/g;
  return text.replace(
    escape,
    (_, short, long, letter) => letter ? ESCAPES[letter] ?? letter : String.fromCodePoint(parseInt(short ?? long, 16)),
  );
}

function heredocText(written: string): string {
  const lines = written.split("\n").slice(1, -1);
  const indents = lines.filter((line) => line.trim() !== "").map((line) => line.search(/\S/));
  const margin = written.startsWith("<<-") ? indents.reduce((a, b) => Math.min(a, b), Infinity) : 0;
  return lines.map((line) => `${line.slice(margin)}\n`).join("");
}
