import assert from "node:assert/strict";
import { replaceFile } from "../../../app/system/files.ts";
import { Folder, isInstalled, run } from "../../support/command.ts";

const ignore = !await isInstalled("sh", "-c", "command -v mkfifo");

Deno.test("what is no plain file is written to, and keeps its place", { ignore }, async () => {
  using folder = new Folder();
  await run(["mkfifo", folder.at("pipe")]);
  // Open at both ends, so that the writer does not wait for a reader.
  using pipe = Deno.openSync(folder.at("pipe"), { read: true, write: true });
  replaceFile(folder.at("pipe"), "ab");
  assert.equal(Deno.statSync(folder.at("pipe")).isFifo, true);
  assert.equal(pipe.readSync(new Uint8Array(8)), 2);
});
