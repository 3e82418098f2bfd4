/** JSON Schema for tools and replies. It says no more than it must, since a small model's context pays for it. */
import type { Schema } from "./values.ts";

export const STRING = { type: "string" };
export const NUMBER = { type: "number" };

export const arrayOf = (items: Schema): Schema => ({ type: "array", items });

export function objectOf(required: Schema, optional: Schema = {}): Schema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}
