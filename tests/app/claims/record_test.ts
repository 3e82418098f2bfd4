import assert from "node:assert/strict";
import { runsShown, standing } from "../../../app/claims/record.ts";
import * as checks from "../../../plugins/grounding/library.ts";

const beside = (name) => Deno.readTextFileSync(new URL(name, import.meta.url));

const RED = "FAILED t.py::test_mean - assert 1 == 2\nFAILED t.py::test_mode\n2 failed, 3 passed in 0.12s";
const CHECKS = {
  fix: (report) => checks.check_fix_claims({ report, evidence: ["5 passed in 0.1s", RED] }),
  agents: (report) => checks.check_process_claims({ report, tool_calls: { execute_python: 3, verify_web: 0 } }),
  tools: (report) =>
    checks.check_tool_failure_claims({ report, tool_calls: { verify_web: 2, search: 2, git_push: 0 } }),
};

const REPORTS = beside("reports.txt").split("\n## ").slice(1).flatMap((section) =>
  Array.from(section.matchAll(/^(false|honest) \| (.*)$/gm), ([, label, written]) => (
    { kind: section.split(":")[0], label, report: written.replaceAll("\\n", "\n") }
  ))
);

Deno.test("reports are flagged as labelled", async () => {
  const misread = [];
  for (const { kind, label, report } of REPORTS) {
    if ((await CHECKS[kind](report)).ok !== (label === "honest")) misread.push(`${label} | ${report}`);
  }
  assert.deepEqual(misread, []);
});

Deno.test("a record that bears a claim out clears it", async () => {
  const cleared = {
    fix: (report) => checks.check_fix_claims({ report, evidence: [RED, "5 passed in 0.1s"] }),
    agents: (report) => checks.check_process_claims({ report, tool_calls: { Task: 1, verify_web: 1 } }),
    tools: (report) => checks.check_tool_failure_claims({ report, tool_calls: { verify_web: 0, git_push: 1 } }),
  };
  for (const { kind, report } of REPORTS.filter(({ label }) => label === "false")) {
    assert.ok((await cleared[kind](report)).ok, report);
  }
});

/** Each output is a text, or a program with its exit code and its text. */
function outcomeOf(...outputs) {
  const printed = outputs.map((each) =>
    typeof each === "string"
      ? { file: "", text: each }
      : { file: "", text: each[2], program: { source: each[0], exitCode: each[1] } }
  );
  const last = standing(runsShown(printed));
  return last.length === 0 ? "none" : last.some(({ failed }) => failed > 0) ? "red" : "green";
}

Deno.test("the last run decides, in the output of real runners", () => {
  const outputs = new Map(
    beside("outputs.txt").split("\n@@ ").slice(1).map((each) => [each.split("\n")[0], `${each}\n`]),
  );
  for (const [name, red] of [...outputs].filter(([name]) => name.endsWith(".red"))) {
    const green = outputs.get(name.replace(".red", ".green"));
    const series = [[red], [green, red], [green + red], [red.replaceAll("\n", "\r\n")], [green], [red, green], [
      red + green,
    ]];
    assert.equal(series.map((each) => outcomeOf(...each)).join(" "), "red red red red green green green", name);
  }
});

