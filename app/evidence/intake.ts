import { Fault, type Message } from "../../core/diagnostic.ts";
import type { FieldUse } from "../../core/measure/uses.ts";
import type { DeclaredField } from "../../core/relation/declaration.ts";
import { addElement, type Evidence } from "../../core/store/evidence.ts";
import { messages as storeMessages } from "../../core/store/messages.ts";
import { Table } from "../../core/store/table.ts";
import { plainName } from "../../core/suggest.ts";
import { isNode, type Json, type JsonObject } from "../../core/value.ts";
import type { Found } from "./documents/found.ts";
import type { LineMap } from "./documents/lines.ts";
import type { Purpose } from "./fast/purpose.ts";
import { isOneOf, WRITTEN_TYPES } from "../../core/vocabulary.ts";
import type { Comparison } from "./comparisons.ts";
import { dottedCells, withoutNulls } from "./dotted.ts";
import { gather } from "./gather.ts";
import { messages } from "./messages.ts";
import type { SourceOptions } from "./source.ts";

/** What the measures that are to be judged do with a field. */
export interface Use {
  /** One asks whether a row has it, or a value for it. */
  readonly isAsked: boolean;
  /** One asks with `has`, to which a key with no value is there. */
  readonly isHad?: boolean;
  /** None does more than `has`. */
  readonly isOnlyHad: boolean;
  /** The texts that it is compared with for equality. */
  readonly texts: ReadonlySet<string>;
}

/** What the project says of a relation. */
export interface Expectation {
  /** Whether a measure that is to be judged reads it. */
  readonly isJudged: boolean;
  /** The fields that any of its measures reads or asks for. */
  readonly read: ReadonlySet<string>;
  readonly declared: ReadonlyMap<string, DeclaredField & { readonly isOfVariant?: boolean }>;
  readonly uses: ReadonlyMap<string, Use>;
  readonly comparisons: readonly Comparison[];
  readonly fieldUses?: readonly FieldUse[];
}

export interface ReadOptions extends SourceOptions {
  readonly expectations?: ReadonlyMap<string, Expectation>;
  /** Without it, every field of every row is held in memory. */
  readonly purpose?: Purpose;
}

/** For a reader that opens the file again, and fills tables of its own. */
interface Hooks {
  /** Relations whose rows are to be dropped. */
  readonly closed?: ReadonlySet<string>;
  readonly onRead?: (bytes: number) => void;
}

/** Fields that flattening adds, so that a child relation can be joined to its parent. */
const ROW_NUMBER = "_fila", PARENT = "_padre", POSITION = "_indice", VALUE = "valor";
/** A row has one of these too only if a measure reads it, so the evidence of any other stays the same. */
const IN_ENGLISH = [[ROW_NUMBER, "_row"], [PARENT, "_parent"], [POSITION, "_index"], [VALUE, "_value"]];

function addEnglishLinks(fact: JsonObject, element: Json, read: Pick<ReadonlySet<string>, "has">): void {
  for (const [field, english] of IN_ENGLISH) {
    if (!read.has(english) || fact.has(english) || (field === VALUE && element instanceof Map)) continue;
    if (fact.has(field)) fact.set(english, fact.get(field)!);
  }
}

/** Of `known`, the one that `written` is, letter case, accents and spacing aside. */
export function knownName(written: string, known: readonly string[]): string | undefined {
  const squeezed = (name: string): string => plainName(name).replaceAll("_", "");
  return known.find((name) => name === written) ?? known.find((name) => plainName(name) === plainName(written)) ??
    known.find((name) => squeezed(name) === squeezed(written));
}

export interface Origin {
  /** The name from `--con name=file`. */
  readonly given?: string;
  /** The file's own name, which standard input lacks. */
  readonly stem?: string;
  /** What follows the `#`, if it is no JSONPath: the name of a sheet or a table. */
  readonly part?: string;
  /** Nothing asked for its rows to join another file's: no relation's name, no glob and no folder. */
  readonly isAlone?: boolean;
  readonly size: number;
}

