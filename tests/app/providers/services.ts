/**
 * Stand-ins for the services, on loopback. Each refuses what the real one is documented or reported to refuse, in its
 * words, and otherwise gives the next of some replies that are written as in a script.
 */
import { sha256 } from "../../../app/system/hash.ts";
import { serve } from "./server.ts";

class Refusal extends Error {
  constructor(message, readonly status = 400) {
    super(message);
  }
}

function refuseIf(isWrong, message, status?) {
  if (isWrong) throw new Refusal(message, status);
}

const schemasIn = (schema) =>
  schema ? [schema, ...[...Object.values(schema.properties ?? {}), schema.items].flatMap(schemasIn)] : [];
const isOpen = ({ type, additionalProperties }) => type === "object" && additionalProperties !== false;
const callId = () => `call_${crypto.randomUUID().slice(0, 8)}`;

function checkStrictSchema({ strict, schema } = {}) {
  const hasOptional = ({ properties = {}, required = [] }) => Object.keys(properties).length > required.length;
  refuseIf(
    strict && schemasIn(schema).some((each) => isOpen(each) || hasOptional(each)),
    "Invalid schema for response_format",
  );
}

/** Thinking is signed with all that came before it. */
const signatureOf = ({ system, tools }, messages) => sha256(JSON.stringify([system, tools, messages])).repeat(40);

function anthropic(body, next) {
  const isNew = /-5/.test(body.model);
  const schemas = schemasIn(body.output_config?.format?.schema);
  refuseIf(isNew && "temperature" in body, "`temperature` is deprecated for this model.");
  refuseIf("seed" in body, "seed: Extra inputs are not permitted");
  refuseIf(
    schemas.some(isOpen),
    "output_config.format.schema: For 'object' type, 'additionalProperties' must be explicitly set to false",
  );
  refuseIf(
    schemas.some((each) => "maxItems" in each),
    "output_config.format.schema: For 'array' type, property 'maxItems' is not supported",
  );
  refuseIf(!isNew && body.output_config, `'${body.model}' does not support output format.`);
  for (const [i, { content }] of body.messages.entries()) {
    const isStale = ({ type, signature }) =>
      type === "thinking" && signature !== signatureOf(body, body.messages.slice(0, i));
    const answered = (body.messages[i + 1]?.content ?? []).map(({ tool_use_id }) => tool_use_id);
    refuseIf(
      content.some(isStale),
      `messages.${i}.content.0: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`,
    );
    refuseIf(
      content.some(({ type, text }) => type === "text" && !text.trim()),
      "messages: text content blocks must be non-empty",
    );
    refuseIf(
      content.some(({ type, id }) => type === "tool_use" && !answered.includes(id)),
      "`tool_use` ids were found without `tool_result` blocks",
    );
  }
  const { text, calls, stop } = next();
  const isForced = body.tool_choice?.type === "any";
  const uses = isForced ? [{ name: body.tools[0].name, arguments: JSON.parse(text) }] : calls;
  return {
    type: "message",
    model: body.model,
    content: [
      ...isNew ? [{ type: "thinking", thinking: "", signature: signatureOf(body, body.messages) }] : [],
      ...text && !isForced ? [{ type: "text", text }] : [],
      ...uses.map(({ name, arguments: input }) => ({ type: "tool_use", id: callId(), name, input })),
    ],
    stop_reason: stop ?? (uses.length > 0 ? "tool_use" : "end_turn"),
    usage: { input_tokens: 10, output_tokens: 1 },
  };
}

function responses(body, next) {
  refuseIf("temperature" in body, "Unsupported parameter: 'temperature' is not supported with this model.");
  checkStrictSchema(body.text?.format);
  for (const [i, { type, id, encrypted_content }] of body.input.entries()) {
    refuseIf(
      type === "item_reference" || type === "reasoning" && !encrypted_content,
      `Item with id '${id}' not found.`,
      404,
    );
    const isOrphan = type === "function_call" && id && !["reasoning", "function_call"].includes(body.input[i - 1].type);
    refuseIf(isOrphan, `Item '${id}' of type 'function_call' was provided without its required 'reasoning' item`);
  }
  const { text, calls } = next();
  const encrypted_content = body.include?.includes("reasoning.encrypted_content") ? "sealed" : null;
  const content = [{ type: "output_text", text, annotations: [] }];
  return {
    model: body.model,
    status: "completed",
    output: [
      { type: "reasoning", id: `rs_${callId()}`, summary: [], encrypted_content },
      ...text ? [{ type: "message", role: "assistant", id: `msg_${callId()}`, content }] : [],
      ...calls.map(({ name, arguments: given }) => (
        { type: "function_call", id: `fc_${callId()}`, call_id: callId(), name, arguments: JSON.stringify(given) }
      )),
    ],
    usage: { input_tokens: 10, output_tokens: 1 },
  };
}

