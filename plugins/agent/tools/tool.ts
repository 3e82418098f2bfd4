import type { Schema } from "../../../app/plugin/values.ts";
import type { Message } from "../../../core/diagnostic.ts";
import { type Members, parsedJson } from "../loose.ts";
import { replies } from "../messages.ts";
import type { AgentTool, ToolResult } from "../session.ts";

export const ok = (text: string | Message): ToolResult => ({ succeeded: true, text });

type Named = Pick<AgentTool, "name" | "synonyms">;

/** Moyter's git tools are also told a `repo`. Here the operator chooses it. */
export function underOurNames({ name: tool, synonyms = {} }: Named, given: Members): Members {
  const entries = Object.entries(given).filter(([name]) => name !== "repo" || !tool.startsWith("git_"));
  return Object.fromEntries(
    entries.map(([name, value]) => [Object.hasOwn(synonyms, name) ? synonyms[name] : name, value]),
  );
}

export function underBothNames({ synonyms = {} }: Named, args: Members): Members {
  const others = Object.entries(synonyms).filter(([, ours]) => ours in args).map(([name, ours]) => [name, args[ours]]);
  return { ...args, ...Object.fromEntries(others) };
}

const kindOf = (value: unknown): string => Array.isArray(value) ? "array" : typeof value;

const isQuotable = (types: readonly string[]): boolean =>
  types.includes("array") || types.includes("object") || types.length > 0 && !types.includes("string");

/** The arguments as the tool takes them, or what is wrong. Small models misname a lone argument, and quote values. */
export function checkArguments(schema: Schema, given: Members): { args: Members } | { fault: Message } {
  const { properties = {}, required = [] } = schema as {
    properties?: Record<string, { type?: string | string[] }>;
    required?: string[];
  };
  const entries = Object.entries(given).filter(([, value]) => value !== null);
  const names = Object.keys(properties);
  const typesOf = (name: string): string[] => [properties[name].type ?? []].flat();
  if (names.length === 1 && entries.length === 1) entries[0][0] = names[0];
  const args = Object.fromEntries(
    entries.filter(([name]) => names.includes(name)).map(([name, value]) => {
      const isQuoted = typeof value === "string" && isQuotable(typesOf(name));
      return [name, isQuoted ? parsedJson(value) ?? value : value];
    }),
  );
  // A skill's parameter has no type if its example was null.
  const fits = (name: string): boolean => !properties[name].type || typesOf(name).includes(kindOf(args[name]));
  const wrong = names.find((name) => name in args ? !fits(name) : required.includes(name));
  return wrong === undefined ? { args } : { fault: replies.badArgument(wrong, typesOf(wrong).join(" | ")) };
}
