import assert from "node:assert/strict";
import { openProvider } from "../../../app/providers/mod.ts";
import { Folder, REPO, run } from "../../support/command.ts";
import { serve } from "./server.ts";

const SCHEMA = { type: "object", properties: { n: { type: "integer" } } };
const TOOL = { name: "add", description: "Adds", parameters: SCHEMA };
const HELLO = { messages: [{ role: "user", text: "hello" }] };
const SETTINGS = { tools: [TOOL], temperature: 0, seed: 7, maxTokens: 50, contextSize: 8192, format: SCHEMA };
const completion = (message, finish_reason = "stop") => ({ choices: [{ message, finish_reason }] });
const failing = (status, error, headers = { "retry-after": "0" }) => Response.json({ error }, { status, headers });
const at = (server, provider, more) => openProvider({ provider, model: "m", url: server.url, ...more });
const failureOf = (promise) => promise.then(() => "none", (error) => error.failure);

/** Asks, answers every call with "3", and asks again. */
async function toolRound(provider, body, settings = {}) {
  await using server = serve(() => body);
  const model = at(server, provider, settings), messages = [{ role: "system", text: "Be brief" }, ...HELLO.messages];
  const reply = await model.chat({ messages, ...SETTINGS });
  messages.push(reply, ...reply.toolCalls.map((call) => ({ role: "tool", call, text: "3" })));
  await model.chat({ messages, ...SETTINGS });
  return { reply, ...server.requests[1] };
}

Deno.test("Ollama: a round of tools in its own words", async () => {
  const tool_calls = [{ function: { name: "add", arguments: { n: 1 } } }];
  const message = { role: "assistant", content: "", tool_calls };
  const { reply, path, body } = await toolRound("ollama", { message, prompt_eval_count: 9, eval_count: 4 });
  assert.deepEqual([reply.stop, reply.usage, reply.toolCalls[0].arguments], ["tools", { input: 9, output: 4 }, {
    n: 1,
  }]);
  assert.equal(path, "/api/chat");
  assert.deepEqual(body, {
    model: "m",
    messages: [{ role: "system", content: "Be brief" }, { role: "user", content: "hello" }, message, {
      role: "tool",
      content: "3",
      tool_name: "add",
    }],
    tools: [{ type: "function", function: TOOL }],
    format: SCHEMA,
    stream: false,
    think: false,
    options: { temperature: 0, seed: 7, num_predict: 50, num_ctx: 8192 },
  });
});

Deno.test("OpenAI: arguments are text, which may be broken, or an object", async () => {
  const call = (id, text) => ({ id, type: "function", function: { name: "add", arguments: text } });
  const { reply, path, body } = await toolRound("openai", {
    ...completion(
      { content: null, tool_calls: [call("a", '{"n":1}'), call("b", '{"n":'), call("c", { n: 2 })] },
      "tool_calls",
    ),
    model: "m-2026",
    usage: { prompt_tokens: 9, completion_tokens: 4 },
  });
  assert.deepEqual(reply.toolCalls, [{ id: "a", name: "add", arguments: { n: 1 } }, {
    id: "b",
    name: "add",
    arguments: {},
    malformed: '{"n":',
  }, { id: "c", name: "add", arguments: { n: 2 } }]);
  assert.deepEqual([path, reply.model, reply.usage], ["/v1/chat/completions", "m-2026", { input: 9, output: 4 }]);
  assert.deepEqual(body.messages.slice(2, 4), [
    { role: "assistant", content: null, tool_calls: [call("a", '{"n":1}'), call("b", "{}"), call("c", '{"n":2}')] },
    { role: "tool", content: "3", tool_call_id: "a" },
  ]);
  assert.deepEqual([body.temperature, body.seed, body.max_tokens], [0, 7, 50]);
  assert.deepEqual(body.response_format, {
    type: "json_schema",
    json_schema: { name: "reply", schema: SCHEMA, strict: false },
  });
});

Deno.test("Anthropic: the system prompt apart, reasoning sent back, results in one turn", async () => {
  const use = (id) => ({ type: "tool_use", id, name: "add", input: { n: 1 } });
  const content = [{ type: "thinking", thinking: "hm", signature: "s" }, use("a"), use("b")];
  const usage = { input_tokens: 2, cache_read_input_tokens: 7, output_tokens: 4 };
  const { reply, path, body, headers } = await toolRound("anthropic", { content, stop_reason: "tool_use", usage }, {
    model: "claude-sonnet-4-6",
  });
  assert.deepEqual([path, headers.get("anthropic-version"), reply.usage.input], ["/v1/messages", "2023-06-01", 9]);
  assert.deepEqual(body, {
    model: "claude-sonnet-4-6",
    system: [{ type: "text", text: "Be brief" }],
    messages: [{ role: "user", content: [{ type: "text", text: "hello" }] }, { role: "assistant", content }, {
      role: "user",
      content: ["a", "b"].map((id) => ({ type: "tool_result", tool_use_id: id, content: "3" })),
    }],
    tools: [{ name: "add", description: "Adds", input_schema: SCHEMA }],
    output_config: { format: { type: "json_schema", schema: { ...SCHEMA, additionalProperties: false } } },
    temperature: 0,
    max_tokens: 50,
  });
});

