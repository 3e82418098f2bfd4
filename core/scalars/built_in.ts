import { Fault } from "../diagnostic.ts";
import { displayed } from "../display.ts";
import { temporaryDoubles } from "../store/arrays.ts";
import { memberAt } from "../store/nested.ts";
import { ABSENT, BOOL, TEXT, uniform } from "../store/vector.ts";
import { arithmetic } from "./arithmetic.ts";
import { NO_UNIT } from "../vocabulary.ts";
import { DATE_SCALARS } from "./dates.ts";
import { FORMS } from "./forms.ts";
import { EVERYDAY_SCALARS } from "./everyday.ts";
import { rowByRow, type ScalarFunction, type Scalars } from "./function.ts";
import { ABOUT, messages } from "./messages.ts";
import { esNumero, numero } from "./numbers.ts";

const contiene: ScalarFunction = {
  name: "contiene",
  about: ABOUT.contiene,
  examples: ["a"],
  fewestArguments: 2,
  mostArguments: 2,
  call(args, length, run) {
    const [text, part] = args;
    if ((text.mask | part.mask) === TEXT) {
      const data = temporaryDoubles(length);
      if (text.step > part.step) return uniform(BOOL, run.pool.markIncluding(text.data, part.data[0], data));
      for (let i = 0; i < length; i++) data[i] = +run.pool.includes(text.data[i * text.step], part.data[i * part.step]);
      return uniform(BOOL, data);
    }
    return rowByRow(args, length, run, ([a, b]) => {
      if (a === null || b === null) throw new Fault(messages.badOperands("contiene", displayed(a), displayed(b)));
      return run.pool.includes(run.pool.intern(displayed(a)), run.pool.intern(displayed(b)));
    });
  },
  outline: ([text, part]) => (text.mask | part.mask) & ABSENT ? undefined : { mask: BOOL, bound: 1 },
};

export const tiene: ScalarFunction = {
  name: "tiene",
  about: ABOUT.tiene,
  deriveUnit: () => NO_UNIT,
  // With one argument, it compiles to a node of its own.
  fewestArguments: 1,
  mostArguments: 2,
  call: (args, length, run) =>
    rowByRow(args, length, run, ([fact, field]) => {
      if (!(fact instanceof Map) || typeof field !== "string") throw new Fault(messages.tieneArguments());
      return memberAt(fact, field) !== undefined && fact.get(field) !== null;
    }),
};

export function scalarsOf(functions: Iterable<ScalarFunction>): Scalars {
  return new Map([...functions].map((scalar) => [scalar.name, scalar]));
}

/** The five that no project can replace. */
export const FIXED_SCALARS: Scalars = scalarsOf([
  arithmetic("mas"),
  arithmetic("menos"),
  arithmetic("por"),
  arithmetic("cerca"),
  contiene,
]);

/** A project's function of the same name wins over any that is not fixed. */
export const BUILT_IN_SCALARS: Scalars = scalarsOf([
  ...FIXED_SCALARS.values(),
  tiene,
  ...FORMS,
  ...EVERYDAY_SCALARS,
  ...DATE_SCALARS,
  numero,
  esNumero,
]);
