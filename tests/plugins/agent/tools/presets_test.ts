import assert from "node:assert/strict";
import { assertEach, call, hasSandbox, Home, PRODUCT, script } from "../support.ts";

const EVERY_PRESET = [
  "list_workspace",
  "read_file",
  "check_consistency",
  "check_units",
  "check_scaling",
  "deliver_artifact",
];
const PAGES = ["verify_web", "serve_web", "list_servers", "stop_server"];
/** With code, they cover those of Moyter 0.1.62 that need no grant. */
const OWN = { coder: [...PAGES, "write_file"], analyst: [], researcher: PAGES, solver: ["verify_numeric"] };

Deno.test("each preset has Moyter's tools, none that needs a grant, and room left in the usual context", async () => {
  using home = new Home();
  const sums = call("check_consistency", { sums: [{ label: "a", total: 3, parts: [1, 2] }] });
  for (const [preset, own] of Object.entries(OWN)) {
    const { of, seen, requests } = await home.run(script([sums], "x"), { preset });
    const [{ tools }] = of("start");
    const others = tools.filter((name) => !/^execute_|^run_command/.test(name));
    assert.deepEqual(others.sort(), [...EVERY_PRESET, ...own].sort(), preset);
    assert.equal(tools.includes("execute_python"), hasSandbox);
    assertEach(seen, [/^ok/]);
    assert.ok(JSON.stringify(requests[1].tools).length < 5000, preset);
  }
});

Deno.test("a context too small for every tool loses the least needed, and says so", async () => {
  using home = new Home();
  const { of } = await home.run(script([], "x"), { contextSize: 2048 });
  assert.match(of("warning")[0].text, /left out: check_scaling, check_units, check_consistency, .*; raise --num-ctx/);
  assert.deepEqual(of("start")[0].tools.filter((name) => /^check_|^serve_/.test(name)), []);
  assert.ok(of("start")[0].tools.includes("write_file"));
  // Version 0.1.0 gave the analyst its checks in any context.
  const analyst = await home.run(script([], "x"), { contextSize: 2048, preset: "analyst" });
  assert.equal(analyst.of("start")[0].tools.filter((name) => /^check_/.test(name)).length, 3);
});

Deno.test("a hook sees an argument under Moyter's name too", async () => {
  using home = new Home({ "config/hooks.ts": "export const before_action = (_, args) => `not ${args.filename}`;" });
  assertEach((await home.run(script([call("deliver_artifact", { path: "a.txt", content: "x" })], "x"))).seen, [
    /^vetoed: .*not a.txt/,
  ]);
});

Deno.test("--force-skill withdraws plain code from a reusable sub-task, and only from that", async () => {
  const skill = {
    name: "times",
    description: "Multiplies",
    language: hasSandbox ? "python" : "typescript",
    code: hasSandbox ? "def run(a, b): return a * b" : "function run({ a, b }) { return a * b; }",
    tests: [{ args: { a: 2, b: 3 }, expected: 6 }],
  };
  const replies = [
    { json: { subtasks: ["[reusable] Write a multiplier", "Use it"] } },
    PRODUCT,
    call("propose_skill", skill),
    "Made.",
    { json: { verdict: "continue" } },
    call("skill_times", { a: 17, b: 23 }),
    PRODUCT,
    "Used.",
    { json: { verdict: "done" } },
    { json: { report: "It is 391." }, repeat: true },
  ];
  using home = new Home();
  const forced = await home.run(replies, { forceSkill: true });
  assertEach(forced.seen, [/^refused: .*no tool execute_/, /^ok/, /^ok: 391/, /^ok: 391/]);
  assert.deepEqual(forced.failing, []);
  assert.match(forced.requests[0].messages[0].text, /Begin with \[reusable\]/);
  assert.match((await home.run([replies[0], PRODUCT, { text: "x", repeat: true }])).seen[0], /^ok: 391/);
});
