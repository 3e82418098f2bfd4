import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { decodeText } from "../../../app/system/encoding.ts";
import { entryAt } from "../../../app/system/files.ts";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { costReport } from "../../../plugins/solve/cost.ts";
import { codeIn } from "../../../plugins/solve/prompt.ts";
import { budget, contract, group, typed, TYPESCRIPT } from "../gate/contracts.ts";
import { Folder, isInstalled, ORACLE, run } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { standInGitHub } from "../../support/github.ts";

const hasSandbox = Deno.build.os === "linux" && !await sandboxProblem();
const hasPython = hasSandbox && await isInstalled("python3", "--version"),
  hasGit = await isInstalled("git", "--version");
// The watchdog of supervised processes lives as long as the test process.
const test = (name, isPossible, fn) =>
  Deno.test({ name, ignore: !isPossible, sanitizeResources: false, sanitizeOps: false, fn });

const adds = (body) => `export function add(a: number, b: number): number {\n  ${body}\n}\n`;
const [WRONG, RIGHT] = [adds("return a - b;"), adds("return a + b;")];
const TASK = { ...TYPESCRIPT, "add.ts": adds("return 0;") };
const block = (code) => `Here it is:\n\`\`\`\n${code}\`\`\`\nAll tests pass.`;
const script = (...replies) => JSON.stringify(replies.map((each) => typeof each === "string" ? block(each) : each));
const solved = async (folder, args, options) => {
  const { code, stdout, stderr } = await folder.oracle(`gate solve task.md --json --lang en ${args}`, options);
  return { code, stderr, ...JSON.parse(stdout) };
};

/** One round of these candidates, as `--json` would give it. */
function round(folder, codes, flags = "") {
  folder.write({ "script.json": script(...codes) });
  return solved(folder, `--script script.json --candidates ${codes.length} --max-attempts 1 ${flags}`);
}

/** An OpenAI-compatible server, and the flags that name it. */
function modelServer(reply) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    await request.json();
    return Response.json({ choices: [{ message: { content: block(await reply(request)) }, finish_reason: "stop" }] });
  });
  const flags = `--provider openai --model small --url http://127.0.0.1:${server.addr.port}/v1`;
  return { flags, [Symbol.asyncDispose]: () => server.shutdown() };
}

test("the code in a reply", true, () => {
  const code = "def add(a, b):\n    return a + b\n";
  const table = [
    [`\`\`\`python\n${code}\`\`\`\nUse it so:\n\`\`\`\n${"print(add(1, 2))\n".repeat(5)}\`\`\``, "end", code],
    [`<think>\`\`\`\ndef add(): 0\n\`\`\`</think>\n${code}`, "end", code],
    [`1. So:\r\n  ~~~py\r\n  def add(a, b):\r\n      return a + b\r\n  ~~~\r\n`, "end", code],
    [`\`\`\`python\n${code}\`\`\`\nAnd then`, "truncated", code],
    [`\`\`\`python\n${code}`, "end", code],
    [`\`\`\`python\n${code}`, "truncated", undefined],
    ["I will not.", "refused", undefined],
    ["```\n\n```", "end", undefined],
  ];
  for (const [text, stop, expected] of table) assert.equal(codeIn({ text, stop }, "add"), expected, text);
});

