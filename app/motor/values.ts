import { Fault } from "../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { fromNumber, type Signature, signatureOf, toPlain } from "../../core/scalars/custom.ts";
import { rowByRow, type ScalarFunction } from "../../core/scalars/function.ts";
import { messages as scalarMessages } from "../../core/scalars/messages.ts";
import type { Json } from "../../core/value.ts";
import { messages } from "./messages.ts";

/** A number that is a float even when it is whole. Make one with {@linkcode flotante}. */
export class Flotante {
  constructor(readonly valor: number) {}
}

/**
 * JavaScript cannot tell `2` from `2.0`, and the language can. A `number` that is whole, and below 2⁵³ in size, is an
 * integer; any other is a float; a `bigint` is an integer. This marks a whole number as a float.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { flotante, Motor } from "@oracle/cli/memoria";
 *
 * const motor = Motor.desdeDatos([["peor", "a.b", "r", "x", ["campo", "x", "v"], 1, "", "contrato", "universal", "the rest"]]);
 * assert.match(motor.evaluar({ r: [{ v: 2 }] }).aJson(), /"valor": 2,/);
 * assert.match(motor.evaluar({ r: [{ v: flotante(2) }] }).aJson(), /"valor": 2.0,/);
 * ```
 */
export function flotante(valor: number): Flotante {
  return new Flotante(valor);
}

/** A value of evidence or of a canonical tree. A field that is `undefined` is absent. */
export type Dato = null | boolean | number | bigint | string | Flotante | readonly Dato[] | {
  readonly [campo: string]: Dato | undefined;
};

/** What a scalar function can say of itself, as its `escalar` property. */
export interface Escalar {
  /** The unit of its result. */
  readonly unidad?: string;
  /** One unit for each parameter. */
  readonly unidadesArgumentos?: readonly string[];
  /** Its result is a float even when it is whole. */
  readonly flotante?: boolean;
}

/** A function that measures can call. It must give the same result for the same arguments. */
export type FuncionEscalar = ((...argumentos: never[]) => number | bigint | string | boolean) & {
  readonly escalar?: Escalar;
};

export function fromData(value: unknown, limits: Limits, depth = 0): Json {
  if (typeof value === "number") return fromNumber(value);
  if (value === null || typeof value === "string" || typeof value === "boolean" || typeof value === "bigint") {
    return value;
  }
  if (value instanceof Flotante) return value.valor;
  if (depth > limits.anidamiento) throw new Fault(overLimit("anidamiento", limits, "el anidamiento", "the nesting"));
  if (Array.isArray(value)) return Array.from(value, (item) => fromData(item, limits, depth + 1));
  const type = Object.prototype.toString.call(value).slice(8, -1);
  if (type !== "Object") throw new Fault(messages.notData(type));
  const members = Object.entries(value as object).filter(([, member]) => member !== undefined);
  return new Map(members.map(([key, member]) => [key, fromData(member, limits, depth + 1)]));
}

/** A tree that `fromData` gives back exactly. */
export function toData(tree: Json): Dato {
  if (typeof tree === "number") return Number.isSafeInteger(tree) ? flotante(tree) : tree;
  return Array.isArray(tree) ? tree.map(toData) : toPlain(tree);
}

/** A function of the host program. It runs in the host, with no sandbox, and takes `length` arguments or more. */
export function hostScalar(name: string, code: FuncionEscalar): ScalarFunction {
  const signature = signatureOf(
    name,
    [code.length, code.escalar?.unidadesArgumentos?.length ?? Infinity],
    code.escalar,
  );
  return {
    ...signature,
    call: (args, length, run) => rowByRow(args, length, run, (values) => resultOf(signature, code, values)),
  };
}

function resultOf({ name, isFloat }: Signature, code: FuncionEscalar, values: Json[]): Json {
  let result: unknown;
  try {
    result = code(...values.map(toPlain) as never[]);
  } catch (error) {
    throw new Fault(scalarMessages.threw(name, String(error)));
  }
  if (typeof result === "string" || typeof result === "boolean") return result;
  if (typeof result === "bigint") return isFloat ? Number(result) : result;
  if (typeof result === "number" && Number.isFinite(result)) return isFloat ? result : fromNumber(result);
  throw new Fault(scalarMessages.badResult(name, typeof result === "object" && result ? "Object" : String(result)));
}