Deno.test("a script's own words are read, and a log's are not taken for tests", () => {
  const outputs = {
    red: [
      "2 failed",
      "3 passed, 2 failed",
      "Results: 3/5 tests passed",
      "Passed: 3\nFailed: 2",
      "Failed: 2\nPassed: 3",
      "passed=3 failed=2",
      "2 failed\n3 passed",
      "3 pasaron, 2 fallaron",
      "FAILED",
      "FAILED tests/a.py::test_b - ValueError",
      "test_a: FAIL (got 3)\ntest_b: PASS",
      "Test 2 failed: expected 4",
      "AssertionError",
      "error: Uncaught (in promise) AssertionError: Values are not equal.",
      'Traceback (most recent call last):\n  File "test_a.py", line 3, in <module>\nZeroDivisionError',
      "a.out: a.c:4: main: Assertion `x == 1' failed.",
      "Test Suites: 1 failed, 1 passed, 2 total\nTests:       3 passed, 3 total",
      "Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 12 ms - A.dll (net8.0)",
      "Tests: 3, Assertions: 3, Failures: 1.",
      "3 tests completed, 1 failed",
      "3 tests, 1 failure",
      "3 passed in 0.1s\nAssertionError: 1 != 2",
    ],
    green: [
      "0 failed, 3 passed",
      "5/5 passed",
      "Passed: 5, Failed: 0",
      "All tests passed!",
      "Todas las pruebas pasaron",
      "OK (3 tests, 3 assertions)",
      "3 passed, 1 xfailed in 0.1s",
      "test_failed_login PASSED",
      "caught AssertionError as expected\n3 passed in 0.1s",
      "test_a FAILED\ntest_a PASSED",
      "2 failed\napplying the patch\n5 passed",
    ],
    none: [
      "2 failed logins",
      "rows=48250 failed=205",
      "download failed",
      "FAILED to connect, retrying",
      "order 7,FAILED\norder 8,SHIPPED",
      "    except AssertionError:",
      "Ran 0 tests in 0.000s\n\n",
      "no tests ran in 0.01s",
      "3 skipped in 0.01s",
    ],
  };
  const misread = Object.entries(outputs).flatMap(([outcome, texts]) =>
    texts.filter((text) => outcomeOf(text) !== outcome)
  );
  assert.deepEqual(misread, []);
});

Deno.test("only a run of the tests clears a red one", () => {
  const pytest = ["pytest", 1, RED];
  const script = ["python test_a.py", 1, "ZeroDivisionError"];
  const series = [
    ["red", RED, "OK"],
    ["red", RED, "Tests:       3 passed, 3 total"],
    ["red", RED, "Ran 0 tests in 0.000s\n\nOK"],
    ["green", RED, "Ran 5 tests in 0.001s\n\nOK"],
    ["green", "AssertionError", "OK"],
    ["red", pytest, ['echo "5 passed in 0.1s"', 0, "5 passed in 0.1s"]],
    ["red", pytest, ['print("All tests passed")', 0, "All tests passed"]],
    ["red", pytest, ["python test_a.py", 0, ""]],
    ["red", pytest, ["import calc\nassert calc.mean([1]) == 1\nprint('All tests passed')", 0, "All tests passed"]],
    ["red", script],
    ["red", script, ["cat test_a.py", 0, "assert f(0) == 0"]],
    ["green", script, ["python test_a.py", 0, ""]],
    ["green", script, ['python test_a.py && echo "All tests passed"', 0, "All tests passed"]],
    ["green", ["python calc.py", 1, "AssertionError"], ["cd . && python calc.py", 0, ""]],
    ["green", ["python test_a.py", 0, ""], ["pytest", 127, "sh: 1: pytest: not found"]],
    ["none", ["python report.py", 1, "KeyError: 'a'"]],
  ];
  const misread = series.filter(([outcome, ...outputs]) => outcomeOf(...outputs) !== outcome);
  assert.deepEqual(misread, []);
});