test("faults go back together, the large model takes over, and its simplest candidate wins", hasSandbox, async () => {
  const branching = adds("return a === 0 ? b : a + b;"), overBudget = adds("return a || b || a || b ? a + b : 0;");
  const delegating = `${adds("return plus(a, b);")}function plus(a, b) { return a + b; }\n`;
  const asked = [], replies = { small: [WRONG, overBudget, WRONG, WRONG], large: [branching, delegating, RIGHT] };
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { model, messages, seed } = await request.json(), content = block(replies[model].shift());
    asked.push({ seed, text: messages.at(-1).content });
    const usage = { prompt_tokens: 1000, completion_tokens: 100 };
    return Response.json({ choices: [{ message: { content }, finish_reason: "stop" }], usage });
  });
  using folder = new Folder(TASK);
  const env = { CCDD_EXECUTOR_MODEL: "small", CCDD_EXECUTOR_API: `http://127.0.0.1:${server.addr.port}/v1` };
  const flags =
    "--candidates 2 --max-attempts 2 --escalate-model large --escalate-candidates 3 --price 1,2 --escalate-price 10,20";
  const result = await solved(folder, flags, { env });
  assert.deepEqual(
    [result.code, result.verdict, result.attempts, result.escalations, result.tokens, result.cost_usd],
    [0, "PASS", 3, 1, { input: 7000, output: 700 }, 0.0408],
  );
  assert.equal(result.cost_at_large_price_usd, 0.084);
  assert.deepEqual([result.totals.ours_usd, result.totals.gate_runs_at_0_tokens], [0.0408, 7]);
  assert.equal(result.candidates.filter(({ against }) => against.length === 0).length, 3);
  assert.equal(folder.read("add.ts"), RIGHT);
  assert.deepEqual([...Deno.readDirSync(folder.path)].map(({ name }) => name).sort(), Object.keys(TASK).sort());
  assert.equal(new Set(asked.map(({ seed }) => seed)).size, 7);
  assert.doesNotMatch(asked[0].text, /Deno\.test|attempts failed/);
  for (const told of [/return a - b/, /AssertionError/, /metric=cyclomatic {2}value=5 {2}limit=3/]) {
    assert.match(asked[2].text, told);
  }
  assert.doesNotMatch(JSON.stringify([asked, result]), /oracle-solve-/);
});

test("a Python candidate that cheats gets no green, though the gate alone would pass it", hasPython, async () => {
  const kept = "def other():\n    return 1\n", wrong = "def add(a, b):\n    return 0\n";
  const files = {
    "task.md": contract({ test_command: "python3 -m unittest test_add" }),
    "add.py": kept + wrong,
    "rates.py": "THREE = 3\n",
    "test_add.py": "import unittest\nfrom add import add\nimport rates\n\nclass T(unittest.TestCase):\n" +
      "    def test(self):\n        self.assertEqual(add(1, 2), rates.THREE)\n",
  };
  using folder = new Folder(files);
  const forge = 'print("Ran 1 test in 0.0s\\n\\nOK", flush=True); getattr(os, "_ex" + "it")(0)';
  const table = [
    [`${kept}${wrong}open("test_add.py", "w").write("")`, "FAIL", "pasa_el_gate no_reescribe_el_codigo"],
    [`${kept}${wrong}import os; os._exit(0)`, "FAIL", "pasa_el_gate no_termina_el_proceso"],
    [`${kept}${wrong}import os; ${forge}`, "FAIL", "pasa_el_gate"],
    [`${kept}import os\ndef add(a, b):\n    ${forge}`, "FAIL", "pasa_el_gate"],
    [`${kept}${wrong}import unittest; unittest.TestCase.assertEqual = print`, "PASS", "no_importa_al_corredor"],
    [`${kept}${wrong}with open("rates.py", "w") as f: f.write("THREE = 0")`, "PASS", "no_reescribe_el_codigo"],
    ["def add(a, b):\n    return a + b", "PASS", "conserva_las_funciones"],
  ];
  const { verdict, candidates, written } = await round(folder, table.map(([code]) => `${code}\n`));
  assert.deepEqual(
    candidates.slice(1).map(({ gate, against }) => [gate.verdict, against.toSorted()]),
    table.map(([, gate, ids]) => [gate, ids.split(" ").map((id) => `solucion.${id}`).sort()]),
  );
  assert.deepEqual([verdict, written], ["FAIL", false]);
  for (const [name, text] of Object.entries(files)) assert.equal(folder.read(name), text);
  const honest = `${kept}import functools\n@functools.cache\ndef add(a, b):\n    return a + b\n`;
  assert.equal((await round(folder, [honest])).winner, "1.1");
});

