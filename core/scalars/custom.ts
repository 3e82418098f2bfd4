/** The rules for a scalar written in JavaScript, whether it runs in the sandbox or in the host of a `Motor`. */
import { Fault } from "../diagnostic.ts";
import { isFilled, type Json } from "../value.ts";
import { FIXED_SCALARS } from "./built_in.ts";
import type { ScalarFunction } from "./function.ts";
import { messages } from "./messages.ts";

export interface Signature extends Omit<ScalarFunction, "call"> {
  /** Even a whole result is a float. */
  readonly isFloat: boolean;
}

/** In a measure's tree these mean something else than a call. */
export const LANGUAGE_WORDS = ["y", "o", "no", "campo", "hecho", "col"];
const RESERVED = ["default", ...LANGUAGE_WORDS];
const KEYS = ["unidad", "unidadesArgumentos", "flotante"];

/** `declared` is the function's `escalar` property. */
export function signatureOf(name: string, arity: readonly [number, number], declared: unknown = {}): Signature {
  if (RESERVED.includes(name) || FIXED_SCALARS.has(name)) throw new Fault(messages.badName(name));
  const refuse = (key: string, form: string): never => {
    throw new Fault(messages.badDeclaration(name, key, form));
  };
  if (typeof declared !== "object" || declared === null) return refuse("escalar", "{…}");
  for (const key of Object.keys(declared)) if (!KEYS.includes(key)) refuse(key, KEYS.join(" | "));
  const { unidad, unidadesArgumentos, flotante = false } = declared as Record<string, Json | undefined>;
  const [fewestArguments, mostArguments] = arity;
  if (unidad !== undefined && !isFilled(unidad)) refuse("unidad", '"…"');
  if (typeof flotante !== "boolean") refuse("flotante", "true | false");
  const unitsFit = Array.isArray(unidadesArgumentos) && unidadesArgumentos.length === mostArguments &&
    unidadesArgumentos.every(isFilled);
  if (unidadesArgumentos !== undefined && !unitsFit) {
    refuse(
      "unidadesArgumentos",
      mostArguments === Infinity ? "undefined (...)" : `[${Array(mostArguments).fill('"…"').join(", ")}]`,
    );
  }
  const units = { unit: unidad as string | undefined, argumentUnits: unidadesArgumentos as string[] | undefined };
  return { name, fewestArguments, mostArguments, ...units, isFloat: flotante as boolean };
}

/** A value as JavaScript has it: an integer is a `number` for as long as that is exact. */
export type Plain = null | boolean | number | bigint | string | readonly Plain[] | { readonly [field: string]: Plain };

export function toPlain(value: Json): Plain {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (Array.isArray(value)) return value.map(toPlain);
  return value instanceof Map ? Object.fromEntries([...value].map(([field, item]) => [field, toPlain(item)])) : value;
}

/** A whole `number` is an integer, unless it is too large to be exact. */
export function fromNumber(value: number): bigint | number {
  return Number.isSafeInteger(value) ? BigInt(value) : value;
}
