import { runEval } from "../../../plugins/evals/mod.ts";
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

export async function outcome(folder, options = {}, useCase = runEval) {
  const report = await useCase(folder.at("eval.md"), { lang: "en", ...options });
  return { ...report.sensed.json, code: report.exitCode, report };
}
