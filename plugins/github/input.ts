/** The values that the `gate github` commands take. */
import { flag, required, toggle } from "../../app/plugin/params.ts";
import { oneOf, TEXT, type ValueType } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const ISSUE = flag(
  say("issue DUEÑO/REPO#N", "issue OWNER/REPO#N"),
  TEXT,
  say("el issue, o su URL", "the issue, or its URL"),
);

export const POST = toggle(
  say("publicar", "post"),
  say(
    "lo envía a GitHub, con gh; si no, sólo muestra lo que haría",
    "sends it to GitHub, through gh; else only shows what it would do",
  ),
);

export const COMMENTING = {
  pr: required(flag(
    say("pr DUEÑO/REPO#N", "pr OWNER/REPO#N"),
    TEXT,
    say("el pull request, o su URL", "the pull request, or its URL"),
  )),
  name: flag(
    say("marca NOMBRE", "marker NAME"),
    TEXT,
    say("distingue este comentario de otros de Oracle", "tells this comment apart from others of Oracle's"),
  ),
  post: POST,
};

export const STATES = ["drafted", "ready", "gate-passed", "in-review", "escalated", "needs-split"] as const;
export type State = typeof STATES[number];

export const STATE = oneOf(Object.fromEntries(STATES.map((each) => [each, [`ccdd:${each}`]]))) as ValueType<State>;