type Retyping = (table: Table, expectation: Expectation | undefined, options: ReadOptions) => Promise<Table>;

/** Takes one file's rows into the evidence, whatever its format. Each table that it hands out starts empty. */
export class Intake {
  readonly #own = new Map<string, Table>();
  readonly #dotted = new Map<string, readonly string[]>();
  readonly #trails = new Map<Table, Found[]>();
  /** The lines of the parts of what is added, where the reader knows them. */
  lines?: LineMap;
  bareKeys?: ReadonlyMap<string, boolean>;

  constructor(
    readonly evidence: Evidence,
    readonly file: string,
    readonly origin: Origin,
    readonly options: ReadOptions & Hooks,
    readonly notes: Message[],
  ) {}

  /** The relation for rows that do not say whose they are. */
  defaultTable(): Table {
    return this.#table(this.defaultName());
  }

  defaultName(): string {
    const { given, stem } = this.origin;
    if (given !== undefined) return given;
    if (stem === undefined) throw new Fault(messages.needsName());
    return knownName(stem, [...this.options.expectations?.keys() ?? []]) ?? stem;
  }

  /** The relation that a document names. A given name replaces that of a document's only relation. */
  namedTable(name: string, seen: Set<string>): Table {
    return this.#table(this.nameOf(name, seen));
  }

  nameOf(name: string, seen: Set<string>): string {
    const { given } = this.origin;
    if (name.trim() === "") throw new Fault(storeMessages.blankRelation());
    if (seen.add(name).size > 1 && given !== undefined) throw new Fault(messages.namesItsOwn(given));
    const earlier = this.evidence.relations.get(name)?.file ?? this.file;
    if (this.origin.isAlone && earlier !== this.file) throw new Fault(messages.relationTwice(name, earlier));
    return given ?? name;
  }

  /** Whether the fast path should try the file. Once it has taken a file, it takes those after it too. */
  suitsScanner(path: string | undefined): path is string {
    const { purpose, flatten, encoding } = this.options;
    if (!purpose || path === undefined || flatten || (encoding !== undefined && !/^utf-?8$/i.test(encoding))) {
      return false;
    }
    // The scanner leaves a nested `null` in place, where a dotted field would find a key.
    const read = [...this.options.expectations?.values() ?? []].flatMap((expectation) => [...expectation.read]);
    if (this.options.nullIsAbsent && read.some((field) => field.includes("."))) return false;
    return this.origin.size >= purpose.tuning.fewestBytes || purpose.scanned.size > 0;
  }

  /** The relation for the members of a document that are not lists. */
  wrapperTable(relations: ReadonlySet<string>): Table {
    const { given, stem } = this.origin;
    if (relations.size === 0) return this.defaultTable();
    const name = given ?? stem ?? "";
    return this.#table(name === "" || this.#own.has(name) ? `${name}_raiz` : name);
  }

