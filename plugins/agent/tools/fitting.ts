/** Every request describes every tool, so a small context cannot hold them all and the work too. */
import type { AgentTool } from "../session.ts";
import type { Settings } from "../settings.ts";

/** For each token that the reply leaves, which holds about three. */
const CHARACTERS_FOR_TOOLS = 2;
/** In the order in which they go. None that the operator granted is among them. */
const DISPENSABLE = [
  ["check_scaling"],
  ["check_units"],
  ["check_consistency"],
  ["serve_web", "list_servers", "stop_server"],
  ["verify_web"],
];

const sizeOf = ({ name, description, inputSchema }: AgentTool): number =>
  JSON.stringify({ name, description, inputSchema }).length;

/** The names of those to leave out. */
export function surplusOf(tools: readonly AgentTool[], { contextSize, replyTokens }: Settings): string[] {
  const room = (contextSize - replyTokens) * CHARACTERS_FOR_TOOLS;
  let size = tools.reduce((sum, tool) => sum + sizeOf(tool), 0);
  const surplus: string[] = [];
  for (const names of DISPENSABLE) {
    if (size <= room) break;
    for (const tool of tools.filter(({ name }) => names.includes(name))) {
      size -= sizeOf(tool);
      surplus.push(tool.name);
    }
  }
  return surplus;
}
