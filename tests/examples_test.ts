import assert from "node:assert/strict";
import { join } from "node:path";
import { isInstalled, ORACLE, REPO, run } from "./support/command.ts";

for (const example of ["shipping", "bank-accounts", "git-log", "coverage", "lockfile", "data-quality"]) {
  Deno.test(`examples/${example} passes its own test`, async () => {
    assert.equal((await run([...ORACLE, "test", "--trust-scalars"], { cwd: join(REPO, "examples", example) })).code, 0);
  });
}

const hasGit = await isInstalled("git", "--version");

Deno.test(
  "the demo catches a faked green and tests a rule, as the README shows them",
  { ignore: !hasGit },
  async () => {
    const { code, stdout } = await run([Deno.execPath(), "task", "demo"], { cwd: REPO, env: { ORACLE_LANG: "en" } });
    assert.equal(code, 0, stdout);
    const [readme] = Deno.readTextFileSync(join(REPO, "README.md")).split("## In Spanish");
    const shown = [...readme.matchAll(/^```(?:diff|text demo|csv|oracle).*\n([^]*?)^```$/gm)];
    assert.equal(shown.length, 4);
    const printed = stdout.split("\n").values();
    for (const line of shown.flatMap(([, body]) => body.split("\n")).filter((each) => each !== "")) {
      assert.ok(printed.some((each) => each === line), `lacks: ${line}\n${stdout}`);
    }
  },
);
