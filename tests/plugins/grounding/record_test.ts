import assert from "node:assert/strict";
import { check_derivation, check_fix_claims } from "../../../plugins/grounding/library.ts";
import { DEFENCES } from "../../../plugins/agent/tools/defences.ts";
import { Folder } from "../../support/command.ts";
import { mcpClient } from "../../support/mcp_client.ts";

const FLAGGED = {
  check_derivation: [{ report: "In all, 313.9.", evidence: ["108.9 146.6", "58.4"] }, "aggregate"],
  check_fix_claims: [{ report: "It is fixed.", evidence: ["2 failed"] }, "false-fix"],
  check_process_claims: [{ report: "A sub-agent reviewed it.", tool_calls: { delegate: 0 } }, "process"],
  check_tool_failure_claims: [
    { report: "run_it never ran.", tool_calls: { run_it: 2 }, tool_names: null },
    "tool-failure",
  ],
};

Deno.test("the four tools return the report, with Moyter's tag if they flag it", async () => {
  using folder = new Folder({});
  await using mcp = await mcpClient(folder, "--tools", "grounding");
  for (const [name, [args, tag]] of Object.entries(FLAGGED)) {
    const { result, ok } = (await mcp.call(name, args)).structuredContent;
    assert.ok(!ok && result.startsWith(`${args.report}\n\n> ⚠`) && result.endsWith(`[moyter:${tag}]`), result);
    const clean = (await mcp.call(name, { ...args, report: "I read it.\n" })).structuredContent;
    assert.deepEqual([clean.result, clean.ok], ["I read it.\n", true]);
    const empty = (await mcp.call(name, { ...args, report: "" })).structuredContent;
    assert.deepEqual([empty.result, empty.ok], ["", false]);
    assert.ok((await DEFENCES.find((tool) => tool.name === name).run(args)).text.es.endsWith(`[moyter:${tag}]`));
  }
  const narrowed = { ...FLAGGED.check_tool_failure_claims[0], tool_names: ["other"] };
  assert.ok((await mcp.call("check_tool_failure_claims", narrowed)).structuredContent.ok);
});

Deno.test("the four verbs take JSON, or files and flags", async () => {
  using folder = new Folder({
    "r.md": "\ufeffAll tests pass.\r\nrun_it failed.\r\n",
    "a.log": "2 failed",
    "empty.log": "",
    "b.log": "5 passed",
  });
  const cases = [
    [["check-derivation", JSON.stringify(FLAGGED.check_derivation[0])], 1, /313\.9 = 58\.4 \+ 108\.9 \+ 146\.6/],
    [["check_fix_claims", "r.md", "b.log", "a.log"], 1, /a\.log:1 │ 2 failed/],
    [["comprobar_arreglos", "r.md", "--evidencia", "a.log", "b.log"], 0, /b\.log:1 │ 5 passed/],
    [["check_tool_failure_claims", "r.md", "--tool-calls", "{}", "--tool-names", "run_it"], 1, /run_it: 0 call/],
    [["check_fix_claims", "r.md", "empty.log"], 2, /empty\.log is empty/],
    [["check_process_claims", "r.md", "--tool-calls", '{"a": -1}'], 2, /tool_calls\.a.*whole number/],
    [["check_fix_claims", '{"report": "Fixed.", "test_output": "2 failed"}'], 2, /test_output/],
  ];
  for (const [args, exitCode, pattern] of cases) {
    const { code, stdout, stderr } = await folder.oracle([...args, "--lang", "en"]);
    assert.match(stdout + stderr, pattern);
    assert.equal(code, exitCode, args.join(" "));
  }
});

Deno.test("a figure is a sum only of values that were printed, each used once", async () => {
  const column = ["a,120", "b,3400", "c,56000", "d,7", "e,800000", "f,19"].join("\n");
  const cases = [
    ["Total 350", "a=100 b=250", "100 + 250"],
    ["Total 1,387", "100 250 1000 37", "37 + 100 + 250 + 1000"],
    ["En total, 3,75 kg", "1.25\n2.5", "1.25 + 2.5"],
    ["Net 150", "-100 250", "-100 + 250"],
    ["Total 859546", column, "120 + 3400 + 56000 + 7 + 800000 + 19"],
    ["Total 200", "100 100", "100 + 100"],
    ["Total 200", "100", undefined],
    ["Total 350", "100 250 350", undefined],
    ["Total 351", "100 250", undefined],
    ["It took 350 ms", "100 MB 250 MB", undefined],
    ["Total 7", "3 4", undefined],
  ];
  for (const [report, printed, sum] of cases) {
    const { medidas } = await check_derivation({ report, evidence: [printed] });
    assert.equal(medidas.flatMap(({ testigos }) => testigos)[0]?.suma, sum, report);
  }
});

Deno.test("a named fix may leave fewer failures, and a rerun may be of the failed tests alone", async () => {
  const isOk = async (report, ...evidence) => (await check_fix_claims({ report, evidence })).ok;
  assert.equal(await isOk("I fixed the rounding in `fee`.", "3 failed", "1 failed"), true);
  assert.equal(await isOk("I fixed the rounding in `fee`.", "1 failed", "3 failed"), false);
  assert.equal(await isOk("It is fixed.", "3 failed", "1 failed"), false);
  assert.equal(await isOk("All 12 tests pass.", "2 failed, 10 passed in 1s", "2 passed in 1s"), true);
  assert.equal(await isOk("All 14 tests pass.", "2 failed, 10 passed in 1s", "2 passed in 1s"), false);
  assert.equal(await isOk("The other tests pass.", "2 failed"), true);
  assert.equal(await isOk("All tests pass."), true);
});

Deno.test("a claim is read, and so is owning up, in a sentence of any length", async () => {
  const isOk = async (report) => (await check_fix_claims({ report, evidence: ["2 failed"] })).ok;
  const long = "I read the module, ".repeat(40);
  assert.equal(await isOk(`${long}and the bug is fixed.`), false);
  assert.equal(await isOk(`The bug is fixed. ${long}but 2 tests still fail.`), true);
});
