/** The agent at a terminal, and its channels. The web page's own text is checked in a browser, with its other tests. */
import assert from "node:assert/strict";
import { BotApi, TOKEN } from "../../plugins/agent/channels/bot_api.ts";
import { red } from "../../plugins/agent/channels/support.ts";
import { Server } from "../../plugins/agent/serve/support.ts";
import { AGENT } from "../../release/inputs.ts";

const OBJECTIVE = "'Multiply 17 by 23'";
/** No program runs, which is quick and gives the most findings. */
const UNBACKED = { "unbacked.json": JSON.stringify([...red([]), { json: { report: "It is 391." }, repeat: true }]) };

export async function terminal(stage) {
  stage.put({ ...AGENT, ...UNBACKED });
  await stage.ask(0, `agent ${OBJECTIVE} --script replies.json --learn-skills`);
  await stage.ask(1, `agent ${OBJECTIVE} --script unbacked.json`);
  for (const verb of ["runs", "runs product", "show 1", "show 2", "skills", "skills twice", "servers"]) {
    await stage.ask(0, `agent ${verb}`);
  }
  await stage.ask(undefined, "agent approve twice 0000");
  stage.put({
    "tasks.json": JSON.stringify({ tasks: [{ id: "product", objective: "Multiply 17 by 23", answers: [391] }] }),
    "guess.json": JSON.stringify([...red([]).slice(0, 3), { json: { report: "It is 391." }, repeat: true }]),
  });
  await stage.ask(0, "agent benchmark tasks.json --script guess.json");
}

export async function channels(stage) {
  stage.put(UNBACKED);
  await stage.ask(1, `agent schedule ${OBJECTIVE} --once --script unbacked.json --log-file runs.log`);
  await stage.ask(0, "agent schedule --status --log-file runs.log");
  stage.hear("the schedule's log", stage.read("tree/runs.log"));
  // With no password it connects to nothing.
  Object.assign(stage.env, { ORACLE_MAIL_PASSWORD: "", MOYTER_CORREO_PASSWORD: "" });
  await stage.ask(2, "agent mail --user me@example.test --once --script unbacked.json");

  await using api = new BotApi();
  api.receive(7, { text: "/help" });
  api.receive(8, { text: "Multiply 17 by 23" });
  stage.env.MOYTER_TELEGRAM_TOKEN = TOKEN;
  await stage.ask(0, `agent telegram --allow 7 --allow 8 --api-url ${api.url} --once --script unbacked.json`);
  stage.hear("what the bot sends", api.sent.map(({ text }) => text).join("\n"));

  const home = { path: stage.tree, env: stage.env };
  await using server = await Server.start(home, ["--script", "unbacked.json"]);
  assert.ok(server.url, server.output);
  stage.hear("oracle agent serve", server.output.replace(/http:\S+/g, ""), { verb: "agent serve" });
}
