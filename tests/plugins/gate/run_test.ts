import assert from "node:assert/strict";
import { supervise } from "../../../app/system/supervise.ts";
import { runGate } from "../../../plugins/gate/mod.ts";
import { reportedTests } from "../../../plugins/gate/test_count.ts";
import { checksOnLoad } from "../../../plugins/gate/test_file.ts";
import { Folder, inParallel, isInstalled, run } from "../../support/command.ts";
import { CASES } from "./cases.ts";
import { budget, group, passing, PYTHON, typed, TYPESCRIPT } from "./contracts.ts";

const hasPython = await isInstalled("sh", "-c", "python3 --version");

async function gated(files, options = { runTests: passing }) {
  using folder = new Folder({ ...TYPESCRIPT, ...files });
  return await runGate(folder.at("task.md"), options);
}
const named = ({ verdict, stage }) => `${verdict} ${stage}`;

Deno.test("each contract gets the verdict and stage that it is owed", { ignore: !hasPython }, async () => {
  // Lint's cases are in lint_test.ts.
  const cases = CASES.filter(([, , owed]) => owed !== "INVALID contract");
  // A version manager's shim takes longer to start than Python does.
  const python = (await run(["python3", "-c", "import sys; print(sys.executable)"])).stdout.trim();
  if (!Deno.env.has("ORACLE_PYTHON")) Deno.env.set("ORACLE_PYTHON", python);
  const runTests = ([program, ...words], options) =>
    supervise([program === "python3" ? python : program, ...words], options);
  const got = await inParallel(cases, async ([name, files]) => {
    using folder = new Folder({ ...PYTHON, ...files });
    return `${name}: ${named(await runGate(folder.at("task.md"), { runTests }))}`;
  });
  assert.deepEqual(got, cases.map(([name, , owed]) => `${name}: ${owed}`));
});

Deno.test("every failing stage is named, in TypeScript too, and in every format", async () => {
  using folder = new Folder({
    ...TYPESCRIPT,
    "task.md": typed({ pure: true, enforce_deps: true, forbid_none_eq: true, budget: budget(1) }),
    "add.ts":
      'import type { N } from "left-pad";\nexport function add(a: N, c: Gone) {\n  console.log(a);\n  return a == null ? 0 : c;\n}\n',
  });
  const { code, stdout } = await folder.oracle("gate run task.md --json"), json = JSON.parse(stdout);
  assert.deepEqual([code, named(json), json.metrics.cyclomatic], [1, "FAIL gate1-tests", 2]);
  assert.deepEqual(
    json.failed_stages.map(({ stage }) => stage).join(" "),
    "gate1-tests gate3-annotations gate-signature gate-purity gate-nonecmp gate-deps gate2-complexity",
  );
  assert.match(json.output, /AssertionError/);
  const annotations = await folder.oracle("gate correr task.md --formato github");
  assert.match(annotations.stdout, /^::error file=add.ts,line=3,.*funcion_pura/m);
});

Deno.test("a command that hangs, or puts back a frozen file that it changed, does not pass", async () => {
  const evaluating = (code) => ({
    "task.md": typed({ test_command: JSON.stringify(`'${Deno.execPath()}' eval "${code}"`) }),
  });
  const hung = await gated(evaluating("console.log('1 passed'); setInterval(() => {}, 99)"), { seconds: 0.3 });
  assert.deepEqual([named(hung), hung.facts.contrato_corrida[0].fin], ["FAIL gate1-tests", "timeout"]);
  const putBack = "Deno.writeFileSync('add_test.ts', Deno.readFileSync('add_test.ts')); console.log('1 passed')";
  assert.deepEqual((await gated(evaluating(putBack), {})).failed_stages[0].measures, ["gate.congelados_intactos"]);
});

Deno.test("an invalid contract's command is not run, and the caller's runner gets a valid one's", async () => {
  const commands = [], runTests = (words) => (commands.push(words), passing());
  const changes = { test_command: "run 'a b' c" };
  const invalid = await gated({ "task.md": typed({ ...changes, require_test_approval: true, budget: budget(0) }) }, {
    runTests,
  });
  assert.deepEqual([invalid.failed_stages.map(named), commands], [
    ["INVALID test-approval", "FAIL gate2-complexity"],
    [],
  ]);
  assert.equal(named(await gated({ "task.md": typed(changes) }, { runTests })), "PASS all");
  assert.deepEqual(commands, [["run", "a b", "c"]]);
  assert.equal(named(await gated({ "task.md": typed({ test_command: "run 'a" }) })), "INVALID gate1-tests");
});

Deno.test("tests that do not parse, and a check with no sensor, are INVALID", async () => {
  assert.equal(named(await gated({ "add_test.ts": "add(" })), "INVALID gate1-tests");
  const go = (changes) => ({
    "task.md": typed({ language: "go", target: "add.go", signature: "func add(a, b int) int", ...changes }),
    "add.go": "package m\nfunc add(a, b int) int { return a + b }\n",
  });
  assert.equal(named(await gated(go())), "PASS all");
  assert.equal(named(await gated(go({ signature: "func add(x, y int) int" }))), "FAIL gate-signature");
  assert.equal(named(await gated(go({ pure: true }))), "INVALID contract");
  assert.equal(named(await gated(go({ language: "cobol", target: "add.cob" }))), "INVALID contract");
});

