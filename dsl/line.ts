import { type Diagnostic, diagnosticsOf, Fault, type Lang, type Message, type Span } from "../core/diagnostic.ts";
import { JsonReader } from "../core/json/read.ts";
import { didYouMean } from "../core/suggest.ts";
import type { Json } from "../core/value.ts";
import { canonical, type Clause, spell, type WordKind } from "./keywords.ts";
import { messages, wanted } from "./messages.ts";
import { copiedCellHelp } from "./slips.ts";

export const WORD = /[A-Za-z_][A-Za-z0-9_]*/y;
export const NAME = /\S+/y;
/** Text pasted from a web page brings no-break spaces. */
const BLANKS = new Set(" \t\u00a0\u202f");
const QUOTED_NAME = /`(?:[^`]|``)+`/y;
const ANY_WORD = /[\w\u00c0-\u1fff]+/y;
const UPCOMING = /[\w\u00c0-\u1fff]+|&&|\|\||[=!<>]=|\S/uy;

/** A value and where it was written. */
export interface Placed<T extends Json = Json> {
  readonly value: T;
  readonly span?: Span;
}

/** A cursor over one line. Every read skips the blanks before it. */
export class Line {
  position = 0;
  readonly indent: number;

  /** `number` is 0 for a line that a macro's template supplies. */
  constructor(readonly text: string, readonly number: number, public surface: Lang = "es") {
    while (text[this.position] === " ") this.position++;
    this.indent = this.position;
  }

  get isBlank(): boolean {
    return this.text.trim() === "";
  }

  /** The first word of the line, wherever the cursor is. */
  get firstWord(): string {
    return /[^\s:(<>=!"]*/.exec(this.text.trimStart())![0];
  }

  startsWith(clause: Clause): boolean {
    return this.firstWord === spell("clause", clause, this.surface);
  }

  requireIndent(spaces: number): void {
    if (this.indent === spaces && !/\s/.test(this.text[spaces])) return;
    this.fail(messages.indentation(spaces), { line: this.number, column: 1, length: this.text.search(/\S/) || 1 });
  }

  /** The next character that is not blank, or "". */
  peek(): string {
    while (BLANKS.has(this.text[this.position])) this.position++;
    return this.text[this.position] ?? "";
  }

  /** Where the next token starts. */
  mark(): number {
    this.peek();
    return this.position;
  }

  spanFrom(start: number): Span | undefined {
    let end = this.position;
    while (end > start && this.text[end - 1] === " ") end--;
    return this.number === 0 ? undefined : { line: this.number, column: start + 1, length: Math.max(1, end - start) };
  }

  placed<T extends Json>(read: () => T): Placed<T> {
    const start = this.mark();
    return { value: read(), span: this.spanFrom(start) };
  }

  /** What the sticky `pattern` matches next, without moving. */
  sees(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.mark();
    return pattern.exec(this.text)?.[0];
  }

  match(pattern: RegExp): string | undefined {
    const found = this.sees(pattern);
    this.position += found?.length ?? 0;
    return found;
  }

  take(symbol: string): boolean {
    if (!this.text.startsWith(symbol, this.mark())) return false;
    this.position += symbol.length;
    return true;
  }

  expect(symbol: string): void {
    if (!this.take(symbol)) this.expected(wanted.words(symbol));
  }

  takeWord(kind: WordKind, word: string): boolean {
    const written = spell(kind, word, this.surface);
    return this.sees(ANY_WORD) === written && this.take(written);
  }

  /** One of `words`, in its canonical spelling. */
  choice<T extends string>(kind: WordKind, words: readonly T[]): T {
    const chosen = words.find((word) => this.takeWord(kind, word));
    if (chosen !== undefined) return chosen;
    const written = words.map((word) => spell(kind, word, this.surface));
    return this.expected(wanted.words(...written), didYouMean(this.sees(ANY_WORD) ?? "", written));
  }

  /** What `pattern` matches, or anything at all in backticks. A bare name may be a keyword of `kind`. */
  name(pattern: RegExp, kind?: WordKind): string {
    const quoted = this.match(QUOTED_NAME);
    if (quoted !== undefined) return quoted.slice(1, -1).replaceAll("``", "`");
    const bare = this.match(pattern) ?? this.expected(wanted.name);
    return kind ? canonical(kind, bare, this.surface) : bare;
  }

  string(): string {
    return this.peek() === '"' ? this.json() as string : this.expected(wanted.text);
  }

  json(): Json {
    const reader = new JsonReader(this.text, this.position, { line: this.number });
    const value = reader.value();
    this.position = reader.position;
    return value;
  }

  end(): void {
    if (this.text.slice(this.position).trim() !== "") this.expected(wanted.endOfLine);
  }

  expected(what: Message, help?: Message): never {
    this.fail(messages.expected(what, this.sees(UPCOMING) ?? "", help ?? copiedCellHelp(this.text, this.position)));
  }

  fail(diagnostic: Diagnostic, span?: Span): never {
    const length = this.sees(UPCOMING)?.length ?? 1;
    throw new Fault({ ...diagnostic, span: span ?? { line: this.number, column: this.position + 1, length } });
  }

  /** Runs `check` on something just read, and points any fault at it. */
  checking<T>(span: Span | undefined, check: () => T): T {
    try {
      return check();
    } catch (error) {
      this.fail(diagnosticsOf(error)[0], span);
    }
  }
}

/** `name` as it must be written for `Line.name(pattern, kind)` to read it back. */
export function writtenName(name: string, pattern: RegExp, surface: Lang = "es", kind?: WordKind): string {
  const bare = kind ? spell(kind, name, surface) : name;
  pattern.lastIndex = 0;
  const readsBack = pattern.exec(bare)?.[0] === bare && !/^[`$]/.test(bare) &&
    (!kind || canonical(kind, bare, surface) === name);
  return readsBack ? bare : quotedName(name);
}

export function quotedName(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}
