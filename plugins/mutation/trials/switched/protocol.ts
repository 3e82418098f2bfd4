/** What we ask of a host and what it answers, as a line of JSON each. `hosts/board.mjs` is the other side. */

export const PREFIX = "@oracle-host:";

/** To run one file of tests. */
export interface Request {
  /** Absolute. */
  readonly file: string;
  /** The indexes of the tests to run, until one fails. Without it all run, and their hits are counted. */
  readonly only?: readonly number[];
  /** The switch to turn on. */
  readonly mutant?: number;
  /** Takes away, for this run, what earlier ones left in the globals. */
  readonly startsClean?: boolean;
  /** Past any, a mutant's run is cut. A step is a turn of a loop or a pass through a switch. */
  readonly limits?: { readonly steps: number; readonly seconds: number; readonly bytes?: number };
}

/** Each switch that was passed, and how many times. */
export type Hits = ReadonlyArray<readonly [number, number]>;

export interface HostedTest {
  /** Its place among the tests of its file. A subtest has its test's, plus a fraction. */
  readonly index: number;
  /** Those of its groups, then its own. */
  readonly titles: readonly string[];
  readonly outcome: "passed" | "failed" | "skipped";
  readonly message: string;
  readonly seconds: number;
  readonly hits: Hits;
}

export interface FileRun {
  readonly tests: readonly HostedTest[];
  /** What went wrong outside any test, if anything did. */
  readonly trouble: string;
  /** The trouble is that the file did not load. Only Vitest tells this apart. */
  readonly isUnloaded: boolean;
  readonly steps: number;
  readonly seconds: number;
  /** Whether the mutant ran. */
  readonly wasHit: boolean;
  readonly isCut: boolean;
  /** After a mutant's run in which no test failed: the globals are not as when the runner started. */
  readonly hasLeftovers: boolean;
  /** The targets that were loaded. */
  readonly loaded: readonly string[];
  /** While a target was loading. */
  readonly loadHits: Hits;
  /** Outside any test, as when tests are declared and in hooks. */
  readonly hookHits: Hits;
}
