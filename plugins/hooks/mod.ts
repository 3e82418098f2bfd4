/** Claude Code's hooks, and git's. Each event loads only what it needs. */
import type { OpenOptions } from "../../app/project/workspace.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { words } from "./messages.ts";
import { type Answer, callOf, errorText, type Handler, toUser } from "./protocol.ts";

const HANDLERS = new Map<string, () => Promise<Handler>>([
  ["PostToolUse", async () => (await import("./post_tool_use.ts")).afterTool],
  ["PreToolUse", async () => (await import("./pre_tool_use.ts")).beforeTool],
  ["Stop", async () => (await import("./turn.ts")).onStop],
  ["UserPromptSubmit", async () => (await import("./turn.ts")).onPrompt],
  ["ConfigChange", async () => (await import("./turn.ts")).onConfigChange],
]);

/** `input` is the event's JSON. If ours is the part that breaks, the user is told and nothing is denied. */
export async function answerHook(input: string, lang: Lang, open: OpenOptions = {}): Promise<Answer> {
  const call = callOf(input, lang, open), load = HANDLERS.get(call.event);
  if (!load) return { remark: words.otherEvent(call.event) };
  try {
    return await (await load())(call);
  } catch (error) {
    return toUser(call, [words.broken(call.event, errorText(error, lang))]);
  }
}

export const claudeSettings = (): Promise<typeof import("./settings.ts")> => import("./settings.ts");
export const gitHook = (): Promise<typeof import("./git_hook.ts")> => import("./git_hook.ts");
export const launcher = (): Promise<typeof import("./launcher.ts")> => import("./launcher.ts");
