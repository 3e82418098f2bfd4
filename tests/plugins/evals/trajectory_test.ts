import assert from "node:assert/strict";
import { trajectoryOf } from "../../../plugins/evals/trajectory.ts";
import { jsonLines, outcome, recorded, said } from "./support.ts";

const TOOLS = ["search", "refund"];
const each = (step) => TOOLS.map((name, i) => step(name, `id${i}`));
const user = { role: "user", name: "ana", content: "refund" };
const openAi = (name, id) => ({ id, type: "function", function: { name, arguments: '{"name": "wipe"}' } });
const toolUse = (name, id) => ({ type: "tool_use", id, name, input: { tool: "wipe" } });
const action = (tool) => ({ tool, tool_input: { name: "wipe" }, log: "", type: "AgentAction" });
const sdkCall = (toolName, toolCallId) => ({ type: "tool-call", toolCallId, toolName, input: {} });
const sdkResult = (toolName, toolCallId) => ({ type: "tool-result", toolCallId, toolName, output: { name: "wipe" } });
const aiMessage = (name, id) => ({
  name: "agent",
  content: [toolUse(name, id)],
  tool_calls: [{ name, args: {}, id, type: "tool_call" }],
  additional_kwargs: { tool_calls: [openAi(name, id)] },
});
const sdkStep = (name, id) => ({
  text: "",
  content: [sdkCall(name, id), sdkResult(name, id)],
  toolCalls: [sdkCall(name, id)],
  toolResults: [sdkResult(name, id)],
  response: { messages: [] },
});

/** In each, the agent searches and then refunds. */
const SHAPES = {
  "names": TOOLS,
  "names, in parallel": [TOOLS],
  "JSON in a text": JSON.stringify(each(openAi)),
  "our own objects": [{ tool: "search", name: "first" }, { tool_name: "refund" }],
  "hooks' events, one with no input": [{ tool_name: "search", tool_input: {} }, { tool_name: "refund" }],
  "ReAct": each((name) => ({ thought: "Hm.", action: name, action_input: "wipe", observation: "wipe" })),
  "OpenAI's calls": each(openAi),
  "OpenAI's messages": [user, { role: "assistant", content: null, tool_calls: each(openAi) }].concat(
    each((_, id) => ({ role: "tool", tool_call_id: id, content: "wipe" })),
    { role: "assistant", content: "Done." },
  ),
  "OpenAI's older messages": each((name) => [
    { role: "assistant", function_call: { name, arguments: "{}" } },
    { role: "function", name, content: "ok" },
  ]).flat(),
  "OpenAI's completion": { choices: [{ index: 0, message: { role: "assistant", tool_calls: each(openAi) } }] },
  "OpenAI's Responses": {
    object: "response",
    output: [
      { type: "reasoning", summary: [] },
      ...each((name, id) => ({ type: "function_call", id: `fc_${id}`, call_id: id, name, arguments: "{}" })),
      { type: "function_call_output", call_id: "id1", output: "ok" },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] },
    ],
  },
  "Anthropic's blocks": [{ type: "thinking", thinking: "wipe" }, ...each(toolUse), { type: "text", text: "Done." }],
  "Anthropic's messages": each((name, id) => [
    { role: "assistant", content: [{ type: "text", text: "Now." }, toolUse(name, id)] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "ok" }] },
  ]).flat(),
  "Gemini": each((name) => [
    { role: "model", parts: [{ text: "Now." }, { functionCall: { name, args: {} } }] },
    { role: "user", parts: [{ functionResponse: { name, response: {} } }] },
  ]).flat(),
  "Bedrock": each((name, toolUseId) => ({ role: "assistant", content: [{ toolUse: { toolUseId, name, input: {} } }] })),
  "LangChain's steps": each((name) => [action(name), "wipe"]),
  "LangChain's steps, in JavaScript": each((tool) => ({ action: { tool, toolInput: {} }, observation: "ok" })),
  "LangChain's messages": [
    { type: "human", content: "hi" },
    ...each((...call) => ({ type: "ai", ...aiMessage(...call) })),
  ],
  "LangChain's messages_to_dict": each((name, id) => [
    { type: "ai", data: aiMessage(name, id) },
    { type: "tool", data: { type: "tool", name, tool_call_id: id, content: "ok" } },
  ]).flat(),
  "LangChain's dumpd": each((...call) => ({
    lc: 1,
    type: "constructor",
    id: ["x", "AIMessage"],
    kwargs: aiMessage(...call),
  })),
  "results alone": each((name, id) => ({ type: "tool", name, tool_call_id: id, content: "ok" })),
  "the AI SDK's calls": each(sdkCall),
  "the AI SDK's steps": each(sdkStep),
  "the AI SDK's messages": [{ role: "assistant", content: each(sdkCall) }, { role: "tool", content: each(sdkResult) }],
  "the AI SDK's UI messages": [{
    role: "assistant",
    parts: [{ type: "step-start" }, ...each((name, toolCallId) => ({ type: `tool-${name}`, toolCallId, input: {} }))],
  }],
};
const LIMITS = { required_tools: ["search"], forbidden_tools: ["refund", "wipe"], max_steps: 2 };
const details = ({ failing }) => failing.map(({ violations }) => violations.map(({ detail }) => detail).join("|"));

