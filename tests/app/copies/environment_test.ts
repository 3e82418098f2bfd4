import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { environmentFor } from "../../../app/copies/environment.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { Folder } from "../../support/command.ts";

Deno.test("Python finds a target's package in the copy", () => {
  using root = new Folder({ "lib/p/__init__.py": "", "lib/p/a.py": "", "src/q/b.py": "" });
  const targets = ["lib/p/a.py", "src/q/b.py"].map((path) => ({ path, language: "python" }));
  const { PYTHONPATH } = environmentFor("copy", readTree(root.path), targets);
  assert.deepEqual(PYTHONPATH.split(delimiter).slice(-2), [join("copy", "lib"), join("copy", "src")]);
});
