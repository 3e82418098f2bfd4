/** Whole runs against stand-ins that refuse what today's services refuse. */
import assert from "node:assert/strict";
import { openProvider } from "../../../app/providers/mod.ts";
import { serve } from "../../app/providers/server.ts";
import { services } from "../../app/providers/services.ts";
import { Running } from "./channels/support.ts";
import { assertEach, call, Home, PRODUCT, script } from "./support.ts";

const attachments = Object.fromEntries([..."abcdef"].map((name) => [name, `${name} word `.repeat(500)]));
const READS = Object.keys(attachments).map((path) => call("read_file", { path }));
const WRITTEN = { json: { name: "list_workspace", arguments: {} } };

const runOn = (home, server, provider, model, path = "") =>
  home.run(openProvider({ provider, model, url: server.url + path }), { attachments });
const warningsOf = (run, model) => run.of("warning").map(({ text }) => text).filter((text) => text.startsWith(model));

Deno.test("a run that is compacted keeps its native calls on each service, and announces each fallback once", async () => {
  const table = [
    ["anthropic", "claude-opus-5-5", 0, [/does not take the temperature/]],
    ["openai", "gpt-6", 0, [/does not take the temperature/], "/v1/responses"],
    ["openai", "gpt-6", 3, [/does not take the temperature/, /Responses API/]],
    ["openai", "gemini-3-pro", 0, []],
    ["openai", "deepseek-v4", 1, [/JSON in words alone \(HTTP 400 This response_format/]],
    ["openai", "groq-qwen", 1, [/earlier reasoning/]],
    ["ollama", "qwen3", 0, []],
  ];
  using home = new Home();
  for (const [provider, model, refusals, warnings, path] of table) {
    await using server = services(script([...READS, call("list_workspace")], "Read."));
    const run = await runOn(home, server, provider, model, path);
    const acting = server.requests.filter(({ body }) => body.tools?.length > 1);
    assertEach(warningsOf(run, model), warnings);
    assertEach(run.seen, Array(7).fill(/^ok/));
    assert.deepEqual([model, server.refused.length, run.report.slice(0, 5)], [model, refusals, "Read."]);
    assert.ok(run.of("compaction").length > 0 && acting.length >= 8, model);
    if (model.startsWith("claude")) assert.match(JSON.stringify(acting.map(({ body }) => body)), /"signature"/);
  }
});

Deno.test("tools go into words only when the server rejects them or cannot parse their calls, and the run says so", async () => {
  const unparsed = Array(3).fill({ refuse: "error parsing tool call", status: 500 });
  const table = [
    ["ollama", "smol", [], /described to it in words .*does not support tools/],
    ["openai", "llamacpp-m", [], /described to it in words .*--jinja/],
    ["ollama", "qwen3", unparsed, /described to it in words .*error parsing tool call/],
    ["openai", "gemini-3-pro", [], /Google's stand-in/],
  ];
  using home = new Home();
  for (const [provider, model, first, warning] of table) {
    await using server = services(script([...first, WRITTEN], "Listed."));
    const run = await runOn(home, server, provider, model);
    assertEach([...warningsOf(run, model), ...run.seen], [warning, /^ok: a/]);
  }
  const failures = [
    [{ refuse: "Output blocked by content filtering policy" }, "request"],
    [{ refuse: "Overloaded", status: 529 }, "server"],
  ];
  for (const [refusal, failure] of failures) {
    await using server = services(script([{ ...refusal, repeat: true }]));
    await assert.rejects(runOn(home, server, "anthropic", "claude-opus-5-5"), { failure });
    assert.ok(server.requests.slice(1).every(({ body }) => body.tools));
  }
});

Deno.test("the command works on Anthropic's newest, runs no call of a discarded reply, and shows no key", async () => {
  const discarded = { ...call("write_file", { path: "never.txt", content: "x" }), stop: "schema_enforcement_failed" };
  await using server = services(script([discarded, PRODUCT], "It is 391."));
  using home = new Home();
  const flags = ["--provider", "anthropic", "--model", "claude-opus-5-5", "--url", server.url];
  const { code, output } = await home.agent(["Multiply 17 by 23", ...flags], {
    env: { ANTHROPIC_API_KEY: "made-up-key" },
  });
  assert.deepEqual([code, server.refused, server.requests[0].headers.get("x-api-key")], [0, [], "made-up-key"], output);
  assert.match(output, /⚠ claude-opus-5-5 does not take the temperature/);
  assert.doesNotMatch(output, /never\.txt|made-up-key/);
});

Deno.test("Ctrl-C ends a request that is under way", { ignore: Deno.build.os === "windows" }, async () => {
  const asked = Promise.withResolvers();
  await using server = serve(() => new Promise(() => asked.resolve()));
  using home = new Home();
  await using agent = new Running(home, ["Wait for ever", "--provider", "openai", "--model", "m", "--url", server.url]);
  await Promise.race([asked.promise, agent.ended]);
  assert.deepEqual([await agent.stop("SIGINT"), server.requests.length], [130, 1], agent.output);
  // A run that had to be killed would not have told of its end.
  assert.match(agent.output, /interrupted/i);
});
