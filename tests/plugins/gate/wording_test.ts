import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { typed, TYPESCRIPT } from "./contracts.ts";

Deno.test("a witness's reason is in the reader's language, in text and in other formats", async () => {
  using folder = new Folder({ ...TYPESCRIPT, "task.md": typed({ test_command: "./gone" }), "bare.md": "words" });
  const printed = async (command, ORACLE_LANG) => (await folder.oracle(command, { env: { ORACLE_LANG } })).stdout;
  for (const format of ["text", "junit"]) {
    const reason = async (lang) =>
      /(?:salida|output)=(.{12})/.exec(await printed(`gate run task.md --format ${format}`, lang))[1];
    assert.match(await reason("es"), /no se|no existe|no encuentro/);
    assert.notEqual(await reason("es"), await reason("en"));
  }
  const detail = async (lang) =>
    /error=.*/.exec(JSON.parse(await printed("gate lint bare.md --json", lang)).findings[0].msg)[0];
  assert.notEqual(await detail("es"), await detail("en"));
});

Deno.test("gate ci without a base gives an example", async () => {
  using folder = new Folder();
  const { code, stderr } = await folder.oracle("gate ci");
  assert.deepEqual([code, stderr.includes("--base origin/main")], [2, true]);
});