  /** Makes room for the rest of the file, if it goes on as its first `bytesRead` did. */
  reserve(bytesRead: number): void {
    const factor = Math.min(1.05 * this.origin.size / bytesRead, 1024);
    for (const table of this.#own.values()) table.reserve(factor);
    if (this.#own.size === this.evidence.relations.size) {
      this.evidence.pool.expect(this.evidence.pool.size * Math.max(factor - 1, 0));
    }
  }

  add(table: Table, element: Json, line: number, trail?: Found): void {
    if (trail) this.#trails.set(table, this.#trails.get(table) ?? []).get(table)![table.length] = trail;
    if (this.options.flatten && !isNode(element, "clave")) this.#addFlattened(table, element, line, new Map());
    else if (this.options.nullIsAbsent && element instanceof Map) {
      table.addFact(withoutNulls(element, this.#dottedFields(table), this.bareKeys), line);
    } else addElement(table, element, line);
  }

  /** Drops named markers, and turns what is declared a date or an amount into one, where the file's reader has not. */
  async convertDeclared(retyped: Retyping): Promise<void> {
    for (const [name, table] of this.#own) {
      const expectation = this.options.expectations?.get(name);
      const converts = [...expectation?.declared.values() ?? []].some(({ type }) => isOneOf(WRITTEN_TYPES, type));
      if (!converts && !this.options.nullMarkers?.length) continue;
      const typed = await retyped(table, expectation, this.options);
      this.#own.set(name, typed);
      if (this.#trails.has(table)) this.#trails.set(typed, this.#trails.get(table)!);
      if (this.evidence.relations.get(name) === table) this.evidence.relations.set(name, typed);
    }
  }

  /** Puts the file's rows after those that earlier files gave to the same relations, unless those are `closed`. */
  finish(closed?: ReadonlySet<string>): void {
    for (const table of this.#own.values()) {
      if (closed?.has(table.name)) continue;
      gather(this.evidence, table, this.options.expectations?.get(table.name), this.#trails.get(table));
    }
  }

  #table(name: string): Table {
    const { evidence, file } = this;
    if (!this.#own.has(name)) {
      const isFirst = !evidence.relations.has(name);
      this.#own.set(
        name,
        isFirst ? evidence.addRelation(name, file) : new Table(name, evidence.pool, evidence.limits, file),
      );
    }
    return this.#own.get(name)!;
  }

  #dottedCells(table: Table, element: Json): JsonObject {
    const dotted = this.#dottedFields(table);
    if (!(element instanceof Map) || dotted.length === 0) return new Map();
    const uses = this.options.expectations?.get(table.name)?.uses;
    const isOnlyHad = (field: string): boolean => uses?.get(field)?.isOnlyHad ?? false;
    return dottedCells(withoutNulls(element, dotted, this.bareKeys), dotted, isOnlyHad);
  }

  #dottedFields({ name }: Table): readonly string[] {
    if (!this.#dotted.has(name)) {
      this.#dotted.set(
        name,
        [...this.options.expectations?.get(name)?.read ?? []].filter((field) => field.includes(".")),
      );
    }
    return this.#dotted.get(name)!;
  }

  /** The number that the table's next row will have in its relation. */
  #nextRow(table: Table): bigint {
    const whole = this.evidence.relations.get(table.name)!;
    return BigInt(whole === table ? table.length : whole.length + table.length);
  }

  #addFlattened(table: Table, element: Json, line: number, links: JsonObject): void {
    const fact: JsonObject = new Map(), lists: [string, Json[]][] = [], row = this.#nextRow(table);
    const { uses, read } = this.options.expectations?.get(table.name) ?? {};
    const set = (field: string, value: Json, key = field): void => {
      // `pull_request:` says something by being there, unless the key holds values elsewhere or a measure wants one.
      if (value === null && this.bareKeys?.get(key) && uses?.get(field)?.isOnlyHad) return set(field, true);
      // Flattening takes an object or a list apart, and `has` must still find it.
      if (value !== null && typeof value === "object" && uses?.get(field)?.isAsked) set(field, true);
      if (Array.isArray(value)) lists.push([field, value]);
      else if (value instanceof Map) { for (const [key, inner] of value) set(`${field}_${key}`, inner, key); }
      else if (fact.has(field)) throw new Fault(messages.flattenedTwice(field));
      else if (value !== null || !this.options.nullIsAbsent) fact.set(field, value);
    };
    for (const [field, value] of element instanceof Map ? element : [[VALUE, element] as const]) set(field, value);
    for (const [field, value] of this.#dottedCells(table, element)) fact.set(field, value);
    for (const [field, value] of [...links, [ROW_NUMBER, row] as const]) set(field, value);
    if (read) addEnglishLinks(fact, element, read);
    table.addFact(fact, line);
    for (const [field, items] of lists) {
      const child = this.#table(`${table.name}_${field}`);
      for (const [i, item] of items.entries()) {
        const itemLine = this.lines?.get(items, i) ?? line;
        this.#addFlattened(child, item, itemLine, new Map([[PARENT, row], [POSITION, BigInt(i)]]));
      }
    }
  }
}
