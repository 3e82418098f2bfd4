import { type Diagnostic, diagnosticsOf, Fault, type Message } from "../diagnostic.ts";
import type { Limits } from "../limits.ts";
import type { TextPool } from "../store/text_pool.ts";
import { fromValues, valueAt, type Vector } from "../store/vector.ts";
import type { Json, Scalar } from "../value.ts";

/** The state of one measure's evaluation. */
export interface Run {
  readonly pool: TextPool;
  readonly limits: Limits;
  /** What `hoy()` gives. */
  readonly today?: string;
  textBuilt: number;
}

/** What is known of an expression's values without computing them. */
export interface Outline {
  /** The kinds that can occur. */
  readonly mask: number;
  /** No number is larger than this in size. */
  readonly bound: number;
  /** No number is below this. Left out, nothing is known. */
  readonly lowest?: number;
  /** No number is smaller than this in size, which can show that a divisor is never zero. */
  readonly least?: number;
}

/** `null` is a literal, which takes the unit of whatever it meets; `undefined` is unknown. */
export type Unit = string | null | undefined;

export interface ScalarFunction {
  readonly name: string;
  readonly fewestArguments: number;
  /** `Infinity` when variadic. */
  readonly mostArguments: number;
  readonly about?: Message;
  /** Arguments worth trying when evidence is searched for. */
  readonly examples?: readonly Scalar[];
  readonly unit?: string;
  readonly argumentUnits?: readonly string[];
  /** For a function whose unit depends on those of its arguments. */
  deriveUnit?(args: readonly Unit[]): Unit;
  /** The kind of node that a call compiles to, when the engine evaluates it itself. */
  readonly form?: "missing" | "or_else" | "if" | "row";
  /** Its result is absent where its first argument is. */
  readonly keepsAbsence?: boolean;
  /** The function of which this one says whether it would take a value. */
  readonly tests?: ScalarFunction;
  /** Throws a `Fault` if a call with this literal argument could never work, so that the measure does not load. */
  checkLiteral?(position: number, value: Json): void;
  /** Computes `length` rows at once. */
  call(args: readonly Vector[], length: number, run: Run): Vector;
  /** The outline of the result, only if no such arguments can make the call fail. It lets a join skip pairs. */
  outline?(args: readonly Outline[]): Outline | undefined;
  /**
   * The outline of the result, for a function that refuses an argument for its own value, whatever the others are.
   * A join may skip pairs once each value has been tried with any partner.
   */
  readonly outlineOfAccepted?: Outline;
}

export type Scalars = ReadonlyMap<string, ScalarFunction>;

/** A fault in one row of a batch. The evaluator knows which fact and which node that is, and says so. */
export class RowFault extends Fault {
  constructor(diagnostic: Diagnostic, readonly row: number) {
    super(diagnostic);
  }
}

/** The general path behind every fast one: `compute` gets one row's values at a time. */
export function rowByRow(args: readonly Vector[], length: number, run: Run, compute: (values: Json[]) => Json): Vector {
  let current = 0;
  try {
    return fromValues(length, run.pool, (row) => {
      current = row;
      return compute(args.map((vector) => valueAt(vector, row, run.pool)));
    });
  } catch (error) {
    throw new RowFault(diagnosticsOf(error)[0], current);
  }
}

export function arityText(fewest: number, most: number): string {
  return most === Infinity ? `${fewest}+` : most === fewest ? String(fewest) : `${fewest}..${most}`;
}
