/** What the agents' protocols share, most of it copied by the others from Claude Code's. */
import { environmentVariable } from "../../../app/system/environment.ts";
import { absolute, entryAt } from "../../../app/system/files.ts";
import { quoted } from "../../../app/system/quote.ts";
import { type Answer, type Event, type Fields, fieldsIn, listIn, textIn } from "../protocol.ts";
import { toolOf } from "./tools.ts";

export const SECONDS = 300;

/** Some agents hand a refused stop back as a prompt, and this is how it is told from a person's. */
const OUR_PROMPT = "[Oracle guard]\n";
const NOTIFICATION = /^\s*<(task-notification|system_notification)>/;
const PEOPLE = ["", "user", "sdk"];

export function eventOf(given: Fields): Event {
  const cwd = absolute(textIn(given.cwd) || ".");
  const prompt = textIn(given.prompt);
  const isPerson = PEOPLE.includes(textIn(given.source)) && !prompt.startsWith(OUR_PROMPT) &&
    !NOTIFICATION.test(prompt);
  return {
    // What ccdd-gate's hook was sent had no need of the event's name.
    event: textIn(given.hook_event_name) || (given.tool_input ? "PostToolUse" : ""),
    session: textIn(given.session_id),
    cwd,
    project: environmentVariable("CLAUDE_PROJECT_DIR"),
    ...toolOf(textIn(given.tool_name), given.tool_input, cwd, given.tool_response),
    source: isPerson ? "user" : "system",
    lastMessage: textIn(given.last_assistant_message),
    background: listIn(given.background_tasks).map(({ type }) => textIn(type)),
    subagent: textIn(given.agent_id) || undefined,
    wasRefused: given.stop_hook_active === true,
  };
}

/** For an agent whose tools' results cannot be blocked, and whose stop is refused with a new prompt. */
export function asPrompts({ block, toAgent, ...rest }: Answer, { event }: Event): Answer {
  return event === "PostToolUse"
    ? { ...rest, toAgent: [block, toAgent].filter(Boolean).join("\n") }
    : { ...rest, toAgent, block: block && OUR_PROMPT + block };
}

/** At a stop, the last text that `said` finds in the transcript, which is JSON Lines. */
export function lastSaid(event: string, { transcript_path }: Fields, said: (record: Fields) => unknown): string {
  const path = textIn(transcript_path);
  if (event !== "Stop" || !entryAt(path, true)?.isFile) return "";
  const saidIn = (line: string): unknown => said(fieldsIn(line));
  const line = Deno.readTextFileSync(path).split("\n").findLast((each) => typeof saidIn(each) === "string");
  return line ? textIn(saidIn(line)) : "";
}

/**
 * A command that cannot fail, since Copilot denies every tool whose hook does. Claude Code shows `systemMessage`, and
 * Copilot a line of `progress`. The notice comes at the two ends of a turn, and not at every tool.
 */
export function orNotice(command: string, event: string, notice: string): string {
  const isShown = event === "UserPromptSubmit" || event === "Stop";
  const line = JSON.stringify(isShown ? { type: "progress", message: notice, systemMessage: notice } : {});
  return `${command} || echo ${quoted(line)}`;
}

export function byEvent(
  matchers: Readonly<Record<string, string | undefined>>,
  entry: (event: string) => Fields,
): Record<string, Fields> {
  return Object.fromEntries(Object.entries(matchers).map(([event, matcher]) => [event, { matcher, ...entry(event) }]));
}
