import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { decodeText } from "../../../app/system/encoding.ts";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { solveTask } from "../../../plugins/solve/mod.ts";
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
async function round(folder, codes, options = {}) {
  folder.write({ "script.json": script(...codes) });
  const small = { script: folder.at("script.json"), candidates: codes.length, rounds: 1 };
  return (await solveTask(folder.at("task.md"), { small, lang: "en", ...options })).report.sensed.json;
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
  assert.equal(result.candidates.filter(({ against }) => against.length === 0).length, 3);
  assert.equal(folder.read("add.ts"), RIGHT);
  assert.deepEqual([...Deno.readDirSync(folder.path)].map(({ name }) => name).sort(), Object.keys(TASK).sort());
  assert.equal(new Set(asked.map(({ seed }) => seed)).size, 7);
  assert.doesNotMatch(asked[0].text, /Deno\.test|attempts failed/);
  for (const told of [/return a - b/, /AssertionError/, /metrica=cyclomatic {2}valor=5 {2}limite=3/]) {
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
    [`${kept}${wrong}import os; ${forge}`, "PASS", "las_pruebas_lo_juzgan"],
    [`${kept}import os\ndef add(a, b):\n    ${forge}`, "PASS", "las_pruebas_lo_juzgan"],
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
    for (const options of [{ readOnly: [outside.path] }, { isUnsandboxed: true }]) {
      folder.write({ "add.ts": WRONG.replaceAll("\n", "\r\n") });
      assert.equal((await round(folder, [reads], options)).verdict, "PASS");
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
    const said = await round(folder, [RIGHT]).then(
      ({ verdict, stage }) => `${verdict} ${stage}`,
      (error) => error.diagnostics[0].message.en,
    );
    assert.match(said, expected);
    assert.deepEqual([folder.read("add.ts"), outside.read("add.ts")], [TASK["add.ts"], WRONG]);
  }
  using folder = new Folder(TASK);
  const broken = await round(folder, [{ error: "server" }]);
  assert.deepEqual([broken.verdict, broken.problems.length], ["INVALID", 1]);
  const edited = await round(folder, [RIGHT], { onProgress: () => folder.write({ "add.ts": "// mine" }) });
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
});

test("over MCP, the operator picks the models and the caller only the task", hasSandbox, async () => {
  using folder = new Folder(TASK), stubs = new Folder({ "bad": WRONG, "good": RIGHT });
  const flags = ["--project", folder.path, "--allow-commands", "--stub", "bad", "--escalate-stub", "good"];
  const client = new Client({ name: "test", version: "1" }), [command, ...args] = [...ORACLE, "mcp", ...flags];
  await client.connect(new StdioClientTransport({ command, args, cwd: stubs.path, env: Deno.env.toObject() }));
  const call = (given) => client.callTool({ name: "run_ephemeral_agent", arguments: given });
  try {
    assert.equal((await call({ task_path: "task.md", model: "mine" })).isError, true);
    const { ok, verdict, escalations } = (await call({ task_path: "task.md" })).structuredContent;
    assert.deepEqual([ok, verdict, escalations, folder.read("add.ts")], [true, "PASS", 1, RIGHT]);
  } finally {
    await client.close();
  }
});
