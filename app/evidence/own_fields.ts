/** What a row knows of where it came from. A row holds one of these only if the project reads or declares it. */
import { memberAt } from "../../core/store/nested.ts";
import type { Json } from "../../core/value.ts";
import { type Found, pathTo } from "./documents/found.ts";
import type { Step } from "./documents/lines.ts";

export interface Place {
  readonly file: string;
  readonly line: number;
  /** Among its file's rows, from 0. */
  readonly row: number;
  /** In a file that was held whole. */
  readonly found?: Found;
}

type OwnField = (place: Place) => Json | undefined;

const FIELDS: ReadonlyArray<readonly [es: string, en: string, OwnField]> = [
  ["_archivo", "_file", ({ file }) => file],
  ["_linea", "_line", ({ line }) => line === 0 ? undefined : BigInt(line)],
  ["_indice", "_index", ({ row, found }) => BigInt(found?.index ?? row)],
  ["_documento", "_document", ({ found }) => BigInt(found?.document ?? 1)],
  ["_clave", "_key", ({ found }) => found && (lastName(found.keys) ?? lastName(pathTo(found)))],
  ["_ruta", "_path", ({ found }) => found && pathText(pathTo(found))],
];

export function ownField(name: string): OwnField | undefined {
  const [, nth] = /^_(?:clave|key)([1-9]\d*)$/.exec(name) ?? [];
  if (nth) return ({ found }) => stepValue(found?.keys[Number(nth) - 1]);
  const [, holder, path] = /^_(raiz|root|padre|parent)\.(.+)$/s.exec(name) ?? [];
  const holderOf = holder?.startsWith("r") ? rootOf : objectAround;
  if (holder) return ({ found }) => memberAt(holderOf(found) ?? null, path) ?? undefined;
  return FIELDS.find(([es, en]) => name === es || name === en)?.[2];
}

function stepValue(step: Step | undefined): Json | undefined {
  return typeof step === "number" ? BigInt(step) : step;
}

function lastName(steps: readonly Step[]): string | undefined {
  return steps.findLast((step) => typeof step === "string");
}

function rootOf(found: Found | undefined): Json | undefined {
  return found?.parent ? rootOf(found.parent) : found?.value;
}

function objectAround(found: Found | undefined): Json | undefined {
  return found?.parent && (found.parent.value instanceof Map ? found.parent.value : objectAround(found.parent));
}

/** A JSONPath that finds just this place. */
function pathText(path: readonly Step[]): string {
  const stepText = (step: Step): string =>
    typeof step === "string" && /^[A-Za-z_]\w*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
  return `$${path.map(stepText).join("")}`;
}
