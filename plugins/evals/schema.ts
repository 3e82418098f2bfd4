/** A contract's JSON Schema, applied so that no output can hang or crash the run. */
import type { ErrorObject, ValidateFunction } from "ajv8";
import { readSource } from "../../app/system/files.ts";
import { collecting, Fault } from "../../core/diagnostic.ts";
import { compilePattern } from "../../core/scalars/pattern.ts";
import { isMapping } from "./fields.ts";
import { messages } from "./messages.ts";

/** Gives the errors of each output that is an object. */
export type Validator = (outputs: readonly unknown[]) => Promise<ErrorObject[][]>;

interface Matcher {
  test(text: string): boolean;
  /** Ajv tells patterns apart by it. */
  toString(): string;
}

/** As in ccdd-gate, `format` only annotates. */
const OPTIONS = {
  allErrors: true,
  verbose: true,
  strict: false,
  validateFormats: false,
  multipleOfPrecision: 9,
  logger: false,
} as const;

/** Python's patterns may escape what Unicode mode will not, such as `\_`. */
const NEEDLESS_ESCAPE = /\\\\[^a-zA-Z\d\\^$.*+?()[\]{}|/]/;
/** The keywords whose cost may grow faster than the output. */
const MAY_BE_SLOW = /"(?:pattern|patternProperties|uniqueItems|\$ref|\$dynamicRef)"/;
/** After this long on one output, patterns go to the matcher that does not backtrack. */
const SECONDS_TO_BACKTRACK = 0.25;
const LONGEST_WAIT = 2 ** 31 - 1;

/** `seconds` is the time for each output. */
export async function readSchema(path: string, seconds: number): Promise<Validator> {
  const { file, text } = readSource(path);
  const patterns = new Patterns();
  const validate = await compiled(file, text, patterns);
  const errorsOf = (output: unknown): ErrorObject[] => {
    try {
      return !isMapping(output) || validate(output) ? [] : validate.errors!;
    } catch (error) {
      throw error instanceof RangeError ? new Fault({ ...messages.endlessSchema(), file }) : error;
    }
  };
  const validator: Validator = async (outputs) => {
    if (!MAY_BE_SLOW.test(text)) return outputs.map(errorsOf);
    const found: ErrorObject[][] = [];
    const goOn = (): void => {
      while (found.length < outputs.length) found.push(errorsOf(outputs[found.length]));
    };
    while (found.length < outputs.length) {
      const before = found.length;
      await atMost(patterns.isLinear ? seconds : SECONDS_TO_BACKTRACK, goOn);
      if (found.length > before) continue;
      if (patterns.isLinear) throw new Fault({ ...messages.slowSchema(seconds, patterns.running), file });
      patterns.isLinear = true;
    }
    return found;
  };
  // A schema that loops on any output is found out before the agent runs.
  await validator([{ text: "", citations: [], trajectory: [] }]);
  return validator;
}

/** Only a script's time limit can interrupt a regular expression. */
async function atMost(seconds: number, work: () => void): Promise<void> {
  const { runInNewContext } = await import("node:vm");
  try {
    runInNewContext("work()", { work }, { timeout: Math.min(Math.ceil(seconds * 1000), LONGEST_WAIT) });
  } catch (error) {
    if ((error as { code?: unknown }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
  }
}

/** JavaScript's matcher is the faster, and the only one with look-arounds and back-references; but it backtracks. */
class Patterns {
  isLinear = false;
  /** The pattern whose test has begun and not ended. */
  running: string | undefined;

  matcher(source: string, flags: string): Matcher {
    const native = new RegExp(source, flags);
    let linear: ((text: string) => boolean) | undefined;
    const test = (text: string): boolean => {
      if (this.isLinear) linear ??= collecting([], () => compilePattern(source)) ?? ((each) => native.test(each));
      this.running = source;
      const matches = linear ? linear(text) : native.test(text);
      this.running = undefined;
      return matches;
    };
    return { test, toString: () => String(native) };
  }
}

async function compiled(file: string, text: string, patterns: Patterns): Promise<ValidateFunction> {
  const { Ajv2020 } = await import("ajv8/dist/2020.js");
  const regExp = Object.assign((source: string, flags: string) => patterns.matcher(source, flags), { code: "" });
  try {
    const schema = JSON.parse(text);
    // The draft is 2020-12 whatever the file says.
    return new Ajv2020({ ...OPTIONS, unicodeRegExp: !NEEDLESS_ESCAPE.test(text), code: { regExp } })
      .compile(isMapping(schema) ? { ...schema, $schema: undefined, $async: undefined } : schema);
  } catch (error) {
    const cause = error instanceof RangeError ? messages.endlessSchema() : messages.badSchema((error as Error).message);
    throw new Fault({ ...cause, file });
  }
}
