/** Moyter's six tools. */
import { TOOLS } from "../../plugins/grounding/mod.ts";
import type { Tool } from "./tool.ts";

export const GROUNDING_TOOLS: readonly Tool[] = TOOLS.map(({ name, description, inputSchema, call }) => ({
  name,
  description: description.en,
  inputSchema: { ...inputSchema },
  effect: "reads",
  run: async (args, { lang }) => ({ ...await call(args, { lang }) }),
}));
