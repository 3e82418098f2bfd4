import assert from "node:assert/strict";
import { countFigures } from "../../../plugins/agent/benchmark/count.ts";
import { BUILT_IN_TASKS } from "../../../plugins/agent/benchmark/tasks.ts";
import { Home, PRODUCT, script } from "./support.ts";

const TASK = { id: "product", objective: "Multiply 17 by 23", answers: [391] };
const bare = (text) => ({ when: "Write the answer.", text, repeat: true });

function benchmark(home, replies, tasks = [TASK]) {
  home.write({ "replies.json": JSON.stringify(replies), "tasks.json": JSON.stringify({ tasks }) });
  return (...flags) => home.agent(["benchmark", "tasks.json", "--script", "replies.json", "--quiet", ...flags]);
}

Deno.test("the benchmark counts what each of the two reports lets through", async () => {
  using home = new Home();
  const said = "It is 391, which is 12% more than 349.";
  const { code, stdout } = await benchmark(home, [bare(said), ...script([PRODUCT], said)])("--json", "--suite", "e2e");
  const { sin_defensas, con_defensas, informes } = JSON.parse(stdout);
  const counts = (side) => [side.cifras, side.inventadas, side.inventadas_sin_marca, side.respuestas];
  assert.deepEqual([code, counts(sin_defensas), counts(con_defensas)], [0, [3, 2, 2, 1], [3, 2, 0, 1]]);
  assert.match(informes[1].texto, /12% \[⚠ unbacked\]/);
});

Deno.test("the benchmark is red for a figure that the defence does not see, and keeps what ran before a failure", async () => {
  using home = new Home();
  // The grounding takes this for a reference.
  const missed = [bare("391"), ...script([PRODUCT], "It is 391, as in #4410.")];
  const red = await benchmark(home, missed)();
  assert.equal(red.code, 1);
  assert.match(red.stdout, /reach the reader unmarked +0 +1\n[^]*4410/);
  const cut = await benchmark(home, [bare("391"), ...script([PRODUCT]), { json: { report: "391" } }])("--repeats", "2");
  assert.equal(cut.code, 2);
  assert.match(cut.stdout, /1 run\(s\)[^]*benchmark.every_attempt_finished/);
  const misspelt = await benchmark(home, [], [{ ...TASK, answer: 1 }])();
  assert.equal(misspelt.code, 2);
  assert.match(misspelt.stderr, /tasks.json:1[^]*answers/);
});

Deno.test("a figure is right by its value, however it is written", () => {
  const task = { ...TASK, attachments: { "a.csv": "x,120,350" }, answers: [11648.9852], also: [0.253] };
  const read = (report) =>
    countFigures(report, task, ["got 77"]).figures
      .map(({ cierta, impresa, marcada }) =>
        (cierta ? "right" : impresa ? "printed" : "invented") + (marcada ? "!" : "")
      )
      .join(" ");
  assert.equal(read("1. 11,648.99 or 11.648,99 or 11649 or 11.6k; 25.3%; 17; 350"), Array(7).fill("right").join(" "));
  assert.equal(read("11 648,99; 120 350; 48 250 [⚠ unbacked]"), "right right right invented!");
  assert.equal(read("11648.5, 77, 5 and 40 ms [⚠ unbacked], sha256"), "invented printed invented invented!");
  assert.equal(read("9 [⚠ unverified judgment]\n\n> - Bad (line 8)\n\n> ⚠ It claims 3 and comes to 4"), "invented");
});

Deno.test("the built-in tasks' answers are right", () => {
  const sum = (values) => values.reduce((total, each) => total + each, 0);
  const rows = (id) => Object.values(BUILT_IN_TASKS.find((task) => task.id === id).attachments)[0].trim().split("\n");
  const cells = (id) => rows(id).slice(1).map((row) => row.split(",").map(Number));
  const numbers = Array.from({ length: 698 }, (_, i) => i + 2);
  const primes = numbers.filter((n) => numbers.every((d) => d >= n || n % d !== 0));
  const latencies = rows("latency").map(Number);
  const path = [871];
  while (path[0] > 1) path.unshift(path[0] % 2 ? 3 * path[0] + 1 : path[0] / 2);
  const worked = [
    [sum(cells("sales").map((row) => row[1]))],
    [primes.length, sum(primes)],
    [sum(latencies) / latencies.length, Math.max(...latencies)],
    [8400 * 1.037 ** 9],
    [sum(cells("inventario").map((row) => row[1] * row[2]))],
    [path.length - 1, Math.max(...path)],
  ];
  assert.deepEqual(BUILT_IN_TASKS.map(({ answers }) => answers), worked.map((each) => each.map((n) => +n.toFixed(4))));
});