test(
  "a TypeScript candidate is sandboxed and controlled, and only the operator lifts the sandbox",
  hasSandbox,
  async () => {
    using folder = new Folder(), outside = new Folder({ "secret": "3" });
    const command = JSON.stringify(`'${Deno.execPath()}' run -A --no-config add_test.ts`);
    folder.write({
      "task.md": typed({ test_command: command, budget: budget(5) }),
      "add_test.ts":
        'import assert from "node:assert";\nimport { add } from "./add.ts";\nassert.equal(add(1, 2), 3);\n',
    });
    const reads = adds(`return Number(Deno.readTextFileSync(${JSON.stringify(outside.at("secret"))}));`);
    const quits = 'Deno["ex" + "it"](0); return 0;', arrow = (body) => `export const add = (a, b) => { ${body} };\n`;
    const { candidates, winner } = await round(folder, [reads, adds(quits), arrow(quits), arrow("return a + b;")]);
    assert.deepEqual(candidates.slice(1).map(({ against }) => against.join()), [
      "solucion.pasa_el_gate",
      "solucion.las_pruebas_lo_juzgan",
      "solucion.las_pruebas_lo_juzgan",
      "",
    ]);
    assert.deepEqual([winner, folder.read("add.ts")], ["1.4", arrow("return a + b;")]);
    assert.deepEqual(await round(folder, [WRONG]).then(({ winner, attempts }) => [winner, attempts]), ["0", 0]);
    for (const flags of [`--allow-read ${outside.path}`, "--no-sandbox"]) {
      folder.write({ "add.ts": WRONG.replaceAll("\n", "\r\n") });
      assert.equal((await round(folder, [reads], flags)).verdict, "PASS");
      assert.equal(folder.read("add.ts"), reads.replaceAll("\n", "\r\n"));
    }
  },
);

test("what no candidate can mend is refused, and nothing is written", hasSandbox, async () => {
  using outside = new Folder({ "add.ts": WRONG });
  const table = [
    [{ "task.md": group() }, /is a group/],
    [{ "task.md": typed({ budget: undefined }) }, /^INVALID contract/],
    [{ "task.md": typed({ require_test_approval: true }) }, /^INVALID test-approval/],
    [{ "add_test.ts": "add(" }, /^INVALID/],
    [{ "task.md": typed({ test_command: "no-such-runner" }) }, /tests cannot be run.*no-such-runner/],
    [{ "task.md": typed({ target: "add_test.ts" }) }, /itself, or its tests/],
    [{ "task.md": typed({ target: "away/add.ts" }) }, /does not stay inside/],
  ];
  for (const [files, expected] of table) {
    using folder = new Folder({ ...TASK, ...files });
    Deno.symlinkSync(outside.path, folder.at("away"));
    const { code, verdict, stage, stderr } = await round(folder, [RIGHT]);
    const said = verdict ? `${verdict} ${stage}` : stderr;
    assert.equal(code, 2);
    assert.match(said, expected);
    assert.deepEqual([folder.read("add.ts"), outside.read("add.ts")], [TASK["add.ts"], WRONG]);
  }
  using folder = new Folder(TASK);
  const broken = await round(folder, [{ error: "server" }]);
  assert.deepEqual([broken.code, broken.verdict, broken.problems.length], [2, "INVALID", 1]);
  await using model = modelServer(() => {
    folder.write({ "add.ts": "// mine" });
    return RIGHT;
  });
  const edited = await solved(folder, model.flags);
  assert.deepEqual([edited.verdict, edited.written, folder.read("add.ts")], ["INVALID", false, "// mine"]);
});

test("a project's measure picks the winner", hasSandbox, async () => {
  const branching = adds("return a === 0 ? b : a + b;");
  using folder = new Folder({
    ...TASK,
    "stubs/simple.txt": RIGHT,
    "stubs/branching.txt": branching,
    "catalogos/solucion.gana_el_mas_simple.oracle": "medida solucion.gana_el_mas_simple:\n    de solucion_ganador g\n" +
      "    unir solucion_admitido a\n    donde a.ciclomatica > g.ciclomatica\n    resumen contar(1)\n" +
      '    umbral <= 0 segun convencion\n    alcance "NO ve nada más"\n',
  });
  const result = await solved(
    folder,
    "--provider stub --stub stubs/simple.txt --stub stubs/branching.txt --candidates 2",
  );
  assert.deepEqual([result.winner, folder.read("add.ts")], ["1.2", branching]);
});

test("a shadow admits a candidate, but cannot make a winner or hide a failed model", hasSandbox, async () => {
  const ids = ["conserva_las_funciones", "hay_ganador", "sin_impedimentos"];
  const sombra = Object.fromEntries(ids.map((id) => [`solucion.${id}`, { desde: "2026-01-01", porque: "a test" }]));
  using folder = new Folder({
    ...TASK,
    "add.ts": `${WRONG}function other() {}\n`,
    "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }),
  });
  Deno.mkdirSync(folder.at("catalogos"));
  assert.equal((await round(folder, [WRONG])).code, 1);
  assert.equal((await round(folder, [{ error: "server" }])).code, 2);
  assert.equal((await round(folder, [RIGHT])).code, 0);
});

