import { floatText, type Json, type JsonObject } from "../value.ts";

/** On one line, with `", "` and `": "` between items, and floats that still look like floats. */
export function writeJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(writeJson).join(", ")}]`;
  if (value instanceof Map) {
    let members = "";
    for (const [key, item] of value) members += `${members && ", "}${JSON.stringify(key)}: ${writeJson(item)}`;
    return `{${members}}`;
  }
  if (typeof value === "string") return JSON.stringify(value);
  return typeof value === "number" && Number.isFinite(value) ? floatText(value) : String(value);
}

/** One item a line, each level `step` further in. */
export function writeIndentedJson(value: Json, step: string, margin = ""): string {
  if (typeof value !== "object" || value === null) return writeJson(value);
  const inner = margin + step;
  const items = Array.isArray(value)
    ? value.map((item) => writeIndentedJson(item, step, inner))
    : [...value].map(([key, item]) => `${JSON.stringify(key)}: ${writeIndentedJson(item, step, inner)}`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return items.length === 0 ? open + close : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${margin}${close}`;
}

/** A JSON object from a literal of ours; members that are `undefined` are left out. */
export function object(members: Readonly<Record<string, Json | undefined>>): JsonObject {
  const result: JsonObject = new Map();
  for (const key in members) if (members[key] !== undefined) result.set(key, members[key]);
  return result;
}
