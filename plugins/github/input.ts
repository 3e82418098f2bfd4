/** The values that the `gate github` commands take. */
import { flag } from "../../app/plugin/params.ts";
import { oneOf, TEXT, type ValueType } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const ISSUE = flag(
  say("issue DUEÑO/REPO#N", "issue OWNER/REPO#N"),
  TEXT,
  say("el issue, o su URL", "the issue, or its URL"),
);

export const STATES = ["drafted", "ready", "gate-passed", "in-review", "escalated", "needs-split"] as const;
export type State = typeof STATES[number];

export const STATE = oneOf(Object.fromEntries(STATES.map((each) => [each, [`ccdd:${each}`]]))) as ValueType<State>;
