/** The grounding's checks, for the model to test itself with. They repeat their arguments, so they are never evidence. */
import { TOOLS } from "../../grounding/mod.ts";
import type { AgentTool } from "../session.ts";

export const DEFENCES: readonly AgentTool[] = TOOLS.map(({ name, description, inputSchema, run }) => ({
  name,
  description: `${description} Its reply is not evidence.`,
  inputSchema,
  async run(args) {
    const [es, en] = await Promise.all([run(args, { lang: "es" }), run(args, { lang: "en" })]);
    return { succeeded: es.ok ?? true, text: { es: es.result, en: en.result } };
  },
}));
