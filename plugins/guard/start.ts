/** `guard start`: opens a task, or adds terms to the open one. */
import { join } from "node:path";
import { measureNamed } from "../../app/judge.ts";
import { openProject } from "../../app/project/project.ts";
import { physicalPath, within } from "../../app/system/containment.ts";
import { failIfAny, Fault } from "../../core/diagnostic.ts";
import type { Notice } from "../../report/model.ts";
import { readContract } from "../gate/mod.ts";
import { assess, type Assessment } from "./assess.ts";
import { type Draft, taskOf } from "./draft.ts";
import { judgeGuard, rowsAgainst } from "./judge.ts";
import { messages, words } from "./messages.ts";
import type { Guard, Hashes, Pin } from "./model.ts";
import { FINDINGS_SHOWN, isCriticalExcused } from "./record.ts";
import { findingText } from "./result.ts";
import { commandOf, obligationFacts } from "./sense/criteria.ts";
import { matches } from "./sense/work.ts";
import { append } from "./store/append.ts";
import { keysNow, storeFiles, takePin } from "./store/baseline.ts";
import { contentHash, type Snapshot, snapshotOf } from "./store/snapshot.ts";
import { hashOf, type Task } from "./task.ts";

/** `file` is where the draft was read from, which is frozen with it. */
export async function startTask(guard: Guard, draft: Draft, file?: string): Promise<Notice> {
  const { root } = guard;
  const assessment = await assess(guard, { isPassive: true });
  const { memory, baseline } = assessment;
  const { session } = memory;
  const task = taskOf(draft, session?.task);
  const tree = snapshotOf(root, baseline?.tree);
  // Once the agent has been prompted, the baseline is the tree that it was given.
  const keepsPin = baseline !== undefined && (session !== undefined || memory.isMidTurn);
  const owed = rowsAgainst(judgeGuard(obligationFacts(task, keepsPin ? baseline.tree : tree)));
  failIfAny(owed.map(({ sujeto }) => messages.owes(task.type, String(sujeto))));
  await checkTies(guard, task);

  const standing = memory.pin && !keepsPin && !guard.isAtTerminal ? assessment.open : [];
  if (standing.length > 0) {
    const lines = [...standing.slice(0, FINDINGS_SHOWN).map(findingText), words.notOverThis];
    return { kind: "notice", exitCode: 1, lines };
  }
  const pin = keepsPin ? undefined : await freshPin(guard, assessment);
  const frozen = frozenBy(root, task, tree, file);
  const id = session?.id ?? crypto.randomUUID().slice(0, 8);
  append(root, ({ stamp, states }) => {
    if (stamp.contract !== memory.stamp.contract) throw new Fault(messages.startedMeanwhile());
    const isReady = task.type !== "discovery" && states.of("session", id) === "discovery";
    return {
      action: session ? "amend" : "start",
      run_id: id,
      contract: hashOf(task),
      diff: assessment.diff,
      facts: { task, pin, frozen },
      moves: isReady ? states.walk("session", id, "active") : [],
    };
  });
  const lines = [
    words.started(task.type, id, task.objective, session !== undefined),
    ...task.criteria.map((each) => `  ${each.id} (${each.role}): ${commandOf(each)}`),
    task.type === "discovery" ? words.afterDiscovery : words.afterStart,
  ];
  return { kind: "notice", exitCode: 0, lines };
}

/** An agent's environment does not get to replace the keys that were trusted. */
async function freshPin({ root, isAtTerminal }: Guard, assessment: Assessment): Promise<Pin> {
  const { memory } = assessment;
  const held = memory.pin?.keys ?? {};
  const keys = isAtTerminal || Object.keys(held).length === 0 ? await keysNow(root, memory.pin) : held;

  return await takePin(root, memory, keys, isCriticalExcused(assessment) ? "carry" : "fresh");
}

/** A tie cannot be taken back, so one that leads nowhere is refused now. */
async function checkTies({ root, open = {} }: Guard, { criteria }: Task): Promise<void> {
  failIfAny(criteria.flatMap(({ gate }) => gate && readContract(join(root, gate)).fault || []));
  const measures = criteria.flatMap(({ measure }) => measure ?? []);
  if (measures.length === 0) return;
  using project = await openProject(root, open);
  for (const id of measures) measureNamed(project, id);
}

function frozenBy(root: string, { frozen, criteria }: Task, tree: Snapshot, file?: string): Hashes {
  const listed = frozen.flatMap(({ path: pattern }) => {
    const paths = [pattern, ...[...tree.keys()].filter((path) => matches(pattern, path))];
    const files = paths.filter((path) => contentHash(join(root, path)));
    if (files.length === 0) throw new Fault(messages.freezesNothing(pattern));
    return files;
  });
  const own = file === undefined ? undefined : within(root, physicalPath(file));
  return storeFiles(root, [...listed, ...criteria.flatMap(({ gate }) => gate ?? []), ...own ? [own] : []]);
}
