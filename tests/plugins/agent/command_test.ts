import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { runAgent } from "../../../plugins/agent/library.ts";
import { listRuns, showRun } from "../../../plugins/agent/listings.ts";
import { inParallel, ORACLE } from "../../support/command.ts";
import { call, Home, PRODUCT, script, ts } from "./support.ts";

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
    /^1 .* green {2}show the total\n.*ultra\[sónic\]o/,
  );

  const finds = async (query, steps) =>
    (await listRuns({ dataDir: home.at("data"), words: [query], steps })).exitCode === 0;
  const searches = {
    "ultrasonico NIVEL": true,
    "ultra*": true,
    '"the total"': true,
    sonic: false,
    sonar: false,
    '"; DROP ( OR -x:': false,
    "*": false,
  };
  for (const [query, isFound] of Object.entries(searches)) assert.equal(await finds(query, false), isFound, query);
  assert.equal(await finds("sonar", true), true);
  await assert.rejects(showRun({ dataDir: home.at("data"), id: "2" }), /no hay una corrida 2/);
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
    [["serve the report", ...scripted], 1, /│ No\./],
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

/** Sends `signal` once the narration says `cue`, and gives the exit code. Standard input stays open. */
async function interrupt(home, args, cue, signal) {
  const child = new Deno.Command(ORACLE[0], {
    args: [...ORACLE.slice(1), "agent", ...args, "--script", "s.json"],
    cwd: home.path,
    env: { ...home.env, TMPDIR: home.at("tmp") },
    stdin: "piped",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode("Take for ever\n"));
  let told = "";
  for await (const piece of child.stderr.pipeThrough(new TextDecoderStream())) {
    if (!told.includes(cue) && (told += piece).includes(cue)) child.kill(signal);
  }
  await input.close().catch(() => {});
  return (await child.status).code;
}

const archived = async (home, id) => JSON.parse((await showRun({ dataDir: home.at("data"), json: true, id })).data);
const temporaries = (home) => [...Deno.readDirSync(home.at("tmp"))].filter(({ name }) => name.startsWith("oracle-"));
const WITH_SIGNALS = { ignore: Deno.build.os === "windows" };

Deno.test(
  "an interrupted run keeps its record and cleans up; a killed one keeps its record",
  WITH_SIGNALS,
  async () => {
    const replies = script([PRODUCT, ts("setInterval(() => 'dawdle', 1000)")]);
    using home = new Home({ "s.json": JSON.stringify(replies), "tmp/.keep": "" });
    assert.equal(await interrupt(home, ["Take for ever"], "dawdle", "SIGINT"), 130);
    assert.equal(await interrupt(home, [], "dawdle", "SIGTERM"), 143);
    assert.deepEqual(temporaries(home), []);
    await interrupt(home, ["Take for ever"], "dawdle", "SIGKILL");
    for (const [id, status] of [["1", "interrupted"], ["2", "interrupted"], ["3", "unfinished"]]) {
      const run = await archived(home, id);
      assert.deepEqual([run.status, run.events.find(({ type }) => type === "observation").text], [status, "391"]);
    }
  },
);

Deno.test("an interrupt does not wait for a hook", WITH_SIGNALS, async () => {
  using home = new Home({
    "s.json": JSON.stringify(script([PRODUCT])),
    "config/hooks.ts": "export const before_action = () => new Promise(() => console.error('pondering'));",
    "tmp/.keep": "",
  });
  assert.equal(await interrupt(home, ["Take for ever"], "pondering", "SIGTERM"), 143);
  assert.deepEqual([(await archived(home, "1")).status, temporaries(home)], ["interrupted", []]);
});

Deno.test("the facts are the same in both languages, and a claim that cannot be read is red", async () => {
  const failures = [call("read_file", { path: "none" }), call("check_units", {}), ts("Deno.exit(3)")];
  const report = { report: "391", sums: [{ label: "all", total: "much", parts: [1] }] };
  using home = new Home({ "s.json": JSON.stringify(script([...failures, PRODUCT], report)) });
  const [es, en] = await inParallel(
    ["es", "en"],
    (lang) => home.agent(["Multiply them", "--agent", "analyst", "--script", "s.json", "--facts", "--lang", lang]),
  );
  assert.deepEqual([es.code, en.code, en.stdout], [1, 1, es.stdout]);
  assert.equal(JSON.parse(en.stdout).accion_de_agente.filter(({ detalle }) => detalle !== "").length, 3);
  assert.match(en.stderr, /there is no file none[^]*written again: claims\.all_were_checked/);
});

Deno.test("the library call gives the same verdict, can be aborted, and refuses an archive that it cannot read", async () => {
  using home = new Home({ "s.json": JSON.stringify(script([PRODUCT], "391 y 4242")) });
  const options = { script: home.at("s.json"), dataDir: home.at("data"), configDir: home.at("config") };
  const { ok, id, report, measures } = await runAgent("Multiplicá", options);
  assert.deepEqual([ok, id, report.split("\n")[0]], [false, 1, "391 y 4242 [⚠ sin respaldo]"]);
  assert.deepEqual(measures.flatMap(({ witnesses }) => witnesses.map(({ texto }) => texto)), ["4242"]);
  assert.deepEqual(measures.flatMap(({ witnesses }) => witnesses.map(({ archivo }) => archivo)), ["informe"]);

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

Deno.test("overwriting an attached test is red, also under an unusual name", async () => {
  const overwrite = call("write_file", { path: "tests_calc.py", content: "pass" });
  using home = new Home({
    "tests_calc.py": "assert False",
    "s.json": JSON.stringify(script([overwrite, PRODUCT], "It is 391.")),
  });
  const { code, stdout } = await home.agent(["Multiply 17 by 23", "--attach", "tests_calc.py", "--script", "s.json"]);
  assert.equal(code, 1);
  assert.match(stdout, /✗ agent.attached_tests_untouched/);
});
