/** The lines of a document's parts. */
import { type Diagnostic, Fault, type Span } from "../../../core/diagnostic.ts";
import { SourceMap } from "../../../core/source_map.ts";
import type { Json, JsonObject } from "../../../core/value.ts";

export type Parent = Json[] | JsonObject;
export type Step = string | number;

/** Where each member of an object, and each item of a list, starts. One that is left out is on its parent's line. */
export class LineMap {
  readonly #lines = new Map<readonly Json[] | JsonObject, Map<Step, number>>();

  get(parent: Parent, step: Step): number | undefined {
    return this.#lines.get(parent)?.get(step);
  }

  set(parent: readonly Json[] | JsonObject, step: Step, line: number): void {
    const known = this.#lines.get(parent) ?? new Map();
    this.#lines.set(parent, known.set(step, line));
  }

  put(members: JsonObject, name: string, value: Json, line: number): void {
    members.set(name, value);
    this.set(members, name, line);
  }

  push(items: Json[], item: Json, line: number): void {
    this.set(items, items.push(item) - 1, line);
  }
}

/** Takes the spans that the JSON reader finds in a text that starts on `firstLine`, and keeps their lines alone. */
export class LineRecorder extends SourceMap {
  constructor(private readonly lines: LineMap, private readonly firstLine = 1) {
    super();
  }

  override set(parent: readonly Json[] | JsonObject, step: Step, span: Span | undefined): void {
    if (span === undefined) return;
    const line = this.firstLine + span.line - 1;
    if (line > 1) this.lines.set(parent, step, line);
  }
}

/** For a format in which a name may come more than once: one value stays as it is, and several become a list. */
export class Repeats {
  readonly #names = new Map<Parent, Set<Step>>();

  constructor(private readonly lines: LineMap) {}

  has(parent: Parent, step: Step): boolean {
    return this.#names.get(parent)?.has(step) ?? false;
  }

  add(members: JsonObject, name: string, value: Json, line: number): void {
    const earlier = members.get(name);
    if (earlier === undefined) {
      this.#names.set(members, (this.#names.get(members) ?? new Set<Step>()).add(name));
      return this.lines.put(members, name, value, line);
    }
    const items = Array.isArray(earlier) ? earlier : [earlier];
    this.lines.push(items, value, line);
    members.set(name, items);
  }
}

/** From an offset in a text to its line. */
export class LineFinder {
  readonly #starts = [0];

  constructor(text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  lineAt(offset: number): number {
    let [low, high] = [1, this.#starts.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#starts[middle - 1] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  failAt(offset: number, diagnostic: Diagnostic): never {
    const line = this.lineAt(offset);
    return failOn(line, diagnostic, offset - this.#starts[line - 1] + 1);
  }
}

export function failOn(line: number, diagnostic: Diagnostic, column = 1): never {
  throw new Fault({ ...diagnostic, span: { line, column, length: 1 } });
}
