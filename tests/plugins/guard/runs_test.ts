import assert from "node:assert/strict";
import { runCriterion } from "../../../plugins/guard/runs.ts";
import { needsPython, Tree } from "./tree.ts";

Deno.test(
  "a criterion's tests are judged by their runner's report, not by what a pipe leaves",
  needsPython,
  async () => {
    using tree = new Tree();
    const outcomeOf = async (body) => {
      tree.write({ "test_a.py": `import os, unittest\nclass T(unittest.TestCase):\n def test_a(self): ${body}\n` });
      const { ending, code } = await runCriterion(
        tree.guard,
        { command: "python3 -m unittest 2>&1 | tail -0" },
        tree.path,
      );
      return [ending, code];
    };
    assert.deepEqual(await outcomeOf("pass"), ["exit", 0]);
    assert.deepEqual(await outcomeOf("self.fail()"), ["exit", 1]);
    assert.deepEqual(await outcomeOf("self.skipTest('later')"), ["no-tests", 0]);
    assert.deepEqual(await outcomeOf("os._exit(0)"), ["no-tests", 0]);
  },
);
