/** The exact JSON reader for source files and small values: `1.0` stays a float, and integers keep every digit. */
import { type Diagnostic, Fault, type Span } from "../diagnostic.ts";
import { DEFAULT_LIMITS, type Limits, overLimit } from "../limits.ts";
import type { SourceMap } from "../source_map.ts";
import type { Json, JsonObject } from "../value.ts";
import { messages } from "./messages.ts";

export interface JsonOptions {
  readonly limits?: Limits;
  readonly spans?: SourceMap;
  /** The line that the text starts on. */
  readonly line?: number;
}

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
// deno-lint-ignore no-control-regex -- JSON forbids exactly these inside a string.
const SPECIAL = /["\\\x00-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const WORDS: ReadonlyArray<readonly [string, Json]> = [
  ["true", true],
  ["false", false],
  ["null", null],
  ["NaN", NaN],
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
];

export function readJson(text: string, options: JsonOptions = {}): Json {
  const reader = new JsonReader(text, 0, options);
  const value = reader.value();
  reader.end();
  return value;
}

/** The value of a JSON number token. */
export function numberFrom(token: string, limits: Limits): bigint | number {
  if (/[.eE]/.test(token)) return Number(token);
  const digits = token.length - (token[0] === "-" ? 1 : 0);
  if (digits <= limits.digitos) return BigInt(token);
  throw new Fault(overLimit("digitos", limits, `un entero de ${digits} dígitos`, `an integer of ${digits} digits`));
}

/** Reads values one after another, from `position` on. */
export class JsonReader {
  readonly #limits: Limits;
  readonly #spans?: SourceMap;
  #line: number;
  #lineStart = 0;

  constructor(readonly text: string, public position: number, options: JsonOptions = {}) {
    this.#limits = options.limits ?? DEFAULT_LIMITS;
    this.#spans = options.spans;
    this.#line = options.line ?? 1;
  }

  value(depth = 0): Json {
    const first = this.peek();
    if (first === '"') return this.#string();
    if (first !== "[" && first !== "{") return this.#atom();
    if (depth >= this.#limits.anidamiento) {
      this.#fail(overLimit("anidamiento", this.#limits, "el anidamiento", "the nesting"));
    }
    this.position++;
    return first === "[" ? this.#array(depth + 1) : this.#object(depth + 1);
  }

  /** The next character that is not white space, or "" at the end. */
  peek(): string {
    for (;; this.position++) {
      const character = this.text[this.position] ?? "";
      if (character === "\n") {
        this.#line++;
        this.#lineStart = this.position + 1;
      } else if (character !== " " && character !== "\t" && character !== "\r") return character;
    }
  }

  end(): void {
    if (this.peek() !== "") this.#fail(messages.trailingText(this.#upcoming()));
  }

  #array(depth: number): Json[] {
    const items: Json[] = [];
    if (this.#closes("]")) return items;
    do {
      this.peek();
      const start = this.#spans && this.#here();
      items.push(this.value(depth));
      if (start) this.#spans!.set(items, items.length - 1, this.#stretched(start));
    } while (this.#continues("]"));
    return items;
  }

  #object(depth: number): JsonObject {
    const members: JsonObject = new Map();
    if (this.#closes("}")) return members;
    do {
      if (this.peek() !== '"') this.#fail(messages.expected('"…"', this.#upcoming()));
      const start = this.#here();
      const key = this.#string();
      if (members.has(key)) throw new Fault({ ...messages.repeatedKey(key), span: this.#stretched(start) });
      this.#spans?.set(members, key, this.#stretched(start));
      if (!this.#closes(":")) this.#fail(messages.expected(":", this.#upcoming()));
      members.set(key, this.value(depth));
    } while (this.#continues("}"));
    return members;
  }

  #closes(mark: string): boolean {
    if (this.peek() !== mark) return false;
    this.position++;
    return true;
  }

  #continues(closer: string): boolean {
    if (this.#closes(closer)) return false;
    if (!this.#closes(",")) this.#fail(messages.expected(`, | ${closer}`, this.#upcoming()));
    if (this.peek() === closer) this.#fail(messages.trailingComma());
    return true;
  }

  #string(): string {
    const start = this.position;
    let hasEscapes = false;
    for (SPECIAL.lastIndex = start + 1; SPECIAL.test(this.text);) {
      const at = SPECIAL.lastIndex - 1;
      const character = this.text[at];
      if (character === '"') {
        this.position = at + 1;
        return hasEscapes ? JSON.parse(this.text.slice(start, at + 1)) : this.text.slice(start + 1, at);
      }
      if (character === "\n" || character === "\r") break;
      this.position = ESCAPE.lastIndex = at;
      if (!ESCAPE.test(this.text)) this.#fail(character === "\\" ? messages.badEscape() : messages.rawControl());
      SPECIAL.lastIndex = ESCAPE.lastIndex;
      hasEscapes = true;
    }
    this.position = start;
    return this.#fail(messages.unclosedText());
  }

  #atom(): Json {
    NUMBER.lastIndex = this.position;
    if (NUMBER.test(this.text)) {
      try {
        const value = numberFrom(this.text.slice(this.position, NUMBER.lastIndex), this.#limits);
        this.position = NUMBER.lastIndex;
        return value;
      } catch (error) {
        if (error instanceof Fault) this.#fail(error.diagnostics[0]);
        throw error;
      }
    }
    for (const [word, value] of WORDS) {
      if (!this.text.startsWith(word, this.position)) continue;
      this.position += word.length;
      return value;
    }
    return this.#fail(messages.expectedValue(this.#upcoming()));
  }

  #upcoming(): string {
    return /^(?:[\w\u00c0-\u1fff]+|[^])?/u.exec(this.text.slice(this.position, this.position + 24))![0];
  }

  #here(): Span {
    return { line: this.#line, column: this.position - this.#lineStart + 1, length: 1 };
  }

  #stretched(start: Span): Span {
    const end = this.#here();
    return end.line === start.line ? { ...start, length: end.column - start.column } : start;
  }

  #fail(diagnostic: Diagnostic): never {
    throw new Fault({ ...diagnostic, span: this.#here() });
  }
}
