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
