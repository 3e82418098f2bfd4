/** The stages before any answer: the contract, its cases, and their approval. */
import type { Context } from "../../app/plugin/plugin.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { Answer } from "./agent/agent.ts";
import { answersOf } from "./answers.ts";
import { approvalOf } from "./approval.ts";
import { agentOf, type Contract, readContract } from "./contract.ts";
import { type Case, datasetSha256, readCases } from "./dataset.ts";
import type { EvalInput } from "./input.ts";
import { messages } from "./messages.ts";
import { checkSavePath } from "./saved.ts";
import { type ShapeSensor, shapeSensor } from "./shape.ts";
import { atStage, Stop } from "./stages.ts";

const USUAL_SECONDS = 60;

export interface Eval {
  readonly contract: Contract;
  readonly cases: readonly Case[];
  readonly sha256: string;
  readonly shapesOf: ShapeSensor;
  readonly lang: Lang;
  /** On the keys that nothing reads. */
  readonly hints: readonly Message[];
  /** Where to store the run, outputs and all. */
  readonly save?: string;
  ask(cases: readonly Case[]): Promise<Answer[]>;
}

export async function openEval(input: EvalInput, context: Context): Promise<Eval> {
  const { path, save } = input;
  const { lang, progress } = context;
  const project = await context.projectIfAny();
  const contract = await atStage("contract", lang, () => readContract(path));
  const agent = await atStage("contract", lang, () => agentOf(contract, input));
  const sha256 = await atStage("cases", lang, () => datasetSha256(contract.dataset));
  const approval = { ...approvalOf(contract, sha256), isCutShort: true };
  if (contract.needsApproval && decide(approval, project).exitCode !== 0) throw new Stop(approval);
  const timeout = input.timeout ?? contract.seconds ?? USUAL_SECONDS;
  const shapesOf = await atStage("contract", lang, () => shapeSensor(contract.schema, timeout));
  const { cases, hints } = await atStage("cases", lang, () => readCases(contract.dataset, contract.ignoredKeys));
  if (contract.unreadKeys.length > 0) hints.push(messages.unreadKeys(contract.fields.file, contract.unreadKeys));
  if (save) await atStage("save", lang, () => checkSavePath(save));
  const pace = { ...input, timeout };
  const ask: Eval["ask"] = (chosen) => atStage("agent", lang, () => answersOf(agent, chosen, pace, progress));
  return { contract, cases, sha256, shapesOf, lang, hints, save, ask };
}
