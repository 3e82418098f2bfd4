/** What Claude Code sends a hook, and what it takes back. A pass carries no decision, since `allow` would skip the user's prompt. */
import { isAbsolute, sep } from "node:path";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { Refusal } from "../../app/refusal.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { absolute } from "../../app/system/files.ts";
import { Fault, type Lang } from "../../core/diagnostic.ts";
import type { TextLine } from "../../report/model.ts";
import { harmless, wording } from "../../report/text/terminal.ts";
import { type Guard, places } from "../guard/mod.ts";
import { messages } from "./messages.ts";

export interface Call {
  readonly event: string;
  readonly session: string;
  readonly cwd: string;
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** A Stop hook has already kept this turn going. */
  readonly wasRefused: boolean;
  readonly lang: Lang;
  readonly open: OpenOptions;
}

export interface Answer {
  /** For standard output. */
  readonly reply?: Readonly<Record<string, unknown>>;
  /** For standard error, which only a debug log shows. */
  readonly remark?: TextLine;
}

export type Handler = (call: Call) => Promise<Answer>;

/** Claude Code cuts a string at 10,000. */
const LONGEST_TEXT = 9000;

export const textIn = (value: unknown): string => typeof value === "string" ? value : "";

export function callOf(json: string, lang: Lang, open: OpenOptions): Call {
  let given: Record<string, unknown>;
  try {
    given = Object(JSON.parse(json));
  } catch {
    given = {};
  }
  // What ccdd-gate's hook was sent had no need of the event's name.
  const event = textIn(given.hook_event_name) || (given.tool_input ? "PostToolUse" : "");
  if (event === "") throw new Refusal("uso_invalido", messages.noEvent());
  return {
    event,
    session: textIn(given.session_id),
    cwd: absolute(textIn(given.cwd) || "."),
    tool: textIn(given.tool_name),
    input: Object(given.tool_input),
    wasRefused: given.stop_hook_active === true,
    lang,
    open,
  };
}

/** `cwd` follows the agent's `cd`, so the folder that the session began in comes first. */
export async function guardOf({ cwd, lang, open }: Call): Promise<Guard> {
  return { root: (await places()).guardRoot(environmentVariable("CLAUDE_PROJECT_DIR") ?? cwd), lang, open };
}

/** Not normalised: where `link/..` leads is for the disk to say. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

export function fileOf({ cwd, input }: Call): string | undefined {
  const path = textIn(input.file_path) || textIn(input.notebook_path);
  return path ? pathFrom(cwd, path) : undefined;
}

export function textOf({ lang }: Call, lines: readonly TextLine[]): string {
  return lines.map((line) => harmless(wording(line, lang))).join("\n").slice(0, LONGEST_TEXT).toWellFormed();
}

export function block(call: Call, lines: readonly TextLine[]): Answer {
  return { reply: { decision: "block", reason: textOf(call, lines) } };
}

export function toUser(call: Call, lines: readonly TextLine[]): Answer {
  return lines.length === 0 ? {} : { reply: { systemMessage: `Oracle: ${textOf(call, lines)}` } };
}

export function toAgent(call: Call, lines: readonly TextLine[]): Answer {
  return { reply: { hookSpecificOutput: { hookEventName: call.event, additionalContext: textOf(call, lines) } } };
}

export function errorText(error: unknown, lang: Lang): string {
  if (!(error instanceof Fault)) return String(error);
  const [{ message, help }] = error.diagnostics;
  return help ? `${message[lang]} → ${help[lang]}` : message[lang];
}
