import assert from "node:assert/strict";
import { connectionTo } from "../../../app/providers/connection.ts";
import { openProvider } from "../../../app/providers/mod.ts";
import { serve } from "./server.ts";
import { services } from "./services.ts";

const FORMAT = { type: "object", properties: { n: { type: "array", items: { type: "integer" }, maxItems: 5 } } };
const TOOL = { name: "add", description: "Adds", parameters: { type: "object", properties: {} } };
const ADD = { tool_calls: [{ name: "add", arguments: { n: 1 } }] };
const HELLO = { messages: [{ role: "user", text: "hello" }] };
const at = (server, provider, model, more = {}) => openProvider({ provider, model, url: server.url, ...more });
const kindsOf = ({ fallbacks }) => fallbacks.map(({ kind }) => kind).sort().join(" ");
const answered = (reply) => [reply, ...reply.toolCalls.map((call) => ({ role: "tool", call, text: "3" }))];

Deno.test("every service answers a judge's request, says what it would not take, and is not asked for that again", async () => {
  const table = [
    ["anthropic", "claude-opus-5-5", "seed temperature", 0],
    ["anthropic", "claude-sonnet-4-20250514", "seed", 0],
    ["anthropic", "gateway-alias-5", "seed temperature", 1],
    ["openai", "gpt-6", "temperature", 2],
    ["openai", "gpt-6", "seed temperature", 0, "/v1/responses"],
    ["openai", "gemini-3-pro", "seed", 1],
    ["openai", "deepseek-v4", "format", 1],
    ["ollama", "qwen3", "", 0],
    ["ollama", "smol", "", 0],
    ["ollama", "gpt-oss", "thinking", 0],
  ];
  for (const [provider, name, kinds, refusals, path = ""] of table) {
    await using server = services([{ json: { n: [1] }, repeat: true }]);
    const model = at(server, provider, name, { url: server.url + path });
    const ask = () => model.chat({ ...HELLO, temperature: 0, seed: 0, maxTokens: 99, format: FORMAT });
    const first = await ask();
    const sent = server.requests.length;
    assert.deepEqual([name, first.text, first.stop, kindsOf(first)], [name, '{"n":[1]}', "end", kinds]);
    assert.deepEqual((await ask()).fallbacks, first.fallbacks);
    assert.deepEqual([name, server.refused.length, server.requests.length], [name, refusals, sent + 1]);
  }
});

Deno.test("signed thinking goes back until something before it changes", async () => {
  await using server = services([{ ...ADD, text: "Adding.", repeat: true }]);
  const model = at(server, "anthropic", "claude-fable-5-1");
  const ask = (messages, tools = [TOOL]) => model.chat({ messages, tools });
  const thinking = () =>
    server.requests.at(-1).body.messages.filter(({ role }) => role === "assistant")
      .map(({ content }) => content[0].type === "thinking");
  const first = answered(await ask(HELLO.messages));
  const second = answered(await ask([...HELLO.messages, ...first]));
  await ask([...HELLO.messages, ...first, ...second]);
  assert.deepEqual(thinking(), [true, true]);
  await ask([...HELLO.messages, first[0], { ...first[1], text: "shortened" }, ...second]);
  assert.deepEqual(thinking(), [true, false]);
  await ask([...HELLO.messages, { ...first[0], text: "Add" }, first[1], ...second]);
  assert.deepEqual(thinking(), [false, false]);
  await ask([...HELLO.messages, ...first, ...second], [TOOL, { ...TOOL, name: "more" }]);
  assert.deepEqual(thinking(), [false, false]);
  const compacted = [{ role: "user", text: "hello, and a summary" }, ...second];
  await ask([...compacted, ...answered(await ask(compacted))]);
  assert.deepEqual([thinking(), server.refused], [[false, true], []]);
});

Deno.test("a reply that broke its schema is discarded, with its calls", async () => {
  const reasons = [
    ["anthropic", "claude-opus-5-5", { ...ADD, stop: "schema_enforcement_failed" }],
    ["openai", "gemini-3-pro", { ...ADD, stop: "function_call_filter: MALFORMED_FUNCTION_CALL" }],
    ["ollama", "qwen3", { refuse: "error parsing tool call: raw='{'", status: 500 }],
  ];
  for (const [provider, name, broken] of reasons) {
    await using server = services([broken, "Better.", { ...broken, repeat: true }]);
    const ask = () => at(server, provider, name).chat({ ...HELLO, tools: [TOOL] });
    const { text, toolCalls, usage } = await ask();
    assert.deepEqual([text, toolCalls, usage.input], ["Better.", [], provider === "anthropic" ? 20 : 0]);
    await assert.rejects(ask(), { failure: "invalid" });
  }
});