Deno.test("a contract under two groups runs once, and its witnesses reach the top", async () => {
  let runs = 0;
  const { contracts, report } = await gated({
    "task.md": group({ children: "[inner.md, child.md]" }),
    "inner.md": group(),
    "child.md": typed({ budget: budget(0) }),
  }, { runTests: () => (runs++, passing()) });
  assert.deepEqual(contracts.map(named), [
    "FAIL gate2-complexity",
    "FAIL integration-children",
    "FAIL integration-children",
  ]);
  assert.equal(runs, 3);
  assert.equal(report.verdicts.find(({ measure }) => measure.id === "gate.dentro_del_presupuesto").kind, "red");
});

Deno.test("runners' summaries say how many tests ran", () => {
  const summaries = {
    "Ran 3 tests in 0.001s\n\nOK (skipped=1)": 2,
    "Ran 0 tests in 0.000s\n\nOK": 0,
    "=== 2 passed, 1 skipped in 0.01s ===": 2,
    "=== 2 skipped in 0.01s ===": 0,
    "no tests ran in 0.01s": 0,
    "..s     [100%]": 2,
    "ok | 0 passed | 0 failed | 2 ignored (1ms)": 0,
    "ℹ tests 2\nℹ pass 0\nℹ skipped 2": 0,
    "Test Suites: 1 passed, 1 total\nTests:       2 skipped, 2 total": 0,
    " Test Files  1 passed (1)\n      Tests  4 passed (4)": 4,
    "test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed": 2,
    "  5 passing (3ms)": 5,
    "Tests run: 3, Failures: 0, Errors: 0, Skipped: 3": 0,
    "[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 1, Time elapsed: 0.1 s -- in a.T\n[WARNING] Tests run: 3, Failures: 0, Errors: 0, Skipped: 1":
      2,
    "[INFO] --- maven-surefire-plugin:2.12.4:test (default-test) @ a ---\n[INFO] Tests are skipped.": 0,
    "1/2 Test #1: a ....   Passed    0.02 sec\n2/2 Test #2: b ....***Skipped   0.03 sec\n\n100% tests passed": 1,
    "Test project /a\nNo tests were found!!!": 0,
    "[==========] 0 tests from 0 test suites ran. (0 ms total)\n[  PASSED  ] 0 tests.": 0,
    "[  PASSED  ] 2 tests.\n[  SKIPPED ] 1 test, listed below:": 2,
    "3 tests, 1 assertions, 0 failures, 0 errors, 1 pendings, 1 omissions, 0 notifications\n50% passed": 1,
    "3 examples, 0 failures, 1 pending": 2,
    "ok  \tm\t0.002s [no tests to run]": 0,
    "ok  \tm\t0.002s\n?   \tm/x\t[no test files]": 1,
    "testing: warning: no tests to run\nPASS\nok  \tm\t0.002s": 0,
    "--- SKIP: TestA (0.00s)\nPASS\nok  \tm\t0.002s": 0,
    "ok 1 - /a/t.js\n# tests 1\n# pass 1": undefined,
    "Ran 1 test in 0.001s\n\nOK (skipped=2)": 1,
    "TAP version 14\nok 1 - a\nok 2 - b # SKIP\n1..2": 1,
    "all good": undefined,
  };
  assert.deepEqual(Object.keys(summaries).map(reportedTests), Object.values(summaries));
});

Deno.test("a silent script counts the assertions that running it reaches", async () => {
  const scripts = {
    "assert.equal(add(1, 2), 3);": 1,
    "function main() { if (!add()) throw new Error(); main(); }\nmain();": 1,
    "const main = () => assert(add());": 0,
    'Deno.test("a", () => assert(add()));': 0,
  };
  for (const [text, count] of Object.entries(scripts)) {
    using folder = new Folder({ "a.ts": text });
    assert.equal(await checksOnLoad(folder.at("a.ts")), count, text);
  }
});

Deno.test("the facts are the same in either language", async () => {
  using folder = new Folder({ ...TYPESCRIPT, "broken.md": "no front matter", "lost.md": typed({ test_cwd: "gone" }) });
  for (const [name, reason] of [["broken.md", /"error":"\w/], ["lost.md", /does not exist/]]) {
    const spanish = await folder.oracle(`gate run ${name} --facts --lang es`);
    const english = await folder.oracle(`gate run ${name} --facts --lang en`);
    assert.match(spanish.stdout, reason);
    assert.equal(spanish.stdout, english.stdout);
  }
});

Deno.test("the tabs in a failing command's output are shown as spaces", async () => {
  using folder = new Folder({
    ...TYPESCRIPT,
    "fail.js": 'console.log("\\tat Sums.add"); Deno.exit(1);',
    "task.md": typed({ test_command: "deno run fail.js" }),
  });
  assert.match((await folder.oracle("gate run task.md --lang en")).stdout, /^ {2}\| {5}at Sums\.add$/m);
});
