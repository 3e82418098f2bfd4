import { defaultKeyPath, loadSigner, trustedKeys } from "../../app/system/signing.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { entryAt } from "../../app/system/files.ts";
import { loadRubrics } from "../../plugins/policy/mod.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { POLICY_FLAGS } from "../tables/gate_policy.ts";
import { policyMessages } from "./policy_messages.ts";
import { reportOn } from "./policy_report.ts";

const { sign, key, check, keys, base } = POLICY_FLAGS;

export async function run(invocation: Invocation): Promise<Report> {
  const { AGENTS, agentNamed, observeRubrics, rubricJson, rubricOf, rubricText, signRubric } = await loadRubrics();
  const { operands, lang } = invocation;
  const root = foldersUp(Deno.cwd()).find((each) => entryAt(`${each}/.git`)) ?? invocation.rootIfAny() ?? Deno.cwd();
  const rubrics = (operands.length > 0 ? operands.map(agentNamed) : AGENTS).map((agent) => rubricOf(agent, root));
  const format = invocation.value(FLAGS.format) as "text" | "json" | undefined ??
    (invocation.has(FLAGS.json) ? "json" : "text");
  const isJudging = !["text", "markdown", "json"].includes(format) ||
    [check, keys, base, FLAGS.sensedFacts].some((flag) => invocation.has(flag));
  if (invocation.has(sign)) {
    if (isJudging) misuse(policyMessages.signOrCheck());
    const signer = await loadSigner(invocation.value(key) ?? defaultKeyPath(), root);
    const paths = await Promise.all(rubrics.map((rubric) => signRubric(rubric, root, signer)));
    return { kind: "notice", exitCode: 0, lines: paths.map(policyMessages.signed) };
  }
  if (isJudging) {
    const trusted = await trustedKeys({ root, keysFile: invocation.value(keys), base: invocation.value(base) });
    return reportOn(invocation, await observeRubrics(rubrics, root, trusted));
  }
  if (format === "json") {
    const all = rubrics.map((rubric) => rubricJson(rubric, lang));
    return { kind: "notice", exitCode: 0, data: `${JSON.stringify(operands.length === 1 ? all[0] : all)}\n` };
  }
  const texts = rubrics.map((rubric) =>
    `<!-- ${policyMessages.digest(rubric.sha256)[lang]} -->\n${rubricText(rubric, lang)}`
  );
  return { kind: "notice", exitCode: 0, data: texts.join("\n") };
}
