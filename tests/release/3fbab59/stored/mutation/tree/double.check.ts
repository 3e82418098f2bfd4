import { double } from "./double.ts";

function assertEquals(actual: number, expected: number) {
  if (actual !== expected) throw new Error(`${actual} is not ${expected}`);
}

Deno.test("double", () => {
  assertEquals(double(0), 0);
  assertEquals(double(3), 6);
});
