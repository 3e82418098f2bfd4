/** The one model of an agent's event, and of our answer. Each file in `agents/` translates its agent to and from it. */
import { isAbsolute, sep } from "node:path";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { Fault, type Lang } from "../../core/diagnostic.ts";
import type { TextLine } from "../../report/model.ts";
import { harmless, wording } from "../../report/text/terminal.ts";
import { type Guard, places, type Write } from "../guard/mod.ts";

export type Fields = Readonly<Record<string, unknown>>;

/** What an agent says has happened. */
export interface Event {
  /** By Claude Code's name for it. */
  readonly event: string;
  readonly session: string;
  /** It follows the agent's `cd`. */
  readonly cwd: string;
  /** The folder that the session began in. */
  readonly project?: string;
  /** What an editing tool writes or wrote: several files, for a patch. One that it deletes has `isRemoval`. */
  readonly files: readonly Write[];
  /** What a shell tool runs. */
  readonly shell?: { readonly command: string; readonly folder: string; readonly isPowerShell: boolean };
  /** Who sent the prompt: `system` for a notification, a wake-up or our own refusal, and else `user`. */
  readonly source: "user" | "system";
  /** At a stop, what the agent said last; empty if that cannot be known. */
  readonly lastMessage: string;
  /** At a stop, the kind of each task that is still running: `subagent`, `shell`, `monitor`, `workflow`… */
  readonly background: readonly string[];
  /** The id of the sub-agent that the event is from. */
  readonly subagent?: string;
  /** A Stop hook has already kept this turn going. */
  readonly wasRefused: boolean;
}

export interface Call extends Event {
  readonly lang: Lang;
  readonly open: OpenOptions;
}

/** Empty for a pass. Answers combine by spreading: `{ ...block(…), ...toUser(…) }`. */
export interface Answer {
  /** Why the agent must go on, or mend what it wrote. */
  readonly block?: string;
  /** Why a tool may not run. */
  readonly deny?: string;
  readonly toUser?: string;
  readonly toAgent?: string;
  /** For standard error, which only a debug log shows. */
  readonly remark?: TextLine;
}

export type Handler = (call: Call) => Promise<Answer>;

/** Claude Code cuts a string at 10,000. */
const LONGEST_TEXT = 9000;

export const textIn = (value: unknown): string => typeof value === "string" ? value : "";

export const listIn = (value: unknown): Fields[] => Array.isArray(value) ? value.map(Object) : [];

export function fieldsIn(json: string): Fields {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}

export async function guardOf({ cwd, project, lang, open }: Call): Promise<Guard> {
  return { root: (await places()).sessionRoot(project ?? cwd, cwd), lang, open };
}

/** Not normalised: where `link/..` leads is for the disk to say. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

export function textOf({ lang }: Call, lines: readonly TextLine[]): string {
  return lines.map((line) => harmless(wording(line, lang))).join("\n").slice(0, LONGEST_TEXT).toWellFormed();
}

export function block(call: Call, lines: readonly TextLine[]): Answer {
  return { block: textOf(call, lines) };
}

export function deny(call: Call, lines: readonly TextLine[]): Answer {
  return { deny: textOf(call, lines) };
}

export function toUser(call: Call, lines: readonly TextLine[]): Answer {
  return lines.length === 0 ? {} : { toUser: `Oracle: ${textOf(call, lines)}` };
}

export function toAgent(call: Call, lines: readonly TextLine[]): Answer {
  return { toAgent: textOf(call, lines) };
}

export function errorText(error: unknown, lang: Lang): string {
  if (!(error instanceof Fault)) return String(error);
  const [{ message, help }] = error.diagnostics;
  return help ? `${message[lang]} → ${help[lang]}` : message[lang];
}
