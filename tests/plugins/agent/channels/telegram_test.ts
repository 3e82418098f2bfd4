import assert from "node:assert/strict";
import { botConfigIn, withConfig } from "../../../../plugins/agent/channels/telegram/config.ts";
import { enqueue, intentOf } from "../../../../plugins/agent/channels/telegram/intake.ts";
import { messagesOf } from "../../../../plugins/agent/channels/telegram/outbox.ts";
import { gitPolicy } from "../../../../plugins/agent/operator/config.ts";
import { eventually } from "../../../support/processes.ts";
import { Home } from "../support.ts";
import { BotApi, refusal, TOKEN } from "./bot_api.ts";
import { everythingIn, FOREVER, green, PRODUCT, red, Running, SALES, TOTAL } from "./support.ts";

const ENV = { MOYTER_TELEGRAM_TOKEN: TOKEN, MOYTER_TELEGRAM_ALLOWED: "7, 8;9" };
const flags = (api) => ["telegram", "--api-url", `${api.url}/`, "--script", "script.json", "--quiet"];

Deno.test("agent telegram takes files from allowed chats, and sends reports and artifacts at Telegram's pace", async () => {
  const long = `It is 391.\n${"A line of plain words.\n".repeat(200)}Up 12%.`;
  using home = new Home({
    "script.json": JSON.stringify([...green(TOTAL, "We sold 2081 units."), ...red([PRODUCT], long)]),
  });
  await using api = new BotApi();
  api.receive(666, { text: "Multiply 17 by 23", from: { id: 7 } });
  api.receive(7, { document: api.document("../sales.csv", SALES) });
  const asked = api.receive(7, { text: `Add up the units; my token is ${TOKEN}` });
  api.receive(8, { text: "Multiply 17 by 23" });
  const last = api.receive(9, { caption: "Read this", document: api.document("huge.csv", "", 21 * 2 ** 20) });
  api.failures = {
    getUpdates: [new Response("<h1>Bad Gateway</h1>", { status: 502 })],
    sendMessage: [refusal(429, "Too Many Requests: retry after 2", { retry_after: 2 })],
  };
  const once = () => home.agent([...flags(api), "--once", "--sin-diagnostico", "--normalizar-notacion"], { env: ENV });
  const { code, output } = await once();
  assert.equal(code, 0, output);
  assert.match(output, /No reply to chat 666/);
  assert.deepEqual(api.sent.map(({ chat_id }) => chat_id), [7, 7, 8, 8, 9]);

  const [report, artifact, start, end, unfetched] = api.sent;
  assert.match(report.text, /^✓ Verified.*\n\nWe sold 2081 units\.$/);
  assert.deepEqual([report.reply_parameters.message_id, report.parse_mode], [asked.message.message_id, undefined]);
  assert.deepEqual([artifact.name, artifact.content], ["total.txt", "2081"]);
  assert.match(start.text, /^⚠ NOT verified.*\n• a figure .* made up\n/);
  assert.match(end.text, /^\(2\/2\) ⚠ NOT verified\n[^]*12% \[⚠ unbacked\]/);
  assert.equal((start.text + end.text).match(/plain words/g).length, 200);
  assert.match(unfetched.text, /Nothing was done: huge.csv .*too big/);
  assert.ok(report.at - api.calls.find(({ method }) => method === "sendMessage").at > 1950);
  assert.ok(end.at - start.at > 950);
  assert.ok(![output, JSON.stringify(api.sent), everythingIn(home.at("data"))].join().includes(TOKEN));

  // As after a crash between taking an update in and confirming it.
  api.deliver(last);
  assert.deepEqual([(await once()).code, api.sent.length], [0, 5]);
});

