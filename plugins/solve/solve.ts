/** One contract, solved. The user's tree is only read, until the winner is written in one step at the end. */
import { dirname } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { physicalPath } from "../../app/system/containment.ts";
import { entryAt, readSource, shownPath } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { trustedKeys } from "../../app/system/signing.ts";
import { decide } from "../../app/verdict/decide.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { Fault } from "../../core/diagnostic.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { type Contract, type GateResult, rootOf, runGate } from "../gate/mod.ts";
import { GATING } from "../gate/input.ts";
import { playRounds } from "./loop.ts";
import { messages } from "./messages.ts";
import type { History, Solved, Task, Tier } from "./model.ts";
import { publishing } from "./publish.ts";
import { observationOf, refusalOf } from "./report.ts";

const NOT_RUN = { ending: "aborted", code: -1, stdout: "", stderr: "", isTruncated: false, seconds: 0 } as const;

export async function solveContract(
  contract: Contract,
  tiers: Tier[],
  settings: Task["settings"],
  context: Context,
): Promise<Solved> {
  const root = rootOf(contract);
  const options = { ...context.given(GATING), root, lang: context.lang, project: await context.projectIfAny() };
  const unrun = await runGate(contract.path, { ...options, runTests: () => Promise.resolve(NOT_RUN) });
  if (isUnsolvable(unrun, contract)) return { contract, facts: unrun.facts, report: refusalOf(unrun) };
  const task = {
    contract,
    root,
    language: languageOfFile(contract.target!) ?? languageNamed(contract.language)!,
    original: textAt(contract.target!),
    name: String(unrun.facts.contrato_funcion?.[0].funcion ?? ""),
    settings,
    // A copy has no history, so its trusted keys are read here.
    gating: { ...options, trusted: await trustedKeys(options), base: undefined },
    context,
  };
  let history: History | undefined;
  const observe = async (onEscalation?: () => Promise<void>): Promise<Observation> => {
    history = await solveTask(task, tiers, onEscalation);
    return observationOf(history, task);
  };
  const observed = await (settings.posts ? publishing(task, observe) : observe());
  return { contract, history, facts: observed.facts, report: decide(observed, options.project) };
}

/** No text of the target could mend these: the gate would not get as far as the tests, or they do not parse. */
function isUnsolvable({ contracts: [summary], facts }: GateResult, { tests }: Contract): boolean {
  return summary.tests_run === undefined ||
    (facts.contrato_fuente ?? []).some(({ archivo, error }) => error && archivo === shownPath(tests!));
}

async function solveTask(task: Task, tiers: Tier[], onEscalation?: () => Promise<void>): Promise<History> {
  const { contract, original } = task;
  const target = contract.target!;
  const terms = [contract.path, contract.tests!];
  if (terms.map(physicalPath).includes(physicalPath(target))) throw new Fault(messages.targetIsTerms(contract.file));
  const before = new Map([[target, original], ...terms.map((path) => [path, textAt(path)] as const)]);

  const history = await playRounds(task, tiers, onEscalation);
  const { winner } = history;
  task.context.signal.throwIfAborted();
  const changed = before.keys().find((path) => textAt(path) !== before.get(path));
  if (winner && changed) {
    return { ...history, winner: undefined, stoppedBy: messages.changedMeanwhile(shownPath(changed)) };
  }
  if (winner && winner.code !== original) {
    makeFolder(dirname(target));
    replaceFile(target, winner.code!);
  }
  return history;
}

function textAt(path: string): string {
  return entryAt(path, true) ? readSource(path).text : "";
}
