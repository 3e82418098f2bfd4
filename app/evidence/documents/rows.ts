/** A file held whole, to rows. */
import { type Diagnostic, Fault } from "../../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../../core/limits.ts";
import type { Table } from "../../../core/store/table.ts";
import { isNode, type Json, type JsonObject } from "../../../core/value.ts";
import { inSource, type SourceText } from "../../../dsl/document.ts";
import type { Pieces } from "../bytes.ts";
import type { Intake, Use } from "../intake.ts";
import { messages } from "../messages.ts";
import type { Parsed, Reader } from "../reader.ts";
import { childOf, type Found, itemsOf } from "./found.ts";
import { failOn } from "./lines.ts";
import { ODDITIES } from "./messages.ts";
import type { Selector } from "./select.ts";
import { checkOrderedText, withDeclaredTypes, withKnownCase } from "./typed.ts";

/** A longer line, such as all of a minified file, is not quoted in an error. */
const LONGEST_QUOTED = 4096;

/** With no selector, a list's items are rows, and any other document is one. */
export async function readDocuments(
  reader: Reader,
  pieces: Pieces,
  intake: Intake,
  selector?: Selector,
): Promise<void> {
  const { limits } = intake.evidence;
  if (reader.isUntyped) selector?.refuseNonText();
  const text = await wholeText(pieces, reader.limit ?? "bytes_por_documento", limits);
  try {
    const parsed = await reader.parse!(text, limits, intake.origin.part);
    for (const secret of parsed.secrets ?? []) intake.evidence.pool.secrets.add(secret);
    const roots = parsed.documents.map(({ value, line }, i): Found => ({ value, line, document: i + 1, keys: [] }));
    if (roots.length === 0 && !selector) throw new Fault(messages.empty());
    const rows = new Rows(reader, parsed, intake);
    if (selector) rows.add(intake.defaultTable(), roots.flatMap((root) => selector.pick(root, parsed)), true);
    else for (const root of roots) rows.addDocument(root);
  } catch (error) {
    if (error instanceof RangeError && /call stack/.test(error.message)) throw new Fault(tooDeep(limits));
    if (!(error instanceof Fault) || reader.holdsSecrets) throw error;
    throw new Fault(error.diagnostics.map((each) => quoting({ file: intake.file, text }, each)));
  }
}

class Rows {
  readonly #relations = new Set<string>();

  constructor(readonly reader: Reader, readonly parsed: Parsed, readonly intake: Intake) {
    intake.lines = parsed.lines;
    intake.bareKeys = parsed.bareKeys;
  }

  addDocument(root: Found): void {
    const { intake, parsed } = this;
    const { value } = root;
    if (Array.isArray(value)) return this.add(intake.defaultTable(), itemsOf(root, parsed));
    if (!this.reader.mayNameRelations || !holdsRelations(value)) return this.add(intake.defaultTable(), [root]);
    for (const name of value.keys()) {
      this.add(intake.namedTable(name, this.#relations), itemsOf(childOf(root, name, parsed), parsed));
    }
  }

  add(table: Table, rows: readonly Found[], isPicked = false): void {
    const expectation = this.intake.options.expectations?.get(table.name);
    const valueField = expectation?.read.has("valor") || expectation?.declared.has("valor") ? "valor" : "value";
    const { nullIsAbsent, flatten } = this.intake.options;
    const { bareKeys } = this.parsed;
    const bearsNulls = (isPicked || !this.reader.mayNameRelations) && !nullIsAbsent && !flatten;
    for (const found of rows) {
      try {
        const written = isPicked ? asRow(found.value, valueField) : found.value;
        const row = bearsNulls && written instanceof Map
          ? withNullsSettled(written, bareKeys, expectation?.uses)
          : written;
        this.intake.add(table, row instanceof Map ? this.#asExpected(row, table) : row, found.line, found);
      } catch (error) {
        if (error instanceof Fault) failOn(found.line, error.diagnostics[0]);
        throw error;
      }
    }
  }

  #asExpected(row: JsonObject, table: Table): JsonObject {
    const { ignoresCase, isUntyped } = this.reader;
    const expectation = this.intake.options.expectations?.get(table.name);
    if (!expectation) return row;
    const named = ignoresCase ? withKnownCase(row, [...expectation.read, ...expectation.declared.keys()]) : row;
    if (isUntyped) checkOrderedText(named, table, expectation);
    return isUntyped ? withDeclaredTypes(named, table, expectation) : named;
  }
}

/** With its line quoted, and what is odd about that line where an editor would not show it. */
function quoting(source: SourceText, diagnostic: Diagnostic): Diagnostic {
  const quoted = inSource(source, diagnostic);
  const line = quoted.sourceLine ?? "";
  const help = quoted.help ?? ODDITIES.find(([pattern]) => pattern.test(line))?.[1];
  return { ...quoted, help, sourceLine: line.length > LONGEST_QUOTED ? undefined : quoted.sourceLine };
}

/** A key with no value, such as a Compose volume's, is a row with no fields. */
function asRow(value: Json, valueField: string): JsonObject {
  if (value instanceof Map) return value;
  return new Map(value === null ? [] : [[valueField, value]]);
}

/**
 * A row cannot hold a `null`, so it is dropped unless a measure asks `has` of its key. Then a bare key, such as
 * `pull_request:`, is there. Any other stays, to be refused: a rule that a value is present must not pass it.
 */
function withNullsSettled(row: JsonObject, bareKeys: Parsed["bareKeys"], uses?: ReadonlyMap<string, Use>): JsonObject {
  const members = [...row].filter(([name, value]) => value !== null || uses?.get(name)?.isHad);
  const isThere = (name: string): boolean => Boolean(bareKeys?.get(name)) && uses!.get(name)!.isOnlyHad;
  return new Map(members.map(([name, value]) => [name, value === null && isThere(name) ? true : value]));
}

function holdsRelations(value: Json): value is JsonObject {
  const isRows = (rows: Json): boolean =>
    Array.isArray(rows) && rows.every((row) => row instanceof Map || isNode(row, "clave"));
  return value instanceof Map && [...value.values()].every(isRows);
}

function tooDeep(limits: Limits): Diagnostic {
  return overLimit("anidamiento", limits, "el anidamiento", "the nesting");
}

/** Every line ends in LF. */
async function wholeText(pieces: Pieces, limit: keyof Limits, limits: Limits): Promise<string> {
  let text = "";
  let bytes = 0;
  for await (const piece of pieces) {
    bytes += piece.length;
    if (bytes > limits[limit]) throw new Fault(overLimit(limit, limits, "el documento", "the document"));
    text += new TextDecoder().decode(piece);
  }
  return text.replace(/\r\n?/g, "\n");
}
