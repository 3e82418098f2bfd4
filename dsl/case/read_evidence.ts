import { collecting } from "../../core/diagnostic.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import { spell } from "../keywords.ts";
import type { Line } from "../line.ts";
import type { Lines, Reading } from "../lines.ts";
import { messages, wanted } from "../messages.ts";

export const KEY_NAME = /[^\s:][^:]*(?<!\s)/y;
export const FIELD_NAME = /[^\s,]+/y;
export const KEY_FIELD_NAME = /[^\s,)]+/y;

/** Relations indented by `margin`, with their rows four spaces further in. */
export function readEvidence(lines: Lines, reading: Reading, margin: number): JsonObject {
  const evidence: JsonObject = new Map();
  for (let line; (line = lines.takeBelow(margin - 4));) {
    const header = line, rows: Line[] = [];
    for (let row; (row = lines.takeBelow(Math.max(margin, header.indent)));) rows.push(row);
    collecting(reading.faults, () => {
      header.requireIndent(margin);
      const name = readKey(header, evidence, reading);
      evidence.set(name, readRelation(header, rows, reading));
    });
  }
  return evidence;
}

/** `name:`, which must be new to `members`. */
export function readKey(line: Line, members: JsonObject, reading: Reading): string {
  const { value, span } = line.placed(() => line.name(KEY_NAME));
  if (members.has(value)) line.fail(messages.repeated(value), span);
  reading.spans.set(members, value, span);
  line.expect(":");
  return value;
}

function readRelation(header: Line, rows: readonly Line[], reading: Reading): Json[] {
  const elements: Json[] = [];
  if (header.take(`${spell("clause", "clave", header.surface)}(`)) {
    elements.push(["clave", readNames(header, KEY_FIELD_NAME)]);
    header.expect(")");
    if (header.peek() !== "") header.expect(";");
  }
  const fields = header.peek() === "" ? undefined : readNames(header, FIELD_NAME);
  header.end();
  if (fields && rows.length === 0) header.fail(messages.missing(wanted.tableRow));
  for (const row of rows) {
    elements.push(reading.finish(row, new Map(), () => {
      row.requireIndent(header.indent + 4);
      return fields ? readCells(row, fields) : readFact(row);
    }));
  }
  return elements;
}

function readNames(line: Line, pattern: RegExp): string[] {
  const names: string[] = [];
  do {
    const { value, span } = line.placed(() => line.name(pattern));
    if (names.includes(value)) line.fail(messages.repeated(value), span);
    names.push(value);
  } while (line.take(","));
  return names;
}

function readCells(row: Line, fields: readonly string[]): JsonObject {
  const fact: JsonObject = new Map();
  let cells = 0;
  do fact.set(fields[cells++], row.json()); while (row.take(","));
  row.end();
  if (cells !== fields.length) row.fail(messages.cellCount(fields.length, cells), row.spanFrom(row.indent));
  return fact;
}

function readFact(row: Line): JsonObject {
  row.choice("clause", ["fila"]);
  return row.peek() === "{" ? row.json() as JsonObject : row.expected(wanted.fact);
}
