import { entryAt } from "../../app/system/files.ts";
import { fold } from "../../core/suggest.ts";
import { type Audit, AUDITS, observeAudits } from "../../plugins/policy/mod.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";
import { POLICY_FLAGS } from "../tables/gate_policy.ts";
import { reportOn } from "./policy_report.ts";

const IN_SPANISH = ["composicion", "huerfanos", "anotaciones", "mutacion"];

export async function run(invocation: Invocation): Promise<Report> {
  const { operands, lang } = invocation, hasRoot = operands.length > 0 && entryAt(operands[0], true)?.isDirectory;
  const contracts = operands.slice(hasRoot ? 1 : 0);
  const audits = invocation.values(POLICY_FLAGS.only).flatMap((list) => list.split(",")).map((name): Audit =>
    AUDITS.find((each, at) => [each, IN_SPANISH[at]].includes(fold(name.trim()))) ??
      misuse(
        messages.badValue(`--${POLICY_FLAGS.only.name[lang]}`, name, (lang === "es" ? IN_SPANISH : AUDITS).join("|")),
      )
  );
  const observation = await observeAudits(hasRoot ? operands[0] : ".", {
    audits: audits.length > 0 ? audits : undefined,
    mutate: contracts.length > 0 ? contracts : undefined,
    jobs: invocation.number(FLAGS.jobs, 1),
  });
  return reportOn(invocation, observation);
}
