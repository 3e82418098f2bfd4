import assert from "node:assert/strict";
import { runsIn } from "../../../app/claims/mod.ts";

const captured = (name) =>
  Deno.readTextFileSync(new URL(`../../bench/grounding/captured/shop/${name}.txt`, import.meta.url));
const counts = (log) =>
  runsIn(log).map((run) => [run.runner, run.passed, run.failed, run.errors, run.skipped, run.total].join(" "));

Deno.test("each runner's real summary gives its passed, failed, broken, skipped and total", () => {
  const logs = ["pytest", "unittest", "jest", "vitest", "mocha", "node", "deno", "cargo", "go-verbose", "go-cover"];
  const expected = [
    "pytest 35 4 1 7 48",
    "unittest 14 2 1 4 21",
    "jest 29 3 0 6 38",
    "vitest 48 4 0 6 58",
    "mocha 27 3 0 6 36",
    "node 25 2 0 6 33",
    "deno 50 2 0 2 54",
    "cargo 19 3 0 2 24",
    "go 17 3 0 1 21",
    "go 2 3 0 0 5",
  ];
  assert.deepEqual(logs.flatMap((name) => counts(captured(name))), expected);
  assert.deepEqual(counts(logs.map(captured).join("").replaceAll("\n", "\r\n")), expected);
  assert.deepEqual(counts(captured("cargo").repeat(2)), ["cargo 19 3 0 2 24", "cargo 19 3 0 2 24"]);
});

Deno.test("a run gives the lines of its summary", () => {
  const runs = runsIn("x\n2 passed in 1s\n\nRan 3 tests in 1s\n\nOK\nFAIL\ta/b [build failed]\n");
  assert.deepEqual(runs.map((run) => [run.line, run.lastLine, run.errors]), [[2, 2, 0], [4, 6, 0], [7, 7, 1]]);
});
