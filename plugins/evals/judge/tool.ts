import { reportAnswer } from "../../../app/plugin/answer.ts";
import { argument } from "../../../app/plugin/params.ts";
import { tool } from "../../../app/plugin/tool.ts";
import { TEXT } from "../../../app/plugin/values.ts";
import { PROVIDER } from "../../../app/providers/input.ts";
import { decide } from "../../../app/verdict/decide.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { ASKING } from "../input.ts";
import { messages } from "../messages.ts";

export const JUDGE_AUDIT = tool({
  name: "judge_audit",
  description:
    "Measures how far the judge model agrees with the golden set. The operator chooses who serves the model.",
  effect: "runs",
  input: { eval_path: ASKING.path, provider: argument(TEXT, "Refused unless it is the operator's") },
  async run({ eval_path: path, provider: asked }, context) {
    const settings = context.given(PROVIDER);
    if (asked !== undefined && asked !== settings.provider) throw new Fault(messages.operatorChooses(asked));
    const { auditJudge } = await import("./audit.ts");
    const observation = await auditJudge({ ...settings, path }, context);
    return reportAnswer(decide(observation, await context.projectIfAny()), context.lang);
  },
});
