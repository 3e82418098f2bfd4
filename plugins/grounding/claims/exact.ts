/** Decimal arithmetic, and how far a claimed number may be from the true one. */
import { Decimal } from "decimal.js";
import { Fault } from "../../../core/diagnostic.ts";
import { wrong } from "../arguments.ts";
import { messages } from "../messages.ts";

/** Values stay within 10^±LARGEST, so every integer is exact at this precision. */
const LARGEST = 350;
export const Exact = Decimal.clone({ precision: 400, modulo: Decimal.ROUND_FLOOR, toExpNeg: -10, toExpPos: 40 });
/** For roots, which are never exact and are slow at length. */
const Short = Decimal.clone({ precision: 40 });
const LARGEST_EXPONENT = 10_000;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,4})?$/i;

export function bounded(value: Decimal): Decimal {
  if (value.isNaN()) throw new Fault(messages.notReal());
  if (!value.isFinite() || Math.abs(value.e) > LARGEST) throw new Fault(messages.tooLarge(LARGEST));
  return value;
}

export function divisor(value: Decimal): Decimal {
  if (value.isZero()) throw new Fault(messages.byZero());
  return value;
}

export function raised(base: Decimal, exponent: Decimal): Decimal {
  if (exponent.abs().gt(LARGEST_EXPONENT)) throw new Fault(messages.exponentTooLarge(LARGEST_EXPONENT));
  if (exponent.lt(0)) divisor(base);
  return bounded(exponent.isInteger() ? base.pow(exponent) : new Exact(Short.pow(base.toSD(40), exponent.toSD(40))));
}

/** A number may come as text, which keeps digits that a float would lose. */
export function numberOf(value: unknown, name: string): Decimal {
  const text = ["number", "bigint", "string"].includes(typeof value) ? String(value).trim() : "";
  return text.length <= Exact.precision && NUMBER.test(text)
    ? bounded(new Exact(text))
    : wrong(name, messages.types.number, value);
}

export interface Claimed {
  readonly value: Decimal;
  readonly tolerance: Decimal;
}

/**
 * Half a unit of the last digit shown. JSON drops trailing zeros, so `fewestDecimals` are taken as shown: 7/2 is not 4.
 * Zero is only zero, and what was plainly worked out in floats is allowed their error.
 */
export function claimedOf(given: unknown, name: string, fewestDecimals = 2): Claimed {
  const value = numberOf(given, name), [mantissa, power = "0"] = String(given).trim().toLowerCase().split("e");
  const decimals = Math.max(fewestDecimals, mantissa.split(".")[1]?.length ?? 0);
  const half = new Exact(value.isZero() && fewestDecimals > 0 ? "1e-30" : `5e${Number(power) - decimals - 1}`);
  const isFloat = typeof given === "number" && !Number.isSafeInteger(given) || mantissa.includes(".");
  return {
    value,
    tolerance: isFloat && value.sd() >= 16 && value.sd() <= 17 ? Exact.max(half, value.abs().times("1e-15")) : half,
  };
}

/** Whole numbers and short decimals in full. */
export function shown(value: Decimal): string {
  return (value.sd() <= 30 || value.isInteger() ? value : value.toSD(Math.max(15, value.e + 5))).toString();
}
