/** What the guard keeps in its ledger. */
import type { OpenOptions } from "../../app/project/workspace.ts";
import type { Signed } from "../../app/system/signing.ts";
import type { Relations } from "../../catalogs/guard/embedded.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { Basis } from "../gate/mod.ts";
import type { Task } from "./task.ts";

/** One use of the guard. */
export interface Guard {
  /** A real path, as `guardRoot` gives. */
  readonly root: string;
  readonly lang: Lang;
  readonly open?: OpenOptions;
  /** It was typed at a terminal, which an agent's shell does not have. */
  readonly isAtTerminal?: boolean;
  /** For each of the task's commands. */
  readonly seconds?: number;
}

/** The hash of each file, by its path from the root. */
export type Hashes = Readonly<Record<string, string>>;

/** A baseline, by the ids of two stored objects. */
export interface Pin {
  readonly tree: string;
  readonly guarded: string;
  /** The name of each public key that may sign. */
  readonly keys: Readonly<Record<string, string>>;
}

export interface Outcome {
  /** `exit`, or why its code says nothing: `timeout`, `signal`, `unstarted`, `unloaded`, `no-tests`, `no-number`, `unjudged`. */
  readonly ending: string;
  readonly code: number;
  readonly output: string;
  /** Why it could not be judged. */
  readonly fault?: Message;
  readonly value?: number;
  /** What a command of tests was judged by, beside its exit code. */
  readonly by?: Basis;
}

/** A criterion on a copy of the baseline. */
export interface Before extends Outcome {
  /** Of the files that it ran on. */
  readonly key: string;
  /** On a copy of the present tree. */
  readonly control?: Outcome;
  /** The ids of the tests that failed, where a runner reported them. */
  readonly failed?: readonly string[];
  /** Those of them that pass now. */
  readonly fixed?: readonly string[];
  /** One of them that the present tree skips or leaves out, where that is why the criterion passes. */
  readonly silenced?: string;
}

/** The id under which a run of the project's suites is kept. No criterion can have it. */
export const SUITES = "*";

export interface Run extends Outcome {
  readonly criterion: string;
  /** The tree's hash as the run began, and as it ended. */
  readonly tree: string;
  readonly tree_after: string;
  /** Some of the files that it changed. */
  readonly wrote?: readonly string[];
  readonly ms: number;
  readonly before?: Before;
  /** A run of the project's suites was to follow. Older ledgers lack this, and their proofs stand. */
  readonly owesSuites?: boolean;
  /** For `SUITES`. */
  readonly suites?: readonly Relations["guardia_suite"][];
  readonly broken?: readonly Relations["guardia_rota"][];
}

export type Severity = "error" | "critica" | "alta" | "aviso";

export interface Finding {
  readonly fingerprint: string;
  readonly rule: string;
  readonly version: string;
  readonly severity: Severity;
  readonly file: string;
  readonly line: number;
  readonly subject: string;
  readonly message: string;
  readonly reproduce: string;
  /** The command that moves it on. */
  readonly next: string;
}

export interface Check<Text = Message> {
  readonly check: string;
  readonly status: "run" | "skipped" | "error";
  readonly detail: Text;
}

export interface SignalReading {
  readonly signal: string;
  readonly value: number;
  readonly p: number;
  /** How many commits it was ranked among. */
  readonly n: number;
}

export type Arm = "signal" | "placebo";

export interface Move {
  readonly machine: "session" | "criterion" | "finding" | "signal";
  readonly subject: string;
  readonly from: string;
  readonly to: string;
}

export interface Event {
  readonly action: string;
  readonly run_id?: string;
  /** Hashes: of the task's contract, and of what differs from the baseline. */
  readonly contract?: string;
  readonly diff?: string;
  /** What was observed or declared. */
  readonly facts?: {
    readonly task?: Task;
    readonly pin?: Pin;
    readonly frozen?: Hashes;
    readonly wiring?: string;
    readonly run?: Run;
    readonly result?: string;
    readonly checks?: ReadonlyArray<Check<string> & { readonly detail_en?: string }>;
    readonly findings?: ReadonlyArray<Finding & { readonly message_en?: string }>;
    readonly excused?: boolean;
    readonly changed?: readonly string[];
    readonly exception?: Signed;
    readonly keys?: Pin["keys"];
    readonly approval?: Signed;
    readonly reason?: string;
  };
  /** What was estimated from it. */
  readonly inferences?: {
    readonly signals?: readonly SignalReading[];
    readonly arms?: Readonly<Record<string, Arm>>;
    readonly calibration?: unknown;
  };
  readonly moves?: readonly Move[];
}

export interface Entry extends Event {
  readonly format: string;
  readonly seq: number;
  /** Its place among the entries of its `run_id`. */
  readonly step: number;
  readonly at: string;
  readonly prev: string;
  readonly hash: string;
}
