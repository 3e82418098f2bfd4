import assert from "node:assert/strict";
import { inShell, supervise } from "../../../app/system/supervise.ts";
import { runCommandLine } from "../../../app/test_runs/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";

Deno.test("a line is judged by its runner's report, and the rest of it still runs", {
  ignore: !await isInstalled("pytest", "--version"),
}, async () => {
  using folder = new Folder({ "test_a.py": "def test_good(): pass\ndef test_bad(): assert 0" });
  const judged = async (line) => {
    let way = "once";
    const { code, passed } = await runCommandLine(line, { root: folder.path, seconds: 120 }, () => {
      way = "as written";
      return supervise(inShell(line), { cwd: folder.path, seconds: 120 });
    });
    return [code, passed, way];
  };
  assert.deepEqual(await judged("pytest 2>&1 | tail -1"), [1, 1, "once"]);
  assert.deepEqual(await judged("pytest || true"), [1, 1, "as written"]);
  assert.deepEqual(await judged("pytest -k good"), [0, 1, "once"]);
  assert.deepEqual(await judged("pytest --collect-only"), [0, 0, "once"]);
  assert.deepEqual(await judged("pytest -k good && exit 3"), [3, undefined, "as written"]);
  assert.deepEqual(await judged("pytest; test $? = 1"), [0, undefined, "as written"]);
  assert.deepEqual(await judged("pytest --no-such-option | tail"), [4, 0, "as written"]);
});
