import type { Message } from "../../../core/diagnostic.ts";
import type { Tool } from "../../../app/providers/mod.ts";
import { type Members, parsed } from "../loose.ts";
import { replies } from "../messages.ts";
import type { Session } from "../session.ts";

export interface ToolResult {
  readonly succeeded: boolean;
  readonly text: string | Message;
}

export interface AgentTool {
  readonly declaration: Tool;
  /** A failure is mended by a later success of the same kind. A `consulta` changes nothing, and needs no mending. */
  readonly kind: string;
  /** Fills in what the model left out, so that a hook sees what will really be done. */
  complete?(args: Members): Members | Promise<Members>;
  /** A `Fault` that it throws is told to the model as a failure. */
  run(args: Members, session: Session): ToolResult | Promise<ToolResult>;
}

export const TEXT = { type: "string" };

export function declare(name: string, description: string, required: Members = {}, optional: Members = {}): Tool {
  const properties = { ...required, ...optional };
  return { name, description, parameters: { type: "object", properties, required: Object.keys(required) } };
}

export const ok = (text: string | Message): ToolResult => ({ succeeded: true, text });

const kindOf = (value: unknown): string => Array.isArray(value) ? "array" : typeof value;

/** The arguments as the tool takes them, or what is wrong. Small models misname a lone argument, and quote lists. */
export function checkArguments({ parameters }: Tool, given: Members): { args: Members } | { fault: Message } {
  const { properties = {}, required = [] } = parameters as {
    properties?: Record<string, { type?: string }>;
    required?: string[];
  };
  const entries = Object.entries(given).filter(([, value]) => value !== null), names = Object.keys(properties);
  if (names.length === 1 && entries.length === 1) entries[0][0] = names[0];
  const args = Object.fromEntries(
    entries.filter(([name]) => names.includes(name)).map(([name, value]) => {
      const isQuoted = typeof value === "string" && ["array", "object"].includes(properties[name].type ?? "");
      return [name, isQuoted ? parsed(value) ?? value : value];
    }),
  );
  const wrong = names.find((name) =>
    name in args ? (properties[name].type ?? kindOf(args[name])) !== kindOf(args[name]) : required.includes(name)
  );
  return wrong === undefined ? { args } : { fault: replies.badArgument(wrong, properties[wrong].type ?? "JSON") };
}
