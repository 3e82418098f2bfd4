/** `guard signals`: the evidence that promotes a signal, computed from the history and the ledger. */
import { factsNotice } from "../../../app/verdict/facts.ts";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { today } from "../../../app/system/clock.ts";
import { Fault } from "../../../core/diagnostic.ts";
import type { Report } from "../../../report/model.ts";
import { type Approval, approve } from "../authority.ts";
import { judgeGuard } from "../judge.ts";
import type { State } from "../machines.ts";
import { Memory } from "../memory.ts";
import { messages, words } from "../messages.ts";
import type { Arm, Entry, Guard } from "../model.ts";
import { append } from "../store/append.ts";
import { readLedger } from "../store/ledger.ts";
import { type Commit, commitsOf, SIGNALS } from "./history.ts";
import { ALPHA } from "./readings.ts";
import { binomialTail, conformalP, fisherP } from "./statistics.ts";

export interface SignalOptions extends Approval {
  /** Moves each signal as far as its evidence goes, short of `active`. */
  readonly calibrate?: boolean;
  readonly activate?: string;
  readonly facts?: boolean;
}

/** Fixed beforehand, so that looking often does not make a lucky result likelier. */
const TASKS_AN_ARM = 20;
const FOLLOW_UP_MS = 14 * 86_400_000;
const FIX = /^(fix|bugfix|hotfix|revert|repair|arregl|corr[ie]g|revi?ert)/i;

/** The older half of the history is the reference. The newer half, and the ledger's closed tasks, are held out. */
export function calibrationRow(
  signal: string,
  commits: readonly Commit[],
  entries: readonly Entry[],
): Relations["guardia_calibracion"] {
  const values = commits.map(SIGNALS[signal]);
  const reference = values.slice(0, values.length >> 1);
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
export function trialRow(
  signal: string,
  commits: readonly Commit[],
  entries: readonly Entry[],
  now: number,
): Relations["guardia_ensayo"] {
  const tasks = [...Map.groupBy(entries, ({ run_id }) => run_id).values()].flatMap((own) => {
    const arm = own.find(({ inferences }) => inferences?.arms?.[signal])?.inferences?.arms?.[signal];
    const last = own.at(-1)!;
    const ended = Date.parse(last.at);
    const files = last.facts?.changed ?? [];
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

export async function showSignals(guard: Guard, options: SignalOptions): Promise<Report> {
  const { root } = guard;
  const { entries } = readLedger(root);
  const commits = await commitsOf(root);
  const evidence = Object.keys(SIGNALS).map((signal) => ({
    signal,
    calibration: calibrationRow(signal, commits, entries),
    trial: trialRow(signal, commits, entries, Date.parse(today())),
  }));
  const facts = {
    guardia_calibracion: evidence.map(({ calibration }) => calibration),
    guardia_ensayo: evidence.map(({ trial }) => trial),
  };
  if (options.calibrate) {
    const kindOf = (rows: Rows): string => judgeGuard(rows).verdicts[0].kind;
    append(root, ({ states }) => ({
      action: "calibrate",
      inferences: { calibration: facts },
      moves: evidence.flatMap(({ signal, calibration, trial }) => {
        const state = states.of("signal", signal);
        const path = pathFor(
          state,
          kindOf({ guardia_calibracion: [calibration] }),
          kindOf({ guardia_ensayo: [trial] }),
        );
        return states.walk("signal", signal, ...path);
      }),
    }));
  }
  if (options.activate !== undefined) await activate(guard, options.activate, options);
  if (options.facts) return factsNotice(facts);
  const { states } = new Memory(readLedger(root).entries);
  const signals = evidence.map(({ signal, ...rows }) => ({ signal, state: states.of("signal", signal), ...rows }));
  const lines = signals.flatMap((
    each,
  ) => [`${each.signal}: ${each.state}`, words.calibration(each.calibration), words.trial(each.trial)]);
  return { ...judgeGuard(facts), sensed: { lines, json: { signals } } };
}

async function activate(guard: Guard, signal: string, given: Approval): Promise<void> {
  const names = Object.keys(SIGNALS);
  if (!names.includes(signal)) throw new Fault(messages.notOneOf("--activate", signal, names.join(", ")));
  const memory = new Memory(readLedger(guard.root).entries);
  // An illegal move is refused before anybody is asked to approve it.
  memory.states.walk("signal", signal, "active");
  const facts = { approval: await approve(guard, memory, `activate ${signal}`, given), reason: given.reason };
  append(guard.root, ({ states }) => ({ action: "activate", facts, moves: states.walk("signal", signal, "active") }));
}
