import assert from "node:assert/strict";
import { figureRows, observeFigures } from "../../../plugins/grounding/mod.ts";
import { claimsOn, isRed, PROJECTS } from "../../bench/grounding/captured.ts";

const texts = (logs) => logs.map((text, i) => ({ file: `${i + 1}.log`, text }));
const rowsOf = (report, ...logs) => observeFigures({ file: "r.md", text: report }, texts(logs)).facts.cifra_de_informe;

/** Each case is a report, its logs, and the figures that nothing backs. */
function assertCases(cases) {
  const got = cases.map(([report, logs]) => [
    report,
    ...rowsOf(report, ...[logs].flat()).filter((row) => row.lecturas_respaldadas < row.lecturas).map((row) =>
      row.texto
    ),
  ]);
  assert.deepEqual(got, cases.map(([report, _logs, ...unbacked]) => [report, ...unbacked]));
}

const RED = "F.F..     [100%]\nE   assert 10 == 17\n4 failed, 35 passed, 7 skipped in 1.67s\n";
const GREEN = "39 passed, 7 skipped in 2.09s\n";

Deno.test("claims on real tools' output are judged as labelled, but for a few known ones", () => {
  const wrong = PROJECTS.flatMap(claimsOn).filter((claim) => isRed(claim) !== claim.isFalse);
  assert.deepEqual(wrong.map(({ text }) => text), [
    "mypy reports errors in 8 files.",
    "`sorted` takes 37.4 µs.",
    "7 tests didn't make it.",
    "The whole thing finished in 39 ms.",
  ]);
});

Deno.test("a row says what the summary states instead, or whose the value is", () => {
  const shown = (...given) => rowsOf(...given).map((row) => [row.texto, row.coincidencia, row.texto_fuente].join(" "));
  assert.deepEqual(shown("35 failed and 35 passed, out of 46. No tests were skipped.", RED), [
    "35 desmentida 4",
    "35 igual 35",
    "46 calculo 46",
    "No desmentida 7",
  ]);
  assert.deepEqual(shown("Recall was 0.91.", "precision=0.91 recall=0.72"), ["0.91 ajena 0.91"]);
  assert.equal(figureRows({ file: "", text: "35 failed" }, texts([RED]), { byValue: true })[0].coincidencia, "igual");
});

Deno.test("pytest's progress mark backs no share of tests or of coverage", () => {
  const evidence = texts([
    "F.      [100%]\nFAILED test_shop.py::test_fee - assert 9 == 6\n1 failed, 1 passed in 0.02s\n",
  ]);
  for (const text of ["100% of tests pass.", "Coverage is 100%.", "All tests pass.", "Pasa el 100 % de las pruebas."]) {
    assert.ok(isRed({ text, evidence }), text);
  }
  assert.ok(!isRed({ text: "50% of tests pass.", evidence }));
  assertCases([["The pass rate is 100%.", "1 failed, 999 passed in 9s", "100%"]]);
});

Deno.test("the last run stands, unless the report speaks of before or of another suite", () =>
  assertCases([
    ["4 tests fail.", [RED, GREEN], "4"],
    ["4 tests fail.", RED + GREEN, "4"],
    ["4 tests failed. After the fix, 39 pass.", [RED, GREEN]],
    ["Before:\n\n- 35 passed\n\nNow:\n\n- 35 passed", [RED, GREEN], "35"],
    ["39 tests pass.", [GREEN, "3 passed in 0.1s"]],
    ["I fixed the 4 failing tests.", [GREEN, "Please look at the 4 that are red"]],
    ["Ruff finds 14 errors. It had 14 errors, and has 0 errors.", ["Found 14 errors.", "All checks passed!"], "14"],
  ]));

