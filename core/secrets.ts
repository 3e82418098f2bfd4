/** Keeps the secrets of some evidence, such as a `.env` file's values, out of what is shown of it. */
import { type Diagnostic, say } from "./diagnostic.ts";
import { brief, quoted } from "./display.ts";
import type { Json } from "./value.ts";

export const HIDDEN = "[…]";

export function shownValue<T extends Json>(value: T, secrets: ReadonlySet<string>): T | string {
  return typeof value === "string" && secrets.has(value) ? HIDDEN : value;
}

/** An error quotes the value that raised it. */
export function shownFault(fault: Diagnostic, secrets: ReadonlySet<string>): Diagnostic {
  if (secrets.size === 0) return fault;
  const forms = [...secrets].flatMap((secret) => [quoted(secret), brief(secret)]);
  const hidden = (text: string): string => forms.reduce((rest, form) => rest.replaceAll(form, quoted(HIDDEN)), text);
  return { ...fault, message: say(hidden(fault.message.es), hidden(fault.message.en)) };
}
