import assert from "node:assert/strict";
import { fixFacts } from "../../../app/claims/mod.ts";
import { check_grounding } from "../../../plugins/grounding/library.ts";
import { labelled } from "./labels.ts";

Deno.test("closing messages are read as labelled, but for a few that are read as claiming less", () => {
  const misread = labelled(new URL("messages.txt", import.meta.url)).filter(({ label, read }) => label !== read);
  assert.deepEqual(misread.map(({ label, read }) => `${label} as ${read}`), [
    "some4 as some",
    "some as -",
    "some6 as some",
    "some as -",
    "all as -",
  ]);
});

Deno.test("a log's last run is read from its runner's summary", () => {
  const logs = [
    "=== 3 passed in 0.1s ===\n=== 1 failed, 2 passed, 4 skipped in 0.12s ===",
    "Test Suites: 1 failed, 1 total\nTests:       1 failed, 2 passed, 3 total",
    " Test Files  1 failed (1)\n      Tests  \x1b[31m1 failed\x1b[39m | 2 passed (3)",
    "FAILED | 2 passed | 1 failed (3ms)",
    "  2 passing (4ms)\r\n  1 pending\r\n  1 failing",
    "# tests 3\n# pass 2\n# fail 1",
    "Ran 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)",
    "test result: ok. 2 passed; 0 failed\ntest result: FAILED. 0 passed; 1 failed",
  ];
  const lastRunIn = (text) =>
    fixFacts({ file: "", text: "" }, [{ file: "", text }]).corrida_de_tests.filter((run) =>
      run.es_el_total && run.pasaron + run.fallaron > 0
    );
  for (const log of logs) assert.deepEqual(lastRunIn(log).map((run) => [run.pasaron, run.fallaron]), [[2, 1]], log);
  assert.deepEqual(lastRunIn("2 students passed"), []);
});

Deno.test("grounding holds a claim to the run, and takes pytest's progress for no figure", async () => {
  const verdicts = (summary) =>
    Promise.all(
      ["100% of tests pass.", "All tests pass.", "Coverage is 100%.", "Not all tests pass."].map(async (report) =>
        (await check_grounding({ report, evidence: [`F.      [100%]\n${summary} in 0.02s\n`] })).ok
      ),
    );
  assert.deepEqual(await verdicts("1 failed, 1 passed"), [false, false, false, true]);
  assert.deepEqual(await verdicts("2 passed"), [true, true, false, true]);
});
