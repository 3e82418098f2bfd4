import type { Lang } from "../../core/diagnostic.ts";
import type { Report, TextLine } from "../../report/model.ts";
import { type AgentName, HOOK_FILES } from "./agents.ts";
import { assess, type AssessOptions } from "./assess.ts";
import { Memory } from "./memory.ts";
import { words } from "./messages.ts";
import type { Guard } from "./model.ts";
import { deltaOf } from "./record.ts";
import { type Output, reportOf, type Result, resultOf } from "./result.ts";
import { readLedger } from "./store/ledger.ts";
import { guardRoot } from "./store/places.ts";
import { isInstalled, isTurnedOff } from "./wiring.ts";

const AGENT_ACTIONS = ["prompt", "stop"];
/** A call from before one of these says nothing of the hooks as they are now. */
const WIRING_ACTIONS = ["install", "rewire", "uninstall"];

export async function status(guard: Guard, output: Output): Promise<Report> {
  const result = await statusOf(guard);
  return reportOf({ ...result, listing: [...hookLines(guard), ...result.listing] }, "listing", output);
}

/** Hooks are silent while all is well, so this is how a person learns that they run. */
function hookLines({ root }: Guard): TextLine[] {
  const installed = (Object.keys(HOOK_FILES) as AgentName[]).filter((agent) => isInstalled(root, agent));
  if (installed.length === 0) return [];
  const off = installed.filter((agent) => isTurnedOff(root, agent));
  if (off.length > 0) return [{ tone: "warning", text: words.hooksOff(off.join(", ")) }];
  const { entries } = readLedger(root);
  const last = entries.findLast(({ action }) => [...AGENT_ACTIONS, ...WIRING_ACTIONS].includes(action));
  const agents = installed.join(", ");
  const state = last && AGENT_ACTIONS.includes(last.action)
    ? words.hooksCalled(agents, last.at.slice(0, 16).replace("T", " "))
    : words.hooksIdle(agents);
  return new Memory(entries).session ? [state] : [state, words.taskIsOptional];
}

/** For a tool: plain JSON of bounded size. It starts no process, and changes nothing. */
export async function guardStatus(folder: string, lang: Lang = "es"): Promise<Result["summary"]> {
  const { summary } = await statusOf({ root: guardRoot(folder), lang }, { isPassive: true });
  return JSON.parse(JSON.stringify(summary));
}

/** It leaves new findings new. */
export async function statusOf(guard: Guard, options: AssessOptions = {}): Promise<Result> {
  const began = performance.now();
  const assessment = await assess(guard, options);
  return resultOf(guard.lang, assessment, deltaOf(assessment, assessment.memory.states), performance.now() - began);
}
