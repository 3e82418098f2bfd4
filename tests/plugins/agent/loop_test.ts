import assert from "node:assert/strict";
import { assertEach, call, Home, PRODUCT, script, ts } from "./support.ts";

const list = call("list_workspace");

Deno.test("malformed, unknown and written-out calls are answered or recovered", async () => {
  using home = new Home();
  const run = await home.run([
    "No plan from me.",
    "I would multiply.",
    { text: "Let me thi", stop: "truncated" },
    "```ts\nthrow 'oops'\n```",
    "console.log(17 * 23)",
    call("execute_typescript", '{"code": '),
    call("teleport"),
    call("read_file", { path: "a\0" }),
    call("write_file", { path: 3 }),
    '<think>hm</think><tool_call>{"name": "execute_typescript", "arguments": {"script": "let a = 2;\nconsole.log(a ** 9)"}}</tool_call>',
    "It was:\n```ts\nconsole.log(17 * 23)\n```",
    "Looks fine to me",
    "It is 391.",
  ]);
  assertEach(run.seen, [
    /^failed.*oops/,
    /^ok: 391/,
    /not a valid JSON/,
    /no tool teleport/,
    /NUL/,
    /argument path/,
    /^ok: 512/,
  ]);
  assert.deepEqual([run.of("plan")[0].subtasks, run.of("critique")[0].verdict], [["Multiply 17 by 23"], "unread"]);
  assert.deepEqual([run.failing, run.report], [
    ["ninguna_falla_queda_sin_enmendar"],
    `It is 391.\n\n> ⚠ This report was NOT verified: agent.every_failure_is_mended`,
  ]);
});

Deno.test("a model that repeats itself, or never stops, is brought to a red end", async () => {
  using home = new Home();
  const stuck = await home.run([{ ...list, repeat: true }]);
  assert.deepEqual([stuck.facts.corrida_de_agente[0].final, stuck.usage.steps, stuck.verdict.exitCode], [
    "repeticion",
    3,
    1,
  ]);
  assert.equal(stuck.requests[3].tools, undefined);

  const reads = Array.from({ length: 9 }, (_, i) => call("read_file", { path: `f${i}` }));
  const endless = await home.run(["", PRODUCT, ...reads.slice(0, 3), "", "391"], { maxSteps: 4 });
  assert.deepEqual([endless.failing, endless.usage.steps], [["el_trabajo_termino"], 4]);
});

Deno.test("the critic has work go on, a bounded number of times, and its objection is red", async () => {
  using home = new Home();
  const run = await home.run([
    { when: "Write the critique", json: { verdict: "continue", reason: "Check it." }, repeat: true },
    { when: "Write the report", text: "391", repeat: true },
    { json: { subtasks: ["a", { step: "b" }] } },
    PRODUCT,
    { text: "Done.", repeat: true },
  ]);
  assertEach(run.of("subtask").map(({ text }) => text), [/^a$/, /^b$/, /Check it/, /Check it/]);
  assert.deepEqual(run.failing, ["la_critica_no_objeta"]);
});

Deno.test("every request fits the context, and shrinks when the server says that it does not", async () => {
  using home = new Home();
  const attachments = Object.fromEntries([..."abcdef"].map((name) => [name, `${name} word `.repeat(3000)]));
  const reads = Object.keys(attachments).map((path) => call("read_file", { path }));
  const run = await home.run(script([...reads, { error: "context" }, PRODUCT], "391"), {
    attachments,
    contextSize: 3000,
  });
  const sizes = run.requests.map(({ messages, tools }) => JSON.stringify([messages, tools]).length);
  assert.ok(Math.max(...sizes) <= 3000 * 3, String(sizes));
  const [whole, shrunk] = run.requests.slice(7).map(({ messages }) => JSON.stringify(messages).length);
  assert.ok(shrunk < whole * 0.8, `${whole} ${shrunk}`);
  assert.match(run.requests[7].messages[1].text, /^Objective: Multiply[^]*earlier steps:\n- read_file: a word/);
  assert.deepEqual([run.failing, run.of("compaction").length > 0], [[], true]);
  assert.match(run.of("warning").at(-1).text, /it is shown less/);
  await assert.rejects(home.run([{ error: "context", repeat: true }]), { failure: "context" });
});

Deno.test("a server that rejects tools is told of them in words", async () => {
  using home = new Home();
  const written = { json: { name: "execute_typescript", arguments: { code: "console.log(17 * 23)" } } };
  const { failing, requests, of } = await home.run(script([{ error: "request" }, written], "391"));
  assert.deepEqual([failing, requests[3].tools, requests[3].messages.map(({ role }) => role)], [[], undefined, [
    "system",
    "user",
    "assistant",
    "user",
  ]]);
  assert.match(requests[3].messages[0].text, /- execute_typescript: /);
  assert.match(of("warning").at(-1).text, /the tools are described to it in words/);
});

Deno.test("a script's request or server error drops the schema or the tools, once each", async () => {
  using home = new Home();
  const written = { json: { name: "execute_typescript", arguments: { code: "console.log(17 * 23)" } } };
  const { failing, requests, of } = await home.run([
    { error: "request" },
    ...script([{ error: "server" }, written], "391"),
  ]);
  assert.deepEqual([failing, requests[1].format, requests[3].tools], [[], undefined, undefined]);
  assert.match(of("warning").map(({ text }) => text).join("\n"), /JSON in words alone\n.*described to it in words/);
  await assert.rejects(home.run([{ error: "server", repeat: true }]), { failure: "server" });
});

Deno.test("the researcher changes nothing", async () => {
  using home = new Home();
  const run = await home.run(script([ts("Deno.removeSync('a.txt')"), list, call("write_file")], "x"), {
    preset: "researcher",
    attachments: { "a.txt": "x" },
  });
  assertEach(run.seen, [/^failed/, /^ok: a.txt/, /no tool write_file/]);
  await assert.rejects(home.run([], { preset: "solver", repository: "." }), /solver no tiene/);
});
