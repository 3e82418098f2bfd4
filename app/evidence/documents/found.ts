/** A value in a document, with the way to it. */
import type { Json, JsonObject } from "../../../core/value.ts";
import type { LineMap, Parent, Repeats, Step } from "./lines.ts";

export interface Found {
  readonly value: Json;
  readonly line: number;
  /** The document's number in its file, from 1. */
  readonly document: number;
  /** The list or object that holds it, and its position or name there. A document has neither. */
  readonly parent?: Found;
  readonly step?: Step;
  /** Its position in a list, or 0 if it is the only one of a name that may repeat. */
  readonly index?: number;
  /** The name or position at each step that the selector left open. */
  readonly keys: readonly Step[];
}

type Lined = { readonly lines: LineMap; readonly repeats?: Repeats };

export function childOf(parent: Found, step: Step, { lines, repeats }: Lined): Found {
  const holder = parent.value as Parent;
  const value = Array.isArray(holder) ? holder[step as number] : (holder as JsonObject).get(step as string)!;
  const index = typeof step === "number" ? step : repeats?.has(holder, step) ? 0 : undefined;
  return {
    value,
    index,
    line: lines.get(holder, step) ?? parent.line,
    document: parent.document,
    parent,
    step,
    keys: parent.keys,
  };
}

export function itemsOf(list: Found, lined: Lined): Found[] {
  return (list.value as Json[]).map((_, i) => childOf(list, i, lined));
}

export function pathTo(found: Found): Step[] {
  const path: Step[] = [];
  for (let at = found; at.parent !== undefined; at = at.parent) path.push(at.step!);
  return path.reverse();
}
