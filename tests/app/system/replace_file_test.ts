import assert from "node:assert/strict";
import { appendToFile, replaceFile } from "../../../app/system/writing.ts";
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

Deno.test("a saved file keeps its mode, its owner and the links to it", { ignore }, () => {
  using folder = new Folder({ private: "old" });
  const owner = Deno.uid() === 0 ? 1234 : Deno.uid();
  Deno.chmodSync(folder.at("private"), 0o600);
  Deno.chownSync(folder.at("private"), owner, null);
  Deno.symlinkSync("private", folder.at("link"));
  Deno.symlinkSync("absent", folder.at("dangling"));
  for (const name of ["link", "dangling"]) replaceFile(folder.at(name), name);
  appendToFile(folder.at("link"), "!");
  const { mode, uid } = Deno.statSync(folder.at("private"));
  assert.deepEqual([mode & 0o777, uid, folder.read("private"), folder.read("absent")], [
    0o600,
    owner,
    "link!",
    "dangling",
  ]);
});
