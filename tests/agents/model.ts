/** A model that follows a script, behind the three APIs that the clients speak. It listens on loopback. */

const events = (list) => list.map((each) => `event: ${each.type}\ndata: ${JSON.stringify(each)}\n\n`).join("");
const after = (list, isModel) => list.slice(list.findLastIndex(isModel) + 1);

const anthropic = {
  turns: (request) => request.messages,
  isModel: ({ role }) => role === "assistant",
  stream({ say, tool, input }, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const [content_block, delta] = tool
      ? [
        { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]
      : [{ type: "text", text: "" }, { type: "text_delta", text: say }];
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
    return events([
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
};

const openai = {
  turns: (request) => request.input,
  isModel: ({ role, type }) => role === "assistant" || /_call$/.test(type),
  stream({ say, tool, input }, id) {
    const call = { call_id: `call_${id}`, name: tool };
    const item = !tool
      ? { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text: say }] }
      : typeof input === "string"
      ? { type: "custom_tool_call", ...call, input }
      : { type: "function_call", ...call, arguments: JSON.stringify(input) };
    const response = { id: `resp_${id}`, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
    return events([
      { type: "response.created", response },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response },
    ]);
  },
};

const google = {
  turns: (request) => request.contents,
  isModel: ({ role }) => role === "model",
  stream({ say, tool, input }) {
    const parts = [tool ? { functionCall: { name: tool, args: input } } : { text: say }];
    return `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] })}\n\n`;
  },
};

const APIS = [[/\/messages$/, anthropic], [/\/responses$/, openai], [/:streamGenerateContent$/, google]];

function textsIn(value) {
  return typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);
}

/**
 * `next(heard, whole)` gives the model's next step: `{ say }`, `{ tool, input }` or `{ fail }`. `heard` is what the
 * client has added since the model last spoke, and `whole` is the conversation.
 */
export function serveModel(next) {
  let count = 0;
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const [, api] = APIS.find(([path]) => path.test(new URL(request.url).pathname)) ?? [];
    if (!api) return Response.json({}, { status: 404 });
    const body = await request.json(), turns = api.turns(body);
    // With no tools it is a side call, such as for the session's title.
    const step = body.tools?.length > 0
      ? await next(textsIn(after(turns, api.isModel)).join("\n"), textsIn(turns).join("\n"))
      : { say: "A title" };
    if (step.fail) {
      return Response.json({ error: { type: "invalid_request_error", message: step.fail } }, { status: 400 });
    }
    return new Response(api.stream(step, ++count), { headers: { "content-type": "text/event-stream" } });
  });
}
