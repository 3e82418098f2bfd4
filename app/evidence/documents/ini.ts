/**
 * INI as Python, git, PHP and systemd write it. The `ini` package gives no lines, and misreads without a word a value
 * that goes on over indented lines, `key: value`, and a `#` inside an address.
 */
import type { JsonObject } from "../../../core/value.ts";
import type { Parsed, Reader } from "../reader.ts";
import { failOn, LineMap, Repeats } from "./lines.ts";
import { messages } from "./messages.ts";

export const INI_READER: Reader = { parse: parseIni, isUntyped: true, ignoresCase: true };

interface Statement {
  readonly text: string;
  readonly line: number;
  readonly indent: number;
  /** The lines under it that are indented further. */
  readonly rest: string[];
}

const SECTION = /^\[(.+?)\]\s*([#;].*)?$/;

function parseIni(text: string): Parsed {
  const lines = new LineMap();
  const repeats = new Repeats(lines);
  const root: JsonObject = new Map();
  let section = root;
  for (const { text: written, line, rest } of statementsOf(text)) {
    const title = SECTION.exec(written)?.[1].trim();
    if (title === undefined) {
      const [name, value] = pairOf(written) ?? failOn(line, messages.unreadLine("INI", "key = value, [section]"));
      repeats.add(section, name, [value, ...rest].join("\n").replace(/^\n/, ""), line);
      continue;
    }
    if (!root.has(title)) lines.put(root, title, new Map(), line);
    const found = root.get(title);
    section = found instanceof Map ? found : failOn(line, messages.repeatedKey("INI", title));
  }
  return { documents: [{ value: root, line: 1 }], lines, repeats };
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  for (const [index, whole] of text.split("\n").entries()) {
    const trimmed = whole.trim();
    if (trimmed === "" || /^[#;]/.test(trimmed)) continue;
    const indent = whole.search(/\S/);
    const last = statements.at(-1);
    const takesMore = last && !SECTION.test(last.text) && /[=:]/.test(last.text);
    if (takesMore && (indent > last.indent || (last.rest.at(-1) ?? last.text).endsWith(" \\"))) last.rest.push(trimmed);
    else statements.push({ text: trimmed, line: index + 1, indent, rest: [] });
  }
  return statements;
}

/** A key may hold a colon, as npm's do, if an `=` follows with no space after that colon. */
function pairOf(text: string): [name: string, value: string] | undefined {
  if (text.startsWith("[")) return undefined;
  const mark = [/=|:\s/, /:/].map((pattern) => text.search(pattern)).find((at) => at >= 0);
  if (mark === undefined) return /^[\w.-]+(\s+[#;].*)?$/.test(text) ? [text.split(/\s/)[0], ""] : undefined;
  const value = text.slice(mark + 1);
  const quoted = /^\s*(?:"([^"]*)"|'([^']*)')\s*(?:[#;].*)?$/.exec(value);
  const name = text.slice(0, mark).trim();
  return name === "" ? undefined : [name, quoted ? quoted[1] ?? quoted[2] : value.replace(/\s[#;].*/, "").trim()];
}
