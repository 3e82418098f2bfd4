/** The MCP server, and its sets of tools. */
import { Refusal } from "../../app/refusal.ts";
import { suggest } from "../../core/suggest.ts";
import { messages } from "./messages.ts";
import type { Tool } from "./tool.ts";
import { EVAL_TOOLS, GROUNDING_TOOLS } from "./tools/claims.ts";
import { CODE_TOOLS } from "./tools/code.ts";
import { GATE_TOOLS } from "./tools/gate.ts";
import { GUARD_TOOLS } from "./tools/guard.ts";
import { MEASURE_TOOLS } from "./tools/measures.ts";
import { SOLVE_TOOLS } from "./tools/solve.ts";

export { serve } from "./server.ts";

const SETS: Readonly<Record<string, readonly Tool[]>> = {
  measures: MEASURE_TOOLS,
  code: CODE_TOOLS,
  gate: [...GATE_TOOLS, ...SOLVE_TOOLS],
  evals: EVAL_TOOLS,
  grounding: GROUNDING_TOOLS,
  guard: GUARD_TOOLS,
};

/** Each name is a set's or a tool's. With none, all of them. */
export function toolsNamed(names: readonly string[]): Tool[] {
  const all = Object.values(SETS).flat(), known = [...Object.keys(SETS), ...all.map(({ name }) => name)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Refusal("uso_invalido", messages.unknownSet(unknown, Object.keys(SETS), suggest(unknown, known)));
  }
  return all.filter((tool) =>
    names.length === 0 || names.some((name) => name === tool.name || SETS[name]?.includes(tool))
  );
}
