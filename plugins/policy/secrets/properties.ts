/** Java's `.properties`, where `=`, `:` or a space ends the key, a `#` is part of a value, and a `\` joins two lines. */
import { LineMap, Repeats } from "../../../app/evidence/documents/lines.ts";
import type { Parsed } from "../../../app/evidence/reader.ts";
import type { JsonObject } from "../../../core/value.ts";

const ENTRY = /^\s*(?![#!])((?:\\.|[^\s=:\\])+)\s*[=:]?\s*(.*)$/s;

export function parseProperties(text: string): Parsed {
  const lines = new LineMap();
  const repeats = new Repeats(lines);
  const entries: JsonObject = new Map();
  let line = 1;
  for (const statement of text.split(/(?<!(?<!\\)\\)\n/)) {
    const [, key, value] = ENTRY.exec(statement.replace(/\\\n[ \t]*/g, "")) ?? [];
    if (key !== undefined) repeats.add(entries, unescaped(key), unescaped(value.trimEnd()), line);
    line += statement.split("\n").length;
  }
  return { documents: [{ value: entries, line: 1 }], lines, repeats };
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|(.))/g,
    (_, code, character) => code ? String.fromCharCode(parseInt(code, 16)) : character === "n" ? "\n" : character,
  );
}
