/** A cell under a declared type of date or amount. */
import { dateReader } from "../../../core/date_pattern.ts";
import { isoDate } from "../../../core/dates.ts";
import { type DecimalMark, numberIn } from "../../../core/numerals.ts";
import { isNumber, type Json } from "../../../core/value.ts";

/** ISO is taken under any pattern, since that is how a spreadsheet's and a database's own dates arrive. */
export function declaredDateReader(pattern: string | undefined): (cell: Json) => string | undefined {
  const read = pattern === undefined ? undefined : dateReader(pattern);
  return (cell) => {
    if (typeof cell !== "string" && !isNumber(cell)) return undefined;
    return read?.(String(cell)) ?? isoDate(String(cell));
  };
}

/** `12 kg` is 12 in a field of kg. */
function withoutUnit(cell: string, unit: string): string {
  const text = cell.trim();
  if (unit === "%") return text;
  if (text.endsWith(unit)) return text.slice(0, -unit.length);
  return text.startsWith(unit) ? text.slice(unit.length) : text;
}

/** `5%` is 0.05, which is what a spreadsheet holds for it. */
export function amountIn(cell: Json, mark: DecimalMark, unit: string): bigint | number | undefined {
  if (typeof cell !== "string") return isNumber(cell) ? cell : undefined;
  const text = withoutUnit(cell, unit).trim();
  if (!text.endsWith("%")) return numberIn(text, mark);
  const percent = numberIn(text.slice(0, -1), mark);
  if (percent === undefined) return undefined;
  // Dividing would round twice: 0.07% must be the same float as 0.0007.
  const [digits, exponent] = Number(percent).toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - 2}`);
}

/** An amount's currency or percent sign, or "". */
export function signOf(cell: string, unit: string): string {
  return withoutUnit(cell, unit).replace(/\d[eE][+-]?\d|[\d\s.,'’()+−-]/g, "");
}