Deno.test("a truncated or refused reply says so, and calls no tool", async () => {
  const half = [{ type: "tool_use", id: "a", name: "add", input: {} }];
  const replies = [
    ["ollama", { message: { content: "a" }, done_reason: "length" }, "truncated"],
    ["ollama", { message: { content: "a" }, done_reason: "stop" }, "end"],
    ["openai", completion({ content: "a" }, "length"), "truncated"],
    ["openai", completion({ content: null, refusal: "No" }), "refused"],
    ["openai", completion({ content: "" }, "content_filter"), "refused"],
    ["anthropic", { content: half, stop_reason: "max_tokens" }, "truncated"],
    ["anthropic", { content: [], stop_reason: "model_context_window_exceeded" }, "truncated"],
    ["anthropic", { content: half, stop_reason: "pause_turn" }, "truncated"],
    ["anthropic", { content: half, stop_reason: "a_reason_of_next_year" }, "truncated"],
    ["openai", completion({ content: "a" }, "abort"), "truncated"],
    ["openai", completion({ content: "a" }, "eos"), "end"],
    ["anthropic", { content: [], stop_reason: "refusal" }, "refused"],
  ];
  await using server = serve((_, n) => replies[n - 1][1]);
  for (const [provider, , stop] of replies) {
    const reply = await at(server, provider).chat(HELLO);
    assert.deepEqual([reply.stop, reply.toolCalls], [stop, []]);
  }
});

Deno.test("a reply is read though its server takes liberties with the API", async () => {
  const text = { type: "text", text: "a" };
  const use = { type: "tool_use", id: "a", name: "add", input: {} };
  const replies = [
    ["openai", completion({ role: "model", content: "a", reasoning: { tokens: 1 } }, "normal")],
    ["openai", { ...completion({ content: "a" }), id: 1, created: "1700000000", model: null }],
    ["openai", completion({ content: "a", tool_calls: [{ id: 3, function: { name: "add" } }] }), "add"],
    ["anthropic", { content: [{ type: "thinking", thinking: "hm" }, text], usage: { input_tokens: null } }],
    ["anthropic", { content: [{ type: "a_block_of_next_year" }, text, { ...use, caller: null }] }, "add"],
  ];
  await using server = serve((_, n) => replies[n - 1]?.[1] ?? { unrelated: true });
  for (const [provider, , called] of replies) {
    const reply = await at(server, provider).chat(HELLO);
    assert.deepEqual([reply.text, reply.stop, reply.toolCalls[0]?.name], ["a", called ? "tools" : "end", called]);
  }
  for (const provider of ["openai", "anthropic"]) {
    assert.equal(await failureOf(at(server, provider).chat(HELLO)), "malformed");
  }
});

Deno.test("no library reads the environment, or prints anything", async () => {
  await using server = serve(() => failing(401, "no"));
  const code = `import { openProvider } from ${JSON.stringify(import.meta.resolve("../../../app/providers/mod.ts"))};
    for (const [provider, path] of [["openai", ""], ["openai", "/responses"], ["anthropic", ""], ["ollama", ""]]) {
      const model = openProvider({ provider, model: "gpt-6", url: ${JSON.stringify(server.url)} + path });
      const request = ${JSON.stringify({ ...HELLO, ...SETTINGS })};
      await model.chat(request).catch((error) => console.log(error.failure ?? error));
    }`;
  using folder = new Folder({ "ask.js": code });
  const flags = ["--quiet", "--no-prompt", "--allow-read", "--allow-net=127.0.0.1", "--config", "deno.json"];
  const { output } = await run([Deno.execPath(), "run", ...flags, folder.at("ask.js")], { cwd: REPO });
  assert.equal(output.trim(), "auth\nauth\nauth\nauth");
});

