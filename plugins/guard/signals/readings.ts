/** How unusual the present diff is among the repository's commits. */
import type { Relations } from "../../../catalogs/guard/embedded.ts";
import { sha256 } from "../../../app/system/hash.ts";
import { detailOf, judgeGuard, rowsAgainst } from "../judge.ts";
import type { Memory } from "../memory.ts";
import { words } from "../messages.ts";
import type { Arm, Event, SignalReading } from "../model.ts";
import { editsOf } from "../sense/work.ts";
import type { Baseline } from "../store/baseline.ts";
import { LEDGER_FILE } from "../store/places.ts";
import { changedPaths, diffHash, snapshotOf } from "../store/snapshot.ts";
import { commitsOf, SIGNALS } from "./history.ts";
import { conformalP } from "./statistics.ts";

/** A p-value at or under this is unusual. */
export const ALPHA = 0.1;
const LONGEST_EDIT = 4000;

/** A task's id is random, so its arm is too, and stays the same. */
export function armOf(runId: string, signal: string): Arm {
  return parseInt(sha256(`${runId} ${signal}`)[0], 16) % 2 === 0 ? "signal" : "placebo";
}

export async function readSignals(
  root: string,
  baseline: Baseline,
  memory: Memory,
): Promise<Pick<Event, "diff" | "inferences">> {
  const tree = snapshotOf(root, baseline.tree);
  const files = changedPaths(baseline.tree, tree);
  const commits = await commitsOf(root);
  const { diffLines } = await import("diff");
  const linesIn = (text: string): number => text.split("\n").length - 1;
  const lines = editsOf(root, baseline, tree, files).reduce((sum, { before, after }) => {
    const parts = before && after ? diffLines(before, after, { maxEditLength: LONGEST_EDIT }) : undefined;
    const edited = parts?.filter(({ added, removed }) => added || removed).reduce((all, { count }) => all + count, 0);
    return sum + (edited ?? linesIn(before) + linesIn(after));
  }, 0);
  const signals = Object.entries(SIGNALS).map(([signal, measure]) => {
    const value = measure({ lines, files });
    return { signal, value, p: conformalP(commits.map(measure), value), n: commits.length };
  });
  const guardia_senal = signals.map((reading) => rowOf(reading, memory));
  const tried = rowsAgainst(judgeGuard({ guardia_senal }), "trial");
  const arms = tried.map(({ sujeto }) => [sujeto, armOf(memory.session!.id, String(sujeto))]);
  return {
    diff: diffHash(tree, files),
    inferences: { signals, ...arms.length > 0 && { arms: Object.fromEntries(arms) } },
  };
}

/** In the placebo arm, the notice says nothing of the diff. */
function rowOf(reading: SignalReading, { states, session }: Memory): Relations["guardia_senal"] {
  const { signal, value, p, n } = reading;
  const estado = states.of("signal", signal);
  const isPlacebo = estado === "calibrated" && armOf(session!.id, signal) === "placebo";
  const notice = detailOf(isPlacebo ? words.placebo : words.unusual(reading));
  return {
    archivo: LEDGER_FILE,
    linea: 1,
    sujeto: signal,
    estado,
    valor: value,
    p,
    muestra: n,
    alfa: ALPHA,
    ...notice,
  };
}

/** The last readings, if they are of this very diff. */
export function signalRows(memory: Memory, diff: string): Relations["guardia_senal"][] {
  const last = memory.entries.findLast((entry) =>
    entry.run_id === memory.session!.id && entry.inferences?.signals && entry.diff === diff
  );
  return (last?.inferences?.signals ?? []).map((reading) => rowOf(reading, memory));
}
