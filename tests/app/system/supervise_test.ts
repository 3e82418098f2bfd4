import assert from "node:assert/strict";
import { inShell, supervise } from "../../../app/system/supervise.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";

const ignore = !await isInstalled("setsid", "sh", "-c", "sleep 0");
const FAMILY = "sleep 100 & echo $! > pids; setsid sleep 100 & echo $! >> pids;";
const pidsIn = (folder) => folder.read("pids").trim().split("\n").map(Number);

Deno.test("children end with a command that exits or runs out of time, in its group or not", { ignore }, async () => {
  for (const [rest, seconds, ending, code] of [["exit 3", 60, "exit", 3], ["wait", 1, "timeout", -1]]) {
    using folder = new Folder();
    const result = await supervise(inShell(`${FAMILY} ${rest}`), { cwd: folder.path, seconds });
    assert.deepEqual([result.ending, result.code, pidsIn(folder).length], [ending, code, 2]);
    await eventually(() => !pidsIn(folder).some(isAlive));
  }
});

Deno.test("a command ends when its supervisor is interrupted or killed", { ignore }, async () => {
  for (const signal of ["SIGINT", "SIGKILL"]) {
    using folder = new Folder({
      "main.js": `import { supervise } from "${new URL("../../../app/system/supervise.ts", import.meta.url)}";
        await supervise(["sh", "-c", "sleep 0.2; sleep 100 & echo $! > new; mv new pids; wait"], { seconds: 100 });`,
    });
    const parent = new Deno.Command(Deno.execPath(), { args: ["run", "-qA", "main.js"], cwd: folder.path }).spawn();
    await eventually(() => pidsIn(folder).every(isAlive));
    parent.kill(signal);
    assert.equal((await parent.status).success, false);
    await eventually(() => !pidsIn(folder).some(isAlive));
  }
});

Deno.test("long output keeps its start and its end, and a crash is no exit", { ignore }, async () => {
  const long = await supervise(inShell("echo first; seq 300000; echo last"), { seconds: 60, outputLimit: 100 });
  assert.match(long.stdout, /^first\n[^]{90,100}last\n$/);
  assert.equal(long.isTruncated, true);
  const crash = await supervise(inShell("cat; kill -SEGV $$"), { seconds: 60, input: "fed" });
  assert.deepEqual([crash.ending, crash.code, crash.stdout, crash.isTruncated], ["signal", -1, "fed", false]);
});
