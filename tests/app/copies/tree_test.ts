import assert from "node:assert/strict";
import { readTree } from "../../../app/copies/tree.ts";
import { Folder } from "../../support/command.ts";

const ignore = Deno.build.os === "windows";

Deno.test("readTree() takes ignored files, and leaves out caches and what it is told to", () => {
  const names = ["built.js", ".git/HEAD", "src/a.py", "src/__pycache__/a.pyc", "own.log"];
  using folder = new Folder({ ".gitignore": "built.js", ...Object.fromEntries(names.map((name) => [name, ""])) });
  const { entries } = readTree(folder.path, (path) => path === folder.at("own.log"));
  assert.deepEqual([...entries.keys()], [".gitignore", "built.js", "src", "src/a.py"]);
});

Deno.test("readTree() links to installed packages, and keeps links within the tree inside it", { ignore }, () => {
  using folder = new Folder({
    "env/pyvenv.cfg": "",
    "node_modules/@a/b/i.js": "",
    "node_modules/.cache/x": "",
    own: "",
  });
  Deno.symlinkSync(folder.at("own"), folder.at("node_modules/own"));
  assert.deepEqual(Object.fromEntries(readTree(folder.path).entries), {
    "env": { kind: "link", to: folder.at("env"), isInstalled: true },
    "node_modules": { kind: "folder" },
    "node_modules/@a": { kind: "folder" },
    "node_modules/@a/b": { kind: "link", to: folder.at("node_modules/@a/b"), isInstalled: true },
    "node_modules/own": { kind: "link", to: "../own" },
    "own": { kind: "file" },
  });
});

Deno.test("readTree() leaves out build caches, but not an environment, Cargo's output or a fixture", () => {
  const caches = [".next/cache/a", "web/.turbo/a", ".gradle/a", ".parcel-cache/a", "htmlcov/a", "any/CACHEDIR.TAG"];
  const kept = [".next/a", "cache/a", "fixtures/a/CACHEDIR.TAG", "target/CACHEDIR.TAG"];
  const names = [...caches, ...kept, ".venv/CACHEDIR.TAG", ".venv/pyvenv.cfg"];
  using folder = new Folder(Object.fromEntries(names.map((name) => [name, ""])));
  const found = [...readTree(folder.path).entries].filter(([, { kind }]) => kind !== "folder").map(([path]) => path);
  assert.deepEqual(found.sort(), [...kept, ".venv"].sort());
});
