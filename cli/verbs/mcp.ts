import { namedProject, projectAround } from "../../app/project/locate.ts";
import { serve, toolsNamed } from "../../plugins/mcp/mod.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { MCP_FLAGS } from "../tables/mcp.ts";
import { providerSettings } from "./provider.ts";
import { solveSettings } from "./solve_settings.ts";

export async function run(invocation: Invocation): Promise<Report> {
  await serve({
    ...invocation.openOptions(),
    root: namedProject(invocation.value(FLAGS.project)) ?? projectAround(".") ?? ".",
    lang: invocation.lang,
    tools: toolsNamed(
      invocation.values(MCP_FLAGS.tools).flatMap((names) => names.split(",")).map((name) => name.trim()),
    ),
    provider: providerSettings(invocation),
    solving: solveSettings(invocation),
    allowsCommands: invocation.has(MCP_FLAGS.allowCommands),
  });
  return { kind: "notice", exitCode: 0 };
}
