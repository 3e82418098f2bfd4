/** `guard signals`: the evidence that promotes a signal, computed from the history and the ledger. */
import type { Facts, Row } from "../../../app/verdict/facts.ts";
import { today } from "../../../app/system/clock.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { JudgeReport } from "../../../report/model.ts";
import { type Approval, approve } from "../authority.ts";
import { judgeGuard } from "../findings.ts";
import type { State } from "../machines.ts";
import { Memory } from "../memory.ts";
import { messages, words } from "../messages.ts";
import type { Arm, Entry, Guard } from "../model.ts";
import { append } from "../store/append.ts";
import { readLedger } from "../store/ledger.ts";
import { type Commit, commitsOf, SIGNALS } from "./history.ts";
import { ALPHA } from "./readings.ts";
import { binomialTail, conformalP, fisherP } from "./statistics.ts";

export interface SignalOptions {
  /** Moves each signal as far as its evidence goes, short of `active`. */
  readonly calibrate?: boolean;
  readonly activate?: { readonly signal: string } & Approval;
}

/** Fixed beforehand, so that looking often does not make a lucky result likelier. */
const TASKS_AN_ARM = 20;
const FOLLOW_UP_MS = 14 * 86_400_000;
const FIX = /^(fix|bugfix|hotfix|revert|repair|arregl|corr[ie]g|revi?ert)/i;

/** The older half of the history is the reference. The newer half, and the ledger's closed tasks, are held out. */
export function calibrationRow(signal: string, commits: readonly Commit[], entries: readonly Entry[]): Row {
  const values = commits.map(SIGNALS[signal]), reference = values.slice(0, values.length >> 1);
  const closed = entries.filter(({ moves }) => moves?.some(({ to }) => to === "completed")).flatMap(({ run_id }) =>
    entries.findLast((each) => each.run_id === run_id && each.inferences?.signals)?.inferences?.signals
      ?.find((each) => each.signal === signal)?.value ?? []
  );
  const heldOut = [...values.slice(reference.length), ...closed];
  const flagged = heldOut.filter((value) => conformalP(reference, value) <= ALPHA).length;
  return {
    sujeto: signal,
    referencia: reference.length,
    apartados: heldOut.length,
    inusuales: flagged,
    p_exceso: binomialTail(flagged, heldOut.length, ALPHA),
  };
}

/** A task went well if it closed with no red stop let go, and no fix touched its files in the two weeks after its next commit. */
export function trialRow(signal: string, commits: readonly Commit[], entries: readonly Entry[], now: number): Row {
  const tasks = [...Map.groupBy(entries, ({ run_id }) => run_id).values()].flatMap((own) => {
    const arm = own.find(({ inferences }) => inferences?.arms?.[signal])?.inferences?.arms?.[signal];
    const last = own.at(-1)!, ended = Date.parse(last.at), files = last.facts?.changed ?? [];
    if (!arm || now - ended < FOLLOW_UP_MS) return [];
    // The first commit after it is the task's own.
    const later = commits.filter(({ ms, files: touched }) =>
      ms > ended && ms < ended + FOLLOW_UP_MS && touched.some((file) => files.includes(file))
    );
    const wasFixed = later.slice(1).some(({ subject }) => FIX.test(subject));
    const wasClosed = last.moves?.some(({ to }) => to === "completed") === true;
    return [{ arm, wentWell: wasClosed && !wasFixed && !own.some(({ facts }) => facts?.result === "let-go") }];
  });
  const tally = (arm: Arm): [number, number] => {
    const first = tasks.filter((each) => each.arm === arm).slice(0, TASKS_AN_ARM);
    return [first.filter(({ wentWell }) => wentWell).length, first.length];
  };
  const [[good, n], [placeboGood, placeboN]] = [tally("signal"), tally("placebo")];
  return {
    sujeto: signal,
    con_senal: n,
    bien_con_senal: good,
    con_placebo: placeboN,
    bien_con_placebo: placeboGood,
    p: fisherP(good, n, placeboGood, placeboN),
  };
}

/** Too little evidence moves nothing. */
export function pathFor(state: State<"signal">, calibration: string, trial: string): State<"signal">[] {
  if (state === "rejected" || calibration === "no-evidence") return [];
  if (calibration === "red") return [state === "experimental" ? "rejected" : "suspended"];
  if (state === "intervention-tested" || state === "active") return [];
  return trial === "no-evidence"
    ? ["calibrated"]
    : ["calibrated", trial === "green" ? "intervention-tested" : "rejected"];
}

export async function showSignals(
  guard: Guard,
  { calibrate, activate }: SignalOptions,
): Promise<{ report: JudgeReport; facts: Facts }> {
  const { root } = guard, { entries } = readLedger(root), commits = await commitsOf(root), names = Object.keys(SIGNALS);
  const guardia_calibracion = names.map((name) => calibrationRow(name, commits, entries));
  const guardia_ensayo = names.map((name) => trialRow(name, commits, entries, Date.parse(today())));
  const facts = { guardia_calibracion, guardia_ensayo };
  const kindOf = (each: Facts): string => judgeGuard(each).verdicts[0].kind;
  const kinds = names.map((
    _,
    i,
  ) => [kindOf({ guardia_calibracion: [guardia_calibracion[i]] }), kindOf({ guardia_ensayo: [guardia_ensayo[i]] })]);
  if (calibrate) {
    append(root, ({ states }) => ({
      action: "calibrate",
      inferences: { calibration: facts },
      moves: names.flatMap((name, i) =>
        states.walk("signal", name, ...pathFor(states.of("signal", name), kinds[i][0], kinds[i][1]))
      ),
    }));
  }
  if (activate) {
    const { signal, reason } = activate, memory = new Memory(readLedger(root).entries);
    if (!names.includes(signal)) throw new Fault(messages.notOneOf("--activate", signal, names.join(", ")));
    memory.states.walk("signal", signal, "active");
    const approval = await approve(guard, memory, `activate ${signal}`, activate);
    append(
      root,
      ({ states }) => ({
        action: "activate",
        facts: { approval, reason },
        moves: states.walk("signal", signal, "active"),
      }),
    );
  }
  const { states } = new Memory(readLedger(root).entries);
  const signals = names.map((signal, i) => ({
    signal,
    state: states.of("signal", signal),
    calibration: guardia_calibracion[i],
    trial: guardia_ensayo[i],
  }));
  const lines = signals.flatMap((
    { signal, state, calibration, trial },
  ) => [`${signal}: ${state}`, words.calibration(calibration), words.trial(trial)]);
  return { facts, report: { ...judgeGuard(facts), sensed: { lines, json: { signals } } } };
}
