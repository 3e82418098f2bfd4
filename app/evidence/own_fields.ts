/** What a row knows of where it came from. A row holds one of these only if the project reads or declares it. */
import type { Json } from "../../core/value.ts";

/** Where a selector found a row. */
export interface Trail {
  /** Counted from 1, in its file. */
  readonly document: number;
  /** From the document's root. */
  readonly path: ReadonlyArray<string | number>;
  /** The name or position at each step that the selector left open. */
  readonly keys: ReadonlyArray<string | number>;
}

export interface Place {
  readonly file: string;
  readonly line: number;
  /** Among its file's rows, from 0. */
  readonly row: number;
  readonly trail?: Trail;
}

type OwnField = (place: Place) => Json | undefined;

const stepValue = (step: string | number | undefined) => typeof step === "number" ? BigInt(step) : step;

const FIELDS: ReadonlyArray<readonly [es: string, en: string, OwnField]> = [
  ["_archivo", "_file", ({ file }) => file],
  ["_linea", "_line", ({ line }) => line === 0 ? undefined : BigInt(line)],
  ["_indice", "_index", ({ row, trail }) => stepValue(trail?.path.findLast((step) => typeof step === "number") ?? row)],
  ["_documento", "_document", ({ trail }) => BigInt(trail?.document ?? 1)],
  ["_clave", "_key", ({ trail }) => trail && (lastName(trail.keys) ?? lastName(trail.path))],
  ["_ruta", "_path", ({ trail }) => trail && pathText(trail.path)],
];

export function ownField(name: string): OwnField | undefined {
  const nth = /^_(?:clave|key)([1-9]\d*)$/.exec(name)?.[1];
  if (nth) return ({ trail }) => stepValue(trail?.keys[Number(nth) - 1]);
  return FIELDS.find(([es, en]) => name === es || name === en)?.[2];
}

function lastName(steps: Trail["path"]): string | undefined {
  return steps.findLast((step) => typeof step === "string");
}

/** A JSONPath that finds just this place. */
export function pathText(path: Trail["path"]): string {
  const stepText = (step: string | number): string =>
    typeof step === "string" && /^[A-Za-z_]\w*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  return `$${path.map(stepText).join("")}`;
}