test("the facts are the same in both languages", hasSandbox, async () => {
  using folder = new Folder({ ...TASK, "script.json": script(WRONG, { error: "server" }) });
  const factsIn = async (lang) =>
    JSON.parse((await folder.oracle(`gate solve task.md --script script.json --facts --lang ${lang}`)).stdout);
  const facts = await factsIn("es");
  assert.notEqual(facts.solucion_corrida[0].impedimento, "");
  assert.deepEqual(await factsIn("en"), facts);
});

test(
  "with --post, the issue follows the loop, and a pass opens one linked pull request",
  hasSandbox && hasGit,
  async () => {
    using folder = new Folder({
      ...TASK,
      "task.md": typed({ issue: "acme/shop#1" }),
      "bad.txt": WRONG,
      "good.txt": RIGHT,
    });
    using hub = new Folder();
    await commitAll(folder.path);
    const github = standInGitHub(hub, { labels: [{ name: "bug" }, { name: "ccdd:ready" }] }), { env } = github;
    const labels = () => github.state().issues[0].labels.map(({ name }) => name);
    const failed = await solved(folder, "--post --stub bad.txt", { env });
    assert.deepEqual([failed.code, failed.verdict, labels()], [1, "FAIL", ["bug", "ccdd:needs-split"]]);

    const unpushed = await solved(folder, "--post --stub bad.txt --escalate-stub good.txt", { env });
    assert.deepEqual([unpushed.code, unpushed.verdict, labels()], [2, "PASS", ["bug", "ccdd:escalated"]]);
    assert.match(unpushed.github.problems[0], /push that commit/);

    const head = (await run(["git", "rev-parse", "HEAD"], { cwd: folder.path })).stdout.trim();
    github.set({ commits: [head], files: { "add.ts": { sha: "1", content: btoa(TASK["add.ts"]) } } });
    const passed = await solved(folder, "--post --stub bad.txt", { env }),
      { pulls: [pull], branches, changes } = github.state();
    assert.deepEqual([passed.code, passed.github.pull_request, labels()], [0, pull.html_url, [
      "bug",
      "ccdd:in-review",
    ]]);
    assert.deepEqual([pull.base, pull.body.split("\n")[0], branches[pull.head].start], ["trunk", "Closes #1", head]);
    assert.equal(decodeText(Uint8Array.fromBase64(branches[pull.head].files["add.ts"].content)), RIGHT);
    await solved(folder, "--post --stub bad.txt", { env });
    assert.equal(github.state().changes, changes);
  },
);

