/** ccdd-gate's tools on contracts and projects. */
import { reportAnswer } from "../../app/plugin/answer.ts";
import { compareSignature, contractInside, lintContractText, runGate } from "../../plugins/gate/mod.ts";
import { snippetOf } from "../../profiles/snippet.ts";
import { takes, text, type Tool } from "./tool.ts";

const TASK = takes({ task_path: text("The contract's .md file") });

export const GATE_TOOLS: readonly Tool[] = [
  {
    name: "lint_task_contract",
    description: "Checks the text of a task contract, and of its tests if given, against the tc-* rules.",
    inputSchema: takes({ "contract_text": text(), "test_code?": text() }),
    effect: "reads",
    async run({ contract_text, test_code }: { contract_text: string; test_code?: string }, call) {
      const { report } = await lintContractText(contract_text, test_code, {
        lang: call.lang,
        project: await call.projectIfAny(),
      });
      return { ...report.sensed?.json, ok: report.exitCode === 0, tests_provided: test_code !== undefined };
    },
  },
  {
    name: "run_integration_gate",
    description:
      "Runs the whole gate on a contract on disk, its frozen tests too: PASS, FAIL or INVALID, and the stage.",
    inputSchema: TASK,
    effect: "runs",
    async run({ task_path }: { task_path: string }, call) {
      const { lang, signal } = call, project = await call.projectIfAny();
      return reportAnswer((await runGate(contractInside(task_path, call), { lang, signal, project })).report, lang);
    },
  },
  {
    name: "check_signature",
    description: "Compares a function's name and parameter names with a signature. mismatch is empty if they agree.",
    inputSchema: takes({
      source: text(),
      fn_name: text(),
      "target_line?": { type: "integer" },
      "language?": text("python unless given"),
      expected_signature: text(),
    }),
    effect: "reads",
    async run(
      args: { source: string; fn_name: string; expected_signature: string; target_line?: number; language?: string },
      { lang },
    ) {
      const source = snippetOf(args.source, args);
      return {
        mismatch: await compareSignature(source, args.fn_name, args.expected_signature, args.target_line, lang),
      };
    },
  },
];
