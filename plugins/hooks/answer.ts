/** `hook`: answers one event of Claude Code. Each event loads only what it needs. */
import type { Context } from "../../app/plugin/plugin.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { Refusal } from "../../app/refusal.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import * as claude from "./agents/claude.ts";
import { messages, words } from "./messages.ts";
import { type Answer, type Call, errorText, type Handler, toUser } from "./protocol.ts";

const HANDLERS = new Map<string, () => Promise<Handler>>([
  ["PostToolUse", async () => (await import("./post_tool_use.ts")).afterTool],
  ["PreToolUse", async () => (await import("./pre_tool_use.ts")).beforeTool],
  ["Stop", async () => (await import("./turn.ts")).onStop],
  ["SubagentStop", async () => (await import("./turn.ts")).onSubagentStop],
  ["Interrupt", async () => (await import("./turn.ts")).onInterrupt],
  ["StopFailure", async () => (await import("./turn.ts")).onInterrupt],
  ["UserPromptSubmit", async () => (await import("./turn.ts")).onPrompt],
  ["ConfigChange", async () => (await import("./turn.ts")).onConfigChange],
]);

export async function hook(_: unknown, context: Context): Promise<Notice> {
  const { reply, remark } = await answerHook(standardInput(), context.lang, context.openOptions());
  if (remark) context.progress.say(remark);
  return { kind: "notice", exitCode: 0, data: reply && `${JSON.stringify(reply)}\n` };
}

/** `input` is the event's JSON, and `reply` is for standard output. */
export async function answerHook(
  input: string,
  lang: Lang,
  open: OpenOptions = {},
): Promise<{ reply?: claude.Fields; remark?: TextLine }> {
  const event = claude.read(fieldsIn(input));
  if (event.event === "") throw new Refusal("uso_invalido", messages.noEvent());
  const answer = await answerTo({ ...event, lang, open });
  const reply = claude.reply(answer, event);
  return { reply: Object.keys(reply).length > 0 ? reply : undefined, remark: answer.remark };
}

function fieldsIn(json: string): claude.Fields {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}

/** If ours is the part that breaks, the user is told and nothing is denied. */
async function answerTo(call: Call): Promise<Answer> {
  const load = HANDLERS.get(call.event);
  if (!load) return { remark: words.otherEvent(call.event) };
  try {
    return await (await load())(call);
  } catch (error) {
    return toUser(call, [words.broken(call.event, errorText(error, call.lang))]);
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
