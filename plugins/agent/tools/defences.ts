/** The grounding's checks, for the model to test itself with. They repeat their arguments, so they are never evidence. */
import { TOOLS } from "../../grounding/mod.ts";
import type { AgentTool } from "./tool.ts";

export const DEFENCES: readonly AgentTool[] = TOOLS.map(({ name, description, inputSchema, call }) => ({
  declaration: { name, description: `${description.en} Its reply is not evidence.`, parameters: inputSchema },
  kind: "consulta",
  async run(args, { settings: { lang } }) {
    const result = await call(args, { lang });
    return "ok" in result
      ? { succeeded: result.ok, text: [result.veredicto, ...result.resumen].join("\n") }
      : { succeeded: true, text: result.informe };
  },
}));
