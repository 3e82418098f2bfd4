/** Cases are frozen by their hash in the contract. */
import { setKeyInFile } from "../../app/contracts/front_matter.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { shownPath } from "../../app/system/files.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Notice } from "../../report/model.ts";
import { type Contract, readContract } from "./contract.ts";
import { datasetSha256, readCases } from "./dataset.ts";
import { faultAt } from "./fields.ts";
import { messages } from "./messages.ts";
import { atStage, observed, orStopped } from "./stages.ts";

export function approvalOf({ fields, approved }: Contract, actual: string): Observation {
  const row = { archivo: fields.file, linea: fields.lineOf("cases_sha256"), aprobado: approved.toLowerCase(), actual };
  return observed("cases-approval", {
    facts: { eval_aprobacion: [row] },
    json: { approved: approved || null, actual },
  });
}

export function approve(
  input: { path: string; check: boolean; json: boolean },
  { lang }: Context,
): Notice | Promise<Observation> {
  if (!input.check) return freezeCases(readContract(input.path), input.json);
  return orStopped(async () => {
    const contract = await atStage("contract", lang, () => readContract(input.path));
    const sha256 = await atStage("cases", lang, () => datasetSha256(contract.dataset));
    return approvalOf(contract, sha256);
  });
}

/** Only cases that can be read are frozen. */
function freezeCases(contract: Contract, asJson: boolean): Notice {
  const dataset = shownPath(contract.dataset);
  const cases = readCases(contract.dataset, contract.ignoredKeys).cases.length;
  if (cases === 0) throw faultAt(dataset, 1, messages.noCases());
  const cases_sha256 = datasetSha256(contract.dataset);
  const changed = setKeyInFile(contract.path, "cases_sha256", cases_sha256);
  if (asJson) {
    return { kind: "notice", exitCode: 0, data: jsonText({ ok: true, dataset, cases, cases_sha256, changed }) };
  }
  const warning = contract.needsApproval ? [] : [{ tone: "warning", text: messages.approvalNotRequired() } as const];
  return { kind: "notice", exitCode: 0, lines: [messages.approved(cases, dataset, cases_sha256), ...warning] };
}
