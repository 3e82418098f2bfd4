import { reviewDesign, reviewTests } from "../../plugins/solve/mod.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { LOOP_FLAGS } from "../tables/solve.ts";
import { providerSettings } from "./provider.ts";

export const tests = (invocation: Invocation): Promise<Report> => advice(invocation, reviewTests);
export const design = (invocation: Invocation): Promise<Report> => advice(invocation, reviewDesign);

async function advice(invocation: Invocation, review: typeof reviewTests): Promise<Report> {
  const { json, lines } = await review(invocation.operands[0], {
    provider: providerSettings(invocation),
    root: invocation.rootIfAny() ?? ".",
    lang: invocation.lang,
    maxTokens: invocation.number(LOOP_FLAGS.maxTokens, 1),
  });
  const data = jsonText(json, 2);
  return { kind: "notice", exitCode: 0, ...invocation.has(FLAGS.json) ? { data } : { lines } };
}
