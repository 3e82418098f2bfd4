/** Typed reading of a mapping that a user wrote. A wrong type is a `Fault` that names its key and line. */
import { type Diagnostic, Fault, type Message } from "../../core/diagnostic.ts";
import { kinds, messages } from "./messages.ts";

export type Mapping = Readonly<Record<string, unknown>>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function faultAt(file: string, line: number, diagnostic: Diagnostic): Fault {
  return new Fault({ ...diagnostic, file, span: { line, column: 1, length: 1 } });
}

const isScalar = (value: unknown): boolean => ["string", "number"].includes(typeof value);

export class Fields {
  constructor(
    readonly data: Mapping,
    readonly file: string,
    readonly lineOf: (...keys: string[]) => number,
    readonly path: readonly string[] = [],
  ) {}

  fault(key: string, diagnostic: Diagnostic): Fault {
    return faultAt(this.file, this.lineOf(...this.path, key), diagnostic);
  }

  /** A null is as good as absent. */
  #read<T>(key: string, kind: Message, fits: (value: unknown) => boolean): T | undefined {
    const value = this.data[key] ?? undefined;
    if (value === undefined || fits(value)) return value as T | undefined;
    throw this.fault(key, messages.wrongType([...this.path, key].join("."), kind));
  }

  text(key: string): string | undefined {
    return this.#read<string | number>(key, kinds.text, isScalar)?.toString() || undefined;
  }

  flag(key: string): boolean {
    return Boolean(this.#read(key, kinds.flag, (value) => [true, false, 0, 1].includes(value as boolean)));
  }

  number(key: string): number | undefined {
    return this.#read(key, kinds.number, (value) => Number.isFinite(value) && value as number >= 0);
  }

  share(key: string): number | undefined {
    return this.#read(key, kinds.share, (value) => typeof value === "number" && value >= 0 && value <= 1);
  }

  /** One text stands for a list of one. */
  texts(key: string): string[] {
    return [this.#read(key, kinds.texts, (value) => [value].flat().every(isScalar)) ?? []].flat().map(String);
  }

  within(key: string): Fields {
    return new Fields(this.#read(key, kinds.mapping, isMapping) ?? {}, this.file, this.lineOf, [...this.path, key]);
  }
}