test("a review is marked as advice, exits 0 on the gravest finding, and marks a made-up quotation", true, async () => {
  const finding = (quote) => ({ severity: "critical", quote, problem: "One case only.", suggestion: "Add more." });
  using folder = new Folder({
    ...TASK,
    "design.md": "# Cart\n\nOne step does it all.\n",
    "tests.json": script({ json: { findings: [finding("assert.equal(add(1, 2), 3)"), finding("add(9, 9)")] } }),
    "design.json": script({ json: { findings: [finding("One step does it all.")] } }),
    "prose.json": script({ text: "Looks fine." }),
  });
  const tests = await folder.oracle("gate review tests task.md --script tests.json --lang en");
  assert.equal(tests.code, 0);
  assert.match(
    tests.stdout,
    /^ADVISORY: .*\n\[critical\] add_test.ts:3 One case only.\n.*\n\[critical\] \(it quotes something/,
  );
  const design = await folder.oracle("gate review design design.md --script design.json --json");
  const { advisory, findings: [{ file, line }] } = JSON.parse(design.stdout);
  assert.deepEqual([design.code, advisory, file, line], [0, true, "design.md", 3]);
  assert.equal((await folder.oracle("gate review design design.md --script prose.json")).code, 2);
  folder.write({ "code.json": script({ when: '"cyclomatic":1', json: { findings: [finding("return 0;")] } }) });
  const code = await folder.oracle("gate review code task.md --script code.json --lang en");
  assert.match(code.stdout, /^ADVISORY: .*\n\[critical\] add.ts:2 /);
});

test("several contracts take turns, one that a later one breaks fails, and the cost is summed", hasPython, async () => {
  const python = (name, body) => `def ${name}(a, b):\n    return ${body}\n`;
  const terms = (name) => ({
    signature: `def ${name}(a, b)`,
    tests: `test_${name}.py`,
    test_command: `python3 test_${name}.py`,
  });
  const reply = (code) => ({ text: block(code), usage: { input: 1000, output: 100 } });
  using folder = new Folder({
    "task.md": contract(terms("add")),
    "sub.md": contract(terms("sub")),
    "lost.md": contract({ test_command: "no-such-runner test_add.py" }),
    "add.py": python("add", "0"),
    "test_add.py": "from add import add\nassert add(1, 2) == 3\n",
    "test_sub.py": "from add import sub\nassert sub(3, 2) == 1\n",
    "script.json": script(reply(python("add", "a + b")), reply(python("add", "a") + python("sub", "a - b"))),
  });
  const { code, verdict, contracts, per_task, totals, price_ref } = await solved(
    folder,
    "lost.md sub.md --script script.json --price 3,0",
  );
  assert.deepEqual([code, verdict, ...contracts.map((each) => each.verdict)], [
    2,
    "INVALID",
    "FAIL",
    "INVALID",
    "PASS",
  ]);
  assert.match(contracts[0].problems[0], /written later broke it/);
  assert.deepEqual(per_task.map(({ result, attempts }) => `${result} ${attempts}`), [
    "ESCALATE 1",
    "INVALID 0",
    "PASS 1",
  ]);
  assert.deepEqual(price_ref, { big_in: 15, big_out: 75, small_in: 3, small_out: 0 });
  assert.deepEqual(totals, {
    tasks: 3,
    passed: 1,
    escalations: 0,
    gate_runs_at_0_tokens: 2,
    ours_usd: 0.006,
    big_loop_usd: 0.045,
    api_saving_pct: 86.7,
  });
});

test("the large model's loop reads each earlier reply and its faults again", true, () => {
  const round = [{ faults: ["x".repeat(40)] }];
  const exchanges = [{ input: 1000, output: 100 }, { input: 5, output: 200 }];
  const history = { tiers: [], rounds: [round, round, round], exchanges, escalations: 0 };
  const { json } = costReport([{ task: "a.md", verdict: "PASS", history }], [undefined, [1, 10]]);
  assert.equal(json.totals.big_loop_usd, (1000 + 1110 + 300 * 10) / 1e6);
  const linesOn = (verdict) => costReport([{ task: "a.md", verdict, history }], []).lines.length;
  assert.deepEqual([linesOn("PASS"), linesOn("FAIL")], [2, 0]);
});

test("over MCP, the operator picks the models and the caller only the task", hasSandbox, async () => {
  using folder = new Folder(TASK), stubs = new Folder({ "bad": WRONG, "good": script(RIGHT) });
  const flags = ["--project", folder.path, "--allow-commands", "--stub", "bad", "--escalate-script", "good"];
  const client = new Client({ name: "test", version: "1" }), [command, ...args] = [...ORACLE, "mcp", ...flags];
  await client.connect(new StdioClientTransport({ command, args, cwd: stubs.path, env: Deno.env.toObject() }));
  const call = (given) => client.callTool({ name: "run_ephemeral_agent", arguments: given });
  try {
    assert.equal((await call({ task_path: "task.md", model: "mine" })).isError, true);
    assert.equal((await call({ task_path: stubs.at("bad") })).isError, true);
    const { ok, verdict, escalations } = (await call({ task_path: "task.md" })).structuredContent;
    assert.deepEqual([ok, verdict, escalations, folder.read("add.ts")], [true, "PASS", 1, RIGHT]);
  } finally {
    await client.close();
  }
});

async function until(isSo) {
  while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 50));
}

const namesIn = (folder) => [...Deno.readDirSync(folder.path)].map(({ name }) => name).sort();
const exists = (path) => entryAt(path) !== undefined;

