import assert from "node:assert/strict";
import { LineChild } from "../../../app/system/line_child.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";

const ignore = !await isInstalled("setsid", "sh", "-c", "sleep 0");
const shell = (script, options) => new LineChild(["sh", "-c", script], options);
const line = (text) => ({ kind: "line", text });

Deno.test("a child answers each request, and its other lines are not replies", { ignore }, async () => {
  const script = `echo "> $WORD"; while read -r word; do echo noise; printf "> $word"; sleep 0.05; echo ñ; done`;
  const child = shell(script, { prefix: "> ", env: { WORD: "hello" } });
  const replies = [await child.ask(), await child.ask("a"), await child.ask("b")];
  await child.stop();
  assert.deepEqual(replies, ["hello", "añ", "bñ"].map(line));
});

Deno.test("a child that has ended says how, to that request and to later ones", { ignore }, async () => {
  const child = shell("read -r word; echo broken >&2; exit 3");
  for (const { kind, status, stderr } of [await child.ask("a"), await child.ask("b")]) {
    assert.deepEqual([kind, status.code, stderr, child.isAlive], ["ended", 3, "broken\n", false]);
  }
});

Deno.test("a child that is late, or never ends its line, dies with all that it started", { ignore }, async () => {
  for (const [rest, seconds, kind] of [["wait", 0.1, "timeout"], ["printf %0200d 0; wait", 60, "too-long"]]) {
    const child = shell(`setsid sleep 100 & echo $$ $!; read -r word; ${rest}`, { longestLine: 100 });
    const pids = (await child.ask()).text.split(" ");
    assert.deepEqual([pids.map(isAlive), await child.ask("a", seconds)], [[true, true], { kind }]);
    await eventually(() => !pids.some(isAlive));
    await child.stop();
  }
});

Deno.test("stop() lets a child finish within its grace", { ignore }, async () => {
  using folder = new Folder();
  await shell(`read -r word; sleep 0.1; echo done > "$FILE"`, { env: { FILE: folder.at("last") } }).stop(60);
  assert.equal(folder.read("last"), "done\n");
});

Deno.test("stop() kills an attached child, and leaves what it started", { ignore }, async () => {
  const child = shell("sleep 100 > /dev/null 2>&1 & echo $$ $!; wait", { isAttached: true });
  const pids = (await child.ask()).text.split(" ").map(Number);
  await child.stop();
  assert.deepEqual(pids.map(isAlive), [false, true]);
  Deno.kill(pids[1]);
});

Deno.test("a program that is not there is a fault", () => {
  using folder = new Folder();
  assert.throws(() => new LineChild([folder.at("absent")]), Fault);
});
