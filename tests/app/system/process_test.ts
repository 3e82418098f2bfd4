import assert from "node:assert/strict";
import { bindCall } from "../../../app/system/call.ts";
import { argumentsOf, CMD, runProgram, textOf } from "../../../app/system/process.ts";
import { pathLead, shellLead } from "../../../app/system/quote.ts";
import { inShell } from "../../../app/system/supervise.ts";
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

Deno.test("a command line keeps its quotes and operators in the system's own shell", async () => {
  const echo = `"${Deno.execPath()}" eval "console.log(Deno.env.get('WORD') + '|' + Deno.args)" "a & b"`;
  const ran = await runProgram(inShell([...shellLead("", { WORD: "x (y) & z" }), echo].join(" && ")));
  assert.equal(textOf(ran).trim(), "x (y) & z|a & b");
});

Deno.test("cmd gets its line in one pair of quotes, unescaped", () => {
  assert.deepEqual(argumentsOf([...CMD, '"C:\\a b\\t.exe" -k "x y"']), {
    args: ["/d", "/s", "/c", '""C:\\a b\\t.exe" -k "x y""'],
    windowsRawArguments: true,
  });
  assert.deepEqual(argumentsOf(["git", 'a "b"']), { args: ['a "b"'] });
  assert.deepEqual(shellLead("a b/c", { N: "1&%X%" }, "windows"), ['cd /d "a b\\c"', "(set N=1^&^%X^%)"]);
  assert.deepEqual(["windows", "linux"].map((os) => pathLead(["a/bin", "../bin"], os)), [
    'set "PATH=a\\bin;..\\bin;%PATH%"',
    'export PATH="$PWD/a/bin:$PWD/../bin:$PATH"',
  ]);
});
