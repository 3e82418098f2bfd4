import assert from "node:assert/strict";
import { join } from "node:path";
import { ORACLE, REPO, run } from "./support/command.ts";

for (const example of ["shipping", "bank-accounts", "git-log", "coverage", "lockfile", "data-quality"]) {
  Deno.test(`examples/${example} passes its own test`, async () => {
    assert.equal((await run([...ORACLE, "test", "--trust-scalars"], { cwd: join(REPO, "examples", example) })).code, 0);
  });
}

Deno.test("the demo shows a red with its witness, then a green with its blind spot", async () => {
  assert.match(
    (await run([Deno.execPath(), "task", "demo"], { cwd: REPO })).stdout,
    /✗ shipping[^]*→ [^]*\(exit 1\)[^]*NOT LOOKED AT[^]*\(exit 0\)/,
  );
});
