import assert from "node:assert/strict";
import { namesMutant, thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import { measureOf } from "./search/rules.ts";

const NONE = "summary count(1); threshold <= 0";

/** The moves that only `--all` makes, bar those of a threshold of 0. */
const MOVES = [
  [`from r x; where x.a * 100 > x.b * 2; ${NONE}`, "100→99 100→101 2→1 2→3"],
  [`from r x; where x.a * 86400 > x.b * 1.5; ${NONE}`, "86400→85536 86400→87264 1.5→1.49 1.5→1.51"],
  [`from r x; where x.a > 0.5; ${NONE}`, "0.5→0.49999999999999994 0.5→0.5000000000000001"],
  [`from r x; where length(x.a) > 2.5; ${NONE}`, "2.5→1.5"],
  [`from r x; where x.a == "k" or starts_with(x.b, "ab"); ${NONE}`, '"k"→"k~" "ab"→"ab~" "ab"→"a"'],
  [`from r x; where date(x.a) > "2026-03-01"; ${NONE}`, '"2026-03-01"→"2026-02-28" "2026-03-01"→"2026-03-02"'],
  [`from r x; where or_else(x.a, 0) > 5; ${NONE}`, "0→6 5→4"],
  ["from r x; summary average(x.a > x.b); threshold <= 0.02", "0.02→0.019 0.02→0.021"],
  ["from r x; summary percentile(x.a, 99.9); threshold < 7", "7→6 99.9→99.89 99.9→99.91"],
  ["from r x; where x.a > 90; summary max(x.a); threshold <= 90", "90→89 90→91"],
];

Deno.test("--all moves every literal by a step that evidence can notice", () => {
  for (const [body, expected] of MOVES) {
    const names = thoroughMutantsOf(measureOf(body)).map(({ name }) => name);
    const moves = names.filter((name) => /^(cota|literal)@/.test(name) && name !== "cota@4.2:0→-1");
    assert.equal(moves.map((name) => name.replace(/^.*?:/, "")).join(" "), expected, body);
  }
});

Deno.test("a mutant that --all leaves out can still be named as equivalent", () => {
  const share = measureOf("from r x; summary average(x.a > x.b); threshold <= 0.02");
  assert.ok(!thoroughMutantsOf(share).some(({ name }) => name === "aflojar_umbral"));
  const names = ["aflojar_umbral", "cota@4.2:0.02→0.019999999999999997", "cota@4.2:0.03→0.031", "nada"];
  assert.deepEqual(names.map((name) => namesMutant(share, name)), [true, true, false, false]);
});
