import assert from "node:assert/strict";
import { auditJudge } from "../../../plugins/evals/judge/audit.ts";
import { judgeEval } from "../../../plugins/evals/judge/tier2.ts";
import { outcome, recorded, said } from "./support.ts";

Deno.test("`rubric: eval-agent` names the built-in rubric, unless a file has that name", async () => {
  const golden = (verdict, text) => ({ output: said("Kindly."), golden_judgment: { verdict, output: said(text) } });
  const script = JSON.stringify([{ json: { verdict: "pass", score: 5 } }, { json: { verdict: "fail", score: 1 } }]);
  const options = { script: "script.json", jobs: 1 };
  using folder = recorded([golden("pass", "Kindly."), golden("fail", "Rudely.")], { rubric: "eval-agent" }, {
    "script.json": script,
  });
  assert.equal((await outcome(folder, options, auditJudge)).verdict, "PASS");

  // An audit holds for one rubric alone, so it tells whether two contracts name the same one.
  folder.write({ "eval.md": folder.read("eval.md").replace('rubric: "eval-agent"\n', "") });
  assert.equal((await outcome(folder, options, judgeEval)).stage, "tier2-judge");
  folder.write({
    "eval.md": folder.read("eval.md").replace("eval:", "rubric: eval-agent\neval:"),
    "eval-agent": "Hi.",
  });
  assert.equal((await outcome(folder, options, judgeEval)).stage, "judge-audit");
});
