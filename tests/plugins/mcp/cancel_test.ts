import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { Folder, isInstalled, ORACLE } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";
import { contractText, jsonLines, recorded, said } from "../evals/support.ts";

const onLinux = { ignore: Deno.build.os !== "linux" };
const needsPython = { ignore: onLinux.ignore || !await isInstalled("python3", "--version") };

/** Cancels a call once it `hasBegun`, and waits until it `hasEnded`, with the server still up. */
async function cancel(folder, request, { hasBegun, hasEnded, flags = [], env }) {
  const client = new Client({ name: "test", version: "1" });
  const args = [...ORACLE.slice(1), "mcp", "--project", folder.path, "--allow-commands", ...flags];
  await client.connect(new StdioClientTransport({ command: ORACLE[0], args, env: { ...Deno.env.toObject(), ...env } }));
  try {
    const controller = new AbortController();
    const refused = assert.rejects(client.callTool(request, undefined, { signal: controller.signal }));
    await eventually(hasBegun);
    controller.abort();
    await refused;
    await eventually(hasEnded);
    await client.ping();
  } finally {
    await client.close();
  }
}

const HANGING_AGENTS = {
  command: { agent_command: "echo $$ >> pids; exec sleep 600" },
  function: { target: "agent.js", agent_entry: "answer" },
};

function hangingEval(keys) {
  return new Folder({
    "eval.md": contractText({ ...keys, timeout_seconds: 600 }),
    "cases.jsonl": jsonLines(Array(navigator.hardwareConcurrency + 2).fill({ input: {} })),
    "agent.js":
      'export function answer() { Deno.writeTextFileSync("pids", `${Deno.pid}\\n`, { append: true }); for (;;); }',
  });
}

const pidsIn = (folder) => folder.read("pids").split("\n").filter(Boolean);

for (const [kind, keys] of Object.entries(HANGING_AGENTS)) {
  Deno.test(`cancelling run_eval_gate ends an agent that is a ${kind}, and begins no more cases`, onLinux, async () => {
    using folder = hangingEval(keys);
    await cancel(folder, { name: "run_eval_gate", arguments: { eval_path: "eval.md" } }, {
      hasBegun: () => pidsIn(folder).length > 0,
      hasEnded: () => !pidsIn(folder).some(isAlive),
    });
    assert.ok(pidsIn(folder).length <= navigator.hardwareConcurrency);
  });
}

Deno.test("Ctrl-C ends an eval's agent too, and saves no run", onLinux, async () => {
  using folder = hangingEval(HANGING_AGENTS.command);
  const args = [...ORACLE.slice(1), "eval", "run", "eval.md", "-j", "1", "--save", "run.json"];
  const child = new Deno.Command(ORACLE[0], { args, cwd: folder.path }).spawn();
  await eventually(() => pidsIn(folder).length > 0);
  child.kill("SIGINT");
  assert.equal((await child.status).code, 130);
  assert.deepEqual([pidsIn(folder).map(isAlive), existsSync(folder.at("run.json"))], [[false], false]);
});

Deno.test("cancelling judge_audit drops its request to the model, and records no audit", async () => {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  let state = "waiting";
  const serving = listener.accept().then(async (connection) => {
    for await (const _ of connection.readable) state = "asked";
  }).catch(() => {}).then(() => state = "dropped");
  const golden = { golden_judgment: { verdict: "pass", output: said("Kindly.") } };
  using folder = recorded([golden], { judge: { model: "m" } });
  await cancel(folder, { name: "judge_audit", arguments: { eval_path: "eval.md" } }, {
    flags: ["--provider", "ollama", "--url", `http://127.0.0.1:${listener.addr.port}`],
    hasBegun: () => state === "asked",
    hasEnded: () => state === "dropped",
  }).finally(() => listener.close());
  await serving;
  assert.ok(!existsSync(folder.at("eval.audit.json")));
});

Deno.test("cancelling mutation_audit ends the mutant's tests, and removes its copies", needsPython, async () => {
  // More mutants than run at once, so that a round which only waited for their time-outs would begin others.
  const terms = navigator.hardwareConcurrency + 3;
  const source = `def f(a: int) -> int:\n    return ${Array(terms).fill("a").join(" + ")}\n`;
  using outside = new Folder({ "tmp/.keep": "" });
  using folder = new Folder({
    "task.md": `---
task: multiply
intent: Multiply the argument
target: lib.py
signature: "def f(a: int) -> int"
budget: { cyclomatic_max: 4, nesting_max: 2, params_max: 1, lines_max: 12 }
tests: check.py
test_command: python3 check.py
---
`,
    "lib.py": source,
    "check.py": `import lib, os, time
if lib.f(7) != ${7 * terms}:
    print(os.getpid(), file=open(${JSON.stringify(outside.at("pids"))}, "a"), flush=True)
    time.sleep(600)
`,
  });
  const copies = () => [...Deno.readDirSync(outside.at("tmp"))].filter(({ isDirectory }) => isDirectory);
  await cancel(folder, { name: "mutation_audit", arguments: { task_path: "task.md" } }, {
    env: { TMPDIR: outside.at("tmp") },
    hasBegun: () => pidsIn(outside).some(isAlive) && copies().length > 0,
    hasEnded: () => !pidsIn(outside).some(isAlive) && copies().length === 0,
  });
  assert.ok(pidsIn(outside).length <= navigator.hardwareConcurrency);
  assert.equal(folder.read("lib.py"), source);
});
