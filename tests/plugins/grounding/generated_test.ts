import assert from "node:assert/strict";
import { programOutputs } from "../../bench/grounding/outputs.ts";
import { reportsOn } from "../../bench/grounding/reports.ts";
import { oracleFlags, score } from "../../bench/grounding/score.ts";
import { isInstalled } from "../../support/command.ts";
import { Random } from "../../support/random.ts";

Deno.test("on generated reports, no planted figure is missed and few honest ones are flagged", {
  ignore: !await isInstalled("python3", "--version") || !await isInstalled("ls") || !await isInstalled("wc"),
}, async () => {
  const random = new Random(1), { reports } = reportsOn(random, await programOutputs(random, 10), 500);
  const { planted, honest, asides } = await score(reports, oracleFlags);
  assert.ok(planted.all > 500 && honest.all > 1500);
  assert.deepEqual([...planted.wrong, ...asides.wrong].map(({ line }) => line), []);
  assert.ok(honest.wrong.length <= 0.02 * honest.all, honest.wrong.map(({ line }) => line).join("\n"));
});
