/** Parquet's values as the language's. The schema says which numbers are integers, which the library's values do not. */
import type { FileMetaData, ParquetParsers, SchemaElement, SchemaTree } from "hyparquet";
import { dateAt, SECONDS_A_DAY } from "../../../core/dates.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { readJson } from "../../../core/json/read.ts";
import type { Limits } from "../../../core/limits.ts";
import type { Json } from "../../../core/value.ts";
import { bytesText, clockText } from "./cells.ts";

type ValueReader = (value: unknown) => Json;

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 } as const;
const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The library's own would drop what is finer than a millisecond. */
export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (ticks) => instantOf(ticks, DIGITS.MILLIS),
  timestampFromMicroseconds: (ticks) => instantOf(ticks, DIGITS.MICROS),
  timestampFromNanoseconds: (ticks) => instantOf(ticks, DIGITS.NANOS),
  dateFromDays: (days) => instantOf(BigInt(days * SECONDS_A_DAY), 0),
};

/** With no word of the types that we convert ourselves. The library would round a long decimal, and stop at an interval. */
export function asStored(metadata: FileMetaData): FileMetaData {
  const isOurs = (element: SchemaElement): boolean => /^(DECIMAL|JSON|BSON|INTERVAL)$/.test(kindOf(element));
  const stored = (element: SchemaElement) => ({ ...element, converted_type: undefined, logical_type: undefined });
  return { ...metadata, schema: metadata.schema.map((element) => isOurs(element) ? stored(element) : element) };
}

/** Such a column's values are given as bytes, which no rule should compare. */
export function unreadTypeIn({ element, children }: SchemaTree): string | undefined {
  return /^(BSON|INTERVAL)$/.exec(kindOf(element))?.[0] ?? children.map(unreadTypeIn).find((type) => type);
}

/** It mirrors how the library puts lists, maps and structs together. */
export function valueReader(node: SchemaTree, limits: Limits, isListItem = false): ValueReader {
  const read = definedReader(node, limits, isListItem);
  const readOne: ValueReader = (value) => value === null || value === undefined ? null : read(value);
  if (node.element.repetition_type !== "REPEATED") return readOne;
  return (items) => Array.from(items as unknown[] ?? [], readOne);
}

function definedReader({ element, children }: SchemaTree, limits: Limits, isListItem: boolean): ValueReader {
  if (children.length === 0) return leafReader(element, limits);
  if (kindOf(element) === "VARIANT") return untyped;
  if (isListItem && children.length === 1) return valueReader(children[0], limits);
  const repeated = children.length === 1 && children[0].element.repetition_type === "REPEATED"
    ? children[0]
    : undefined;
  if (repeated && element.converted_type === "LIST" && repeated.children.length < 2) {
    return valueReader(repeated, limits, true);
  }
  if (repeated && element.converted_type === "MAP" && repeated.children.length === 2) {
    const read = valueReader(repeated.children[1], limits);
    return (map) => new Map(Object.entries(map as object).map(([key, value]) => [key, read(value)]));
  }
  const members = children.map((child) => [child.element.name, valueReader(child, limits)] as const);
  // Every row has every member of the schema, so a null is how one is absent.
  return (struct) =>
    new Map(
      members.map(([name, read]) => [name, read((struct as Record<string, unknown>)[name])] as const)
        .filter(([, value]) => value !== null),
    );
}

function kindOf({ logical_type, converted_type }: SchemaElement): string {
  return logical_type?.type ?? converted_type ?? "";
}

function leafReader(element: SchemaElement, limits: Limits): ValueReader {
  const { type, logical_type: logical } = element;
  const kind = kindOf(element);
  if (kind === "DECIMAL") return decimalReader(logical?.type === "DECIMAL" ? logical.scale : element.scale ?? 0);
  if (kind === "JSON") return (bytes) => jsonOrText(textOf(bytes as Uint8Array), limits);
  if (/^TIME(_|$)/.test(kind)) {
    const digits = DIGITS[logical?.type === "TIME" ? logical.unit : kind === "TIME_MILLIS" ? "MILLIS" : "MICROS"];
    return (ticks) => clockText(...secondsIn(BigInt(ticks as number | bigint), digits));
  }
  if (type === "INT32") return (value) => typeof value === "number" ? BigInt(value) : value as Json;
  if (type === "FLOAT") return (value) => shortestFloat(value as number);
  return untyped;
}

function untyped(value: unknown): Json {
  if (typeof value !== "object" || value === null) return value as Json ?? null;
  if (value instanceof Uint8Array) return textOf(value);
  if (Array.isArray(value)) return value.map(untyped);
  return new Map(Object.entries(value).map(([key, member]) => [key, untyped(member)]));
}

/** Older writers do not mark their texts as such. */
function textOf(bytes: Uint8Array): string {
  try {
    const text = UTF8.decode(bytes);
    return /[^\P{Cc}\t\r\n]/u.test(text) ? bytesText(bytes) : text;
  } catch {
    return bytesText(bytes);
  }
}

function jsonOrText(text: string, limits: Limits): Json {
  try {
    return readJson(text, { limits });
  } catch (error) {
    if (error instanceof Fault) return text;
    throw error;
  }
}

/** The float that the same digits in a CSV would give, or an exact integer. */
function decimalReader(scale: number): ValueReader {
  return (stored) => {
    const digits = stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, stored.reduce((sum, byte) => sum << 8n | BigInt(byte), 0n))
      : BigInt(stored as number | bigint);
    return scale === 0 ? digits : Number(`${digits}e${-scale}`);
  };
}

/** A 32-bit 0.1 is 0.10000000149 as a double, which would fail `<= 0.1`. */
function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

function secondsIn(ticks: bigint, digits: number): [seconds: number, fraction: string] {
  const perSecond = 10n ** BigInt(digits);
  const fraction = (ticks % perSecond + perSecond) % perSecond;
  return [Number((ticks - fraction) / perSecond), String(fraction).padStart(digits, "0")];
}

/** Databases write "infinity" as the last instant that fits. */
function instantOf(ticks: bigint, digits: number): string {
  return dateAt(...secondsIn(ticks, digits)) ?? (ticks < 0 ? "-infinity" : "infinity");
}
