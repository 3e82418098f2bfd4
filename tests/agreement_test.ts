/** The terminal, the PostToolUse hook and MCP judge a file alike, whatever the project makes of the measures. */
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Tree } from "./plugins/guard/tree.ts";
import { ORACLE } from "./support/command.ts";
import { commitAll } from "./support/git.ts";

const nestedTo = (depth) => `export function f(a) { ${"if (a) { ".repeat(depth)}a(); ${"}".repeat(depth)} }\n`;
const FILES = { "flat.ts": nestedTo(1), "three.ts": nestedTo(3), "five.ts": nestedTo(5) };

const settings = (more) => ({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", ...more }) });
const SHADOW = settings({ sombra: { "complejidad.critica": { desde: "2026-01-01", porque: "old code" } } });

const failingFrom = (depth, id = "complejidad.critica") => ({
  [`catalogs/${id}.oracle`]: `measure ${id}:
    from metrica_de_funcion m
    where m.metric == "nesting_depth" and m.value >= ${depth}
    summary count(1)
    threshold <= 0 by convention because "the team's limit"
    blind_spot "does NOT see branches"
`,
});

async function hookBlocks(tree, name) {
  const event = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: tree.at(name) } };
  const { code, stdout } = await tree.oracle("hook", { stdin: JSON.stringify(event) });
  assert.equal(code, 0);
  if (stdout !== "") assert.equal(JSON.parse(stdout).decision, "block", stdout);
  return stdout !== "";
}

/** The files that each of the three fails. */
async function failedBy(tree) {
  const client = new Client({ name: "test", version: "1" });
  const args = [...ORACLE.slice(1), "mcp", "--project", tree.path, "--tools", "code"];
  await client.connect(new StdioClientTransport({ command: ORACLE[0], args, env: Deno.env.toObject() }));
  const failed = { terminal: [], hook: [], mcp: [] };
  try {
    for (const [name, code] of Object.entries(FILES)) {
      const terminal = await tree.oracle(["gate", "complexity", name]);
      assert.notEqual(terminal.code, 2, terminal.output);
      const answer = await client.callTool({ name: "measure_complexity", arguments: { code, language: "typescript" } });
      if (terminal.code === 1) failed.terminal.push(name);
      if (await hookBlocks(tree, name)) failed.hook.push(name);
      if (!answer.structuredContent.ok) failed.mcp.push(name);
    }
  } finally {
    await client.close();
  }
  return failed;
}

const PROJECTS = [
  ["the built-in measure", {}, ["five.ts"]],
  ["a stricter replacement", failingFrom(3), ["three.ts", "five.ts"]],
  ["a looser replacement", failingFrom(6), []],
  ["a shadow", SHADOW, []],
  ["a shadow on a replacement", { ...failingFrom(3), ...SHADOW }, []],
  ["a measure of the project's own", failingFrom(3, "team.shallow"), ["three.ts", "five.ts"]],
];

for (const [name, files, expected] of PROJECTS) {
  Deno.test(`terminal, hook and MCP agree under ${name}`, async () => {
    using tree = new Tree({ ...settings(), ...files });
    await commitAll(tree.path);
    tree.write(FILES);
    assert.deepEqual(await failedBy(tree), { terminal: expected, hook: expected, mcp: expected });
  });
}

Deno.test("the hook takes a project as the turn began with it, also one below the guarded root", async () => {
  const inApp = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`app/${name}`, text]));
  using tree = new Tree(inApp({ ...FILES, ...settings(), ...failingFrom(3) }));
  await tree.hook("UserPromptSubmit");
  tree.write(inApp(SHADOW));
  assert.equal(await hookBlocks(tree, "app/three.ts"), true);
  tree.write(inApp(settings()));
  await tree.hook("Stop");
  tree.write(inApp(SHADOW));
  await tree.hook("UserPromptSubmit");
  assert.equal(await hookBlocks(tree, "app/three.ts"), false);
});

Deno.test("the hook obeys no shadow just written, with no pin or with its baseline lost", async () => {
  using tree = new Tree(settings());
  await commitAll(tree.path);
  tree.write({ ...FILES, ...SHADOW });
  assert.equal(await hookBlocks(tree, "five.ts"), true);
  tree.write(settings());
  await tree.hook("UserPromptSubmit");
  Deno.removeSync(tree.state, { recursive: true });
  tree.write({ ...SHADOW, "five.ts": nestedTo(6) });
  assert.equal(await hookBlocks(tree, "five.ts"), true);
});