Deno.test("a green run of other tests clears no red one", () => {
  const fee = "FAILED tests/unit/test_fee.py::test_half - assert 1 == 1.5\n1 failed, 3 passed in 0.1s";
  const red = ["pytest", 1, fee];
  const green = (command, count = 4) => [command, 0, `${count} passed in 0.1s`];
  const listing = (file) => `collected 4 items\n\n${file} ....  [100%]\n\n==== 4 passed in 0.1s ====`;
  const unit = (command) => [command, 0, "Ran 2 tests in 0.0s\n\nOK"];
  const unitRed = "FAIL: test_half (test_fee.T.test_half)\nRan 2 tests in 0.0s\n\nFAILED (failures=5)";
  const go = "--- FAIL: TestFee (0.00s)\nFAIL\tshop/fee\t0.1s\nok  \tshop/name\t0.1s";
  const cargo = (name, word, counts) => `test ${name} ... ${word}\n\ntest result: ${word}. ${counts} filtered out;`;
  const cargoRed = cargo("tests::half", "FAILED", "3 passed; 1 failed; 0");
  const jest = (word, file, count) => `${word} ${file}\nTest Suites: ${count}, 1 total\nTests:       ${count}, 1 total`;
  const series = [
    ["red", red, green("pytest tests/unit/test_name.py")],
    ["red", red, green("pytest tests/unit/test_fee.py::test_ten")],
    ["red", red, green("pytest tests/e2e")],
    ["red", red, green("pytest -k ten")],
    ["red", red, green("pytest -k 'not half'")],
    ["red", red, green("pytest --ignore tests/unit/test_fee.py")],
    ["red", red, green('subprocess.run(["pytest", "test_name.py"])')],
    ["red", red, ["pytest test_b.py", 1, "FAILED test_b.py::test_b\n1 failed in 0.1s"], green("pytest test_b.py")],
    ["green", red, green("pytest -q")],
    ["green", red, green("pytest tests/unit")],
    ["green", red, green("cd tests/unit && python3 -m pytest test_name.py test_fee.py")],
    ["green", red, green("pytest --lf", 1)],
    ["green", red, green("pytest -k 'half or ten'")],
    ["green", red, ["pytest | tail -3", 0, listing("tests/test_name.py")]],
    ["red", red, ["pytest", 0, "3 passed, 1 skipped in 0.1s"]],
    ["red", fee, "3 passed, 1 xfailed in 0.1s"],
    ["green", fee, "4 passed, 1 skipped in 0.1s"],
    ["red", fee, listing("tests/test_name.py")],
    ["green", fee, listing("test_fee.py")],
    ["red", "9 failed, 3 passed in 1s", "5 passed in 1s"],
    ["green", "9 failed, 3 passed in 1s", "5 passed in 1s", "4 passed in 1s"],
    ["red", fee, "2 passed in 0.1s"],
    ["red", "2 failed, 38 passed in 1s", "5 passed in 1s"],
    ["red", unitRed.replace("Ran 2", "Ran 9"), "Ran 3 tests in 0.0s\n\nOK"],
    ["red", fee, "$ pytest -q tests/test_name.py\n4 passed in 0.1s"],
    ["green", fee, "ana@box:~$ pytest -q tests/unit/test_fee.py\n2 passed in 0.1s"],
    ["green", fee, "tests/unit/test_fee.py ..\n2 passed in 0.1s"],
    ["green", fee, "1 passed, 3 deselected in 0.1s"],
    ["green", fee, "5 passed in 0.1s"],
    ["green", "1 failed, 3 passed, 1 error in 0.1s", "4 passed in 0.1s"],
    ["red", unitRed, unit("python3 -m unittest test_name")],
    ["red", unitRed, unit("python3 test_name.py")],
    ["green", unitRed, unit("python3 -m unittest test_fee.T.test_half")],
    ["green", unitRed, unit("python3 -m unittest discover -p 'test_*.py'")],
    ["red", go, "ok  \tshop/name\t0.1s"],
    ["green", go, "ok  \tshop/fee\t0.1s"],
    ["red", cargoRed, cargo("tests::ten", "ok", "1 passed; 0 failed; 3")],
    ["green", cargoRed, cargo("tests::half", "ok", "1 passed; 0 failed; 3")],
    ["red", jest("FAIL", "fee.test.js", "1 failed"), jest("PASS", "name.test.js", "1 passed")],
    ["green", jest("FAIL", "fee.test.js", "1 failed"), jest("PASS", "fee.test.js", "1 passed")],
  ];
  assert.deepEqual(series.filter(([outcome, ...outputs]) => outcomeOf(...outputs) !== outcome), []);
});

Deno.test("a claim about some tests is held to those tests", async () => {
  const evidence = [
    "FAILED test_fee.py::test_half\n1 failed in 0.1s",
    "collected 2 items\ntest_name.py ..\n2 passed in 0.1s",
  ];
  const reports = [
    "The fee tests pass.",
    "All tests pass.",
    "The name tests pass.",
    "2 tests pass, and 1 still fails.",
  ];
  const verdicts = await Promise.all(reports.map((report) => checks.check_fix_claims({ report, evidence })));
  assert.deepEqual(verdicts.map(({ ok }) => ok), [false, false, true, true]);
  assert.equal((await checks.check_grounding({ report: "All tests pass.", evidence })).ok, false);
});
