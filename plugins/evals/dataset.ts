/** The cases of an eval: JSON Lines, frozen by a hash. */
import type * as v from "valibot";
import { readSource, usingFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { collecting, type Diagnostic, diagnosticsOf, failIfAny, type Message } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import type { Json } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { faultAt, Fields, flag, group, isMapping, type Mapping, number, text, texts } from "./fields.ts";
import { messages } from "./messages.ts";

const KNOWN = {
  expect: { must_contain_any: texts, forbid_contains: texts, cite_required: flag },
  trajectory: { required_tools: texts, forbidden_tools: texts, max_steps: number },
};
const CASE = { id: text, expect: group(KNOWN.expect), trajectory: group(KNOWN.trajectory) };

type Asked = { readonly [Section in keyof typeof KNOWN]: v.InferOutput<typeof CASE[Section]> };

export interface Case extends Asked {
  /** Its id, made unique: `#N` for the Nth case if it has none, and `id#2` for a namesake. */
  readonly key: string;
  readonly id: unknown;
  readonly file: string;
  readonly line: number;
  readonly sha256: string;
  /** As JSON, with each number of the kind and size that was written. */
  readonly input: string;
  readonly sources: readonly unknown[];
  readonly fields: Fields;
}

export function placeOf({ file, line, key }: Case): { archivo: string; linea: number; caso: string } {
  return { archivo: file, linea: line, caso: key };
}

/** Of the bytes, with LF line ends. */
export function datasetSha256(path: string): string {
  const bytes = usingFile(path, () => Deno.readFileSync(path));
  return sha256(bytes.filter((byte, i) => byte !== 13 || bytes[i + 1] !== 10).map((byte) => byte === 13 ? 10 : byte));
}

interface JsonLine {
  readonly exact: ReadonlyMap<string, Json>;
  readonly fields: Fields;
}

export function jsonLines({ file, text }: SourceText): JsonLine[] {
  const faults: Diagnostic[] = [];
  const lines = text.split(/\r\n?|\n/).flatMap((written, i) =>
    written.trim() === "" ? [] : collecting(faults, () => jsonLine(written, file, i + 1)) ?? []
  );
  failIfAny(faults.slice(0, 10));
  return lines;
}

function jsonLine(written: string, file: string, line: number): JsonLine {
  let exact: Json;
  try {
    exact = readJson(written);
  } catch (error) {
    const [fault] = diagnosticsOf(error);
    throw faultAt(file, line, { ...fault, help: messages.notOneObject().help });
  }
  if (!(exact instanceof Map)) throw faultAt(file, line, messages.notOneObject());
  return { exact, fields: new Fields(plainOf(exact) as Mapping, file, () => line) };
}

/** `JSON.parse` would refuse the `NaN` and `Infinity` that Python writes. */
function plainOf(value: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, member]) => [key, plainOf(member)]));
  return Array.isArray(value) ? value.map(plainOf) : typeof value === "bigint" ? Number(value) : value;
}

export function readCases(path: string): Case[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return jsonLines(readSource(path)).map(({ exact, fields }, i) => {
    const { data, file, lineOf } = fields;
    const { id: name = `#${i + 1}`, ...asked } = fields.read(CASE);
    let key = name;
    while (taken.has(key)) {
      counts.set(name, (counts.get(name) ?? 1) + 1);
      key = `${name}#${counts.get(name)}`;
    }
    taken.add(key);
    return {
      key,
      id: data.id ?? null,
      file,
      line: lineOf(),
      sha256: sha256(writeJson(exact as Json)),
      input: exact.has("input") ? writeJson(exact.get("input")!) : "{}",
      sources: [isMapping(data.input) ? data.input.context ?? [] : []].flat(),
      ...asked,
      fields,
    };
  });
}

/** A misspelt expectation checks nothing, so each unknown one is pointed out once. */
export function unreadKeys(cases: readonly Case[]): Message[] {
  const found = new Map<string, Message>();
  for (const { fields, file, line } of cases) {
    for (const [section, entries] of Object.entries(KNOWN)) {
      const known = Object.keys(entries);
      const unknown = Object.keys(fields.data[section] ?? {}).filter((key) => !known.includes(key));
      for (const key of unknown.map((key) => `${section}.${key}`).filter((key) => !found.has(key))) {
        found.set(key, messages.unreadKey(`${file}:${line}`, key, known.join(", ")));
      }
    }
  }
  return [...found.values()];
}