const SIGNATURES = ["signed", "skip_thought_signature_validator"];

/** By the start of the model's name. Each gets the request and its messages that hold calls. */
const COMPATIBLE = {
  gpt(body) {
    refuseIf(
      "max_tokens" in body,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    );
    refuseIf(
      "temperature" in body,
      "Unsupported value: 'temperature' does not support 0 with this model. Only the default (1) value is supported.",
    );
    refuseIf(
      body.tools,
      `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
    );
    checkStrictSchema(body.response_format?.json_schema);
  },
  gemini(body, calling) {
    const isSigned = ({ tool_calls: [first] }) => SIGNATURES.includes(first.extra_content?.google.thought_signature);
    refuseIf("seed" in body, 'Invalid JSON payload received. Unknown name "seed": Cannot find field.');
    refuseIf(!calling.every(isSigned), "Function call is missing a thought_signature in functionCall parts.");
  },
  deepseek(body, calling) {
    refuseIf(body.response_format, "This response_format type is unavailable now");
    refuseIf(
      calling.some((each) => !each.reasoning_content),
      "The `reasoning_content` in the thinking mode must be passed back to the API.",
    );
  },
  groq: (_, calling) =>
    refuseIf(calling.some((each) => each.reasoning_content), "property 'reasoning_content' is unsupported"),
  llamacpp: (body) => refuseIf(body.tools, "tools param requires --jinja flag", 500),
};

function completions(body, next) {
  const [family] = body.model.split("-");
  COMPATIBLE[family](body, body.messages.filter(({ tool_calls }) => tool_calls));
  const { text, calls, stop } = next();
  const tool_calls = calls.map(({ name, arguments: given }, i) => ({
    id: callId(),
    type: "function",
    function: { name, arguments: JSON.stringify(given) },
    extra_content: family === "gemini" && i === 0 ? { google: { thought_signature: "signed" } } : undefined,
  }));
  const reasoning_content = ["deepseek", "groq"].includes(family) ? "Hm." : undefined;
  const message = { role: "assistant", content: text, reasoning_content, tool_calls };
  return { model: body.model, choices: [{ message, finish_reason: stop ?? "stop" }] };
}

function ollama({ model, think, tools }, next) {
  refuseIf(model === "smol" && tools, "registry.ollama.ai/library/smol:latest does not support tools");
  refuseIf(model === "smol" && think, '"smol" does not support thinking');
  refuseIf(model === "r1" && typeof think === "string", `think value "${think}" is not supported for this model`);
  const thinksAtLength = { "qwen3": think !== false, "gpt-oss": think !== "low", "r1": true }[model];
  if (thinksAtLength) return { message: { content: "", thinking: "Hm, hm" }, done: true, done_reason: "length" };
  const { text, calls } = next();
  const message = { role: "assistant", content: text, tool_calls: calls.map((call) => ({ function: call })) };
  return { model, message, done: true, done_reason: "stop" };
}

const APIS = {
  "/v1/messages": anthropic,
  "/v1/responses": responses,
  "/v1/chat/completions": completions,
  "/api/chat": ollama,
};

/** A reply may also be `{ refuse, status }`. Its `stop` is in the API's own words. */
export function services(replies) {
  const left = [...replies];
  const refused = [];
  function next() {
    const reply = left[0].repeat === true ? left[0] : left.shift();
    const { text = "", json, tool_calls = [], stop, refuse, status } = typeof reply === "string"
      ? { text: reply }
      : reply;
    refuseIf(refuse, refuse, status);
    return { text: json ? JSON.stringify(json) : text, calls: tool_calls, stop };
  }
  const server = serve(({ path, body }) => {
    try {
      return APIS[path](body, next);
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      const { message, status } = thrown;
      const error = { error: path === "/api/chat" ? message : { message } };
      refused.push(message);
      return Response.json(body.model.startsWith("gemini") ? [error] : error, {
        status,
        headers: { "retry-after": "0" },
      });
    }
  });
  return { ...server, refused };
}