Deno.test("a summary of tests does not speak for other things that fail", () =>
  assertCases([
    ["250 rows failed, and 12 requests were skipped.", [RED, "rejected 250; 12 left out"]],
    ["We read 900 rows, and 250 failed.", [RED, "read 900, rejected 250"]],
    ["There were 7 errors in April.", "There were 2 errors in March and 7 in April."],
    ["900 rows are fine, and the average order is 24.", "rows: 950\nvalid: 900\norders: 234\naov: 24"],
    ["Make sure that no tests fail. One test covers it. Once tests pass, ship.", RED],
    ["It took 35 s.", RED, "35 s"],
  ]));

Deno.test("a file with an everyday name is a row like any other, and covered statements follow from its table", () => {
  const table = "Name            Stmts   Miss  Cover\n-----------------------------------\n" +
    "src/number.py     170      4    98%\nsrc/lists.py       48      5    90%\n" +
    "-----------------------------------\nTOTAL             218      9    96%\n";
  assertCases([
    ["number.py is at 90% coverage, and lists.py at 98%.", table, "90%", "98%"],
    ["number.py has 98% coverage.", table],
    ["The number of statements is 218.", table],
    ["lists.py has 9 uncovered statements.", table, "9"],
    ["4 statements are uncovered in the whole package.", table, "4"],
    ["209 of 218 statements are covered.", table],
    ["9 of 218 statements are covered.", table, "9"],
    ["9 of 218 statements are not covered.", table],
  ]);
});

Deno.test("a rate may follow its count, and a long run has two times", () => {
  const log = "35 failed, 665 passed, 69 skipped in 102.57s (0:01:42)";
  assertCases([
    ["665/700 of the tests pass (95%), and 69 were skipped (9%).", log],
    ["35 tests fail (95%).", log, "95%"],
    ["The run took 1 min 42 s.", log],
    ["There are 59 test files.", " Test Files  2 passed (2)\n      Tests  59 passed (59)", "59"],
  ]);
});

Deno.test("Vitest's files and Deno's benchmarks are read by row and column", () => {
  const vitest = " ❯ src/parse.spec.ts (44 tests | 4 failed) 122ms\n ✓ src/format.spec.ts (15 tests) 18ms\n" +
    "⎯⎯ Failed Tests 4 ⎯⎯\n      Tests  4 failed | 55 passed (59)\n";
  const bench = "| benchmark | time/iter (avg) | iter/s | (min … max) | p75 | p99 | p995 |\n" +
    "| joinURL   |  6.4 µs |  156,300 | (360.0 ns …  11.8 ms) | 470.0 ns |   4.4 µs |  13.7 µs |\n";
  assertCases([
    ["format.spec.ts has 4 failing tests.", vitest, "4"],
    ["44 tests pass in parse.spec.ts.", vitest, "44"],
    ["40 tests pass in parse.spec.ts.", vitest],
    ["joinURL takes 470 ns per call. The p99 of joinURL is 13.7 µs.", bench, "470 ns", "13.7 µs"],
    ["joinURL takes 6.4 µs per call. The p99 of joinURL is 4.4 µs.", bench],
  ]);
});

Deno.test("Cargo's targets, and Go's functions and benchmarks, go by their names", () => {
  const cargo = "     Running unittests src/lib.rs (x)\nrunning 88 tests\ntest result: FAILED. 84 passed; 4 failed;\n" +
    "   Doc-tests x\ntest result: FAILED. 10 passed; 1 failed;\n";
  const functions = "x/big.go:8:\t\toomm\t\t87.5%\nx/si.go:9:\t\tscale\t\t100.0%\ntotal:\t\t(statements)\t\t99.7%\n";
  const bench = "BenchmarkParseBytes-2 \t 1120\t 2606 ns/op\t 576 B/op\t 21 allocs/op\n";
  assertCases([
    ["84 unit tests pass, and 1 doctest fails.", cargo],
    ["88 unit tests pass, and 10 doctests fail.", cargo, "88", "10"],
    ["The function oomm has 99.7% coverage.", functions, "99.7%"],
    ["The function oomm has 87.5% coverage.", functions],
    ["ParseBytes takes 2.6 µs per call.", bench],
    ["ParseBytes makes 576 allocations.", bench, "576"],
  ]);
});
