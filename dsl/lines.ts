import { collecting, type Diagnostic, Fault, type Lang, type Message, type Span } from "../core/diagnostic.ts";
import { YIELDING_FUNCTIONS } from "../core/scalars/names.ts";
import { SourceMap } from "../core/source_map.ts";
import type { Json } from "../core/value.ts";
import { surfaceOf } from "./keywords.ts";
import { Line, NAME, type Placed } from "./line.ts";
import { messages, wanted } from "./messages.ts";
import { checkVersion } from "./version.ts";

/** The functions that a project can call, or at least its own. */
export type FunctionNames = Pick<ReadonlySet<string>, "has">;

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export function isComment(line: string): boolean {
  return /^\s*#/.test(line);
}

/** What reading one file gathers on the way. */
export class Reading {
  readonly spans: SourceMap = new SourceMap();
  readonly faults: Diagnostic[] = [];
  surface: Lang = "es";

  /** `scalars` are those that the project can call, when they are known. */
  constructor(readonly scalars?: FunctionNames) {}

  /** Whether `written` names a function of the project, though it is also the English for a built-in one. */
  isOwnFunction(written: string): boolean {
    return Object.values<string>(YIELDING_FUNCTIONS).includes(written) && this.scalars?.has(written) === true;
  }

  /** A list whose items remember where they were written. */
  node(...items: ReadonlyArray<Placed | string>): Json[] {
    const node: Json[] = [];
    for (const item of items) this.append(node, item);
    return node;
  }

  append(node: Json[], item: Placed | string): void {
    if (typeof item !== "string") this.spans.set(node, node.length, item.span);
    node.push(typeof item === "string" ? item : item.value);
  }

  /** Reads the rest of a line. After a fault it gives `standIn`, so that the lines below are still checked. */
  finish<T>(line: Line, standIn: T, read: () => T): T {
    return collecting(this.faults, () => {
      const result = read();
      line.end();
      return result;
    }) ?? standIn;
  }
}

/** The lines of a file that are not comments, taken in order. */
export class Lines {
  #next = 0;

  constructor(readonly all: readonly Line[]) {}

  /** Also settles the file's language, and honours a first line that asks for a version of the syntax. */
  static of(text: string, reading: Reading): Lines {
    const lines = new Lines(splitLines(text).flatMap((line, i) => isComment(line) ? [] : [new Line(line, i + 1)]));
    reading.surface = surfaceOf(lines.#firstWords(), reading.surface);
    for (const line of lines.all) line.surface = reading.surface;
    const first = lines.peek();
    if (first?.startsWith("sintaxis") && !first.text.includes(":")) {
      lines.take().choice("clause", ["sintaxis"]);
      const version = first.placed(() => first.name(NAME));
      first.checking(version.span, () => checkVersion("sintaxis", version.value));
      first.end();
    }
    if (!lines.peek()) throw new Fault({ ...messages.emptyFile(), span: { line: 1, column: 1, length: 1 } });
    return lines;
  }

  /** The next line that is not blank. */
  peek(): Line | undefined {
    while (this.all[this.#next]?.isBlank) this.#next++;
    return this.all[this.#next];
  }

  take(): Line {
    this.peek();
    return this.all[this.#next++];
  }

  /** Takes the next line if it is indented deeper than `spaces`. */
  takeBelow(spaces: number): Line | undefined {
    return (this.peek()?.indent ?? 0) > spaces ? this.take() : undefined;
  }

  /** Takes raw lines, blank ones among them, for as long as `belongs` says. */
  takeRaw(belongs: (line: Line) => boolean): Line[] {
    const start = this.#next;
    while (this.#next < this.all.length && belongs(this.all[this.#next])) this.#next++;
    return this.all.slice(start, this.#next);
  }

  rest(): Line[] {
    return this.takeRaw(() => true).filter((line) => !line.isBlank);
  }

  /** Fails on the next line, or after the last, for want of `what`. */
  expected(what: Message, help?: Message): never {
    this.peek()?.expected(what, help);
    throw new Fault({ ...messages.missing(what), help, span: this.#endOfLast() });
  }

  end(help?: Message): void {
    if (this.peek()) this.expected(wanted.endOfFile, help);
  }

  #endOfLast(): Span | undefined {
    const last = this.all.findLast((line) => !line.isBlank && line.number > 0);
    return last && { line: last.number, column: last.text.trimEnd().length + 1, length: 1 };
  }

  *#firstWords(): Iterable<string> {
    for (const line of this.all) yield line.firstWord;
  }
}
