/** Judging what a model said: evals, figures and claims. */
import { DEFENCES, EVAL } from "../../release/inputs.ts";

export async function evals(stage) {
  stage.put(EVAL);
  await stage.ask(0, "eval approve eval.md --check");
  await stage.ask(0, "eval run eval.md --save before.json");
  await stage.ask(1, "eval run eval.md --outputs bad.jsonl --save after.json");
  await stage.ask(1, "eval compare before.json after.json");
  await stage.ask(2, "eval judge eval.md --script judge.json");
  await stage.ask(0, "eval audit eval.md --script judge.json");
  await stage.ask(0, "eval judge eval.md --script judge.json");
  stage.edit("cases.jsonl", "30 days", "31 days");
  await stage.ask(2, "eval run eval.md");
}

export async function figures(stage) {
  stage.put({ "report.md": "We read 48250 rows, and 250 failed.\n", "run.log": "rows=48250 failed=205\n" });
  await stage.ask(1, "ground report.md run.log");
  stage.edit("report.md", "and 250", "and 205");
  await stage.ask(0, "ground report.md run.log");
  for (const [verb, given] of Object.entries(DEFENCES)) {
    stage.put({ "given.json": JSON.stringify(given) });
    await stage.ask(verb === "flag_unverified_judgments" ? 0 : 1, `${verb} given.json`);
  }
}

export async function claims(stage) {
  stage.put({
    "report.md": "The bug is fixed, and all tests pass. A sub-agent reviewed it. The run_it tool failed.\n" +
      "In all, 313.9.\n",
    "run.log": "108.9 146.6 58.4\n2 failed, 3 passed in 0.05s\n",
  });
  await stage.ask(1, "check_derivation report.md run.log");
  await stage.ask(1, "check_fix_claims report.md run.log");
  await stage.ask(1, 'check_process_claims report.md --tool-calls {"delegate":0}');
  await stage.ask(1, "check_tool_failure_claims report.md --tool-calls {} --tool-names run_it");
}
