/** The stages before any answer: the contract, its cases, and their approval. */
import { setKeyInFile } from "../../app/contracts/front_matter.ts";
import { shownPath } from "../../app/system/files.ts";
import type { Notice } from "../../report/model.ts";
import { type Answer, answersOf, type Pace } from "./answers.ts";
import { type AgentChoice, agentOf, type Contract, readContract } from "./contract.ts";
import { type Case, datasetSha256, readCases } from "./dataset.ts";
import { faultAt } from "./fields.ts";
import { messages } from "./messages.ts";
import { checkSavePath } from "./saved.ts";
import { type ShapeSensor, shapeSensor } from "./shape.ts";
import { atStage, type EvalReport, judged, orStopped, type Setting, staged, Stop } from "./verdict.ts";

export interface EvalOptions extends Setting, Pace, AgentChoice {
  /** Where to store the run, outputs and all. */
  readonly save?: string;
}

export interface Eval {
  readonly contract: Contract;
  readonly cases: readonly Case[];
  readonly sha256: string;
  readonly shapeOf: ShapeSensor;
  ask(cases: readonly Case[]): Promise<Answer[]>;
}

export async function openEval(path: string, options: EvalOptions): Promise<Eval> {
  const contract = await atStage("contract", options, () => readContract(path));
  const agent = await atStage("contract", options, () => agentOf(contract, options));
  const sha256 = await atStage("cases", options, () => datasetSha256(contract.dataset));
  if (contract.needsApproval) {
    const approval = approvalOf(contract, sha256, options);
    if (approval.exitCode !== 0) throw new Stop(staged(approval, "cases-approval", 2, approval.sensed));
  }
  const shapeOf = await atStage("contract", options, () => shapeSensor(contract.schema));
  const cases = await atStage("cases", options, () => readCases(contract.dataset));
  if (options.save) await atStage("save", options, () => checkSavePath(options.save!));
  const pace = { ...options, seconds: options.seconds ?? contract.seconds };
  const ask: Eval["ask"] = (chosen) => atStage("agent", options, () => answersOf(agent, chosen, pace));
  return { contract, cases, sha256, shapeOf, ask };
}

function approvalOf({ fields, approved }: Contract, actual: string, setting: Setting): EvalReport {
  const row = { archivo: fields.file, linea: fields.lineOf("cases_sha256"), aprobado: approved.toLowerCase(), actual };
  return { ...judged({ eval_aprobacion: [row] }, setting), sensed: { json: { approved: approved || null, actual } } };
}

export function checkApproval(path: string, setting: Setting): Promise<EvalReport> {
  return orStopped(async () => {
    const contract = await atStage("contract", setting, () => readContract(path));
    const report = approvalOf(
      contract,
      await atStage("cases", setting, () => datasetSha256(contract.dataset)),
      setting,
    );
    return staged(report, "cases-approval", report.exitCode, report.sensed);
  });
}

/** Only cases that can be read are frozen. */
export function approveCases(path: string): Notice & { readonly json: Readonly<Record<string, unknown>> } {
  const contract = readContract(path), dataset = shownPath(contract.dataset), { length } = readCases(contract.dataset);
  if (length === 0) throw faultAt(dataset, 1, messages.noCases());
  const cases_sha256 = datasetSha256(contract.dataset);
  const changed = setKeyInFile(contract.path, "cases_sha256", cases_sha256);
  const warning = contract.needsApproval ? [] : [{ tone: "warning", text: messages.approvalNotRequired() } as const];
  const lines = [messages.approved(length, dataset, cases_sha256), ...warning];
  return { kind: "notice", exitCode: 0, lines, json: { ok: true, dataset, cases: length, cases_sha256, changed } };
}
