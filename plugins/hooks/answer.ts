/** `hook`: answers one event of Claude Code. Each event loads only what it needs. */
import type { Context } from "../../app/plugin/plugin.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { Notice } from "../../report/model.ts";
import { words } from "./messages.ts";
import { type Answer, callOf, errorText, type Handler, toUser } from "./protocol.ts";

const HANDLERS = new Map<string, () => Promise<Handler>>([
  ["PostToolUse", async () => (await import("./post_tool_use.ts")).afterTool],
  ["PreToolUse", async () => (await import("./pre_tool_use.ts")).beforeTool],
  ["Stop", async () => (await import("./turn.ts")).onStop],
  ["UserPromptSubmit", async () => (await import("./turn.ts")).onPrompt],
  ["ConfigChange", async () => (await import("./turn.ts")).onConfigChange],
]);

export async function hook(_: unknown, context: Context): Promise<Notice> {
  const { reply, remark } = await answerHook(standardInput(), context.lang, context.openOptions());
  if (remark) context.progress.say(remark);
  return { kind: "notice", exitCode: 0, data: reply && `${JSON.stringify(reply)}\n` };
}

/** `input` is the event's JSON. If ours is the part that breaks, the user is told and nothing is denied. */
export async function answerHook(input: string, lang: Lang, open: OpenOptions = {}): Promise<Answer> {
  const call = callOf(input, lang, open);
  const load = HANDLERS.get(call.event);
  if (!load) return { remark: words.otherEvent(call.event) };
  try {
    return await (await load())(call);
  } catch (error) {
    return toUser(call, [words.broken(call.event, errorText(error, lang))]);
  }
}

/** Without streams, which take a good part of a hook's time to load. */
function standardInput(): string {
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(1 << 16);
  let text = "";
  while (!Deno.stdin.isTerminal()) {
    const size = Deno.stdin.readSync(buffer);
    if (!size) break;
    text += decoder.decode(buffer.subarray(0, size), { stream: true });
  }
  return text;
}
