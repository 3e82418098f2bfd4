import assert from "node:assert/strict";
import { Recall } from "../../../app/udf/python/recall.ts";

Deno.test("after many batches, known rows give the same results and faults with no trip", () => {
  const recall = new Recall();
  const fault = { message: { es: "no", en: "no" } };
  let trips = 0;
  const outcomeOf = (...rows) =>
    recall.outcomeOf(rows, () => {
      trips++;
      const failing = rows.indexOf("bad");
      const results = rows.slice(0, failing < 0 ? undefined : failing).map((row) => row === "a" ? null : row);
      return failing < 0 ? { results } : { results, fault };
    });
  for (let i = 0; i < 200; i++) outcomeOf("a");
  assert.equal(trips, 200);
  for (let i = 0; i < 200; i++) {
    assert.deepEqual(outcomeOf("a", "b", "bad", "c"), { results: [null, "b"], fault });
    assert.deepEqual(outcomeOf("b", "a"), { results: ["b", null] });
    assert.deepEqual(outcomeOf("c", "b"), { results: ["c", "b"] });
  }
  assert.ok(trips < 250, `${trips} trips`);
});