Deno.test("thinking that no setting stops is reported, and the reply is truncated", async () => {
  await using server = services([]);
  const reply = await at(server, "ollama", "r1").chat(HELLO);
  assert.deepEqual([reply.stop, kindsOf(reply)], ["truncated", "spent"]);
  assert.deepEqual(server.requests.map(({ body }) => body.think), [false, "low", false]);

  await using hosted = services([{ stop: "max_tokens" }, "Brief."]);
  const brief = await at(hosted, "anthropic", "claude-opus-5-5").chat({ ...HELLO, maxTokens: 99 });
  const { output_config, max_tokens } = hosted.requests[1].body;
  assert.deepEqual([brief.text, kindsOf(brief), output_config, max_tokens], [
    "Brief.",
    "thinking",
    { effort: "low" },
    99,
  ]);
});

Deno.test("thinking is recognised where only the count of tokens shows it", async () => {
  const gemini = {
    choices: [{ finish_reason: "length" }],
    usage: { prompt_tokens: 9, completion_tokens: 0, total_tokens: 108 },
  };
  const openAi = {
    status: "incomplete",
    incomplete_details: { reason: "max_output_tokens" },
    output: [],
    usage: { input_tokens: 9, output_tokens: 99, output_tokens_details: { reasoning_tokens: 99 } },
  };
  await using server = serve(({ path }) => path === "/v1/responses" ? openAi : gemini);
  for (const [name, path] of [["gemini-3-pro", ""], ["gpt-6", "/v1/responses"]]) {
    const reply = await at(server, "openai", name, { url: server.url + path }).chat(HELLO);
    assert.deepEqual([reply.stop, kindsOf(reply)], ["truncated", "spent thinking"]);
  }
  const efforts = server.requests.map(({ body }) => body.reasoning_effort ?? body.reasoning?.effort);
  assert.deepEqual(efforts, [undefined, "low", undefined, "low"]);
});

Deno.test("a change that brought no reply is not kept", async () => {
  const echo = { refuse: "Bad input: {'temperature': 0}" };
  await using server = services([echo, echo, "Fine."]);
  const model = at(server, "openai", "groq-m");
  await assert.rejects(model.chat({ ...HELLO, temperature: 0 }), { failure: "request" });
  assert.equal(kindsOf(await model.chat({ ...HELLO, temperature: 0 })), "");
  assert.equal(server.requests[2].body.temperature, 0);
});

Deno.test("a gateway that names an API which it lacks is taken to have no tools", async () => {
  const message = "Function tools are not supported in /v1/chat/completions. Use /v1/responses.";
  await using server = serve(({ path }) =>
    Response.json({ error: { message } }, { status: path === "/v1/responses" ? 404 : 400 })
  );
  await assert.rejects(at(server, "openai", "gpt-6").chat({ ...HELLO, tools: [TOOL] }), { failure: "tools" });
});

Deno.test("an address chooses the API", () => {
  const table = [
    ["openai", "https://api.openai.com", "responses https://api.openai.com/v1"],
    ["openai", "https://eu.api.openai.com/v1/", "responses https://eu.api.openai.com/v1"],
    ["openai", "https://api.openai.com/v1/chat/completions", "completions https://api.openai.com/v1"],
    ["openai", "https://example.com/v1beta/openai/", "completions https://example.com/v1beta/openai"],
    ["openai", "localhost:1234/v1/responses", "responses http://localhost:1234/v1"],
    ["anthropic", "https://example.com/proxy/v1/messages", "messages https://example.com/proxy/v1"],
    ["ollama", "box", "ollama http://box:11434"],
    ["ollama", "https://example.com/v1", "ollama https://example.com"],
  ];
  for (const [name, url, expected] of table) {
    const { api, base } = connectionTo(name, { model: "m", url });
    assert.equal(`${api} ${base}`, expected);
  }
});
