/** The AI SDK rejects a whole reply over small liberties that servers take with these APIs. Here they are undone. */
import { parsedJson } from "../settings/json.ts";
import { isMapping } from "../settings/schemas.ts";
import type { JsonObject } from "./chat.ts";
import { countOf, objectOf, objectsOf, textOf, toolCall } from "./wire.ts";

export function mending(send: typeof fetch, mend: (body: JsonObject) => JsonObject): typeof fetch {
  return async (url, init) => Response.json(mend(objectOf(parsedJson(await (await send(url, init)).text()))));
}

/** Of Anthropic's Messages. */
export function mendMessage({ model, content, stop_reason, usage }: JsonObject): JsonObject {
  const counts = objectOf(usage);
  return {
    type: "message",
    model: textOf(model),
    content: Array.isArray(content) ? objectsOf(content).flatMap(mendBlock) : content,
    stop_reason,
    usage: { ...counts, input_tokens: countOf(counts.input_tokens), output_tokens: countOf(counts.output_tokens) },
  };
}

/** Nothing, for a kind of block that we never ask for. */
function mendBlock(block: JsonObject): JsonObject[] {
  const { type } = block;
  if (type === "text") return [{ type, text: textOf(block.text) }];
  if (type === "thinking") return [{ type, thinking: textOf(block.thinking), signature: textOf(block.signature) }];
  if (type === "redacted_thinking") return [block];
  if (type !== "tool_use") return [];
  const { id, name } = toolCall(block.id, block.name, {});
  return [{ type, id, name, input: block.input ?? {}, caller: block.caller ?? undefined }];
}

/** Of chat completions. */
export function mendCompletion({ model, choices, usage }: JsonObject): JsonObject {
  return { model: textOf(model), choices: objectsOf(choices).map(mendChoice), usage };
}

function mendChoice({ message, finish_reason }: JsonObject): JsonObject {
  // Gemini leaves the message out of a reply that was all thinking.
  if (!isMapping(message)) return { message: finish_reason ? {} : undefined, finish_reason };
  const mended = {
    content: message.content,
    refusal: message.refusal,
    reasoning_content: textOf(message.reasoning_content) || textOf(message.reasoning),
    tool_calls: objectsOf(message.tool_calls).map(mendCall),
  };
  return { message: mended, finish_reason };
}

function mendCall({ id, function: called, extra_content }: JsonObject): JsonObject {
  const { name, arguments: given } = objectOf(called);
  const written = typeof given === "string" ? given : JSON.stringify(given ?? {});
  return { id: textOf(id), function: { name: textOf(name), arguments: written }, extra_content };
}
