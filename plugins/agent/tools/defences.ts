/** The grounding's checks, for the model to test itself with. They repeat their arguments, so they are never evidence. */
import { TOOLS } from "../../grounding/mod.ts";
import type { AgentTool } from "../session.ts";

export const DEFENCES: readonly AgentTool[] = TOOLS.map(({ name, description, inputSchema, call }) => ({
  name,
  description: `${description.en} Its reply is not evidence.`,
  inputSchema,
  effect: "reads",
  async run(args) {
    const [es, en] = await Promise.all([call(args, { lang: "es" }), call(args, { lang: "en" })]);
    const textOf = (result: typeof es): string =>
      "ok" in result ? [result.veredicto, ...result.resumen].join("\n") : result.informe;
    return { succeeded: !("ok" in es) || es.ok, text: { es: textOf(es), en: textOf(en) } };
  },
}));
