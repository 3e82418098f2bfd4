/** The quantities that tools sum up. */
import type { Outcome } from "./vocabulary.ts";

/** `count` is some number of tests, with nothing said of them. `covered` is a count, and `coverage` a share. */
export type Kind =
  | Outcome
  | "total"
  | "count"
  | "coverage"
  | "covered"
  | "pass rate"
  | "fail rate"
  | "skip rate"
  | "duration"
  | "speedup";

export interface Label {
  readonly kind: Kind;
  /** What is counted or covered, if it is said: one of `THINGS`, or the stem of any other noun. */
  readonly of?: string;
  /** It is of some of them only: "5 new tests". */
  readonly isPartial?: boolean;
  /** Another kind that the words allow: the 4 of "2 of the 4 failures" may be the total. */
  readonly or?: Kind;
}
