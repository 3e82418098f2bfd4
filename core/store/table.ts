import { Fault, type RowOrigin } from "../diagnostic.ts";
import { type Limits, overLimit } from "../limits.ts";
import type { Json, JsonObject } from "../value.ts";
import { Progressions, withoutScratch } from "./arrays.ts";
import { Column } from "./column.ts";
import { derivedVector, isDerived } from "./nested.ts";
import type { TextPool } from "./text_pool.ts";
import { constant, gather, valueAt, type Vector } from "./vector.ts";

/** Rows that a pipeline can range over: a relation, or the groups of an `agrupar`. */
export interface Rows {
  readonly length: number;
  readonly pool?: TextPool;
  fields(): Iterable<string>;
  /** The field in every row, absent where a row lacks it. */
  vector(field: string): Vector;
  fact(row: number): JsonObject;
  origin(row: number): RowOrigin | undefined;
}

/** The fields of a row in the order written, as a path in a tree that rows with the same beginning share. */
export class Shape {
  /** The latest successor: nearly always the next row's too, so a reader tries it before any lookup. */
  likelyNext: Shape | null = null;
  /** The bytes that came before this shape's last value, when a reader last saw them. */
  lead: { readonly words: readonly number[]; readonly length: number; readonly newlines: number } | null = null;
  successors: Map<string, Shape> | null = null;

  constructor(readonly id: number, readonly parent: Shape | null, readonly column: Column | null) {}
}

/** One relation of the evidence, stored by column. */
export class Table implements Rows {
  length = 0;
  /** The `["clave", …]` header as it came; validation judges it. */
  header: Json[] | null = null;
  /** Its rows came from a file of columns, such as a CSV. */
  isTabular = false;
  /** For a sensor's rows, which come from many files. */
  placeOf?: (row: number) => RowOrigin | undefined;
  readonly columns: Map<string, Column> = new Map();
  readonly #derived = new Map<string, Vector>();
  readonly emptyShape: Shape = new Shape(0, null, null);
  readonly #shapes: Shape[] = [this.emptyShape];
  readonly #shapeOfRow = new Progressions();
  readonly #lineOfRow = new Progressions();

  constructor(readonly name: string, readonly pool: TextPool, readonly limits: Limits, readonly file?: string) {}

  /** The shape that has `field` after those of `shape`. */
  extend(shape: Shape, field: string): Shape {
    if (shape.likelyNext?.column?.name === field) return shape.likelyNext;
    let next = (shape.successors ??= new Map()).get(field);
    if (next === undefined) {
      if (!this.columns.has(field)) this.columns.set(field, new Column(field, this.pool));
      next = new Shape(this.#shapes.length, shape, this.columns.get(field)!);
      this.#shapes.push(next);
      shape.successors.set(field, next);
    }
    return shape.likelyNext = next;
  }

  /** Closes the row whose cells were just pushed to the columns of `shape`. */
  endRow(shape: Shape, line: number): void {
    if (this.length === this.limits.filas_por_relacion) {
      const { name, limits } = this;
      throw new Fault(overLimit("filas_por_relacion", limits, `la relación «${name}»`, `the relation "${name}"`));
    }
    this.#shapeOfRow.push(shape.id);
    this.#lineOfRow.push(line);
    this.length++;
  }

  /** Makes room for `factor` times what has been read, which spares copying the columns as they grow. */
  reserve(factor: number): void {
    for (const column of this.columns.values()) {
      column.reserve(Math.min(column.count * factor, this.limits.filas_por_relacion));
    }
  }

  addFact(fact: Iterable<readonly [string, Json]>, line = 0): void {
    let shape = this.emptyShape;
    for (const [field, value] of fact) {
      shape = this.extend(shape, field);
      shape.column!.pushValue(this.length, value);
    }
    this.endRow(shape, line);
  }

  /** Those that its rows were read from. */
  files(): string[] {
    return this.file === undefined ? [] : [this.file];
  }

  fields(): Iterable<string> {
    return this.columns.keys();
  }

  vector(field: string): Vector {
    if (!isDerived(field)) return this.columns.get(field)?.vector(this.length) ?? constant(null, this.pool);
    if (!this.#derived.has(field)) this.#derived.set(field, derivedVector(this, field));
    return this.#derived.get(field)!;
  }

  fact(row: number): JsonObject {
    const cells: [string, Json][] = [];
    for (let shape = this.#shapes[this.#shapeOfRow.at(row)]; shape.column !== null; shape = shape.parent!) {
      cells.push([shape.column.name, shape.column.valueIn(row)]);
    }
    return new Map(cells.reverse());
  }

  origin(row: number): RowOrigin | undefined {
    if (this.placeOf) return this.placeOf(row);
    const line = this.#lineOfRow.at(row);
    return this.file === undefined || line === 0 ? undefined : { file: this.file, line };
  }
}

/** A group's key, left where it is among the keys of the rows until a later step reads it. */
export interface KeyOfGroups {
  readonly keys: Vector;
  readonly firstRows: Int32Array;
}

/** The output of an `agrupar`. */
export class Groups implements Rows {
  /** `placesOf` says where a group's first two rows were read. */
  constructor(
    readonly length: number,
    readonly columns: Map<string, Vector | KeyOfGroups>,
    readonly pool: TextPool,
    readonly placesOf?: (group: number) => RowOrigin[],
  ) {}

  fields(): Iterable<string> {
    return this.columns.keys();
  }

  vector(field: string): Vector {
    const column = this.columns.get(field) ?? constant(null, this.pool);
    if (!("keys" in column)) return column;
    const vector = withoutScratch(() => gather(column.keys, column.firstRows));
    this.columns.set(field, vector);
    return vector;
  }

  fact(row: number): JsonObject {
    const cellOf = (column: Vector | KeyOfGroups): Json =>
      "keys" in column ? valueAt(column.keys, column.firstRows[row], this.pool) : valueAt(column, row, this.pool);
    return new Map([...this.columns].map(([name, column]) => [name, cellOf(column)]));
  }

  origin(): undefined {
    return undefined;
  }
}
