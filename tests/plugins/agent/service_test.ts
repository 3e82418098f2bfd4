import assert from "node:assert/strict";
import { inputOf } from "../../../app/plugin/params.ts";
import { ScriptedProvider } from "../../../app/providers/mod.ts";
import { SERVICE } from "../../../plugins/agent/input.ts";
import { resultOf } from "../../../plugins/agent/service/result.ts";
import { Busy, RunService } from "../../../plugins/agent/service/service.ts";
import { Archive } from "../../../plugins/agent/store/archive.ts";
import { call, Home, PRODUCT, script, ts } from "./support.ts";

async function serviceIn(home, provider, said = []) {
  const input = { ...inputOf(SERVICE, new Map()), dataDir: home.at("data"), configDir: home.at("config"), quiet: true };
  const progress = { say: (line) => said.push(line.text?.en), status() {} };
  const context = { root: home.at("."), lang: "en", signal: new AbortController().signal, progress, projectIfAny() {} };
  return await RunService.open(input, context, provider);
}

Deno.test("the service makes one run at a time, numbers its events, and places each figure in the marked report", async () => {
  using home = new Home();
  const delivery = call("deliver_artifact", { path: "in.txt" });
  const typed = ts("console.log(7007)");
  const replies = script([PRODUCT, typed, delivery], "🙂 Of 4242, 17 gives **391**.\nNot 5150 or 7007.");
  await using service = await serviceIn(home, () => new ScriptedProvider(replies));
  const run = service.start({ objective: "Multiply 17 by 23", attachments: { "in.txt": "hello" } });
  assert.throws(() => service.start({ objective: "another" }), Busy);
  const waiting = service.run({ objective: "Multiply 17 by 23 again", lang: "es" });
  const events = await Array.fromAsync(run.follow());
  assert.deepEqual(events.map(({ run, seq }) => [run, seq]), events.map((_, i) => [1, i + 1]));
  assert.deepEqual(await Array.fromAsync(run.follow(3)), events.slice(3));

  const { status, exitCode, summary, report, figures, artifacts } = await run.result;
  assert.deepEqual([status, exitCode, summary], [
    "red",
    1,
    "⚠ NOT verified: grounding.every_figure_is_backed, agent.no_echoed_figure",
  ]);
  const placed = ({ line, column, length }) => report.split("\n")[line - 1].substr(column - 1, length);
  assert.deepEqual(
    figures.map((figure) => `${placed(figure)} ${figure.standing}`),
    ["4242 unbacked", "17 given", "391 backed", "5150 unbacked", "7007 echoed"],
  );
  assert.deepEqual({ ...figures[2].source, tool: "" }, { tool: "", action: 1, line: 1, text: "391" });
  assert.deepEqual(artifacts.map(({ name, path }) => [name, Deno.readTextFileSync(path)]), [["in.txt", "hello"]]);
  assert.match((await waiting).summary, /^⚠ NO verificado/);
});

Deno.test("listeners hear of a failed run, a cancelled one and one that could not start, and their own failure is said", async () => {
  using home = new Home();
  const heard = [];
  const said = [];
  {
    await using service = await serviceIn(home, () => new ScriptedProvider([{ error: "network" }]), said);
    service.onFinish(({ id, status }) => void heard.push([id, status]));
    service.onFinish(({ status }) => status === "interrupted" ? Promise.reject(new Error("gone")) : undefined);
    assert.match((await service.run({ objective: "a b" })).summary, /^✗ No verdict: the script cannot be reached/);
    assert.match((await service.run({ objective: "a b", attachments: { "../x": "" } })).detail, /not a path inside/);
    service.start({ objective: "a b" });
  }
  assert.deepEqual(heard, [[1, "error"], [undefined, "error"], [undefined, "interrupted"]]);
  assert.equal(said.at(-1), "⚠ The run's end could not be passed on: Error: gone");
});

Deno.test("a run that is green only by a shadow is not called verified", () => {
  const summaryOf = (detail) => resultOf("a b", [{ type: "end", status: "green", detail }], "en").summary;
  assert.match(summaryOf(""), /^✓ Verified/);
  assert.equal(summaryOf("a.b"), "⚠ Green only because these are in shadow: a.b");
});

Deno.test("a search's excerpt does not part a figure from its mark", async () => {
  using home = new Home();
  const figure = "9,916.50 units [⚠ unbacked]";
  for (let words = 0; words < 14; words++) {
    using archive = await Archive.open(home.at("data"));
    archive.begin("Add up", "tiny");
    const text = `Sales ${"so ".repeat(words)}${figure} ${"and more ".repeat(20)}`;
    archive.add({ type: "report", text, run: archive.current });
  }
  using archive = await Archive.open(home.at("data"));
  for (const index of ["word", "fragment"]) {
    const excerpts = archive.search("sales", index, 20).map(({ excerpt }) => excerpt);
    assert.equal(excerpts.length, 14);
    assert.deepEqual(excerpts.filter((excerpt) => excerpt.includes("9") && !excerpt.includes(figure)), []);
  }
});
