/** Where a language's code can be mutated, and how a run is made to say which of that code it reached. */

const DEFAULTS = ["comparador", "booleano", "negacion", "constante", "retorno", "aritmetica", "sentencia"] as const;

type WiderOperator =
  | "texto"
  | "argumento_omitido"
  | "argumento_nulo"
  | "condicion_verdadera"
  | "condicion_falsa"
  | "operando"
  | "metodo"
  | "coleccion"
  | "cuerpo"
  | "bucle"
  | "encadenamiento"
  | "asignacion"
  | "signo"
  | "bits";

export type Operator = typeof DEFAULTS[number] | WiderOperator;

export function isDefault(operator: Operator): boolean {
  return DEFAULTS.some((each) => each === operator);
}

/** Each set holds the one before it. `messages` adds what logs and errors say. */
export type OperatorSet = "default" | "all" | "messages";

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
  /** What is run in place of `text`, when that would change a type that other files see, or not compile. */
  readonly typed?: string;
  /**
   * The smallest set that holds it, if not the default. `types` is code for the type checker alone: it is never mutated,
   * but `equivalentes.json` may name it.
   */
  readonly set?: "all" | "messages" | "types";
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

/** A table in which each of a pair leads to the other. */
export function bothWays(pairs: Readonly<Record<string, string>>): ReadonlyMap<string, string> {
  return new Map(Object.entries(pairs).flatMap(([one, other]) => [[one, other], [other, one]]));
}
