import { quoted } from "../display.ts";
import { factsAt, type Frame, rowOf } from "../engine/frame.ts";
import { compareText, type Json, keyOf } from "../value.ts";

/** Whether two sets of witnesses hold the same facts the same number of times, in any order. Here `1` is `1.0`. */
export function sameWitnesses(a: Frame, b: Frame): boolean {
  if (a.length !== b.length) return false;
  if (a.length === 0 || sameRows(a, b)) return true;
  const [textsOfA, textsOfB] = [a, b].map((frame) =>
    Array.from({ length: frame.length }, (_, row) => quoted(sorted(factsAt(frame, row)))).sort()
  );
  return textsOfA.every((text, i) => text === textsOfB[i]);
}

function sameRows(a: Frame, b: Frame): boolean {
  return a.bindings.length === b.bindings.length && a.bindings.every((binding, i) => {
    const other = b.bindings[i];
    if (binding.alias !== other.alias || binding.rows !== other.rows) return false;
    for (let row = 0; row < a.length; row++) if (rowOf(binding, row) !== rowOf(other, row)) return false;
    return true;
  });
}

function sorted(value: Json): Json {
  if (!(value instanceof Map)) return Array.isArray(value) ? value : keyOf(value);
  return new Map([...value].sort(([a], [b]) => compareText(a, b)).map(([key, item]) => [key, sorted(item)]));
}
