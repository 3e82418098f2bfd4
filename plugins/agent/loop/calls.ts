/** The calls in a reply, also where a small model wrote one as text. */
import type { ChatReply, ToolCall } from "../../providers/mod.ts";
import { isObject, objectIn, parsed, textOf } from "../loose.ts";

const MOST_CALLS = 4;
const FENCE = /```(python|py|typescript|ts|javascript|js)[ \t]*\r?\n([^]*?)```/i;

/** A block of code is taken for a call only if `takesCode`: after it has acted, a model may just be quoting. */
export function callsIn(reply: ChatReply, takesCode: boolean): readonly ToolCall[] {
  if (reply.toolCalls.length > 0) return reply.toolCalls.slice(0, MOST_CALLS);
  if (reply.stop !== "end") return [];
  const call = writtenCall(reply.text) ?? (takesCode ? fencedCode(reply.text) : undefined);
  return call ? [{ id: `call_${crypto.randomUUID().slice(0, 8)}`, ...call }] : [];
}

function writtenCall(text: string): Omit<ToolCall, "id"> | undefined {
  const found = objectIn(text) ?? {}, call = isObject(found.function) ? found.function : found;
  const name = textOf(call.name ?? call.tool ?? call.action);
  const given = call.arguments ?? call.parameters ?? call.args ?? call.action_input;
  const args = typeof given === "string" ? parsed(given) : given;
  if (name !== "" && isObject(args)) return { name, arguments: args };
  const attempted = /"(?:name|tool)"\s*:\s*"(\w+)"\s*,\s*"(?:arguments|parameters|args)"/.exec(text)?.[1];
  return attempted ? { name: attempted, arguments: {}, malformed: text } : undefined;
}

function fencedCode(text: string): Omit<ToolCall, "id"> | undefined {
  const [, language, code] = FENCE.exec(text) ?? [];
  return code
    ? { name: /^py/i.test(language) ? "execute_python" : "execute_typescript", arguments: { code } }
    : undefined;
}
