import { say } from "../../core/diagnostic.ts";
import { type Flag, PROJECT_FLAGS } from "../flags.ts";
import type { Verb } from "../verb.ts";
import { PROVIDER_FLAGS } from "./evals.ts";
import { SOLVE_FLAGS } from "./solve.ts";

export const MCP_FLAGS = {
  tools: {
    name: say("herramientas", "tools"),
    value: say("A,B", "A,B"),
    repeats: true,
    about: say(
      "sólo estas herramientas, o estos juegos: measures, code, gate, evals, grounding, guard",
      "only these tools, or these sets: measures, code, gate, evals, grounding, guard",
    ),
  },
  allowCommands: {
    name: say("permitir-comandos", "allow-commands"),
    about: say(
      "ofrece también las herramientas que corren comandos del proyecto",
      "also offers the tools that run the project's commands",
    ),
  },
} as const satisfies Record<string, Flag>;

export const MCP_VERBS: readonly Verb[] = [{
  name: say("mcp", "mcp"),
  about: say("el servidor MCP, para un agente", "the MCP server, for an agent"),
  flags: [...Object.values(MCP_FLAGS), ...Object.values(PROVIDER_FLAGS), ...SOLVE_FLAGS, ...PROJECT_FLAGS],
  failureExit: 2,
  load: () => import("../verbs/mcp.ts"),
}];
