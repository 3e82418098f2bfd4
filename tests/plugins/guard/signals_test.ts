import assert from "node:assert/strict";
import { guardStatus } from "../../../plugins/guard/status.ts";
import { calibrationRow, pathFor, showSignals, trialRow } from "../../../plugins/guard/signals/calibrate.ts";
import { armOf } from "../../../plugins/guard/signals/readings.ts";
import { binomialTail, conformalP, fisherP } from "../../../plugins/guard/signals/statistics.ts";
import { append } from "../../../plugins/guard/store/append.ts";
import { run } from "../../support/command.ts";
import { needsShell, saying, textOf, Tree } from "./tree.ts";

const DAY = 86_400_000;

/** One commit for each size, which adds a file of that many lines. */
async function history(tree, sizes) {
  const stream = sizes.map((size, i) =>
    `commit refs/heads/main\ncommitter t <t@example.com> ${
      1e9 + i
    } +0000\ndata 1\nc\nM 644 inline f${i}\ndata ${size}\n${"\n".repeat(size)}\n`
  );
  await run(["git", "init", "-b", "main"], { cwd: tree.path });
  assert.equal((await run(["git", "fast-import"], { cwd: tree.path, stdin: stream.join("") })).code, 0);
}
const statesOf = (report) => report.sensed.json.signals.map(({ state }) => state);

Deno.test("the tests give their textbook values", () => {
  assert.deepEqual([conformalP([1, 2, 3], 3), conformalP([1, 2, 3], 4), conformalP([], 9)], [0.5, 0.25, 1]);
  assert.equal(binomialTail(8, 10, 0.5).toFixed(6), (56 / 1024).toFixed(6));
  assert.deepEqual([fisherP(4, 4, 0, 4), fisherP(3, 4, 1, 4)].map((p) => Math.round(p * 70)), [1, 17]);
});

Deno.test("the ledger's tasks are held out too, and a later fix or a red stop spoils one", () => {
  const at = new Date(0).toISOString(), closed = [{ to: "completed" }];
  const task = (run_id, arm, ...results) => [
    { run_id, at, inferences: { arms: { size: arm }, signals: [{ signal: "size", value: 99 }] } },
    ...results.map((result) => ({ run_id, at, facts: { result } })),
    { run_id, at, facts: { changed: [run_id] }, moves: closed },
  ];
  const entries = [task("a", "signal"), task("b", "signal"), task("c", "placebo", "let-go"), task("d", "placebo")]
    .flat();
  const commits = ["a", "b", "b"].map((file, i) => ({ ms: DAY + i, subject: "Fix it", files: [file], lines: 1 }));
  const { p: _, ...tally } = trialRow("size", commits, entries, 15 * DAY);
  assert.deepEqual(tally, { sujeto: "size", con_senal: 2, bien_con_senal: 1, con_placebo: 2, bien_con_placebo: 1 });
  assert.equal(trialRow("size", commits, entries, 13 * DAY).con_senal, 0);
  const { apartados, inusuales } = calibrationRow("size", Array(40).fill(commits[0]), entries);
  assert.deepEqual([apartados, inusuales], [24, 4]);
  assert.deepEqual([pathFor("active", "red", "green"), pathFor("calibrated", "green", "red").at(-1)], [
    ["suspended"],
    "rejected",
  ]);
});

Deno.test("a signal blocks only after its calibration, its trial and a person's word", needsShell, async () => {
  using tree = new Tree();
  await history(tree, Array.from({ length: 60 }, (_, i) => 1 + i % 30));
  await tree.start("refactor", "true");
  tree.write({ "big.txt": "\n".repeat(500) });
  assert.match(textOf((await tree.check()).delta), /^GREEN/m);
  const { signals: [size], task } = await guardStatus(tree.path);
  assert.deepEqual(size, { signal: "size", state: "experimental", value: 500, p: 1 / 61, n: 60 });

  const activation = { activate: "size", reason: "it helped" };
  assert.deepEqual(statesOf(await showSignals(tree.guard, { calibrate: true })), ["calibrated", "rejected"]);
  await assert.rejects(showSignals(tree.person, activation), saying(/cannot go from calibrated to active/));
  const tried = await tree.check();
  assert.equal(tried.exitCode, 0);
  assert.match(textOf(tried.delta), armOf(task.run_id, "size") === "signal" ? /500 is unusual/ : /a routine notice/);

  for (let i = 0; i < 40; i++) {
    const inferences = { arms: { size: i % 2 ? "signal" : "placebo" } },
      moves = i % 2 ? [{ machine: "session", subject: `t${i}`, to: "completed" }] : [];
    append(tree.path, () => ({ action: "close", run_id: `t${i}`, inferences, moves }));
  }
  const later = await tree.oracle("guard signals --calibrate", { env: { ORACLE_HOY: "2999-01-01" } });
  assert.match(later.stdout, /size: intervention-tested/);
  await assert.rejects(showSignals(tree.guard, activation), saying(/for a person to decide/));
  await showSignals(tree.person, activation);
  const { exitCode, delta } = await tree.check();
  assert.deepEqual([exitCode, /500 is unusual among 60 commits/.test(textOf(delta)), /wrong/.test(textOf(delta))], [
    1,
    true,
    false,
  ]);
});

Deno.test("a history that drifts rejects a signal, and a short one moves nothing", needsShell, async () => {
  for (const [length, state] of [[60, "rejected"], [58, "experimental"]]) {
    using tree = new Tree();
    await history(tree, Array.from({ length }, (_, i) => i + 1));
    assert.equal(statesOf(await showSignals(tree.guard, { calibrate: true }))[0], state);
  }
});
