/** The calls in a reply, also where a small model wrote one as text. */
import type { ChatReply, ToolCall } from "../../../app/providers/mod.ts";
import { isMapping, objectIn, parsedJson, textOf } from "../loose.ts";

const MOST_CALLS = 4;
const FENCE = /```(python|py|typescript|ts|javascript|js|)[ \t]*\r?\n([^]*?)```/i;

/** A block of code is taken for a call only if `takesCode`: after it has acted with success, a model may just be quoting. */
export function callsIn(reply: ChatReply, takesCode: boolean): readonly ToolCall[] {
  if (reply.toolCalls.length > 0) return reply.toolCalls.slice(0, MOST_CALLS);
  if (reply.stop !== "end") return [];
  const call = writtenCall(reply.text) ?? (takesCode ? writtenCode(reply.text) : undefined);
  return call ? [{ id: `call_${crypto.randomUUID().slice(0, 8)}`, ...call }] : [];
}

function writtenCall(text: string): Omit<ToolCall, "id"> | undefined {
  const found = objectIn(text) ?? {};
  const call = isMapping(found.function) ? found.function : found;
  const name = textOf(call.name ?? call.tool ?? call.action);
  const given = call.arguments ?? call.parameters ?? call.args ?? call.action_input;
  const args = typeof given === "string" ? parsedJson(given) : given;
  if (name !== "" && isMapping(args)) return { name, arguments: args };
  const attempted = /"(?:name|tool)"\s*:\s*"(\w+)"\s*,\s*"(?:arguments|parameters|args)"/.exec(text)?.[1];
  return attempted ? { name: attempted, arguments: {}, malformed: text } : undefined;
}

/** A block that names no language, or a bare reply, is a program if one of its lines prints. */
function writtenCode(text: string): Omit<ToolCall, "id"> | undefined {
  const [, named, code] = FENCE.exec(text) ?? ["", "", text];
  const hint = named || /^\s*(print|console\.log)\(.*\);?\s*$/m.exec(code)?.[1];
  return hint ? { name: /^p/i.test(hint) ? "execute_python" : "execute_typescript", arguments: { code } } : undefined;
}
