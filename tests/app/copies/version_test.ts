import assert from "node:assert/strict";
import { Copy } from "../../../app/copies/copy.ts";
import { versionOf } from "../../../app/copies/version.ts";
import { Folder } from "../../support/command.ts";

const ignore = Deno.build.os === "windows";
const stored = (text, mode = 0o644) => ({ kind: "stored", mode, read: () => new TextEncoder().encode(text) });
const namesIn = (path) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();

Deno.test("a version holds its own files, and links to today's dependencies", { ignore }, () => {
  using root = new Folder({ "web/src/a": "new", "added": "", ".env": "", "web/node_modules/p": "", "vendor/v": "new" });
  using copy = new Folder();
  const files = new Map([["web/src/a", stored("old", 0o755)], ["vendor/v", stored("old")]]);
  new Copy(copy.path, versionOf(root.path, files)).restore();
  assert.deepEqual(namesIn(copy.path), [".env", "vendor", "web"]);
  assert.deepEqual([copy.read("web/src/a"), copy.read("vendor/v"), root.read("vendor/v")], ["old", "old", "new"]);
  assert.ok(Deno.statSync(copy.at("web/src/a")).mode & 0o100);
  for (const path of [".env", "web/node_modules"]) assert.equal(Deno.readLinkSync(copy.at(path)), root.at(path));
});

Deno.test("no file of a version is written through one of its links", { ignore }, () => {
  using root = new Folder();
  using copy = new Folder();
  const files = new Map([["tests", { kind: "link", to: root.path }], ["tests/deep/a", stored("a")]]);
  new Copy(copy.path, versionOf(root.path, files)).restore();
  assert.deepEqual([copy.read("tests/deep/a"), namesIn(root.path)], ["a", []]);
});
