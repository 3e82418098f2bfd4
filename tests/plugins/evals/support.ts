import { CallContext } from "../../../app/plugin/context.ts";
import { FACTS } from "../../../app/plugin/shared_params.ts";
import { decide } from "../../../app/verdict/decide.ts";
import { runEval } from "../../../plugins/evals/run.ts";
import { Folder } from "../../support/command.ts";

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const said = (text, citations = [0], trajectory = ["search"]) => ({ text, citations, trajectory });

/** JSON is YAML too. A key set to `undefined` is left out. */
export function contractText(keys) {
  const all = { eval: "bot", intent: "Answer.", dataset: "cases.jsonl", budget: {}, ...keys };
  const lines = Object.entries(all).filter(([, value]) => value !== undefined);
  return `---\n${lines.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("")}---\n`;
}

/** An eval whose agent is the recorded `output` of each case. */
export function recorded(cases, keys = {}, files = {}) {
  const input = {
    query: "Is it 45 days?",
    context: ["Refunds take 30 días.", { id: "b", text: "It costs $1,250.50." }],
  };
  return new Folder({
    "eval.md": contractText({ agent_outputs: "outputs.jsonl", ...keys }),
    "cases.jsonl": jsonLines(cases.map(({ output: _, ...rest }, i) => ({ id: `c${i}`, input, ...rest }))),
    "outputs.jsonl": jsonLines(cases.map(({ output }, i) => ({ id: `c${i}`, output }))),
    ...files,
  });
}

/** Runs a command's code in this process, with the folder as its root. */
export async function outcome(folder, input = {}, observe = runEval) {
  const call = { root: folder.path, signal: new AbortController().signal, progress: { status() {}, say() {} } };
  const launch = { toolchain: { plugins: [] }, lang: "en", given: new Map([[FACTS, input.facts ?? false]]) };
  const observation = await new CallContext(launch, call)
    .serve(call, (context) => observe({ path: "eval.md", ...input }, context));
  const decision = decide(observation);
  return { ...decision.sensed.json, code: decision.exitCode, report: { ...decision, facts: observation.facts } };
}
