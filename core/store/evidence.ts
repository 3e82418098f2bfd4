import { type Diagnostic, Fault } from "../diagnostic.ts";
import { brief, quoted } from "../display.ts";
import { DEFAULT_LIMITS, type Limits } from "../limits.ts";
import { isFilled, isNode, type Json } from "../value.ts";
import { encodeKeys } from "./keys.ts";
import { messages } from "./messages.ts";
import { Table } from "./table.ts";
import { TextPool } from "./text_pool.ts";
import { ABSENT, firstRowOf, NESTED, slice } from "./vector.ts";

/** The relations that one run judges. Readers fill it; it must not change once a measure has seen it. */
export class Evidence {
  readonly pool: TextPool = new TextPool();
  readonly relations: Map<string, Table> = new Map();
  /** The day that `hoy()` gives, as YYYY-MM-DD. It is an input like the rows: the engine has no clock. */
  today?: string;
  #fault: Diagnostic | null | undefined;

  constructor(readonly limits: Limits = DEFAULT_LIMITS) {}

  addRelation(name: string, file?: string): Table {
    const table = new Table(name, this.pool, this.limits, file);
    this.relations.set(name, table);
    return table;
  }

  /** The first broken header, `null` or key in any relation, read by a measure or not. Found once. */
  fault(): Diagnostic | null {
    if (this.#fault !== undefined) return this.#fault;
    for (const table of this.relations.values()) {
      const fault = headerFault(table.name, table.header) ?? nullFault(table) ?? keyFault(table);
      if (fault) return this.#fault = fault;
    }
    return this.#fault = null;
  }
}

export function evidenceFrom(document: Json, limits: Limits = DEFAULT_LIMITS, today?: string): Evidence {
  if (!(document instanceof Map)) throw new Fault(messages.notAnObject());
  const evidence = new Evidence(limits);
  evidence.today = today;
  for (const [name, rows] of document) {
    if (!Array.isArray(rows)) throw new Fault(messages.notAList(name));
    const table = evidence.addRelation(name);
    for (const row of rows) addElement(table, row, 0);
  }
  return evidence;
}

/** Adds the next element of a relation's list: a fact or, in first place, a header. */
export function addElement(table: Table, element: Json, line: number): void {
  if (element instanceof Map) table.addFact(element, line);
  else if (table.length === 0 && table.header === null && isNode(element, "clave")) table.header = element;
  else throw new Fault(messages.notAFact(table.name, table.length));
}

export function headerFault(relation: string, header: Json[] | null): Diagnostic | undefined {
  if (header === null) return undefined;
  const fields = header[1];
  const isSound = header.length === 2 && Array.isArray(fields) && fields.length > 0 && fields.every(isFilled) &&
    new Set(fields).size === fields.length;
  return isSound ? undefined : messages.badHeader(relation, brief(header));
}

function nullFault(table: Table): Diagnostic | undefined {
  let row = Infinity;
  for (const column of table.columns.values()) {
    const found = column.firstNull();
    if (found >= 0) row = Math.min(row, found);
  }
  if (row === Infinity) return undefined;
  const [field] = [...table.fact(row)].find(([, value]) => value === null)!;
  return { ...messages.explicitNull(table.name, row, field), origin: table.origin(row) };
}

function keyFault(table: Table): Diagnostic | undefined {
  if (table.header === null || table.length === 0) return undefined;
  const fields = table.header[1] as string[];
  let sound = table.length, lacking = "";
  for (const field of fields) {
    const row = firstRowOf(table.vector(field), ABSENT | NESTED);
    if (row >= 0 && row < sound) [sound, lacking] = [row, field];
  }
  const keys = fields.map((field) => slice(table.vector(field), 0, sound));
  const { codes } = encodeKeys([{ keys, length: sound }], table.pool);
  // Until the first repeat, each row's code is its own number.
  const row = codes.findIndex((code, i) => code !== i);
  const key = fields.join(", ");
  if (row >= 0) {
    const repeated = messages.keyRepeated(table.name, key, row, codes[row], quoted(table.fact(row)));
    return { ...repeated, origin: table.origin(row) };
  }
  if (sound === table.length) return undefined;
  return { ...messages.keyMissing(table.name, key, sound, lacking), origin: table.origin(sound) };
}