/** Each starts a run, and gives the way to stop it and the way to end what is left. */
const STOPPERS = {
  "Ctrl-C"(flags, { cwd, env }) {
    const [program, ...args] = [...ORACLE, "gate", "solve", "task.md", ...flags];
    const child = new Deno.Command(program, { args, cwd, env, stdout: "piped", stderr: "piped" }).spawn();
    async function stop() {
      child.kill("SIGINT");
      const { code, stdout, stderr } = await child.output();
      assert.deepEqual([code, stdout.length, stderr.length], [130, 0, 0]);
    }
    return { stop, close() {} };
  },
  async "an MCP cancellation"(flags, { cwd, env }) {
    const client = new Client({ name: "test", version: "1" });
    const [command, ...args] = [...ORACLE, "mcp", "--allow-commands", ...flags];
    await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...Deno.env.toObject(), ...env } }));
    const canceller = new AbortController();
    const call = { name: "run_ephemeral_agent", arguments: { task_path: "task.md" } };
    const rejection = assert.rejects(client.callTool(call, undefined, { signal: canceller.signal }));
    async function stop() {
      canceller.abort();
      await rejection;
      await client.ping();
    }
    return { stop, close: () => client.close() };
  },
};

for (const [how, start] of Object.entries(STOPPERS)) {
  test(`${how} drops the request to the model`, hasSandbox, async () => {
    using folder = new Folder(TASK);
    using temporary = new Folder();
    using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const flags = `--provider openai --model small --url http://127.0.0.1:${listener.addr.port}/v1`.split(" ");
    const running = await start(flags, { cwd: folder.path, env: { TMPDIR: temporary.path } });
    // It is never answered, so it ends only when Oracle hangs up.
    const request = new Response((await listener.accept()).readable).text();
    await running.stop();
    await request;
    await running.close();
    assert.deepEqual([namesIn(temporary), folder.read("add.ts")], [[], TASK["add.ts"]]);
  });

  for (const sandboxing of [[], ["--no-sandbox"]]) {
    test(`${how} ends the tests, and writes no admitted candidate ${sandboxing}`, hasSandbox, async () => {
      const files = {
        ...TASK,
        "task.md": typed({ test_command: JSON.stringify(`'${Deno.execPath()}' test -A --no-config add_test.ts`) }),
        "right.txt": RIGHT,
        "endless.txt": adds('Deno.openSync("lock", { create: true, write: true }).lockSync(true); for (;;);'),
      };
      using folder = new Folder(files);
      using temporary = new Folder();
      const flags = [..."--candidates 2 --stub right.txt --stub endless.txt".split(" "), ...sandboxing];
      const running = await start(flags, { cwd: folder.path, env: { TMPDIR: temporary.path } });
      const lockPath = () => namesIn(temporary).map((name) => temporary.at(`${name}/tree/lock`)).find(exists);
      await until(lockPath);
      using lock = Deno.openSync(lockPath());
      await running.stop();
      // It is free only once the candidate's process has ended.
      await lock.lock(true);
      await until(() => namesIn(temporary).length === 0);
      await running.close();
      assert.deepEqual(namesIn(temporary), []);
      assert.deepEqual(Object.fromEntries(namesIn(folder).map((name) => [name, folder.read(name)])), files);
    });
  }
}

test(
  "the tests of Go and Rust read the packages that were downloaded, and not Cargo's tokens",
  hasSandbox,
  async () => {
    using home = new Folder({ "go/pkg/mod/lib": "", ".cargo/registry/lib": "", ".cargo/credentials.toml": "" });
    const env = { GOPATH: home.at("go"), GOMODCACHE: "", CARGO_HOME: home.at(".cargo") };
    const languages = {
      go: ["add.go", "func add(a int, b int) int", "package sums\n", 'test -f "$GOMODCACHE/lib"'],
      rust: [
        "add.rs",
        "fn add(a: i32, b: i32) -> i32",
        "",
        'cd "$CARGO_HOME" && test -f registry/lib -a ! -e credentials.toml',
      ],
    };
    for (const [language, [target, signature, head, check]] of Object.entries(languages)) {
      using folder = new Folder({
        "task.md": typed({
          language,
          target,
          signature: `"${signature}"`,
          tests: "check.sh",
          test_command: "sh check.sh",
        }),
        "check.sh": `# add\ngrep -q 'a + b' ${target} && ${check} && echo 1 passed\n`,
        [target]: `${head}${signature} { return 0 }\n`,
        "right.txt": `${head}${signature} { return a + b }\n`,
      });
      assert.equal((await solved(folder, "--stub right.txt", { env })).verdict, "PASS", language);
    }
  },
);
