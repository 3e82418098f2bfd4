/** What a judgement needs of an engine. */
import type { Message } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import type { Dialect } from "../../core/sql/dialect.ts";
import type { Cells, SqlTable } from "../../core/sql/table.ts";
import type { Expectation } from "../evidence/intake.ts";
import type { Source } from "../evidence/source.ts";

/** A relation, and where its rows are. */
export interface TableRequest {
  readonly relation: string;
  readonly sources: readonly Source[];
  readonly key?: readonly string[];
  readonly expectation?: Expectation;
  readonly limits: Limits;
  /** Takes remarks on how it was read. */
  readonly notes: Message[];
  /** Takes its relation, if it has rows of empty cells and nobody said whether they are facts. */
  readonly withEmptyRows: Set<string>;
}

export interface EngineTable extends SqlTable {
  /** A table in a file, where nobody said that a column of dates or amounts is text. */
  readonly isTabular?: boolean;
}

export interface Engine extends AsyncDisposable {
  readonly dialect: Dialect;
  /** The columns must be text, named `c1`, `c2`… A statement that fails is a `Fault`, and a lost engine a `Refusal`. */
  query(sql: string): Promise<Cells[]>;
  /** Nothing if there is no such table. */
  table(request: TableRequest): Promise<EngineTable | undefined>;
  /** Throws if rows changed between its queries, where the engine has no snapshot and can tell. */
  refuseChanged?(): void;
}

export interface Deadline {
  readonly seconds: number;
  /** Fires when the user interrupts. */
  readonly signal: AbortSignal;
}
