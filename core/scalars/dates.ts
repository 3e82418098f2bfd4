import { dateReader } from "../date_pattern.ts";
import { dayNumber, fractionOf, isoDate, secondsOf } from "../dates.ts";
import { Fault } from "../diagnostic.ts";
import { brief, displayed } from "../display.ts";
import { constant, FLOAT, INT } from "../store/vector.ts";
import { isNumber, type Json } from "../value.ts";
import { NO_UNIT } from "../vocabulary.ts";
import { convertersOf } from "./conversion.ts";
import { rowByRow, type ScalarFunction } from "./function.ts";
import { ABOUT, messages } from "./messages.ts";

const EXAMPLES = ["2026-01-01", "2026-01-02", "2027-01-01"];
const SECONDS_IN_TEN_MILLENNIA = 3.2e11;

export const [fecha, esFecha] = convertersOf({
  name: "fecha",
  testName: "es_fecha",
  examples: EXAMPLES,
  deriveUnit: () => NO_UNIT,
  reader(pattern) {
    if (pattern === undefined) return (value) => typeof value === "string" ? isoDate(value) : undefined;
    if (typeof pattern !== "string") throw new Fault(messages.incompleteDatePattern(displayed(pattern)));
    const read = dateReader(pattern);
    // A table reads 20250131, and a count of seconds, as numbers.
    return (value) => typeof value === "string" || isNumber(value) ? read(displayed(value)) : undefined;
  },
  refusal: (value, pattern) =>
    pattern === undefined ? messages.notAnIsoDate(brief(value)) : messages.offPattern(brief(value), brief(pattern)),
});

export const hoy: ScalarFunction = {
  name: "hoy",
  about: ABOUT.hoy,
  fewestArguments: 0,
  mostArguments: 0,
  deriveUnit: () => NO_UNIT,
  call(_args, _length, run) {
    if (run.today === undefined) throw new Fault(messages.noToday());
    if (dayNumber(run.today) === undefined) throw new Fault(messages.notADate(brief(run.today)));
    return constant(run.today, run.pool);
  },
};

/** An integer unless a date has a part of a second. */
function secondsBetween(values: readonly Json[]): bigint | number {
  const [from, to] = values.map((value) => {
    const date = typeof value === "string" ? isoDate(value) : undefined;
    if (date === undefined) throw new Fault(messages.notAnIsoDate(brief(value)));
    return date;
  });
  const whole = secondsOf(to) - secondsOf(from);
  const isWhole = fractionOf(from) === 0 && fractionOf(to) === 0;
  return isWhole ? BigInt(whole) : whole + (fractionOf(to) - fractionOf(from));
}

function difference(
  name: "segundos_entre" | "horas_entre",
  unit: string,
  mask: number,
  of: (seconds: bigint | number) => Json,
): ScalarFunction {
  return {
    name,
    about: ABOUT[name],
    fewestArguments: 2,
    mostArguments: 2,
    examples: EXAMPLES,
    deriveUnit: () => unit,
    outline: () => undefined,
    outlineOfAccepted: { mask, bound: SECONDS_IN_TEN_MILLENNIA },
    call: (args, length, run) => rowByRow(args, length, run, (values) => of(secondsBetween(values))),
  };
}

export const DATE_SCALARS: readonly ScalarFunction[] = [
  fecha,
  esFecha,
  hoy,
  difference("horas_entre", "horas", FLOAT, (seconds) => Number(seconds) / 3600),
  difference("segundos_entre", "segundos", INT | FLOAT, (seconds) => seconds),
];
