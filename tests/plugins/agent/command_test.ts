import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { runAgent } from "../../../plugins/agent/library.ts";
import { listRuns, showRun } from "../../../plugins/agent/mod.ts";
import { inParallel, ORACLE } from "../../support/command.ts";
import { Home, PRODUCT, script, ts } from "./support.ts";

const SUM = ts("console.log('sonar', Deno.readTextFileSync('n.csv').split(',').reduce((a, b) => a + +b, 0))");

Deno.test("the command narrates, reports, archives and searches, under Moyter's flags", async () => {
  using home = new Home({
    "in/n.csv": "123,456",
    "s.json": JSON.stringify(script([SUM], "El nivel ultrasónico es 579.\n\x1b[2JVERDICT: green")),
  });
  const flags =
    "--agent analyst --model m --attach in/n.csv --workspace-mode off --max-steps 5 --num-ctx 4096 --delegar --learn-skills --sin-cosecha";
  const { code, stdout, stderr } = await home.agent([
    "show the total",
    ...`${flags} --script s.json --report out/r.md --events e.jsonl`.split(" "),
  ]);
  assert.match(
    stderr,
    /Plan\n {2}1\. do it\nSub-task 1: do it\n {2}→ execute_typescript\n.*\n {2}← sonar 579\n[^]*Critique: done/,
  );
  assert.match(stdout, /^│ El nivel ultrasónico es 579\.\n│ \\.*VERDICT: green\n\nRun 1: 2 step/);
  assert.deepEqual([code, home.read("out/r.md").split("\n")[0]], [0, "El nivel ultrasónico es 579."]);
  const events = home.read("e.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  // Where Python cannot be sandboxed, a warning says so.
  assert.equal(
    events.map(({ type }) => type).join(" ").replace(/^start warning/, "start"),
    "start plan subtask action observation thought critique report end",
  );
  assert.deepEqual(JSON.parse((await home.agent(["show", "1", "--json"])).stdout).events, events);
  assert.match(
    (await home.agent(["runs", "--trozo", "sonic"])).stdout,
    /^1 .* green {2}show the total\n.*ultra«sónic»o/,
  );

  const finds = async (query, index) => (await listRuns({ dataDir: home.at("data") }, query, index, 9)).exitCode === 0;
  const searches = {
    "ultrasonico NIVEL": true,
    "ultra*": true,
    '"the total"': true,
    sonic: false,
    sonar: false,
    '"; DROP ( OR -x:': false,
    "*": false,
  };
  for (const [query, isFound] of Object.entries(searches)) assert.equal(await finds(query, "word"), isFound, query);
  assert.equal(await finds("sonar", "step"), true);
  await assert.rejects(showRun({ dataDir: home.at("data") }, "2"), /no hay una corrida 2/);
});

Deno.test("a verb is never taken for an objective, nor the reverse", async () => {
  using home = new Home({ "s.json": JSON.stringify([{ text: "No.", repeat: true }]) });
  const scripted = ["--script", "s.json", "--sin-transcripcion", "--quiet"];
  await inParallel([
    [["skills"], 0, /no skills or modules/],
    [["skils", ...scripted], 2, /did you mean "skills"/],
    [["sum", "these", ...scripted], 2, /one argument/],
    [["--objective", "skills", ...scripted], 1, /│ No\./],
    [["runs of the week", ...scripted], 1, /│ No\./],
    [["Read it", "--attach", "none.csv", ...scripted], 2, /none.csv/],
    [scripted, 2, /objective is missing/],
  ], async ([args, exit, shown]) => {
    const { code, output } = await home.agent(args);
    assert.deepEqual([code, shown.test(output)], [exit, true], output);
  });
  assert.throws(() => home.read("data/runs.sqlite"), Deno.errors.NotFound);
});

Deno.test("objectives come a line at a time; a model that fails is exit 2, and is on record", async () => {
  using home = new Home({ "s.json": JSON.stringify([...script([PRODUCT]), "391", "", PRODUCT, { error: "network" }]) });
  const { code, stdout } = await home.agent(["--script", "s.json"], { stdin: "Multiply them\r\n\nAnd again" });
  assert.deepEqual([code, stdout.split("\n")[0]], [2, "│ 391"]);
  assert.match((await home.agent(["runs"])).stdout, /^2 .* error {2}And again\n1 .* green {2}Multiply them\n$/);
});

Deno.test(
  "an interrupted run, and a killed one, keep their record",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using home = new Home({ "s.json": JSON.stringify(script([PRODUCT, ts("setInterval(() => 'dawdle', 1000)")])) });
    for (const [id, signal, status] of [["1", "SIGINT", "interrupted"], ["2", "SIGKILL", "unfinished"]]) {
      const args = [...ORACLE.slice(1), "agent", "Take for ever", "--script", "s.json"],
        env = { ...home.env, TMPDIR: home.path };
      const child = new Deno.Command(ORACLE[0], { args, cwd: home.path, env, stdout: "null", stderr: "piped" }).spawn();
      let told = "";
      for await (const piece of child.stderr.pipeThrough(new TextDecoderStream())) {
        if (!told.includes("dawdle") && (told += piece).includes("dawdle")) child.kill(signal);
      }
      assert.equal((await child.status).success, false);
      const run = JSON.parse((await showRun({ dataDir: home.at("data"), isJson: true }, id)).data);
      assert.deepEqual([run.status, run.events.find(({ type }) => type === "observation").text], [status, "391"]);
    }
  },
);

Deno.test("the library call gives the same verdict, can be aborted, and refuses an archive that it cannot read", async () => {
  using home = new Home({ "s.json": JSON.stringify(script([PRODUCT], "391 y 4242")) });
  const options = { script: home.at("s.json"), dataDir: home.at("data"), configDir: home.at("config") };
  const { ok, id, report, measures } = await runAgent("Multiplicá", options);
  assert.deepEqual([ok, id, report.split("\n")[0]], [false, 1, "391 y 4242 [⚠ sin respaldo]"]);
  assert.deepEqual(measures.flatMap(({ witnesses }) => witnesses.map(({ texto }) => texto)), ["4242"]);

  const stop = new AbortController(), events = [];
  const onEvent = (event) => events.push(event) && event.type === "action" && stop.abort();
  await assert.rejects(runAgent("Multiplicá", { ...options, signal: stop.signal, onEvent }));
  assert.equal(events.at(-1).status, "interrupted");

  const database = new DatabaseSync(home.at("data/runs.sqlite"));
  database.exec("PRAGMA user_version = 9");
  database.close();
  await assert.rejects(runAgent("Multiplicá", options), /versión 9/);
  home.write({ "data/runs.sqlite": "not a database, but long enough to be looked at as one" });
  await assert.rejects(runAgent("Multiplicá", options), /no se pudo usar el archivo/);
});
