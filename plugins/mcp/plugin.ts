import { flag, type Params, repeated, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { listOf, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

/** A server for the tools of these plugins, of which it knows nothing else. */
export function mcp(served: readonly Plugin[]): Plugin {
  const toolSettings: Params = Object.assign({}, ...served.map((plugin) => plugin.toolSettings));
  const server = command({
    name: say("mcp", "mcp"),
    about: say(
      "ofrece las comprobaciones de Oracle como herramientas a un cliente MCP, por entrada y salida estándar",
      "offers Oracle's checks as tools to an MCP client, over standard input and output",
    ),
    group: "guard",
    examples: [say("--herramientas check,guard --permitir-comandos", "--tools check,guard --allow-commands")],
    page: "mcp",
    soughtAs: ["server", "servidor"],
    input: {
      toolNames: repeated(flag(
        say("herramientas A,B", "tools A,B"),
        listOf(TEXT),
        say(
          "sólo estas herramientas, o estos juegos: check, measures, code, gate, evals, grounding, guard",
          "only these tools, or these sets: check, measures, code, gate, evals, grounding, guard",
        ),
      )),
      allowsCommands: toggle(
        say("permitir-comandos", "allow-commands"),
        say(
          "ofrece también las herramientas que corren comandos del proyecto",
          "also offers the tools that run the project's commands",
        ),
      ),
      ...toolSettings,
      ...ON_A_PROJECT,
    },
    load: async () => (await import("./server.ts")).serve,
  });
  return { name: "mcp", commands: [server] };
}
