/** An integer is a `bigint` and a float is a `number`, so `1` and `1.0` never blur. */
export type Scalar = bigint | number | string | boolean;

/** Objects are maps: plain objects would reorder integer-like keys. `null` doubles as "absent". */
export type Json = Scalar | null | Json[] | JsonObject;
export type JsonObject = Map<string, Json>;

export function isScalar(value: Json | undefined): value is Scalar {
  return value !== undefined && typeof value !== "object";
}

export function isNumber(value: Json | undefined): value is bigint | number {
  return typeof value === "bigint" || typeof value === "number";
}

export function isFilled(value: Json | undefined): value is string {
  return typeof value === "string" && value.trim() !== "";
}

/** Whether `value` is a list that starts with `head`. */
export function isNode(value: Json | undefined, head: string): value is [string, ...Json[]] {
  return Array.isArray(value) && value[0] === head;
}

export function isTruthy(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Map) return value.size > 0;
  return Boolean(value) || Number.isNaN(value);
}

/** Equality that tells kinds apart: `1` is not `1.0`. The order of an object's keys does not count. */
export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameJson(item, b[i]));
  }
  if (a instanceof Map) {
    return b instanceof Map && a.size === b.size && [...a].every(([key, item]) => sameJson(item, b.get(key)));
  }
  return Object.is(a, b);
}

/** A stand-in that is identical for equal keys: `1`, `1.0` and `true` are one key. */
export function keyOf(value: Scalar | null): Scalar | null {
  if (typeof value === "boolean") return value ? 1n : 0n;
  return typeof value === "number" && Number.isInteger(value) ? BigInt(value) : value;
}

/** Orders by code point. JavaScript's own `<` would put an emoji before U+FFFD. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const difference = a.codePointAt(i)! - b.codePointAt(i)!;
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** The shortest digits that read back as the same float, always with a `.` or an exponent. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
