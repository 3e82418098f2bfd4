/** What each runner's file provides, and what it is given. */
import type { Supervised } from "../system/supervise.ts";
import type { TestResult } from "./model.ts";

/** Its `file` is absolute, or from the suite's folder. */
export type Row = Omit<TestResult, "id">;
export type Chosen = ReadonlyMap<string, readonly string[]>;

export interface Report {
  /** Tests that share a name come in the order of their declarations. */
  readonly rows: readonly Row[];
  readonly isWhole: boolean;
}

export interface Job {
  /** The suite's words. */
  readonly words: readonly string[];
  readonly cwd: string;
  /** A folder for our own files, outside the tree. */
  readonly scratch: string;
  /** Names by absolute path, of files that exist. A name of "" is the whole file. */
  readonly only?: Chosen;
  readonly stopsAtFailure: boolean;
  readonly keepsSettings: boolean;
  /** The value that the runner will see. */
  variable(name: string): string | undefined;
  /** Every call draws on the same time limit. What a `quiet` one prints to standard output is not for a person. */
  execute(words: readonly string[], options?: { env?: Record<string, string>; quiet?: boolean }): Promise<Supervised>;
  /** Adds to what a person is shown. */
  print(text: string): void;
}

/** Each pattern matches an option's whole name, without its `=value`. */
export interface Options {
  /** Those that take the next word. */
  readonly valued: RegExp;
  /** Those that take every word up to the next option. */
  readonly listed?: RegExp;
  /** Those that watch, measure coverage, report, stop early or write snapshots. */
  readonly dropped: RegExp;
}

export interface Runner {
  readonly options: Options;
  /** Nothing, if the runner gave no report. */
  run(job: Job): Promise<Report | undefined>;
  /** The words that a person would use for these tests, whose files are given from the suite's folder. */
  wordsFor(words: readonly string[], tests: Chosen): string[];
}

export function brokenFile(file: string, message: string): Row {
  return { file, name: "", outcome: "error", message, seconds: 0 };
}
