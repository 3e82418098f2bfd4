/** Where a language's code can be mutated, and how a run is made to say which of that code it reached. */

export type Operator = "comparador" | "booleano" | "negacion" | "constante" | "retorno" | "aritmetica" | "sentencia";

/** `text` takes the place of what lies between two UTF-16 offsets. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Site extends Edit {
  readonly operator: Operator;
  /** The offset that names it. No two sites of one operator share it. */
  readonly anchor: number;
  /** Such as `< → <=`. */
  readonly change: string;
  /** The number of a probe that is always passed before the site runs. */
  readonly probe: number;
  /** What is run in place of `text`, when that would change a type that other files see. */
  readonly typed?: string;
}

/** An insertion that calls the file's probe function with a number. */
export interface Probe extends Edit {
  readonly number: number;
}

/** The probes at the start of a module, and where it has finished loading. Those of statements count on from there. */
export const STARTED = 0, LOADED = 1;

export interface MutableFile {
  /** Why it does not parse. */
  readonly error?: { readonly message: string; readonly line: number };
  readonly sites: readonly Site[];
  /** Those at one offset go in as they are listed. */
  readonly probes: readonly Probe[];
  /** The offset at which the probe function can be defined. */
  readonly definitionAt: number;
}

export const FORCED_FAILURE = "oracle: forced failure";
