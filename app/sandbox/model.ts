import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Supervised } from "../system/supervise.ts";
import { messages } from "./messages.ts";

/** Source text is run as a file of the workspace would be, though it is never written there. No shell reads a command. */
export type Job =
  | { readonly typescript: string }
  | { readonly python: string }
  | { readonly command: readonly string[] };

/** All that the code is given. The network is never granted. */
export interface SandboxOptions extends Partial<SandboxLimits> {
  /** The one folder that it may change. */
  readonly workspace: string;
  /** Not even the workspace may be changed. */
  readonly isReadOnly?: boolean;
  /** A second path, such as `/workspace`, at which a command or Python finds the workspace. */
  readonly alias?: string;
  /** Files and folders outside the workspace that it may read. */
  readonly readOnly?: readonly string[];
  /** Where a command or Python starts, inside the workspace; else the workspace. */
  readonly cwd?: string;
  /** Variables for a command or Python. None of ours is passed on. */
  readonly env?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

export interface SandboxLimits {
  readonly seconds: number;
  /** For all of its processes together. */
  readonly mebibytes: number;
  /** Kept of each stream: half from its start, half from its end. */
  readonly outputBytes: number;
}

export const DEFAULT_LIMITS: SandboxLimits = { seconds: 60, mebibytes: 1024, outputBytes: 1 << 16 };

export type Settings = SandboxOptions & SandboxLimits;

export interface SandboxRun extends Pick<Supervised, "stdout" | "stderr" | "isTruncated" | "seconds"> {
  /** Only `exit` is the code's own doing. With `unstarted` none of it ran, and `problem` says why. */
  readonly ending: "exit" | "timeout" | "memory" | "aborted" | "unstarted";
  /** -1 unless it exited. Death by a signal is 128 and the signal's number, as in a shell. */
  readonly code: number;
  /** What to tell a person, unless it exited. */
  readonly problem?: Diagnostic;
}

/** What an engine is asked to run. */
export interface Launch {
  readonly words: readonly string[];
  readonly input?: string;
  /** The program is our own executable, and needs no other. */
  readonly isOurs?: boolean;
}

/** How to start a program that stays alive in the sandbox, for a caller that talks to it and ends it. */
export interface Resident {
  readonly words: readonly string[];
  /** All of the variables of the process that `words` starts. */
  readonly env: Readonly<Record<string, string>>;
  /** The bytes that this process and its descendants hold, where only the caller can keep the limit. */
  held?(id: number): number;
  /** Ends what killing the process leaves behind. */
  remove?(): void;
}

export function unstarted(problem: Diagnostic): SandboxRun {
  return { ending: "unstarted", code: -1, stdout: "", stderr: "", isTruncated: false, seconds: 0, problem };
}

const KILLED = 137;

export function outcomeOf(ran: Supervised, isOverMemory: boolean, settings: Settings): SandboxRun {
  const { stdout, stderr, isTruncated, seconds } = ran, seen = { code: -1, stdout, stderr, isTruncated, seconds };
  if (isOverMemory) return { ...seen, ending: "memory", problem: messages.memory(settings.mebibytes) };
  if (ran.ending === "timeout") return { ...seen, ending: "timeout", problem: messages.timeout(settings.seconds) };
  if (ran.ending === "aborted") return { ...seen, ending: "aborted", problem: messages.aborted };
  return { ...seen, ending: "exit", code: ran.ending === "exit" ? ran.code : KILLED };
}