Deno.test("the bot hears /cancel during a run, and a restart loses no report and repeats no run", async () => {
  using home = new Home({ "script.json": JSON.stringify([...green([FOREVER]).slice(0, 2), ...green([FOREVER])]) });
  await using api = new BotApi();
  await using bot = new Running(home, [...flags(api), "--events", "events.jsonl"], ENV);
  const actions = () => home.read("events.jsonl").match(/"action"/g).length;
  api.receive(7, { text: "Wait for ever" });
  await eventually(() => actions() === 1);
  api.receive(8, { text: "Wait as well" });
  await eventually(() => /^Waiting/.test(api.textsTo(8)));
  api.receive(7, { text: "/cancel" });
  await eventually(() => /^✗ Interrupted/.test(api.textsTo(7)) && actions() === 2);
  // Killed between sending a message and noting so, it would send that one again.
  const [state] = Deno.readDirSync(home.at("data/telegram")).filter(({ name }) => name.endsWith(".json"));
  await eventually(() => JSON.parse(home.read(`data/telegram/${state.name}`)).outbox.length === 0);
  await bot.stop("SIGKILL");

  home.write({ "script.json": JSON.stringify(green()) });
  api.receive(9, { text: "Multiply 17 by 23" });
  api.failures.sendMessage = [undefined, refusal(401, "Unauthorized")];
  const revoked = await home.agent([...flags(api), "--once"], { env: ENV });
  assert.deepEqual([revoked.code, /check the bot's token/.test(revoked.output)], [2, true], revoked.output);
  assert.match(api.textsTo(8).at(-1), /^✗ Interrupted.*send the request again/);

  home.write({ "script.json": "[]" });
  api.failures.getUpdates = [undefined, refusal(409, "Conflict: terminated by other getUpdates request")];
  await using again = new Running(home, flags(api), ENV);
  await eventually(() => /It is 391/.test(api.textsTo(9)));
  api.receive(666, { text: "Hello" });
  assert.equal(await again.ended, 2);
  assert.match(again.output, /another program, or a webhook, reads/);
});

Deno.test("agent telegram does not start without a token and a chat", async () => {
  using home = new Home({ "script.json": "[]" });
  await using api = new BotApi();
  const refused = async (pattern, ...more) => {
    const { code, output } = await home.agent([...flags(api), ...more]);
    assert.deepEqual([code, pattern.test(output)], [2, true], output);
  };
  await refused(/token is missing/, "--allow", "7");
  home.write({ "config/config.json": JSON.stringify({ telegram: { token: TOKEN, allowed_before: [7] } }) });
  await refused(/are not read: allowed_before[^]*no chat is allowed/);
  await refused(/"@ana" is not a chat's number/, "--allow", "-100123,@ana");
  assert.deepEqual(api.calls, []);
});

/** As `moyter-tui --configure` 0.1.62 writes it. */
const MOYTERS = {
  token: TOKEN,
  allowed: [7, 8],
  model: "tiny",
  agent: "analyst",
  num_ctx: 32768,
  workspace_mode: "run",
  use_learned_skills: false,
  grounding_normalize_notation: false,
  git_tools: true,
  harvest_modules: true,
  serve_public: false,
  made_up: true,
};

Deno.test("Moyter's config.json sets the bot up, and what is not followed is said", async () => {
  using home = new Home({
    "script.json": JSON.stringify(green()),
    "config/config.json": JSON.stringify({ persist_budget: true, telegram: MOYTERS }),
    "config/hooks.ts": `export function before_action() {
      if (Deno.env.get("ORACLE_API_TOKEN")) return "the API's token is inherited";
    }`,
  });
  await using api = new BotApi();
  api.receive(8, { text: "Multiply 17 by 23" });
  const { code, output } = await home.agent([...flags(api), "--once", "--forzar-skill", "--events", "events.jsonl"], {
    env: { ORACLE_API_TOKEN: "a-token-of-the-api" },
  });
  assert.equal(code, 0, output);
  assert.match(output, /git_tools gives no tools.*\n.*are not read: made_up\. /);
  assert.match(api.textsTo(8)[0], /^✓ Verified/);
  const { preset, tools } = JSON.parse(home.read("events.jsonl").split("\n")[0]);
  assert.deepEqual([preset, tools.includes("propose_skill")], ["analyst", true]);

  const config = {
    ...MOYTERS,
    workspace_mode: "persistent",
    use_learned_skills: true,
    harvest_modules: false,
    force_skill_for_reusable: true,
    serve_public: true,
  };
  const filled = { model: "tiny", preset: "analyst", contextSize: 32768, workspaceMode: "persistent" };
  const switches = { learnSkills: true, noHarvest: true, forceSkill: true, servePublic: true, delegate: false };
  const given = { model: "large", preset: "solver", contextSize: 2048, workspaceMode: "off" };
  assert.deepEqual(withConfig({}, config), { ...filled, ...switches });
  assert.deepEqual(withConfig(given, config), { ...given, ...switches });
});

Deno.test("an error in config.json gives its place, and never the token", () => {
  using home = new Home();
  const cases = [
    [botConfigIn, `{"telegram": {"token": "${TOKEN}",}}`, /cannot be read as JSON/],
    [botConfigIn, `{"telegram": {"token": ${TOKEN.slice(7)}}}`, /cannot be read as JSON/],
    [botConfigIn, `{"telegram": {"token": "${TOKEN}", "allowed": {"7": true}}}`, /"telegram.allowed" must be/],
    [botConfigIn, `{"telegram": {"token": "${TOKEN}", "agent": "analist"}}`, /analist/],
    [gitPolicy, `{"api": {"token": "${TOKEN}"}, "git": "pytest"}`, /"git" must be/],
  ];
  for (const [read, text, said] of cases) {
    home.write({ "config/config.json": text });
    assert.throws(() => read([home.at("config")]), ({ diagnostics: [diagnostic] }) => {
      assert.match(diagnostic.message.en, said);
      assert.doesNotMatch(JSON.stringify(diagnostic), /a-token/);
      return diagnostic.span.line === 1;
    });
  }
});

Deno.test("what a message asks for", () => {
  const intent = (members) => intentOf({ message_id: 1, chat: { id: 7 }, ...members }, "oracle_bot");
  const file = (name) => ({ file_id: name, file_name: name });
  const kinds = [
    ["help", { text: "/start" }],
    ["help", { text: "/run" }],
    ["cancel", { text: "/cancelar@Oracle_Bot" }],
    ["nothing", { text: "/cancel@other_bot" }],
    ["nothing", { new_chat_members: [] }],
    ["unreadable", { voice: {} }],
  ];
  for (const [kind, members] of kinds) assert.equal(intent(members).kind, kind);
  for (const text of ["/workspace/a.csv sum", "/run /workspace/a.csv sum", "@oracle_bot, /workspace/a.csv sum"]) {
    assert.equal(intent({ text }).request.objective, "/workspace/a.csv sum");
  }
  const requests = [];
  const messages = [
    { document: file("a.csv"), media_group_id: "g" },
    { document: file("b.csv"), media_group_id: "g", caption: "Compare" },
    { photo: [file("small"), file("large")], media_group_id: "g" },
    { text: "Again", reply_to_message: { document: file("a.csv") } },
  ];
  for (const members of messages) enqueue(requests, intent(members).request);
  assert.deepEqual(requests.map(({ objective, files }) => [objective, ...files.map(({ id }) => id)]), [
    ["Compare", "a.csv", "b.csv", "large"],
    ["Again", "a.csv"],
  ]);
  const result = {
    summary: "✓",
    report: "Ask @ana at a@b.test",
    artifacts: [],
    measures: [],
    status: "green",
    detail: "",
  };
  const shadowed = { ...result, summary: "⚠ In shadow: a.b", detail: "a.b", report: "word ".repeat(900) };
  assert.match(messagesOf(shadowed, { chat: 7 })[1].text, /^\(2\/2\) ⚠ In shadow\n/);
  assert.equal(messagesOf(result, { chat: -5 })[0].text, "✓\n\nAsk @\u200bana at a@b.test");
});