Deno.test("only passing failures are retried", async () => {
  const outcomes = [
    [() => failing(401, { message: "bad key" }), "auth", 1],
    [() => failing(404, "model not found"), "not_found", 1],
    [() => failing(400, { message: "odd" }), "request", 1],
    [() => failing(400, { message: "prompt is too long: 9 tokens" }), "context", 1],
    [() => failing(400, { message: "Your credit balance is too low" }), "quota", 1],
    [() => Response.json([{ error: { message: "API key not valid" } }], { status: 400 }), "auth", 1],
    [() => failing(429, { code: "insufficient_quota" }), "quota", 1],
    [() => failing(429, { message: "slow down" }), "rate_limit", 3],
    [() => failing(429, { message: "tomorrow" }, { "retry-after": "86400" }), "rate_limit", 1],
    [() => failing(529, { type: "overloaded_error" }, { "retry-after-ms": "1" }), "server", 3],
    [() => failing(500, "no", { "x-should-retry": "false" }), "server", 1],
    [() => failing(200, "died half way"), "server", 3],
    [() => new Response("<html>"), "malformed", 1],
    [() => new Response(null, { status: 307, headers: { location: "/elsewhere" } }), "request", 1],
  ];
  for (const [answer, failure, tries] of outcomes) {
    await using server = serve(answer);
    assert.deepEqual([await failureOf(at(server, "openai").chat(HELLO)), server.requests.length], [failure, tries]);
  }
  await using server = serve(({ body }, n) => {
    if (n === 1) return failing(503, "loading", {});
    return body.max_tokens ? failing(400, { message: "Use 'max_completion_tokens'" }) : completion({ content: "hi" });
  });
  assert.equal((await at(server, "openai").chat({ ...HELLO, maxTokens: 5 })).text, "hi");
  assert.equal(server.requests[2].body.max_completion_tokens, 5);
});

Deno.test("silence times out, and a signal ends a request or the wait before the next", async () => {
  await using silent = serve(() => new Promise(() => {}));
  assert.equal(await failureOf(at(silent, "ollama", { seconds: 0.05, retries: 0 }).chat(HELLO)), "timeout");
  assert.equal(await failureOf(at(silent, "ollama").chat({ ...HELLO, signal: AbortSignal.timeout(50) })), "aborted");
  await using busy = serve(() => failing(429, "wait", { "retry-after": "59" }));
  assert.equal(await failureOf(at(busy, "ollama").chat({ ...HELLO, signal: AbortSignal.timeout(200) })), "aborted");
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 }), url = `127.0.0.1:${listener.addr.port}`;
  const hangingUp = listener.accept().then((connection) => connection.close());
  assert.equal(await failureOf(at({ url }, "ollama", { retries: 0 }).chat(HELLO)), "network");
  await hangingUp;
  listener.close();
});

Deno.test("the key and address come from the environment, and an echoed key is hidden", async () => {
  await using server = serve(({ headers }) =>
    failing(401, { message: `Incorrect key ${headers.get("x-api-key") ?? headers.get("authorization")}` })
  );
  const code = `import { openProvider } from ${JSON.stringify(import.meta.resolve("../../../app/providers/mod.ts"))};
    for (const provider of ["openai", "anthropic", "ollama"]) {
      await openProvider({ provider, model: "m" }).chat({ messages: [] }).catch((error) => console.log(error.message));
    }`;
  const env = {
    OPENAI_BASE_URL: `${server.url}/v1/`,
    OPENAI_API_KEY: "made-up-key-1" + "\n",
    ANTHROPIC_BASE_URL: server.url,
    ANTHROPIC_API_KEY: "made-up-key-2",
    OLLAMA_HOST: server.url,
    OLLAMA_API_KEY: "made-up-key-3",
  };
  const { output } = await run([Deno.execPath(), "eval", code], { cwd: REPO, env });
  assert.match(
    output,
    /key Bearer \[OPENAI_API_KEY\]\n.*key \[ANTHROPIC_API_KEY\].*\n.*key Bearer \[OLLAMA_API_KEY\]\n$/,
  );
  assert.equal(server.requests[0].headers.get("authorization"), "Bearer made-up-key-1");
});

Deno.test("settings that cannot work are refused before anything is sent", () => {
  assert.throws(() => openProvider({ provider: "gpt" }), /no hay un proveedor/);
  assert.throws(() => openProvider({}), /falta el modelo/);
  assert.throws(() => openProvider({ provider: "scripted" }), /--guion/);
  assert.throws(() => openProvider({ model: "m", url: "http://me:word@127.0.0.1:1" }), /sin usuario/);
});

Deno.test("a script answers in order or by cue, fails on request, and runs out", async () => {
  using folder = new Folder({
    "good.json": JSON.stringify([
      { when: "ping", json: { pong: 0 }, repeat: true },
      "one",
      { tool_calls: [{ name: "add", arguments: { n: 1 } }] },
      { error: "timeout" },
    ]),
    "bad.json": '{"schema": "oracle.guion/v1", "replies": ["a", {"txet": "b"}]}',
  });
  const model = openProvider({ script: folder.at("good.json") }), ping = { messages: [{ role: "user", text: "ping" }] };
  const texts = [await model.chat(ping), await model.chat(HELLO), await model.chat(ping)].map(({ text }) => text);
  assert.deepEqual(texts, ['{"pong":0}', "one", '{"pong":0}']);
  assert.deepEqual((await model.chat(HELLO)).toolCalls, [{ id: "call_4_1", name: "add", arguments: { n: 1 } }]);
  assert.deepEqual([await failureOf(model.chat(HELLO)), await failureOf(model.chat(HELLO))], ["timeout", "exhausted"]);
  assert.throws(() => openProvider({ script: folder.at("bad.json") }), /desconocida: replies\[2\]\.txet/);
});
