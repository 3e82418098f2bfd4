/** Reads a tool's arguments, which come as JSON from a person or a model and may be anything. */
import { forms } from "../../app/settings/messages.ts";
import { Fault, type Message } from "../../core/diagnostic.ts";
import { didYouMean, suggest } from "../../core/suggest.ts";
import { messages } from "./messages.ts";

export type Members = Readonly<Record<string, unknown>>;

export function wrong(name: string, expected: Message, value: unknown): never {
  if (value === undefined) throw new Fault(messages.lacks(name, expected));
  const shown = typeof value === "object"
    ? JSON.stringify(value, (_, each) => typeof each === "bigint" ? `${each}` : each)
    : typeof value === "string"
    ? `"${value}"`
    : String(value);
  throw new Fault(messages.wrongType(name, expected, shown.slice(0, 60)));
}

export function objectOf(value: unknown, name: string): Members {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? value as Members : wrong(name, messages.types.object, value);
}

/** A misspelt argument would leave its claims unchecked, so none is let by. */
export function argumentsOf(value: unknown, known: readonly string[]): Members {
  const members = objectOf(value, "arguments"), stray = Object.keys(members).find((key) => !known.includes(key));
  if (stray !== undefined) throw new Fault(messages.unknownKey(stray, suggest(stray, known)));
  return members;
}

/** An entry may carry notes of its own, but not what looks like a slip for a key that it lacks. */
export function entryOf(value: unknown, name: string, optional: readonly string[] = []): Members {
  const members = objectOf(value, name), absent = optional.filter((key) => !Object.hasOwn(members, key));
  for (const key of Object.keys(members)) {
    const help = didYouMean(key, absent);
    if (help) throw new Fault(messages.unknownKey(key, help));
  }
  return members;
}

export function textOf(value: unknown, name: string): string {
  return typeof value === "string" ? value : wrong(name, forms.text, value);
}

export function listOf(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) ? value : wrong(name, forms.list, value);
}

export function filledListOf(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) && value.length > 0 ? value : wrong(name, messages.types.filled, value);
}

export function textsOf(value: unknown, name: string): string[] {
  return listOf(value, name).map((each, i) => textOf(each, `${name}[${i}]`));
}

export function switchOf(value: unknown, name: string): boolean {
  return typeof value === "boolean" ? value : wrong(name, forms.flag, value);
}
