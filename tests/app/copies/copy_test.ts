import assert from "node:assert/strict";
import { Copy } from "../../../app/copies/copy.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { Folder } from "../../support/command.ts";

const ignore = Deno.build.os === "windows";

Deno.test("restore() undoes writes, removals, new files and links, and leaves the original", { ignore }, () => {
  const files = { "run.sh": "one", "edited": "two", "gone": "three", "src/a": "four" };
  using original = new Folder(files);
  using folder = new Folder();
  Deno.chmodSync(original.at("run.sh"), 0o755);
  const copy = new Copy(folder.path, readTree(original.path));
  const isProgram = () => (Deno.statSync(folder.at("run.sh")).mode & 0o100) !== 0;
  copy.restore();
  copy.write("run.sh", new TextEncoder().encode("ONE"));
  assert.deepEqual([folder.read("run.sh"), isProgram()], ["ONE", true]);
  folder.write({ edited: "TWO", added: "" });
  Deno.removeSync(folder.at("gone"));
  Deno.removeSync(folder.at("src"), { recursive: true });
  Deno.symlinkSync(original.at("src"), folder.at("src"));

  copy.restore();
  assert.deepEqual([readTree(folder.path).entries, isProgram()], [copy.tree.entries, true]);
  for (const [name, text] of Object.entries(files)) {
    assert.deepEqual([folder.read(name), original.read(name)], [text, text]);
  }
});
