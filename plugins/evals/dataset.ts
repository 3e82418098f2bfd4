/** The cases of an eval: JSON Lines, frozen by a hash. */
import { readSource, usingFile } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { collecting, type Diagnostic, failIfAny, type Message } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import type { JsonObject } from "../../core/value.ts";
import { type Demands, demandsOf } from "./demands.ts";
import { type Fields, isMapping, text } from "./fields.ts";
import { FAULTS_SHOWN, type JsonLine, jsonLines } from "./json_lines.ts";
import { messages } from "./messages.ts";
import { checkCaseKeys } from "./stray_keys.ts";

const CR = 13;
const LF = 10;

export class Case {
  readonly id: unknown;
  readonly file: string;
  readonly line: number;
  readonly fields: Fields;
  readonly sources: readonly unknown[];
  readonly demands: Demands;
  readonly #written: string;

  /** `key` is its id, made unique: `#N` for the Nth case if it has none, and `id#2` for a namesake. */
  constructor(readonly key: string, { written, fields }: JsonLine) {
    const { id, input } = fields.data;
    const context = isMapping(input) ? input.context ?? [] : [];
    this.id = id ?? null;
    this.file = fields.file;
    this.line = fields.lineOf();
    this.fields = fields;
    this.sources = Array.isArray(context) ? context : [context];
    this.demands = demandsOf(fields);
    this.#written = written;
  }

  get sha256(): string {
    return sha256(writeJson(readJson(this.#written)));
  }

  /** As JSON, with each number of the kind and size that was written. */
  get input(): string {
    const input = (readJson(this.#written) as JsonObject).get("input");
    return input === undefined ? "{}" : writeJson(input);
  }

  /** The same value, for a reader that minds no spacing. It is far cheaper to make. */
  get compactInput(): string {
    const { input = {} } = this.fields.data;
    return survivesParsing(input) ? JSON.stringify(input) : this.input;
  }
}

/** Parsing turns 1.0 into 1, rounds a large integer, and puts the keys that are numbers first. */
function survivesParsing(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "number";
  if (Array.isArray(value)) return value.every(survivesParsing);
  return !/^\d/.test(Object.keys(value)[0] ?? "") && Object.values(value).every(survivesParsing);
}

export function placeOf({ file, line, key }: Case): { archivo: string; linea: number; caso: string } {
  return { archivo: file, linea: line, caso: key };
}

/** Of the bytes, with LF line ends. */
export function datasetSha256(path: string): string {
  const bytes = usingFile(path, () => Deno.readFileSync(path));
  if (!bytes.includes(CR)) return sha256(bytes);
  let size = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] !== CR) bytes[size++] = bytes[i];
    else if (bytes[i + 1] !== LF) bytes[size++] = LF;
  }
  return sha256(bytes.subarray(0, size));
}

export function idOf(fields: Fields): string | undefined {
  const { id } = fields.data;
  return typeof id === "string" ? id || undefined : fields.read({ id: text }).id;
}

/** The hints name the keys that nothing reads, other than notes and those that are `ignored`. */
export function readCases(path: string, ignored: readonly string[]): { cases: Case[]; hints: Message[] } {
  const uniqueKey = keyMaker();
  const faults: Diagnostic[] = [];
  const unread = new Set<string>();
  const cases: Case[] = [];
  for (const json of jsonLines(readSource(path))) {
    collecting(faults, () => {
      const each = new Case(uniqueKey(idOf(json.fields) ?? `#${cases.length + 1}`), json);
      for (const key of checkCaseKeys(json.fields, ignored)) unread.add(key);
      cases.push(each);
    });
    if (faults.length >= FAULTS_SHOWN) break;
  }
  failIfAny(faults);
  return { cases, hints: unread.size > 0 ? [messages.unreadKeys(cases[0].file, [...unread])] : [] };
}

function keyMaker(): (name: string) => string {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (name) => {
    let key = name;
    while (taken.has(key)) {
      counts.set(name, (counts.get(name) ?? 1) + 1);
      key = `${name}#${counts.get(name)}`;
    }
    taken.add(key);
    return key;
  };
}
