/** What was made of one spelling of a file, and how the readings of two spellings are compared. */
import type { CodeLanguage, Gap, SensedFunction } from "../profile.ts";
import type { Tallied } from "./tally.ts";

export interface Reading {
  readonly language: CodeLanguage;
  /** By the grammar's own account. A body with no header is a gap, and no error. */
  readonly hasError: boolean;
  readonly tallies: readonly Tallied[];
  readonly gaps: readonly Gap[];
  /** Rust's text with its item macros opened, if it has any. */
  readonly opened?: string;
}

export function linesLost({ gaps }: Reading): number {
  return gaps.reduce((sum, { line, lastLine }) => sum + lastLine - line + 1, 0);
}

/** The functions of one reading, to be paired with those of another. */
export class Namesakes {
  readonly #byName: Map<string, SensedFunction[]>;

  constructor(functions: readonly SensedFunction[]) {
    this.#byName = Map.groupBy(functions, ({ name }) => name);
  }

  /** The one of that name that starts or ends on the same line. Each is given out once. */
  take(wanted: SensedFunction): SensedFunction | undefined {
    const endOf = (each: SensedFunction): number => each.line + each.function_length;
    const namesakes = this.#byName.get(wanted.name) ?? [];
    const at = namesakes.findIndex((each) => each.line === wanted.line || endOf(each) === endOf(wanted));
    return at < 0 ? undefined : namesakes.splice(at, 1)[0];
  }

  rest(): SensedFunction[] {
    return [...this.#byName.values()].flat();
  }
}

/** The functions and gaps of both. A function that both have takes the worse of each metric. */
export function merged(one: Reading, other: Reading): Reading {
  const parsedIn = ({ tallies }: Reading): SensedFunction[] =>
    tallies.flatMap(({ measured, hasError }) => hasError ? [] : measured);
  const others = new Namesakes(parsedIn(other));
  const shared = parsedIn(one).map((each) => worseOf(each, others.take(each) ?? each));
  const functions = [...shared, ...others.rest()].sort((a, b) => a.line - b.line);
  const isNew = (gap: Gap): boolean =>
    !one.gaps.some(({ line, lastLine }) => line <= gap.line && gap.lastLine <= lastLine);
  return {
    language: one.language,
    hasError: one.hasError || other.hasError,
    tallies: functions.map((measured) => ({ measured, hasError: false })),
    gaps: [...one.gaps, ...other.gaps.filter(isNew)].sort((a, b) => a.line - b.line),
  };
}

function worseOf(one: SensedFunction, other: SensedFunction): SensedFunction {
  const { parameters, parameter_count, signature } = other.parameter_count > one.parameter_count ? other : one;
  return {
    ...one,
    parameters,
    parameter_count,
    signature,
    cyclomatic: Math.max(one.cyclomatic, other.cyclomatic),
    nesting_depth: Math.max(one.nesting_depth, other.nesting_depth),
    function_length: Math.max(one.function_length, other.function_length),
  };
}
