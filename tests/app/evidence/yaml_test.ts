/** YAML that the standard forbids and its usual readers take. The values are those that PyYAML gives. */
import assert from "node:assert/strict";
import { rowsIn } from "../../support/sources.ts";

Deno.test("a quoted text may go on under its key, and later rows keep their lines", async () => {
  const text = `- note: '[\n    1,\n  ]'\n  n: 1\n- note: "one\ntwo\n\n three"\n  n: 2\n- n: [\n3]\n`;
  assert.deepEqual(await rowsIn("a.yaml", text, "$"), [
    { note: "[ 1, ]", n: 1, at: 1 },
    { note: "one two\nthree", n: 2, at: 5 },
    { n: [3], at: 10 },
  ]);
});

Deno.test("a quote that was left open does not swallow the members after it", async () => {
  for (const text of ["a: 'one\nb: two'\n", "- 'one\n- two'\n", "a: 'one\n---\ntwo'\n", "a: 'one\n"]) {
    assert.match(await rowsIn("a.yaml", text, "$"), /invalid YAML/, text);
  }
});
