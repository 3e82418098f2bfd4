import type { Decision, Facts } from "../../app/verdict/model.ts";
import type { Accepted } from "./accepting.ts";
import type { ReadChange } from "./change.ts";

export interface Judged {
  readonly decision: Decision;
  /** With the rows of accepted findings too. */
  readonly facts: Facts;
  readonly change: ReadChange;
  /** The one for the tests, where the caller or the base's settings name it. */
  readonly command?: string;
  readonly accepted: readonly Accepted[];
}
