import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ORACLE } from "./command.ts";

/** The SDK's client, on a server for `folder`. Once it has listed the tools, it holds each answer to its schema. */
export async function mcpClient(folder, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  const [command, ...args] = [...ORACLE, "mcp", "--project", folder.path, "--lang", "en", ...flags];
  await client.connect(new StdioClientTransport({ command, args, cwd: folder.path, env: Deno.env.toObject() }));
  const { tools } = await client.listTools();
  return {
    tools,
    call: (name, given) => client.callTool({ name, arguments: given }),
    [Symbol.asyncDispose]: () => client.close(),
  };
}
