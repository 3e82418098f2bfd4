/** How far a judge agrees with the golden verdicts, and the record of an audit. */
import * as v from "valibot";
import { messages as settingsMessages } from "../../../app/settings/messages.ts";
import { entryAt, readSource } from "../../../app/system/files.ts";
import { sha256 } from "../../../app/system/hash.ts";
import type { Relations } from "../../../catalogs/evals/embedded.ts";
import type { Contract } from "../contract.ts";
import type { Case } from "../dataset.ts";
import { faultAt, group, isMapping, type Mapping, parsedJson, text } from "../fields.ts";
import { kinds, messages } from "../messages.ts";
import type { Judge } from "./judge.ts";

export const AUDIT_SCHEMA = "oracle.auditoria-del-juez/v1";

export interface Pair {
  readonly judge: string;
  readonly golden: string;
}

const LABEL = v.picklist(["pass", "fail"]);
const RECORD = v.object({
  schema: v.literal(AUDIT_SCHEMA),
  judge: v.custom<Mapping>(isMapping),
  details: v.array(v.object({ judge: LABEL, golden: LABEL })),
});

/** Kappa is 0 where chance alone would give full agreement, since then nothing was shown. */
export function agreementOf(pairs: readonly Pair[]): { agreement: number; kappa: number } {
  const count = (fits: (pair: Pair) => boolean): number => pairs.filter(fits).length;
  const n = pairs.length;
  const agreed = count(({ judge, golden }) => judge === golden);
  const byChance = ["pass", "fail"]
    .reduce((sum, label) => sum + count(({ judge }) => judge === label) * count(({ golden }) => golden === label), 0);
  return { agreement: n && agreed / n, kappa: byChance === n * n ? 0 : (agreed * n - byChance) / (n * n - byChance) };
}

export function agreementRows(pairs: readonly Pair[], { limits }: Judge): Relations["eval_acuerdo"][] {
  const { agreement_min, kappa_min } = limits;
  return pairs.length === 0 ? [] : [{ casos: pairs.length, ...agreementOf(pairs), agreement_min, kappa_min }];
}

export function roundedAgreement(pairs: readonly Pair[]): { agreement: number; kappa: number } {
  const { agreement, kappa } = agreementOf(pairs);
  return { agreement: Number(agreement.toFixed(4)), kappa: Number(kappa.toFixed(4)) };
}

const GOLDEN = { golden_judgment: group({ verdict: text }) };

export function goldenVerdict({ fields }: Case): string | undefined {
  const verdict = fields.read(GOLDEN).golden_judgment.verdict?.toLowerCase();
  const isLabelled = Object.keys(fields.data.golden_judgment ?? {}).length > 0;
  if (!isLabelled || verdict === "pass" || verdict === "fail") return verdict;
  throw fields.fault(["golden_judgment", "verdict"], settingsMessages.mustBe("golden_judgment.verdict", kinds.verdict));
}

/** An audit holds for these alone. */
export function identityOf({ provider, prompt }: Judge, cases: readonly Case[]): Record<string, string> {
  return {
    provider: provider.name,
    model: provider.model,
    rubric_sha256: sha256(prompt),
    golden_sha256: sha256(cases.filter(goldenVerdict).map((each) => each.sha256).sort().join()),
  };
}

export function auditPath({ path }: Contract): string {
  return `${path.replace(/\.md$/i, "")}.audit.json`;
}

export function readAudit(contract: Contract): v.InferOutput<typeof RECORD> | undefined {
  if (!entryAt(auditPath(contract))) return undefined;
  const { file, text } = readSource(auditPath(contract));
  const record = parsedJson(text);
  if (!v.is(RECORD, record)) throw faultAt(file, 1, messages.notAnAudit());
  return record;
}
