import assert from "node:assert/strict";
import { agreementOf } from "../../../plugins/evals/judge/agreement.ts";
import { auditJudge } from "../../../plugins/evals/judge/audit.ts";
import { judgeEval } from "../../../plugins/evals/judge/tier2.ts";
import { serve } from "../../app/providers/server.ts";
import { services } from "../../app/providers/services.ts";
import { outcome, recorded, said } from "./support.ts";

const golden = (verdict, text) => ({ output: said("Kindly."), golden_judgment: { verdict, output: said(text) } });
const CASES = [...Array(9).fill(golden("pass", "Kindly.")), golden("fail", "Rudely.")];
const KEYS = { rubric: "rubric.md", judge: { model: "m", provider: "openai" } };
const completion = (content, more) => ({ choices: [{ message: { content }, finish_reason: "stop", ...more }] });
const fair = ({ body }) =>
  completion(
    `\`\`\`json\n{"verdict": "${/Rudely/.test(body.messages[1].content) ? "FAIL" : "pass"}", "score": 3}\n\`\`\``,
  );

Deno.test("Cohen's kappa", () => {
  const pairs = (...counts) =>
    [["pass", "pass"], ["pass", "fail"], ["fail", "pass"], ["fail", "fail"]]
      .flatMap(([judge, golden], i) => Array(counts[i]).fill({ judge, golden }));
  assert.deepEqual(agreementOf(pairs(20, 5, 10, 15)), { agreement: 0.7, kappa: 0.4 });
  assert.deepEqual(agreementOf(pairs(0, 1, 1, 0)), { agreement: 0, kappa: -1 });
  assert.deepEqual(agreementOf(pairs(4, 0, 0, 0)), { agreement: 1, kappa: 0 });
});

Deno.test("a judge counts only after an audit of that very model, rubric and golden set", async () => {
  let answer = fair;
  await using server = serve((request) => answer(request));
  using folder = recorded(CASES, KEYS, { "rubric.md": "Be kind." });
  const ask = async (useCase, provider = {}) => {
    const { verdict, stage } = await outcome(folder, { url: server.url, ...provider }, useCase);
    return `${verdict} ${stage}`;
  };
  const whileChanged = async (name, from, to) => {
    const before = folder.read(name);
    folder.write({ [name]: before.replace(from, to) });
    return await ask(judgeEval).finally(() => folder.write({ [name]: before }));
  };
  assert.equal(await ask(judgeEval), "INVALID judge-audit");
  assert.equal(server.requests.length, 0);

  const audit = await folder.oracle(`eval audit eval.md --url ${server.url} --json`);
  const { ok, agreement, kappa, golden_cases } = JSON.parse(audit.stdout), [{ body }] = server.requests;
  assert.deepEqual([audit.code, ok, agreement, kappa, golden_cases], [0, true, 1, 1, 10]);
  assert.deepEqual([body.model, body.temperature, body.messages[0].content.startsWith("Be kind.")], ["m", 0, true]);
  assert.doesNotMatch(body.messages[1].content, /golden|verdict/);

  assert.equal(await ask(judgeEval), "PASS tier2-judge");
  assert.equal(await whileChanged("outputs.jsonl", "Kindly", "Rudely"), "FAIL tier2-judge");
  assert.equal(await whileChanged("outputs.jsonl", "Kindly", "a@example.com"), "FAIL tier1-checks");
  assert.equal(await whileChanged("rubric.md", "kind", "lax"), "INVALID judge-audit");
  assert.equal(await whileChanged("cases.jsonl", "Rudely", "Curtly"), "INVALID judge-audit");
  assert.equal(await ask(judgeEval, { model: "other" }), "INVALID judge-audit");
  answer = (request) => ({ ...fair(request), model: "m-next" });
  assert.equal(await ask(judgeEval), "INVALID judge-audit");

  const cut = completion('{"verdict": "pass"}', { finish_reason: "length" });
  for (const broken of [completion("I would pass it."), cut, { error: { code: "insufficient_quota" } }]) {
    answer = () => broken;
    assert.deepEqual([await ask(auditJudge), await ask(judgeEval)], ["INVALID judge-audit", "INVALID tier2-judge"]);
  }
});

Deno.test("a judge who always says pass fails, though it agrees nine times in ten", async () => {
  const script = JSON.stringify([{ json: { verdict: "pass", score: 5 }, repeat: true }]);
  const unpinned = CASES.map(({ golden_judgment: { verdict, output } }) => ({ output, golden_judgment: { verdict } }));
  using folder = recorded(unpinned, {}, { "script.json": script });
  const options = { script: "script.json" };
  const { code, agreement, kappa } = await outcome(folder, options, auditJudge);
  assert.deepEqual([code, agreement, kappa], [1, 0.9, 0]);
  assert.equal((await outcome(folder, options, judgeEval)).stage, "judge-audit");
  folder.write({ "cases.jsonl": '{"id": "c0"}' });
  assert.equal((await outcome(folder, options, auditJudge)).code, 1);
  assert.match((await outcome(folder, {}, auditJudge)).detail, /no pinned model/);
});

Deno.test("why the judge gave no opinion is shown in the reader's language, and the facts are the same in both", async () => {
  using folder = recorded(CASES, {}, { "script.json": '[{"text": "Fine.", "repeat": true}]' });
  const audit = (flags) => folder.oracle(`eval audit eval.md --script script.json ${flags}`);
  const facts = await audit("--facts --lang es");
  assert.deepEqual([facts.code, JSON.parse(facts.stdout).eval_juicio.length], [2, 10]);
  assert.deepEqual(await audit("--facts --lang en"), facts);
  const { stdout } = await audit("--lang en");
  assert.match(stdout, /holds no verdict: Fine/);
  assert.doesNotMatch(stdout, /veredicto/);
});

Deno.test("a judge that takes no temperature says so, and an audit holds only at the temperature that it had", async () => {
  const verdicts = (...labels) => labels.map((verdict) => ({ json: { verdict, score: 3, reason: "" } }));
  await using server = services(verdicts("pass", "fail", ...Array(6).fill("pass")));
  using folder = recorded(CASES.slice(-2), { judge: { model: "claude-opus-5-5", provider: "anthropic" } });
  const { code, stdout } = await folder.oracle(`eval audit eval.md --url ${server.url} --jobs 1 --lang en`);
  const record = JSON.parse(folder.read("eval.audit.json"));
  assert.deepEqual([code, record.judge.temperature, record.judge.fallbacks], [0, null, ["seed", "temperature"]]);
  assert.equal(stdout.match(/does not take the temperature|cannot be held at temperature 0/g).length, 2);

  const judged = async (temperature) => {
    folder.write({ "eval.audit.json": JSON.stringify({ ...record, judge: { ...record.judge, temperature } }) });
    const { verdict, judge } = await outcome(folder, { url: server.url }, judgeEval);
    return [verdict, judge.temperature];
  };
  assert.deepEqual([await judged(null), await judged(0), await judged(undefined)], [
    ["PASS", null],
    ["INVALID", null],
    ["INVALID", null],
  ]);
  assert.deepEqual(server.refused, []);
});