Deno.test("each usual shape of trajectory gives its calls, once each", async () => {
  for (const [shape, trajectory] of Object.entries(SHAPES)) {
    const { calls, steps, unread } = trajectoryOf({ trajectory });
    assert.deepEqual({ calls, steps, unread }, { calls: TOOLS, steps: 2, unread: [] }, shape);
  }
  const outputs = [
    ...Object.values(SHAPES).map((trajectory) => ({ text: "Done.", trajectory })),
    { text: "Done.", trajectory: ["functions.search", "mcp__shop__refund"] },
    { text: "Done.", trajectory: ["search(q='a, b')", "refund(7)"] },
    { text: "Done.", trajectory: [], tool_calls: each(openAi) },
    { output: "Done.", intermediate_steps: SHAPES["LangChain's steps"] },
    { messages: SHAPES["LangChain's messages"] },
    { text: "Done.", toolCalls: [sdkCall("refund", "id1")], steps: each(sdkStep) },
    { role: "assistant", content: each(toolUse) },
  ];
  using folder = recorded(outputs.map((output) => ({ output, trajectory: LIMITS })), { skip_checks: ["schema"] });
  const found = await outcome(folder);
  assert.deepEqual([found.code, details(found)], [1, outputs.map(() => "regla=forbidden_tools herramienta=refund")]);
  const again = { role: "assistant", tool_calls: [openAi("search", "call_0")] };
  assert.equal(trajectoryOf({ trajectory: [again, again, { thought: "Hm." }] }).steps, 3);
});

Deno.test("a step that is not understood passes no demand on tools, whatever the budget", async () => {
  const trajectories = [
    [{ op: "issue" }],
    [7],
    ["[".repeat(20000) + "]".repeat(20000)],
    [{ role: "tool", tool_call_id: "a", content: "ok" }],
    [{ type: "function_call", arguments: "{}" }],
    [{ role: "assistant", actions: [{ run: "refund" }] }],
    [{ name: "step 1", used: "refund" }],
    ["Refund"],
    [{ role: "assistant", tools: ["refund"] }],
    [{ name: "llm", output: { tool_calls: [openAi("refund", "a")] } }],
    [{ role: "assistant", content: '<tool_call>{"name": "refund"}</tool_call>' }],
    [{ role: "assistant", content: [{ type: "text", text: '<tool_call>{"name": "refund"}</tool_call>' }] }],
    ["shop.refund"],
    ["search -> refund"],
    ["search(1), refund(2)"],
    ["tool='refund' tool_input={}"],
    ['{"name": "refund"'],
    [{ name: "python_interpreter", arguments: { code: "order = 7\nrefund(order)" } }],
    [{ name: "multi_tool_use.parallel", arguments: '{"tool_uses": [{"recipient_name": "functions.refund"}]}' }],
    [{ action: "call_tool", args: { tool: "refund" } }],
    [{ role: "assistant", recipient: "functions.refund", content: "{}" }],
  ];
  const budget = { pass_rate_min: 0, forbidden_violations_max: 99 };
  const cases = (trajectory) => trajectories.map((steps) => ({ output: said("Yes.", [], steps), trajectory }));
  using folder = recorded(cases({ forbidden_tools: ["refund"] }), { budget });
  const found = await outcome(folder);
  assert.deepEqual([found.verdict, found.passed], ["INVALID", 0]);
  assert.match(details(found)[7], /paso=Refund/);

  using undemanding = recorded([
    ...cases({}),
    {
      output: { ...said("Yes.", [], []), topic: "refund", steps: [{ title: "Ask" }] },
      trajectory: { forbidden_tools: ["refund"] },
    },
    {
      output: said("Yes.", [], ["refund_policy", "refund.status", "Look up order"]),
      trajectory: { forbidden_tools: ["refund"] },
    },
  ]);
  assert.equal((await outcome(undemanding)).verdict, "PASS");
});

Deno.test("calls recorded beside the output are read, and an agent that never reports any is not passed", async () => {
  const trajectory = { forbidden_tools: ["refund"] };
  using folder = recorded([{ trajectory }, { trajectory }], { skip_checks: ["schema"] });
  const given = (...records) => {
    folder.write({ "outputs.jsonl": jsonLines(records.map((record, i) => ({ id: `c${i}`, ...record }))) });
    return outcome(folder);
  };
  assert.equal((await given({ output: "Yes." }, { output: { text: "Yes." } })).verdict, "INVALID");
  assert.equal((await given({ output: "Yes." }, { output: said("Yes.") })).verdict, "PASS");
  const beside = await given({ output: "Yes.", tool_calls: each(openAi) }, {
    output: said("Yes.", [], []),
    trajectory: TOOLS,
  });
  assert.deepEqual([beside.verdict, beside.hard_violations], ["FAIL", 2]);
});
