/** Values as verdicts show them, which is as Python writes them: that text is part of the interface. */
import { floatText, type Json } from "./value.ts";

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", " ": " " };

/** Like `quoted`, but a text stands bare. */
export function displayed(value: Json): string {
  return typeof value === "string" ? value : quoted(value);
}

/** `displayed`, with as many levels of nested values as fit in `most` characters. The outer level is always whole. */
export function outlined(value: Json, most: number): string {
  const whole = displayed(value);
  if (whole.length <= most || typeof value === "string") return whole;
  return [3, 2].map((levels) => quotedTo(value, levels)).find((text) => text.length <= most) ?? quotedTo(value, 1);
}

export function quoted(value: Json): string {
  return quotedTo(value, Infinity);
}

function quotedTo(value: Json, levels: number): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") return floatText(value);
  if (typeof value === "string") return quotedText(value);
  if (levels === 0) return Array.isArray(value) ? "[…]" : "{…}";
  if (Array.isArray(value)) return `[${value.map((item) => quotedTo(item, levels - 1)).join(", ")}]`;
  return `{${[...value].map(([key, item]) => `${quotedText(key)}: ${quotedTo(item, levels - 1)}`).join(", ")}}`;
}

/** `quoted`, cut short enough for an error message. */
export function brief(value: Json): string {
  const text = quoted(value);
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

function quotedText(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = /^[ -[\]-~]*$/.test(text) ? text : text.replace(/[\\\p{C}\p{Z}]/gu, escaped);
  return quote + body.replaceAll(quote, `\\${quote}`) + quote;
}

export function escaped(character: string): string {
  const code = character.codePointAt(0)!;
  const [letter, width] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(width, "0")}`;
}

/** One UTF-16 unit, as JSON, Java and Spark escape it. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
