/** JSON evidence as it streams in: relations by name, one bare list of rows, or one row after another. */
import { Fault } from "../../../core/diagnostic.ts";
import { messages as jsonMessages } from "../../../core/json/messages.ts";
import { messages as storeMessages } from "../../../core/store/messages.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Pieces } from "../bytes.ts";
import type { Intake } from "../intake.ts";
import { messages } from "../messages.ts";
import { FlatRowScanner, GAVE_UP } from "./flat_row.ts";
import { Window } from "./window.ts";

const OPEN_OBJECT = 0x7b,
  CLOSE_OBJECT = 0x7d,
  OPEN_LIST = 0x5b,
  CLOSE_LIST = 0x5d,
  COMMA = 0x2c,
  COLON = 0x3a,
  QUOTE = 0x22;

/** A reader that pauses, by yielding, whenever it needs bytes that have not arrived. */
type Reading<T = void> = Generator<void, T, void>;

/** `layout` is "lines" for JSON Lines, and "document" for an object of relations or a bare list. */
export async function readJsonEvidence(pieces: Pieces, intake: Intake, layout: "lines" | "document"): Promise<void> {
  const window = new Window(intake.evidence.limits);
  const reading = new JsonEvidence(window, intake).read(layout);
  let awaited = 0;
  for await (const piece of pieces) {
    window.append(piece);
    // A row longer than the window is tried again only when there is twice as much of it.
    if (window.end < awaited) continue;
    reading.next();
    awaited = (window.end - window.position) * 2;
  }
  window.isLast = true;
  reading.next();
}

class JsonEvidence {
  readonly #scanner?: FlatRowScanner;

  constructor(readonly window: Window, readonly intake: Intake) {
    if (!intake.options.flatten) {
      this.#scanner = new FlatRowScanner(intake.options.nullIsAbsent ?? false, window.limits);
    }
  }

  *read(layout: "lines" | "document"): Reading {
    const { window, intake } = this;
    try {
      if (layout === "lines") return yield* this.#lines(intake.defaultTable());
      const first = yield* this.#next();
      if (first === OPEN_LIST) yield* this.#list(intake.defaultTable());
      else if (first === OPEN_OBJECT) yield* this.#relations();
      else window.fail(storeMessages.notAnObject());
      if ((yield* this.#next()) >= 0) window.fail(jsonMessages.trailingText(window.upcoming()));
    } catch (error) {
      if (error instanceof Fault && !error.diagnostics[0].span) window.fail(error.diagnostics[0]);
      throw error;
    }
  }

  *#lines(table: Table): Reading {
    while ((yield* this.#next()) >= 0) if (!this.#flatRows(table, false)) yield* this.#anyRow(table);
  }

  *#list(table: Table): Reading {
    this.window.position++;
    if ((yield* this.#next()) === CLOSE_LIST) return void this.window.position++;
    do if (!this.#flatRows(table, true)) yield* this.#anyRow(table); while (yield* this.#continues(CLOSE_LIST));
  }

  *#relations(): Reading {
    const { window, intake } = this, { line } = window;
    const keys = new Set<string>(), relations = new Set<string>(), loose: JsonObject = new Map();
    window.position++;
    if ((yield* this.#next()) === CLOSE_OBJECT) return void window.position++;
    do {
      if (window.peek() !== QUOTE) this.#expected('"…"');
      const name = (yield* this.#value(0)) as string;
      if (keys.has(name)) window.fail(jsonMessages.repeatedKey(name));
      keys.add(name);
      if ((yield* this.#next()) !== COLON) this.#expected(":");
      window.position++;
      if ((yield* this.#next()) === OPEN_LIST) yield* this.#list(intake.namedTable(name, relations));
      else if (intake.options.flatten || window.peek() < 0) loose.set(name, yield* this.#value(0));
      else window.fail({ ...storeMessages.notAList(name), help: messages.notRows });
    } while (yield* this.#continues(CLOSE_OBJECT));
    // What an API wraps around its lists (a total, a cursor) is one row, under the file's name.
    if (loose.size > 0) intake.add(intake.wrapperTable(relations), loose, line);
  }

  /** Reads flat rows for as long as they come, and stops just after the last. False if the first is not one. */
  #flatRows(table: Table, hasCommas: boolean): boolean {
    const { window } = this, scanner = this.#scanner, { bytes, view } = window, longest = window.limits.bytes_por_fila;
    let { position, line } = window, hasRead = false;
    while (scanner !== undefined && bytes[window.position] === OPEN_OBJECT && window.end - window.position <= longest) {
      const end = scanner.scan(bytes, view, window.position, table, window.line);
      if (end === GAVE_UP) break;
      position = window.position = end;
      line = window.line += scanner.newlines;
      hasRead = true;
      if (hasCommas) {
        if (window.peek() !== COMMA) break;
        window.position++;
      }
      window.peek();
    }
    window.position = position;
    window.line = line;
    return hasRead;
  }

  *#anyRow(table: Table): Reading {
    const { window } = this;
    for (;;) {
      const { position, line } = window, element = window.value(1);
      if (element !== undefined) {
        const after = [window.position, window.line];
        [window.position, window.line] = [position, line]; // So that a fault points at the row.
        this.intake.add(table, element, line);
        [window.position, window.line] = after;
        return;
      }
      yield;
    }
  }

  *#value(enclosing: number): Reading<Json> {
    for (;; yield) {
      const value = this.window.value(enclosing);
      if (value !== undefined) return value;
    }
  }

  /** The next byte that is not white space, or -1 at the end of the file. */
  *#next(): Reading<number> {
    while (this.window.peek() < 0 && !this.window.isLast) yield;
    return this.window.peek();
  }

  /** Steps over a comma, and says true, or over `closer`. */
  *#continues(closer: number): Reading<boolean> {
    const byte = yield* this.#next();
    if (byte !== COMMA && byte !== closer) this.#expected(`, | ${String.fromCharCode(closer)}`);
    this.window.position++;
    if (byte === COMMA && (yield* this.#next()) === closer) this.window.fail(jsonMessages.trailingComma());
    return byte === COMMA;
  }

  #expected(wanted: string): never {
    const { window } = this;
    return window.fail(window.peek() < 0 ? messages.cutShort() : jsonMessages.expected(wanted, window.upcoming()));
  }
}
