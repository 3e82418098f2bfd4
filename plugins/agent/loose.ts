/** Reading what a model wrote, which is often not what it was asked for. */
import { parsedJson } from "../../app/settings/json.ts";
import { isMapping } from "../../app/settings/schemas.ts";

export { isMapping, parsedJson };

export type Members = Readonly<Record<string, unknown>>;

export const textOf = (value: unknown): string => typeof value === "string" ? value.trim() : "";
export const listOf = (value: unknown): readonly unknown[] => Array.isArray(value) ? value : [];

/** Each scalar in a JSON value. */
export const textsIn = (value: unknown): string[] =>
  typeof value === "object" ? Object.values(value ?? {}).flatMap(textsIn) : [String(value)];

/** Without the reasoning that some models put before their reply. */
export function spoken(text: string): string {
  return text.replace(/^\s*<think>[^]*?(?:<\/think>|$)/, "").trim();
}

const MOST_STARTS = 50;

/** The first JSON object in a text, whatever prose or fences surround it, and though its strings hold raw line breaks. */
export function objectIn(text: string): Members | undefined {
  for (const { index } of text.matchAll(/\{\s*"/g).take(MOST_STARTS)) {
    const value = parsedJson(balanced(text.slice(index)));
    if (isMapping(value)) return value;
  }
  return undefined;
}

function balanced(text: string): string {
  let depth = 0;
  let json = "";
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\[^])*"|[^]/g)) {
    json += token.length > 1 ? token.replace(/[\n\r\t]/g, (raw) => JSON.stringify(raw).slice(1, -1)) : token;
    depth += Number(token === "{") - Number(token === "}");
    if (depth === 0) break;
  }
  return json;
}

/** At most about `most` characters: the start and the end, where the answer or the error usually is. */
export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.max(1, Math.floor(most / 2) - 2);
  return `${text.slice(0, half)} […] ${text.slice(-half)}`.toWellFormed();
}

export const oneLine = (text: string, most: number): string => clipped(text.replace(/\s+/g, " ").trim(), most);
