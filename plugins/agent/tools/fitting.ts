/** Every request describes every tool, so a small context cannot hold them all and the work too. */
import type { Members } from "../loose.ts";
import type { AgentTool } from "../session.ts";
import type { Settings } from "../settings.ts";

/** For each token that the reply leaves, which holds about three. */
const CHARACTERS_FOR_TOOLS = 1.5;
/** In the order in which they go. */
const DISPENSABLE = [
  ["check_scaling"],
  ["check_units"],
  ["check_consistency"],
  ["serve_web", "list_servers", "stop_server"],
  ["verify_web"],
];

const sizeOf = ({ name, description, inputSchema }: AgentTool): number =>
  JSON.stringify({ name, description, inputSchema }).length;

/** A check at a third of its size: the description of each of its lists already names the keys of an item. */
export function inBrief(check: AgentTool): AgentTool {
  const lists = Object.entries(check.inputSchema.properties as Record<string, Members>);
  const properties = Object.fromEntries(lists.map(([name, list]) => [name, { ...list, items: { type: "object" } }]));
  return { ...check, inputSchema: { ...check.inputSchema, properties } };
}

/** The names of those to leave out, which are never among `needed`. */
export function surplusOf(tools: readonly AgentTool[], needed: readonly string[], settings: Settings): string[] {
  const room = (settings.contextSize - settings.replyTokens) * CHARACTERS_FOR_TOOLS;
  let size = tools.reduce((sum, tool) => sum + sizeOf(tool), 0);
  const surplus: string[] = [];
  for (const names of DISPENSABLE.filter(([first]) => !needed.includes(first))) {
    if (size <= room) break;
    for (const tool of tools.filter(({ name }) => names.includes(name))) {
      size -= sizeOf(tool);
      surplus.push(tool.name);
    }
  }
  return surplus;
}
