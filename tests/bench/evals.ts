/** `deno task bench:evals`: what one more case costs, here and in ccdd-gate. Run `deno task parity evals` first, to install it. */
import assert from "node:assert/strict";
import { original } from "../parity/original.ts";
import { contractText, jsonLines } from "../plugins/evals/support.ts";
import { Folder, run } from "../support/command.ts";

const [FEW, MANY, TRIES] = [10, 10_000, 5];
const AGENT = `def quoting(given):
    return {"text": "Of course. " + given["context"][0], "citations": [0], "trajectory": ["search"]}

def rewording(given):
    return {"text": given["context"][0].replace("refunded within", "paid in"), "citations": [0], "trajectory": ["search"]}
`;
const listOf = (type) => ({ type: "array", items: { type } });
const SCHEMA = {
  type: "object",
  additionalProperties: false,
  properties: { text: { type: "string", minLength: 1 }, citations: listOf("integer"), trajectory: listOf("string") },
};
const caseOf = (_, i) => ({
  id: `c${i}`,
  input: {
    query: `Can I return item ${i}?`,
    context: [`Item ${i} is refunded within ${5 + i % 90} days.`, "No fees."],
  },
  expect: { must_contain_any: ["days", "no"], forbid_contains: ["for ever", "unlimited"], cite_required: true },
  trajectory: { required_tools: ["search"], forbidden_tools: ["send_email"], max_steps: 4 },
});

async function timeOf(gate, keys, length) {
  using folder = new Folder({
    "eval.md": contractText({ target: "agent.py", agent_entry: "quoting", ...keys }),
    "cases.jsonl": jsonLines(Array.from({ length }, caseOf)),
    "agent.py": AGENT,
    "s.json": JSON.stringify(SCHEMA),
  });
  const began = performance.now();
  const { code, output } = await gate(folder);
  assert.equal(code, 0, output);
  return performance.now() - began;
}

const runners = (await run([original("python"), "-c", "import runners; print(*runners.__path__)"])).stdout.trim();
const theirs = (folder) => run([original("python"), "-B", `${runners}/eval_gate.py`, "eval.md"], { cwd: folder.path });
const ours = (folder) => folder.oracle("eval run eval.md", { env: { ORACLE_PYTHON: original("python") } });
const trials = ["s.json", undefined].flatMap((schema) =>
  [
    ["ccdd-gate", theirs, {}],
    ["Oracle, its checks alone", ours, { skip_checks: ["figures"] }],
    ["Oracle, with quoted figures", ours, {}],
    ["Oracle, with reworded figures", ours, { agent_entry: "rewording" }],
  ].map(([name, gate, keys]) => ({ name, gate, keys: { ...keys, schema }, few: Infinity, many: Infinity }))
);
// In turns, so that a busy spell of the machine does not fall on one of them alone.
for (let i = 0; i < TRIES; i++) {
  for (const trial of trials) {
    trial.few = Math.min(trial.few, await timeOf(trial.gate, trial.keys, FEW));
    trial.many = Math.min(trial.many, await timeOf(trial.gate, trial.keys, MANY));
  }
}
for (const { name, keys, few, many } of trials) {
  const cost = `${Math.round(1000 * (many - few) / (MANY - FEW))} µs a case, ${Math.round(few)} ms to start`;
  console.log(`${keys.schema ? "With a schema" : "With none"}: ${name}: ${cost}`);
}
