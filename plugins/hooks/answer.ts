/** `hook`: answers one event of a coding agent. Each event loads only what it needs. */
import type { Context } from "../../app/plugin/plugin.ts";
import type { OpenOptions } from "../../app/project/workspace.ts";
import { Refusal } from "../../app/refusal.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { Notice, TextLine } from "../../report/model.ts";
import { type AgentName, wiring } from "../guard/mod.ts";
import { ADAPTERS } from "./agents/mod.ts";
import { messages, words } from "./messages.ts";
import { type Answer, type Call, errorText, type Fields, fieldsIn, guardOf, type Handler, toUser } from "./protocol.ts";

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

export async function hook({ agent }: { agent?: AgentName }, context: Context): Promise<Notice> {
  const { replies, remark } = await answerHook(standardInput(), context.lang, context.openOptions(), agent);
  if (remark) context.progress.say(remark);
  const data = replies.map((reply) => `${JSON.stringify(reply)}\n`).join("");
  return { kind: "notice", exitCode: 0, data: data || undefined };
}

/** `input` is the event's JSON, and `agent` is whose settings the hook is in. `replies` are for standard output. */
export async function answerHook(
  input: string,
  lang: Lang,
  open: OpenOptions = {},
  agent: AgentName = "claude",
): Promise<{ replies: Fields[]; remark?: TextLine }> {
  const given = fieldsIn(input);
  const sender = agent === "claude" ? senderOf(given) : agent;
  const adapter = await ADAPTERS[sender]();
  const call = { ...adapter.read(given), lang, open };
  if (call.event === "") throw new Refusal("uso_invalido", messages.noEvent());
  const isHeardTwice = sender !== agent && (await wiring()).isInstalled((await guardOf(call)).root, sender);
  const answer = isHeardTwice ? {} : await answerTo(call);
  return { replies: adapter.reply(answer, call), remark: adapter.hidesNotes && answer.toUser || answer.remark };
}

/** Cursor and Copilot run the hooks in Claude Code's settings too. Their variables alone could be a parent's. */
function senderOf(given: Fields): AgentName {
  if (given.conversation_id && given.workspace_roots) return "cursor";
  return given.timestamp && environmentVariable("COPILOT_CLI") ? "copilot" : "claude";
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
