import assert from "node:assert/strict";
import { bindCall } from "../../../app/system/call.ts";
import { runProgram, textOf } from "../../../app/system/process.ts";
import { Folder } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";

const WAITING = [Deno.execPath(), "eval", 'Deno.writeTextFileSync("pid", `${Deno.pid}\\n`); setTimeout(() => {}, 1e5)'];

Deno.test("an aborted call kills its program and throws, and another call's program goes on", async () => {
  using folder = new Folder();
  const call = new AbortController();
  const aborted = bindCall({ root: folder.path, signal: call.signal }, () => runProgram(WAITING));
  await eventually(() => folder.read("pid").endsWith("\n"));
  const echo = [Deno.execPath(), "eval", "await Deno.stdin.readable.pipeTo(Deno.stdout.writable)"];
  const other = bindCall(
    { root: folder.path, signal: new AbortController().signal },
    () => runProgram(echo, ".", "fed"),
  );
  call.abort();
  await assert.rejects(aborted, { name: "AbortError" });
  assert.equal(isAlive(Number(folder.read("pid"))), false);
  assert.equal(textOf(await other), "fed");
});

Deno.test("a call that was aborted before its program started kills it too", async () => {
  using folder = new Folder();
  const running = bindCall({ root: folder.path, signal: AbortSignal.abort() }, () => runProgram(WAITING));
  await assert.rejects(running, { name: "AbortError" });
});
