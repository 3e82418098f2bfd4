/** `gate solve`. The user's tree is only read, until the winner is written in one step at the end. */
import { dirname } from "node:path";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { sandboxProblem } from "../../app/sandbox/mod.ts";
import { physicalPath } from "../../app/system/containment.ts";
import { entryAt, makeFolder, readSource, replaceFile, shownPath } from "../../app/system/files.ts";
import { trustedKeys } from "../../app/system/signing.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { Fault } from "../../core/diagnostic.ts";
import { languageNamed, languageOfFile } from "../../profiles/mod.ts";
import { type Contract, contractInside, type GateResult, readContract, rootOf, runGate } from "../gate/mod.ts";
import { GATING } from "../gate/input.ts";
import { playRounds } from "./loop.ts";
import { messages } from "./messages.ts";
import type { Task, Tier } from "./model.ts";
import { tiersOf } from "./models.ts";
import { publishing } from "./publish.ts";
import { observationOf, refusalOf } from "./report.ts";

const NOT_RUN = { ending: "aborted", code: -1, stdout: "", stderr: "", isTruncated: false, seconds: 0 } as const;

export async function solve(settings: Task["settings"], context: Context): Promise<Outcome> {
  const contract = readContract(contractInside(settings.path, context));
  const tiers = tiersOf(context);
  if (contract.kind === "group") throw new Fault(messages.group(contract.file));
  const problem = settings.isUnsandboxed ? undefined : await sandboxProblem();
  if (problem) throw new Fault({ ...problem, help: messages.orUnsandboxed(problem.help) });

  const root = rootOf(contract);
  const options = { ...context.given(GATING), root, lang: context.lang, project: await context.projectIfAny() };
  const unrun = await runGate(contract.path, { ...options, runTests: () => Promise.resolve(NOT_RUN) });
  if (isUnsolvable(unrun, contract)) return settings.facts ? factsNotice(unrun.facts) : refusalOf(unrun);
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
  if (!settings.posts) return solveTask(task, tiers);
  return publishing(task, (onEscalation) => solveTask(task, tiers, onEscalation));
}

/** No text of the target could mend these: the gate would not get as far as the tests, or they do not parse. */
function isUnsolvable({ contracts: [summary], facts }: GateResult, { tests }: Contract): boolean {
  return summary.tests_run === undefined ||
    (facts.contrato_fuente ?? []).some(({ archivo, error }) => error && archivo === shownPath(tests!));
}

async function solveTask(task: Task, tiers: Tier[], onEscalation?: () => Promise<void>): Promise<Observation> {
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
    return observationOf(
      { ...history, winner: undefined, stoppedBy: messages.changedMeanwhile(shownPath(changed)) },
      task,
    );
  }
  if (winner && winner.code !== original) {
    makeFolder(dirname(target));
    replaceFile(target, winner.code!);
  }
  return observationOf(history, task);
}

function textAt(path: string): string {
  return entryAt(path, true) ? readSource(path).text : "";
}
