/** A file with one JSON object on each line. */
import { collecting, type Diagnostic, diagnosticsOf, failIfAny } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import type { Json } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { faultAt, Fields, isMapping, type Mapping, parsedJson } from "./fields.ts";
import { messages } from "./messages.ts";

export const FAULTS_SHOWN = 10;

/** It ends every key, and may also stand inside a string. */
const KEY_END = /"\s*:/g;
const HUGE_INTEGER = /\d{1000}/;

export interface JsonLine {
  readonly written: string;
  readonly fields: Fields;
}

export function jsonLines({ file, text }: SourceText): JsonLine[] {
  const faults: Diagnostic[] = [];
  const lines = text.split(/\r\n?|\n/).flatMap((written, i) =>
    written.trim() === "" ? [] : collecting(faults, () => jsonLine(written, file, i + 1)) ?? []
  );
  if (faults.length > 1 && parsedJson(text) !== undefined) throw faultAt(file, 1, messages.oneDocument());
  failIfAny(faults.slice(0, FAULTS_SHOWN));
  return lines;
}

/** The built-in parser is the faster, but it drops a repeated key and knows no limit. In doubt, ours reads the line. */
function jsonLine(written: string, file: string, line: number): JsonLine {
  const parsed = parsedJson(written);
  const isWhole = isMapping(parsed) && keysIn(parsed, 1) === (written.match(KEY_END)?.length ?? 0) &&
    (written.length < DEFAULT_LIMITS.digitos || !HUGE_INTEGER.test(written));
  const data = isWhole ? parsed : readStrictly(written, file, line);
  return { written, fields: new Fields(data, file, () => line) };
}

/** NaN, if it is nested too deeply. */
function keysIn(value: object, depth: number): number {
  if (depth > DEFAULT_LIMITS.anidamiento) return NaN;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = members === value ? 0 : members.length;
  for (const member of members) {
    if (typeof member === "object" && member !== null) count += keysIn(member, depth + 1);
  }
  return count;
}

/** It also takes the `NaN` and `Infinity` that Python writes. */
function readStrictly(written: string, file: string, line: number): Mapping {
  let exact: Json;
  try {
    exact = readJson(written);
  } catch (error) {
    const [fault] = diagnosticsOf(error);
    throw faultAt(file, line, { ...fault, help: messages.notOneObject().help });
  }
  if (!(exact instanceof Map)) throw faultAt(file, line, messages.notOneObject());
  return plainOf(exact) as Mapping;
}

function plainOf(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, member]) => [key, plainOf(member)]));
  return Array.isArray(value) ? value.map(plainOf) : typeof value === "bigint" ? Number(value) : value;
}
