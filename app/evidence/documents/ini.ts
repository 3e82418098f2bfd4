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
const ASSIGNMENT = /^[\w.-]+\s*=(?!=)/;
/** A quoted stretch, which holds no comment, or else a comment. */
const QUOTED_OR_COMMENT = /("[^"]*"|(?<!\w)'[^']*')|\s[#;].*/g;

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
    const isContinued = takesMore && (last.rest.at(-1) ?? last.text).endsWith(" \\");
    const isIndented = takesMore && indent > last.indent;
    if (isIndented && !isContinued) refuseSwallowedKey(last, trimmed, index + 1);
    if (isIndented || isContinued) last.rest.push(trimmed);
    else statements.push({ text: trimmed, line: index + 1, indent, rest: [] });
  }
  return statements;
}

/** A list of assignments, as tox's `setenv`, starts with one or on a line of its own. */
function refuseSwallowedKey({ text, rest }: Statement, next: string, line: number): void {
  const [name, value] = pairOf(text) ?? ["", ""];
  const mayBeList = value === "" || ASSIGNMENT.test(value) || rest.length > 0;
  if (!mayBeList && ASSIGNMENT.test(next)) failOn(line, messages.keyOrContinuation(name));
}

/** A key may hold a colon, as npm's do, if an `=` follows with no space after that colon. */
function pairOf(text: string): [name: string, value: string] | undefined {
  if (text.startsWith("[")) return undefined;
  const mark = [/=|:\s/, /:/].map((pattern) => text.search(pattern)).find((at) => at >= 0);
  if (mark === undefined) return /^[\w.-]+(\s+[#;].*)?$/.test(text) ? [text.split(/\s/)[0], ""] : undefined;
  const value = text.slice(mark + 1);
  const quoted = /^\s*(?:"([^"]*)"|'([^']*)')\s*(?:[#;].*)?$/.exec(value);
  const name = text.slice(0, mark).trim();
  return name === "" ? undefined : [name, quoted ? quoted[1] ?? quoted[2] : withoutComment(value)];
}

/** A mark that starts the value and has no space after it, as in `#fff`, is part of it. */
function withoutComment(value: string): string {
  return value.replace(/^\s+(?=[#;]\S)/, "").replace(QUOTED_OR_COMMENT, "$1").trim();
}
