import assert from "node:assert/strict";
import { Scratch } from "../../../app/system/scratch.ts";
import { Folder, ORACLE } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";

const ignore = Deno.build.os !== "linux";

/** It starts a process that leaves its group, notes both ids, and waits. */
const lingering = (pids) =>
  `setsid sleep 60 & sleep 0.5; echo $$ $! > ${pids}.new; mv ${pids}.new ${pids}; exec sleep 60`;

const MEASURE = `measure a.b:
    from r x
    summary count(1)
    threshold <= 0 by contract
    blind_spot "nothing else"
`;

async function leavesNothing(signal, folder, outside, args) {
  const [program, ...flags] = ORACLE;
  const child = new Deno.Command(program, {
    args: [...flags, ...args],
    cwd: folder.path,
    env: environmentIn(outside),
    stdin: "null",
    stdout: "null",
    stderr: "null",
  }).spawn();
  await eventually(() => outside.read("pids"));
  const pids = outside.read("pids").trim().split(" ");
  assert.deepEqual(pids.map(isAlive), [true, true]);
  const held = [...Deno.readDirSync(outside.at("tmp"))].length - 1;
  child.kill(signal);
  await child.status;
  await eventually(() => !pids.some(isAlive));
  await eventually(() => [...Deno.readDirSync(outside.at("tmp"))].length === 1);
  assert.equal(outside.read("tmp/oracle-guard-another/kept"), "yes");
  outside.remove("pids");
  return held;
}

const environmentIn = (outside) => ({ TMPDIR: outside.at("tmp"), ORACLE_STATE_DIR: outside.at("state") });

Deno.test("Ctrl-C and kill -9 leave no copy of the tree, and no child", { ignore }, async () => {
  using folder = new Folder({ "a.txt": "1" });
  using outside = new Folder({ "tmp/oracle-guard-another/kept": "yes" });
  const inACopy = `case $PWD in *oracle-guard-*) ${lingering(outside.at("pids"))};; esac; echo 1 passed`;
  await folder.oracle(["guard", "start", "x", "--type", "refactor", "--test", inACopy], {
    env: environmentIn(outside),
  });
  folder.write({ "a.txt": "2" });
  for (const signal of ["SIGINT", "SIGKILL"]) {
    assert.ok(await leavesNothing(signal, folder, outside, ["guard", "check"]) > 0);
  }
});

Deno.test("kill -9 ends the command of case observe", { ignore }, async () => {
  using folder = new Folder({ "catalogs/a.b.oracle": MEASURE });
  using outside = new Folder({ "tmp/oracle-guard-another/kept": "yes" });
  await leavesNothing("SIGKILL", folder, outside, [
    "case",
    "observe",
    "a.b",
    "--command",
    lingering(outside.at("pids")),
  ]);
});

Deno.test("a folder inside a copy starts no watchdog of its own", { ignore }, () => {
  const children = () => Deno.readTextFileSync("/proc/thread-self/children").split(" ");
  using copy = new Scratch("oracle-copy-");
  const before = children();
  using _inner = new Scratch(".oracle-tests-", copy.path);
  assert.deepEqual(children().filter((pid) => !before.includes(pid)), []);
});
