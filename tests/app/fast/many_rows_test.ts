/** Arrays of a few hundred cells or more are cut from memory that is used again, which no small sample reaches. */
import assert from "node:assert/strict";
import { writeJson } from "../../../core/json/write.ts";
import { compileMeasure } from "../../../core/measure/compile.ts";
import { Folder } from "../../support/command.ts";
import { randomEvidence, randomMeasure } from "../../support/generate.ts";
import { LANGUAGE, outcomeText } from "../../support/language.ts";
import { naiveOutcome } from "../../support/naive.ts";
import { Random } from "../../support/random.ts";
import { agree, ROUNDS, tinyTuning } from "./support.ts";

const ROWS = 1500;
/** About 700 rows. */
const CHUNK_BYTES = 130_000;

/** The long relation is read once, so that the naive evaluator does not pair it with itself. */
function measuresOverLong(random, count) {
  const trees = [];
  while (trees.length < count) {
    const tree = randomMeasure(random, "a.b", { mess: 0, extras: false, additions: random.chance(0.5) });
    const scans = writeJson(tree).match(/\["de", "\w"/g) ?? [];
    if (scans.length <= 2 && scans.filter((scan) => scan.endsWith('"r"')).length === 1) trees.push(tree);
  }
  return trees;
}

Deno.test("over batches of hundreds of rows, both paths equal the naive evaluator", async () => {
  using folder = new Folder();
  let verdicts = 0;
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = new Random(seed);
    const draw = () => randomEvidence(random, { mess: 0, additions: true });
    const facts = draw();
    while (facts.get("r").length < ROWS) facts.get("r").push(...[...draw().values()].flat());
    folder.write({ "all.json": writeJson(facts) });
    const trees = measuresOverLong(random, 14);
    const measures = trees.map((tree) => compileMeasure(tree, LANGUAGE));
    const tuning = { ...tinyTuning(random), chunkBytes: CHUNK_BYTES, groupsInFirstBatch: 1000, groups: 1000 };
    const { isFast, outcomes } = await agree(`seed ${seed}`, [folder.at("all.json")], measures, tuning);
    assert.ok(isFast);
    trees.forEach((tree, i) => assert.ok(outcomes[i].text === outcomeText(naiveOutcome(tree, facts)), writeJson(tree)));
    verdicts += outcomes.filter(({ text }) => text !== "error").length;
  }
  assert.ok(verdicts > 6 * ROUNDS, `only ${verdicts} had a verdict`);
});
