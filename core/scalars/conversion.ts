/** What `date` and `number` share: a value, an optional text that says how it is written, and a test that never fails. */
import { type Diagnostic, Fault } from "../diagnostic.ts";
import { indices } from "../store/arrays.ts";
import { encodeKeys } from "../store/keys.ts";
import { gather, TEXT, type Vector } from "../store/vector.ts";
import type { Json, Scalar } from "../value.ts";
import { NO_UNIT } from "../vocabulary.ts";
import { rowByRow, RowFault, type Run, type ScalarFunction } from "./function.ts";
import { ABOUT } from "./messages.ts";

export interface Conversion extends Pick<ScalarFunction, "examples" | "deriveUnit"> {
  readonly name: keyof typeof ABOUT;
  readonly testName: keyof typeof ABOUT;
  /** A `Fault` if `form` says nothing that it knows. */
  reader(form: Json | undefined): (value: Json) => Scalar | undefined;
  refusal(value: Json, form: Json | undefined): Diagnostic;
}

/** The function that converts, which leaves an absent value absent, and the one that tells whether it could. */
export function convertersOf(conversion: Conversion): [convert: ScalarFunction, test: ScalarFunction] {
  const { name, testName, examples, deriveUnit } = conversion;
  const scalar = (
    name: keyof typeof ABOUT,
    answer: (read: Scalar | undefined, args: Json[]) => Json,
  ): ScalarFunction => ({
    name,
    about: ABOUT[name],
    fewestArguments: 1,
    mostArguments: 2,
    examples,
    outline: () => undefined,
    checkLiteral: (position, value) => position === 1 && conversion.reader(value),
    call(args, length, run) {
      const readers = new Map<Json | undefined, (value: Json) => Scalar | undefined>();
      return onceForEachText(args, length, run, (values) => {
        const [value, form] = values;
        if (!readers.has(form)) readers.set(form, conversion.reader(form));
        return answer(readers.get(form)!(value), values);
      });
    },
  });
  const convert = {
    ...scalar(name, (read, [value, form]) => {
      if (read === undefined && value !== null) throw new Fault(conversion.refusal(value, form));
      return read ?? null;
    }),
    deriveUnit,
    keepsAbsence: true,
  };
  return [convert, { ...scalar(testName, (read) => read !== undefined), deriveUnit: () => NO_UNIT, tests: convert }];
}

/** `rowByRow`, which a column of dates or prices would make parse the same few texts again and again. */
function onceForEachText(args: readonly Vector[], length: number, run: Run, compute: (values: Json[]) => Json): Vector {
  const [texts, ...others] = args;
  if (texts.mask !== TEXT || others.some((other) => other.step !== 0)) return rowByRow(args, length, run, compute);
  const { codes, count } = encodeKeys([{ keys: [texts], length }], run.pool);
  const firstRows = indices(count);
  for (let row = length - 1; row >= 0; row--) firstRows[codes[row]] = row;
  try {
    return gather(rowByRow([gather(texts, firstRows), ...others], count, run, compute), codes);
  } catch (error) {
    throw error instanceof RowFault ? new RowFault(error.diagnostics[0], firstRows[error.row]) : error;
  }
}
