import assert from "node:assert/strict";
import { split } from "./split.ts";

Deno.test("the shares are those of dealing out the cents one at a time", () => {
  for (let people = 1; people <= 7; people++) {
    const dealt: number[] = Array(people).fill(0);
    for (let cents = 0; cents <= 100; cents++) {
      assert.deepEqual(split(cents, people), dealt);
      dealt[cents % people]++;
    }
  }
});
