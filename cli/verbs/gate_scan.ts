import { entryAt } from "../../app/system/files.ts";
import { scanFiles, scanTexts } from "../../plugins/policy/mod.ts";
import { languageNamed } from "../../profiles/mod.ts";
import { LANGUAGES } from "../../profiles/profile.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";
import { POLICY_FLAGS } from "../tables/gate_policy.ts";
import { policyMessages } from "./policy_messages.ts";
import { reportOn } from "./policy_report.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const { operands } = invocation, written = invocation.value(POLICY_FLAGS.language);
  const patterns = invocation.value(POLICY_FLAGS.patterns) ?? ["guardrails_lang.yaml"].find((path) => entryAt(path));
  const driftFrom = invocation.value(FLAGS.since) ?? (invocation.has(POLICY_FLAGS.drift) ? "HEAD" : undefined);
  if (!operands.includes("-")) {
    if (written !== undefined) misuse(policyMessages.languageOfInput());
    return reportOn(invocation, await scanFiles(operands.length > 0 ? operands : ["."], { patterns, driftFrom }));
  }
  if (operands.length > 1 || driftFrom !== undefined) misuse(policyMessages.inputAlone());
  const language = written === undefined
    ? undefined
    : languageNamed(written) ?? misuse(messages.badValue("--language", written, LANGUAGES.join("|")));
  const text = await new Response(Deno.stdin.readable).text();
  return reportOn(invocation, await scanTexts(text.trim() ? [{ file: "-", text, language }] : [], { patterns }));
}
