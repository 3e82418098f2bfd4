/** YAML's nodes, in the order written, to values: the core schema, anchors and merges. */
import { displayed } from "../../../core/display.ts";
import { type Limits, overLimit } from "../../../core/limits.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Parsed } from "../reader.ts";
import { type LineFinder, LineMap, type Parent } from "./lines.ts";
import { messages } from "./messages.ts";

/** A mapping of relations, a relation and a row are around a field's own nesting. */
export const OUTER_LEVELS = 3;

/** A value, and its size and depth with every alias in it written out. */
interface Node {
  readonly value: Json;
  readonly size: number;
  readonly depth: number;
  /** A scalar as written, which is its name as a key. */
  readonly text?: string;
  readonly isMerge?: boolean;
}

interface OpenNode {
  readonly value: Parent;
  readonly offset: number;
  readonly line: number;
  readonly anchor?: string;
  size: number;
  depth: number;
  key?: { readonly node: Node; readonly offset: number };
  /** Keys that a merge brought, which the mapping may still give itself. */
  merged?: Set<string>;
}

export class YamlValues implements Parsed {
  readonly documents: Array<{ value: Json; line: number }> = [];
  readonly lines: LineMap = new LineMap();
  readonly bareKeys: Map<string, boolean> = new Map();
  readonly #open: OpenNode[] = [];
  readonly #anchors = new Map<string, Node>();
  #aliasedBytes = 0;

  constructor(readonly finder: LineFinder, readonly limits: Limits) {}

  /** `tag` is as written, or in full. */
  scalar(offset: number, text: string, isPlain: boolean, tag?: string, anchor?: string): void {
    const type = tag && /^(?:!!|!?<?tag:yaml\.org,2002:)(int|float|bool|null)>?$/.exec(tag)?.[1];
    const typed = type || (isPlain && !tag) ? this.#plainValue(text, offset) : text;
    const value = type === "float" && typeof typed === "bigint" ? Number(typed) : typed;
    this.#add({ value, size: text.length + 2, depth: 0, text, isMerge: isPlain && text === "<<" }, offset, anchor);
  }

  /** It shares its anchor's value, so it costs nothing here. The limit is for whatever goes through the value later. */
  alias(offset: number, name: string): void {
    const node = this.#anchors.get(name) ?? this.finder.failAt(offset, messages.unknownAnchor(name));
    this.#aliasedBytes += node.size;
    if (this.#aliasedBytes > this.limits.bytes_por_yaml) {
      const what = ["lo que repiten los alias del YAML", "what the YAML's aliases repeat"] as const;
      this.finder.failAt(offset, overLimit("bytes_por_yaml", this.limits, ...what));
    }
    this.#add(node, offset);
  }

  open(offset: number, value: Parent, anchor?: string): void {
    this.#open.push({ value, offset, line: this.finder.lineAt(offset), anchor, size: 2, depth: 1 });
  }

  close(): void {
    const { value, size, depth, offset, anchor } = this.#open.pop()!;
    if (depth > this.limits.anidamiento + OUTER_LEVELS) this.tooDeep(offset);
    this.#add({ value, size, depth }, offset, anchor);
  }

  tooDeep(offset: number): never {
    return this.finder.failAt(offset, overLimit("anidamiento", this.limits, "el anidamiento", "the nesting"));
  }

  #add(node: Node, offset: number, anchor?: string): void {
    if (anchor !== undefined) this.#anchors.set(anchor, node);
    const parent = this.#open.at(-1);
    if (parent === undefined) {
      if (node.value !== null) this.documents.push({ value: node.value, line: this.finder.lineAt(offset) });
      return this.#anchors.clear();
    }
    parent.size += node.size;
    parent.depth = Math.max(parent.depth, node.depth + 1);
    if (Array.isArray(parent.value)) this.#place(parent, parent.value.push(node.value) - 1, offset);
    else if (parent.key === undefined) parent.key = { node, offset };
    else {
      this.#addMember(parent, parent.value, parent.key, node.value);
      this.#noteKey(parent.key.node, node);
      parent.key = undefined;
    }
  }

  #noteKey({ text: key }: Node, { value, text }: Node): void {
    if (key === undefined || (value !== null && typeof value === "object")) return;
    this.bareKeys.set(key, value === null && text === "" && this.bareKeys.get(key) !== false);
  }

  #addMember(parent: OpenNode, members: JsonObject, { node, offset }: NonNullable<OpenNode["key"]>, value: Json): void {
    if (node.isMerge) return this.#merge(parent, members, value, offset);
    // `{{ .Values.image }}` is a mapping whose key is a mapping.
    if (node.value instanceof Map && value === null) this.finder.failAt(parent.offset, messages.template());
    const name = node.text ?? displayed(node.value);
    if (members.has(name) && !parent.merged?.delete(name)) {
      this.finder.failAt(offset, messages.repeatedKey("YAML", name));
    }
    members.set(name, value);
    this.#place(parent, name, offset);
  }

  #merge(parent: OpenNode, members: JsonObject, sources: Json, offset: number): void {
    for (const source of Array.isArray(sources) ? sources : [sources]) {
      if (!(source instanceof Map)) this.finder.failAt(offset, messages.badMerge());
      for (const [name, value] of source) {
        if (members.has(name)) continue;
        this.lines.put(members, name, value, this.lines.get(source, name) ?? this.finder.lineAt(offset));
        (parent.merged ??= new Set()).add(name);
      }
    }
  }

  /** A block mapping starts on its first key's line, which is below the key that holds it. */
  #place(parent: OpenNode, step: string | number, offset: number): void {
    const line = this.finder.lineAt(offset);
    const holder = this.#open.at(-2)?.key;
    const isOnParentsLine = line === parent.line && (!holder || this.finder.lineAt(holder.offset) === line);
    if (!isOnParentsLine || parent.anchor !== undefined || parent.merged) this.lines.set(parent.value, step, line);
  }

  #plainValue(text: string, offset: number): Json {
    if (/^(~|null|Null|NULL|)$/.test(text)) return null;
    if (/^(true|True|TRUE|false|False|FALSE)$/.test(text)) return /^t/i.test(text);
    // YAML's versions disagree on what 010 is, and to a person it is a code.
    if (/^0\d+$/.test(text)) return text;
    if (/^([-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) {
      if (text.replace(/^[-+]/, "").length <= this.limits.digitos) return BigInt(text);
      this.finder.failAt(offset, overLimit("digitos", this.limits, "un entero", "an integer"));
    }
    if (/^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(text)) return Number(text);
    if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
    return /^\.(nan|NaN|NAN)$/.test(text) ? NaN : text;
  }
}
