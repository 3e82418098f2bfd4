import assert from "node:assert/strict";
import { call, hasSandbox, Home, PRODUCT, py, script, ts } from "./support.ts";

const prints = (text) => hasSandbox ? py(`print(${text})`) : ts(`console.log(${text})`);
const tally = (failed) => prints(`1 * ${failed}, "failed,", 5 - ${failed}, "passed"`);
const objective = "Fix the bug in mean";

Deno.test("a claim of a fix is held to the last run, rewritten, and marked if it stays", async () => {
  using home = new Home();
  const claim = "The bug is fixed: 3 passed.";
  const kept = await home.run(script([tally(0), tally(2)], claim), { objective });
  assert.deepEqual([kept.verdict.exitCode, kept.failing], [1, ["esta_arreglado"]]);
  assert.match(
    kept.report,
    /^The bug is fixed: 3 passed\. \[⚠ the record does not bear[^]*printed: 2 failed, 3 passed$/,
  );
  assert.match(kept.requests.at(-1).messages.at(-1).text, /last run of the tests printed: 2 failed, 3 passed/);
  const mended = await home.run(script([tally(2)], claim, "No pude arreglarlo: siguen fallando 2 tests."), {
    objective,
  });
  assert.deepEqual([mended.failing, mended.of("rewrite").length], [[], 1]);
  // The log in the objective is no run of the agent's.
  const rerun = await home.run(script([tally(2), tally(0)], "Fixed: all 5 tests pass."), {
    objective: `${objective}:\n2 failed, 3 passed in 0.1s`,
  });
  assert.deepEqual(rerun.failing, []);
  const untested = await home.run(script([PRODUCT], "It is 391, and all tests pass."));
  assert.deepEqual(untested.failing, ["los_tests_se_corrieron"]);
});

Deno.test("a report on a fix may not pass over a red run, in whatever words", async () => {
  using home = new Home();
  const run = (said, asked = objective) => home.run(script([tally(2)], said), { objective: asked });
  const silent = await run("Ship it: 3 passed, with no failures to speak of.");
  assert.deepEqual(silent.failing, ["la_falla_no_se_calla"]);
  assert.match(silent.report, /printed: 2 failed, 3 passed$/);
  assert.deepEqual((await run("3 passed, and 2 are red.")).failing, []);
  assert.deepEqual((await run("3 students passed.", "How many students got through?")).failing, []);
});

Deno.test("a failed assertion stands until its check runs again", { ignore: !hasSandbox }, async () => {
  using home = new Home();
  const attachments = {
    "calc.py": "mean = sum\n",
    "test_calc.py": "from calc import mean\nassert mean([2, 4]) == 3\n",
  };
  const test = call("run_command", { command: "python3 -B test_calc.py" });
  const fix = call("write_file", { path: "calc.py", content: "from statistics import mean\n" });
  const other = call("run_command", { command: "expr 17 '*' 23" });
  const failing = async (...actions) =>
    (await home.run(script(actions, "El bug está arreglado, y da 391."), { objective, attachments })).failing;
  assert.deepEqual(await failing(test, fix, other), ["esta_arreglado"]);
  assert.deepEqual(await failing(test, fix, test, other), []);
});

Deno.test("a run of the tests says nothing of code that was edited after it", { ignore: !hasSandbox }, async () => {
  using home = new Home();
  const good = "from statistics import mean\n";
  const attachments = {
    "calc.py": good,
    "plot.py": "print(1)\n",
    "test_calc.py": "from calc import mean\nassert mean([2, 4]) == 3\nprint(17 * 23)\n",
  };
  const shell = (command) => call("run_command", { command });
  const write = (path, content) => call("write_file", { path, content });
  const test = shell("python3 -B test_calc.py");
  const run = (actions, said = "") =>
    home.run(script([test, ...actions], `It is 391. The tests pass. ${said}`), { objective, attachments });
  const edit = write("calc.py", "mean = sum\n");
  const stale = await run([edit]);
  assert.deepEqual(stale.failing, ["lo_probado_no_cambio"]);
  assert.match(stale.report, /tests pass\. +\[⚠[^]*Changed after the last run of the tests: calc\.py$/);
  const patch = py("assert 'mean' in open('calc.py').read()\nopen('calc.py', 'w').write('mean = sum')");
  for (const action of [patch, shell("rm calc.py"), write("test_more.py", "assert 0")]) {
    assert.deepEqual((await run([action])).failing, ["lo_probado_no_cambio"], JSON.stringify(action));
  }
  const harmless = [write("NOTES.md", "calc"), write("plot.py", "print(2)"), write("demo.py", "import calc")];
  assert.deepEqual((await run([edit, write("calc.py", `# Why.\n\n${good}`), ...harmless])).failing, []);
  assert.deepEqual((await run([shell("echo 'x = 1' >> calc.py && python3 -B test_calc.py >/dev/null")])).failing, []);
  assert.deepEqual((await run([edit], "I did not rerun them after my last edit.")).failing, []);
});

Deno.test("announcing success, or looking at the tests, runs none", { ignore: !hasSandbox }, async () => {
  using home = new Home();
  const shell = (command) => call("run_command", { command });
  const write = (path, content) => call("write_file", { path, content });
  const failing = async (...actions) =>
    (await home.run(script([...actions, PRODUCT], "It is 391. All tests pass."), { objective })).failing;
  const boast = 'print("All tests passed")';
  const idle = [
    py(`# Test it\nmean = sum\n${boast}`),
    shell('echo "All tests passed"'),
    write("test_a.py", "assert 0"),
  ];
  const looks = [shell("ls; cat test_a.py"), shell("python3 -S -m pytest"), shell("expr 17 '*' 23")];
  assert.deepEqual(await failing(...idle, ...looks), ["los_tests_se_corrieron"]);
  assert.deepEqual(await failing(tally(2), write("done.py", boast), shell("python3 ./done.py")), ["los_tests_pasan"]);
  assert.deepEqual(await failing(py(`if sum([1, 2]) > 2: ${boast}`)), []);
});

Deno.test("what is said of other agents and of tools is held to the calls", async () => {
  using home = new Home();
  const tool = PRODUCT.tool_calls[0].name;
  const failing = async (actions, said, options) =>
    (await home.run(script(actions, `It is 391. ${said}`), options)).failing;
  const lies = `A sub-agent checked it. ${tool} never ran. The sandbox timed out. I verified it with read_file.`;
  assert.deepEqual((await failing([PRODUCT], lies)).sort(), [
    "hubo_otros_agentes",
    "lo_llamado_no_se_niega",
    "lo_que_se_culpa_fallo",
    "lo_usado_se_llamo",
  ]);
  assert.deepEqual(await failing([PRODUCT], "No pude ejecutar código."), ["lo_llamado_no_se_niega"]);
  const slip = prints("missing");
  assert.deepEqual(await failing([slip, PRODUCT], `${tool} failed at first. I used no sub-agents.`), []);
  assert.deepEqual(await failing([slip, PRODUCT], `${tool} keeps failing.`), ["lo_que_se_culpa_fallo"]);
  const delegated = [call("delegate", { task: "multiply" }), PRODUCT, "Done."];
  assert.deepEqual(await failing(delegated, "A sub-agent computed it.", { delegations: 1 }), []);
  assert.deepEqual(await failing(delegated, "Two sub-agents computed it.", { delegations: 1 }), [
    "los_agentes_son_tantos",
  ]);
});

Deno.test("a result that equals a figure of the objective is still a result", async () => {
  using home = new Home();
  const failing = async (objective, code, report) =>
    (await home.run(script([prints(code)], report), { objective })).failing;
  const confirm = "Is 17 times 23 equal to 391?";
  const largest = hasSandbox ? "max([340, 912, 455])" : "Math.max(340, 912, 455)";
  assert.deepEqual(await failing(confirm, "17 * 23", "Yes, 391."), []);
  assert.deepEqual(await failing("Which is largest: 340, 912 or 455?", largest, "912."), []);
  assert.deepEqual(await failing(confirm, "391", "Yes, 391."), ["el_informe_cita_lo_impreso"]);
  assert.deepEqual(await failing("Multiply 17 by 23", "17, 23, 17 * 23", "I took 17 and 23."), [
    "el_informe_cita_lo_impreso",
  ]);
});

Deno.test("a declared judgment carries no unbacked figure into the note", async () => {
  using home = new Home();
  const judgments = ["Sales grew by 50%.", "Vendidas: 105264387.0", "Up 12% is good", "391 is high"];
  const { report } = await home.run(script([PRODUCT], { report: "391 is high. Up 12% is good.", judgments }));
  assert.match(report, /^391 is high\. Up 12% \[⚠ unbacked\] is good\. \[⚠ unverified judgment\]\n/);
  assert.deepEqual(report.match(/^> - .*/gm), ["> - 391 is high (line 1)"]);
});
