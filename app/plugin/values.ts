/** The kinds of value that a command or a tool takes. Each is read from a word of the command line, or from JSON. */
import type { Message } from "../../core/diagnostic.ts";
import { absolute } from "../system/files.ts";

/** JSON Schema. */
export type Schema = Readonly<Record<string, unknown>>;

/** Marks a part of a schema that clients are shown, and that the tool checks by itself, to say more of what is wrong. */
export const CHECKED_BY_TOOL = Symbol("checked by the tool");

/** Makes a path absolute, and refuses one that leaves the call's root. */
export type Confine = (path: string) => string;

export interface ValueType<T> {
  readonly schema: Schema;
  /** Nothing when the word is not such a value. */
  fromWord(word: string): T | undefined;
  /** Given only what passed `schema`. With none, the JSON is the value. */
  fromJson?(json: never, confine: Confine): T;
  /** What is allowed, where the placeholder in the help does not say it all. */
  allowed?(placeholder: string): string;
  /** The file that a value names, for `--watch`. */
  pathOf?(value: never): string;
}

export const TEXT: ValueType<string> = { schema: { type: "string" }, fromWord: (word) => word };

export const BOOLEAN: ValueType<boolean> = { schema: { type: "boolean" }, fromWord: () => true };

/** As it was typed in a terminal; absolute, and inside the root, when a tool is given it. */
export const PATH: ValueType<string> = {
  ...TEXT,
  fromJson: (path: string, confine) => confine(path),
  pathOf: (path: string) => path,
};

/** For an operator's flag: it starts from the folder where it was typed, though a server's calls have another root. */
export const FIXED_PATH: ValueType<string> = { ...PATH, fromWord: absolute };

export function integer(least: number, most = Infinity): ValueType<number> {
  return numeric("integer", /^\d+$/, least, most);
}

export function decimal(least: number, most = Infinity): ValueType<number> {
  return numeric("number", /^\d+(\.\d+)?$/, least, most);
}

function numeric(type: string, written: RegExp, least: number, most: number): ValueType<number> {
  const isBounded = most < Infinity;
  return {
    schema: { type, minimum: least, ...isBounded && { maximum: most } },
    fromWord: (word) => written.test(word) && Number(word) >= least && Number(word) <= most ? Number(word) : undefined,
    allowed: (placeholder) => isBounded ? `${least} ≤ ${placeholder} ≤ ${most}` : `${placeholder} ≥ ${least}`,
  };
}

/** One of the keys. Each key lists its other spellings. */
export function oneOf<T extends string>(spellings: Readonly<Record<T, readonly string[]>>): ValueType<T> {
  const keys = Object.keys(spellings) as T[];
  return {
    schema: { type: "string", enum: keys },
    fromWord: (word) => keys.find((key) => key === word || spellings[key].includes(word)),
  };
}

/** Parted by commas on the command line. */
export function listOf<T>(type: ValueType<T>): ValueType<T[]> {
  return {
    schema: { type: "array", items: type.schema },
    fromWord(word) {
      const items = word.split(",").map((item) => type.fromWord(item.trim()));
      return items.includes(undefined) ? undefined : items as T[];
    },
    fromJson: (items: never[], confine) => items.map((item) => valueFromJson(type, item, confine)),
  };
}

/** For a tool alone: JSON of any shape that a schema can describe. */
export function shaped<T>(schema: Schema): ValueType<T> {
  return { schema, fromWord: () => undefined };
}

export function valueFromJson<T>(type: ValueType<T>, json: unknown, confine: Confine): T {
  return type.fromJson ? type.fromJson(json as never, confine) : json as T;
}

export function allowedValues(type: ValueType<unknown>, placeholder: Message): Message {
  return type.allowed ? { es: type.allowed(placeholder.es), en: type.allowed(placeholder.en) } : placeholder;
}
