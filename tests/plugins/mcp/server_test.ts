import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Folder, ORACLE } from "../../support/command.ts";

Deno.test("a command's tool answers as the command does, whatever folder the server was started in", async () => {
  using served = new Folder({ "README.md": "[a](guide/a.md) [b](gone.md)\n", "guide/a.md": "# A\n" });
  using elsewhere = new Folder({ "gone.md": "# Here\n", "LICENSE": "text", "other.md": "[c](nowhere.md)\n" });
  const client = new Client({ name: "test", version: "1" });
  const args = [...ORACLE.slice(1), "mcp", "--project", served.path];
  await client.connect(
    new StdioClientTransport({ command: ORACLE[0], args, cwd: elsewhere.path, env: Deno.env.toObject() }),
  );
  const call = (given) => client.callTool({ name: "check_docs", arguments: given });
  try {
    const { structuredContent: answer } = await call({ paths: null, require: ["LICENSE"] });
    const terminal = JSON.parse((await served.oracle("guard docs --require LICENSE --json")).stdout);
    const against = terminal.medidas.filter(({ ok }) => !ok).map(({ id, testigos }) => ({ id, testigos }));
    assert.deepEqual(against.map(({ id }) => id), ["docs.archivos_requeridos", "docs.enlaces_vivos"]);
    assert.deepEqual(answer.medidas_en_contra.map(({ id, testigos }) => ({ id, testigos })), against);
    assert.equal((await call({ paths: ["guide"] })).structuredContent.ok, true);
    assert.match((await call({ paths: [elsewhere.path] })).content[0].text, /^RUTA_FUERA_DEL_PROYECTO/);
  } finally {
    await client.close();
  }
});
