/** JSON evidence as it streams in: relations by name, one bare list of rows, or one row after another. */
import { Fault } from "../../../core/diagnostic.ts";
import { messages as jsonMessages } from "../../../core/json/messages.ts";
import { messages as storeMessages } from "../../../core/store/messages.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Pieces } from "../bytes.ts";
import { LineMap } from "../documents/lines.ts";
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

/** From this much of a file, the size of the whole is a fair guess. */
const SAMPLE_BYTES = 2 ** 21;

/** A reader that pauses, by yielding, whenever it needs bytes that have not arrived. */
type Reading<T = void> = Generator<void, T, void>;

/** `layout` is "lines" for JSON Lines, and "document" for an object of relations or a bare list. */
export async function readJsonEvidence(pieces: Pieces, intake: Intake, layout: "lines" | "document"): Promise<void> {
  const input = new Window(intake.evidence.limits);
  const reading = new JsonEvidence(input, intake).read(layout);
  let awaited = 0, arrived = 0;
  for await (const piece of pieces) {
    input.append(piece);
    if (arrived < SAMPLE_BYTES && (arrived += piece.length) >= SAMPLE_BYTES) intake.reserve(arrived - piece.length);
    // A row longer than what has arrived is tried again only when there is twice as much of it.
    if (input.end < awaited) continue;
    reading.next();
    awaited = (input.end - input.position) * 2;
  }
  input.isLast = true;
  reading.next();
}

class JsonEvidence {
  readonly #scanner?: FlatRowScanner;

  constructor(readonly input: Window, readonly intake: Intake) {
    if (!intake.options.flatten) {
      this.#scanner = new FlatRowScanner(intake.options.nullIsAbsent ?? false, input.limits);
    }
  }

  *read(layout: "lines" | "document"): Reading {
    const { input, intake } = this;
    try {
      if (layout === "lines") return yield* this.#lines(intake.defaultTable());
      const first = yield* this.#next();
      if (first === OPEN_LIST) yield* this.#list(intake.defaultTable());
      else if (first === OPEN_OBJECT) yield* this.#relations();
      else input.fail(storeMessages.notAnObject());
      if ((yield* this.#next()) >= 0) input.fail(jsonMessages.trailingText(input.upcoming()));
    } catch (error) {
      if (error instanceof Fault && !error.diagnostics[0].span) input.fail(error.diagnostics[0]);
      throw error;
    }
  }

  *#lines(table: Table): Reading {
    while ((yield* this.#next()) >= 0) if (!this.#flatRows(table, false)) yield* this.#anyRow(table);
  }

  *#list(table: Table): Reading {
    this.input.position++;
    if ((yield* this.#next()) === CLOSE_LIST) return void this.input.position++;
    do if (!this.#flatRows(table, true)) yield* this.#anyRow(table); while (yield* this.#continues(CLOSE_LIST));
  }

  *#relations(): Reading {
    const { input, intake } = this, { line } = input;
    const keys = new Set<string>(), relations = new Set<string>(), loose: JsonObject = new Map();
    const looseLines = new LineMap();
    input.position++;
    if ((yield* this.#next()) === CLOSE_OBJECT) return void input.position++;
    do {
      if (input.peek() !== QUOTE) this.#expected('"…"');
      const name = (yield* this.#value(0)) as string;
      if (keys.has(name)) input.fail(jsonMessages.repeatedKey(name));
      keys.add(name);
      if ((yield* this.#next()) !== COLON) this.#expected(":");
      input.position++;
      this.#noteLinesIn(looseLines);
      if ((yield* this.#next()) === OPEN_LIST) yield* this.#list(intake.namedTable(name, relations));
      else if (intake.options.flatten || input.peek() < 0) loose.set(name, yield* this.#value(0));
      else input.fail({ ...storeMessages.notAList(name), help: messages.notRows });
    } while (yield* this.#continues(CLOSE_OBJECT));
    this.#noteLinesIn(looseLines);
    // What an API wraps around its lists (a total, a cursor) is one row, under the file's name.
    if (loose.size > 0) intake.add(intake.wrapperTable(relations), loose, line);
  }

  /** Reads flat rows for as long as they come, and stops just after the last. False if the first is not one. */
  #flatRows(table: Table, hasCommas: boolean): boolean {
    const { input } = this, scanner = this.#scanner, { bytes, view } = input, longest = input.limits.bytes_por_fila;
    let { position, line } = input, hasRead = false;
    while (scanner !== undefined && bytes[input.position] === OPEN_OBJECT && input.end - input.position <= longest) {
      const end = scanner.scan(bytes, view, input.position, table, input.line);
      if (end === GAVE_UP) break;
      position = input.position = end;
      line = input.line += scanner.newlines;
      hasRead = true;
      if (hasCommas) {
        if (input.peek() !== COMMA) break;
        input.position++;
      }
      input.peek();
    }
    input.position = position;
    input.line = line;
    return hasRead;
  }

  *#anyRow(table: Table): Reading {
    const { input } = this;
    this.#noteLinesIn(new LineMap());
    for (;;) {
      const { position, line } = input, element = input.value(1);
      if (element !== undefined) {
        const after = [input.position, input.line];
        [input.position, input.line] = [position, line]; // So that a fault points at the row.
        this.intake.add(table, element, line);
        [input.position, input.line] = after;
        return;
      }
      yield;
    }
  }

  /** Flattening makes rows of a row's nested items, and each has a line of its own. */
  #noteLinesIn(lines: LineMap): void {
    if (this.intake.options.flatten) this.intake.lines = this.input.lines = lines;
  }

  *#value(enclosing: number): Reading<Json> {
    for (;; yield) {
      const value = this.input.value(enclosing);
      if (value !== undefined) return value;
    }
  }

  /** The next byte that is not white space, or -1 at the end of the file. */
  *#next(): Reading<number> {
    while (this.input.peek() < 0 && !this.input.isLast) yield;
    return this.input.peek();
  }

  /** Steps over a comma, and says true, or over `closer`. */
  *#continues(closer: number): Reading<boolean> {
    const byte = yield* this.#next();
    if (byte !== COMMA && byte !== closer) this.#expected(`, | ${String.fromCharCode(closer)}`);
    this.input.position++;
    if (byte === COMMA && (yield* this.#next()) === closer) this.input.fail(jsonMessages.trailingComma());
    return byte === COMMA;
  }

  #expected(wanted: string): never {
    const { input } = this;
    return input.fail(input.peek() < 0 ? messages.cutShort() : jsonMessages.expected(wanted, input.upcoming()));
  }
}
