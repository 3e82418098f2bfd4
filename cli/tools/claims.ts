/** ccdd-gate's tools on evals, and Moyter's six. */
import { Fault } from "../../core/diagnostic.ts";
import { auditJudge, runEval } from "../../plugins/evals/mod.ts";
import { TOOLS } from "../../plugins/grounding/mod.ts";
import { messages } from "./messages.ts";
import { reportAnswer } from "../../app/plugin/answer.ts";
import { takes, text, type Tool } from "./tool.ts";

const EVAL = { eval_path: text("The eval contract's .md file") };

export const EVAL_TOOLS: readonly Tool[] = [
  {
    name: "run_eval_gate",
    description: "Runs an agent on its frozen cases and applies the deterministic checks: PASS, FAIL or INVALID.",
    inputSchema: takes(EVAL),
    effect: "runs",
    async run({ eval_path }: { eval_path: string }, { inside, lang, projectIfAny }) {
      return reportAnswer(await runEval(inside(eval_path), { lang, project: await projectIfAny() }), lang);
    },
  },
  {
    name: "judge_audit",
    description:
      "Measures how far the judge model agrees with the golden set. The operator chooses who serves the model.",
    inputSchema: takes({ ...EVAL, "provider?": text("Refused unless it is the operator's") }),
    effect: "runs",
    async run({ eval_path, provider: asked }: Record<string, string>, { inside, lang, projectIfAny, provider }) {
      if (asked !== undefined && asked !== provider.provider) throw new Fault(messages.operatorChooses(asked));
      return reportAnswer(await auditJudge(inside(eval_path), { lang, provider, project: await projectIfAny() }), lang);
    },
  },
];

export const GROUNDING_TOOLS: readonly Tool[] = TOOLS.map(({ name, description, inputSchema, call }) => ({
  name,
  description: description.en,
  inputSchema: { ...inputSchema },
  effect: "reads",
  run: async (args, { lang }) => ({ ...await call(args, { lang }) }),
}));
