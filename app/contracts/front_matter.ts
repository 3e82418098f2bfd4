/** Markdown under YAML front matter, with the YAML read as PyYAML reads it. */
import { type Document, isMap, isNode, isScalar, type Pair, parseDocument, visit } from "yaml";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { shownPath, usingFile } from "../system/files.ts";
import { replaceFile } from "../system/writing.ts";
import { messages } from "./messages.ts";

export interface FrontMatter {
  readonly data: Readonly<Record<string, unknown>>;
  /** What follows the closing `---`, with LF line ends. */
  readonly body: string;
  readonly bodyLine: number;
  /** The line of a key, nested or not; failing that, of its nearest parent; failing that, 1. */
  lineOf(...keys: string[]): number;
}

const OPENING = /^\uFEFF?---[ \t]*(\r\n?|\n)/;

export function hasFrontMatter(text: string): boolean {
  return OPENING.test(text);
}

/** Whatever keeps it from being a mapping is a `Fault` with a line. With `isAllText`, `3` and `yes` are texts. */
export function readFrontMatter(source: SourceText, isAllText = false): FrontMatter {
  const { document, data, start, bodyStart } = parsed(source, isAllText);
  const { text } = source;
  return {
    data,
    body: text.slice(bodyStart).replace(/\r\n?/g, "\n"),
    bodyLine: lineAt(text, bodyStart),
    lineOf(...keys) {
      let node: unknown = document.contents, offset = 0;
      for (const key of keys) {
        const pair = pairOf(node, key);
        if (isNode(pair?.key)) offset = start + pair.key.range![0];
        node = pair?.value;
      }
      return lineAt(text, offset);
    },
  };
}

/** The text with one top-level key set, and every other character as it was. */
export function withKey(source: SourceText, key: string, value: string): string {
  const { document, data, start, end } = parsed(source), { text } = source, written = JSON.stringify(value);
  if (data[key] === value) return text;
  const old = pairOf(document.contents, key)?.value, lineEnd = OPENING.exec(text)![1];
  let changed: string;
  if (isNode(old)) {
    const before = text.slice(0, start + old.range![0]), was = text.slice(before.length, start + old.range![1]);
    const after = text.slice(before.length + was.trimEnd().length);
    changed = before + (before.endsWith(":") ? " " : "") + written + (after.startsWith("#") ? " " : "") + after;
  } else {
    const indent = /^( *)[^\s#]/m.exec(text.slice(start, end))?.[1] ?? "";
    changed = `${text.slice(0, end)}${indent}${key}: ${written}${lineEnd}${text.slice(end)}`;
  }
  if (!readsAs({ ...source, text: changed }, { ...data, [key]: value })) {
    throw new Fault({ ...messages.cannotSet(key, written), file: source.file });
  }
  return changed;
}

/** Says whether the file had to change. */
export function setKeyInFile(path: string, key: string, value: string, edit = withKey): boolean {
  const bytes = usingFile(path, () => Deno.readFileSync(path)), file = shownPath(path);
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (text.includes("\0") || new TextEncoder().encode(text).length !== bytes.length) {
    throw new Fault({ ...messages.notUtf8(), file });
  }
  const changed = edit({ file, text }, key, value);
  if (changed !== text) replaceFile(path, changed);
  return changed !== text;
}

function readsAs(source: SourceText, expected: unknown): boolean {
  try {
    return JSON.stringify(parsed(source).data) === JSON.stringify(expected);
  } catch {
    return false;
  }
}

interface Parsed extends Pick<FrontMatter, "data"> {
  readonly document: Document;
  /** Offsets of the YAML, and of what follows its closing line. */
  readonly start: number;
  readonly end: number;
  readonly bodyStart: number;
}

function parsed(source: SourceText, isAllText = false): Parsed {
  const text = source.text.replace(/\r(?!\n)/g, "\n"), start = OPENING.exec(text)?.[0].length;
  const faultAt = (offset: number, diagnostic: Diagnostic): Fault => {
    const span = {
      line: lineAt(text, offset),
      column: text.slice(0, offset).split("\n").at(-1)!.length + 1,
      length: 1,
    };
    return new Fault(inSource(source, { ...diagnostic, span }));
  };
  if (start === undefined) throw faultAt(0, messages.noFrontMatter());
  const closing = /^---[ \t]*(\r?\n|$)/m.exec(text.slice(start));
  if (!closing) throw faultAt(0, messages.unclosed());
  const end = start + closing.index;
  const document = parseDocument(text.slice(start, end), {
    version: "1.1",
    ...isAllText && { schema: "failsafe" },
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = document.errors;
  if (error) throw faultAt(Math.min(start + error.pos[0], end - 1), messages.badYaml(error.message));
  if (document.contents !== null && !isMap(document.contents)) throw faultAt(start, messages.notMapping());
  visit(document, {
    Scalar: (_, node) => void (isTextAfterAll(node.value, node.source!) && (node.value = node.source)),
  });
  try {
    const data = document.toJS() ?? {};
    // An alias inside its own anchor would loop whoever walks the data.
    JSON.stringify(data);
    return { document, data, start, end, bodyStart: end + closing[0].length };
  } catch (error) {
    throw faultAt(start, messages.badYaml((error as Error).message.split("\n")[0]));
  }
}

/** To PyYAML `y`, `n` and `1e3` are text; and a date is of more use as it was written. */
function isTextAfterAll(value: unknown, written: string): boolean {
  if (typeof value === "boolean") return written.length === 1;
  if (typeof value === "number") return /^[-+]?(\d*e[-+]?\d+|[\d.]*e\d+|\.)$/i.test(written);
  return value instanceof Date;
}

/** The last of a repeated key counts. */
function pairOf(node: unknown, key: string): Pair | undefined {
  return isMap(node) ? node.items.findLast((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
