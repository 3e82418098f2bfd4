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

async function cost(gate, keys) {
  const best = [];
  for (const length of [FEW, MANY]) {
    using folder = new Folder({
      "eval.md": contractText({ target: "agent.py", agent_entry: "quoting", ...keys }),
      "cases.jsonl": jsonLines(Array.from({ length }, caseOf)),
      "agent.py": AGENT,
      "s.json": JSON.stringify(SCHEMA),
    });
    const times = [];
    for (let i = 0; i < TRIES; i++) {
      const began = performance.now();
      assert.equal((await gate(folder)).code, 0);
      times.push(performance.now() - began);
    }
    best.push(Math.min(...times));
  }
  return `${Math.round(1000 * (best[1] - best[0]) / (MANY - FEW))} µs a case, ${Math.round(best[0])} ms to start`;
}

const runners = (await run([original("python"), "-c", "import runners; print(*runners.__path__)"])).stdout.trim();
const theirs = (folder) => run([original("python"), "-B", `${runners}/eval_gate.py`, "eval.md"], { cwd: folder.path });
const ours = (folder) => folder.oracle("eval run eval.md", { env: { ORACLE_PYTHON: original("python") } });
for (const schema of ["s.json", undefined]) {
  console.log(schema ? "With a schema" : "With none");
  console.log(`  ccdd-gate: ${await cost(theirs, { schema })}`);
  console.log(`  Oracle, its checks alone: ${await cost(ours, { schema, skip_checks: ["figures"] })}`);
  console.log(`  Oracle, with quoted figures: ${await cost(ours, { schema })}`);
  console.log(`  Oracle, with reworded figures: ${await cost(ours, { schema, agent_entry: "rewording" })}`);
}
