/** Moyter's `check_grounding`, asked over MCP: `pip install "moyter[mcp]"`, with `moyter-mcp` on the path or in MOYTER_MCP. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export async function startMoyter() {
  const child = spawn(Deno.env.get("MOYTER_MCP") ?? "moyter-mcp", [], { stdio: ["pipe", "pipe", "ignore"] });
  await once(child, "spawn");
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const ask = async (method, params) => {
    send({ id: ++id, method, params });
    return JSON.parse((await replies.next()).value).result;
  };
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    /** It returns the text untouched when it flags nothing. Its notice gives no places, so it is asked a line at a time. */
    flags: (normalize_notation) => async ({ lines, evidence }) => {
      const flags = [];
      for (const { line } of lines) {
        const report = line.replace(/^2\. /, "");
        const { content, isError } = await ask("tools/call", {
          name: "check_grounding",
          arguments: { report, evidence, normalize_notation },
        });
        if (isError) throw new Error(content[0].text);
        flags.push(content[0].text !== report);
      }
      return flags;
    },
    [Symbol.dispose]: () => child.stdin.end(),
  };
}
