/** All that the guard knows, replayed from the ledger. It keeps no other state that a verdict depends on. */
import type { Signed } from "../../app/system/signing.ts";
import { type State, States } from "./machines.ts";
import type { Entry, Event, Pin, Run } from "./model.ts";
import { hashOf, type Task } from "./task.ts";

export interface Session {
  readonly id: string;
  readonly task: Task;
  /** The hash of each file that the task itself froze. */
  readonly frozen: Readonly<Record<string, string>>;
}

/** What the user hears of at the next stop, whoever did it. */
const TOLD = ["repair", "reset", "except", "rewire", "uninstall", "restore"];

export class Memory {
  readonly states = new States();
  readonly runs = new Map<string, Run>();
  readonly exceptions: Signed[] = [];
  /** The last task, open or not. */
  latest?: Session;
  pin?: Pin;
  /** The fingerprint of the hooks' settings; empty if they are not installed. */
  wiring = "";
  /** The agent was prompted, and has not stopped green since. */
  isMidTurn = false;
  /** `guard close` ended the last task, and no stop has passed since. */
  isJustClosed = false;
  /** When last judged, a rule or a frozen file stood only by an exception. */
  isExcused = false;
  /** What the agent had changed when it was interrupted, until the next prompt. */
  interrupted?: ReadonlySet<string>;
  untold: Entry[] = [];

  constructor(readonly entries: readonly Entry[]) {
    for (const entry of entries) {
      this.#takeAction(entry);
      this.#takeFacts(entry);
      for (const { machine, subject, to } of entry.moves ?? []) this.states.all(machine).set(subject, to);
    }
  }

  /** The open task. */
  get session(): Session | undefined {
    return this.state === "completed" ? undefined : this.latest;
  }

  get state(): State<"session"> | undefined {
    return this.latest && this.states.of("session", this.latest.id);
  }

  /** What each entry of an open task carries. */
  get stamp(): Pick<Event, "run_id" | "contract"> {
    return this.session ? { run_id: this.session.id, contract: hashOf(this.session.task) } : {};
  }

  #takeAction(entry: Entry): void {
    const { action, facts } = entry;
    const isGreenStop = action === "stop" && facts?.result === "green";
    if (action === "start" || action === "reset") this.latest = undefined;
    // Runs that no head vouches for may have been written by anybody.
    if (action === "start" || facts?.result === "unverified") this.runs.clear();
    if (action === "prompt") this.isMidTurn = true;
    if (action === "stop") this.isMidTurn = !isGreenStop;
    if (action === "stop" && facts?.result !== "refused") this.untold = [];
    if (["prompt", "stop", "reset"].includes(action)) this.interrupted = undefined;
    if (action === "interrupt") this.interrupted = new Set(facts?.changed);
    if ((facts?.pin && action !== "adopt") || action === "start" || isGreenStop) {
      this.isJustClosed = action === "close";
    }
    if (TOLD.includes(action) || (action === "adopt" && facts?.reason)) this.untold.push(entry);
  }

  #takeFacts({ run_id, facts = {} }: Entry): void {
    const { task, frozen, pin, keys, wiring, run, exception, excused } = facts;
    this.isExcused = excused ?? this.isExcused;
    if (task) this.latest = { id: run_id!, task, frozen: { ...frozen, ...this.latest?.frozen } };
    this.pin = pin ?? this.pin;
    if (keys && this.pin) this.pin = { ...this.pin, keys };
    this.wiring = wiring ?? this.wiring;
    if (run) this.runs.set(run.criterion, run);
    if (exception) this.exceptions.push(exception);
  }
}
