import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";

const ignore = !await isInstalled("python3", "--version");
const testFile = (body: string): string =>
  `import unittest, shop\nclass T(unittest.TestCase):\n    def test(self): ${body}\n`;

Deno.test("a survivor names its tests, and a kill outlives a change to another test", { ignore }, async () => {
  using folder = new Folder({
    "shop.py": "def same(a):\n    return a\ndef other(a):\n    return a\n",
    "test_strict.py": testFile("assert shop.same(1)"),
    "test_loose.py": testFile("shop.other(1)"),
  });
  const command = ["--command", "python3 -m unittest", "--cache", "cache.json", "-j", "1", "--lang", "en"];
  const round = () => folder.oracle(["mutate-code", "--target", "shop.py", ...command]);
  assert.match((await round()).stdout, /SURVIVES shop.py:4:[^]*passed with it: test_loose.py::T::test\n/);
  folder.write({ "test_loose.py": testFile("assert shop.other(1)") });
  assert.match((await round()).stdout, /killed: 2 [^]*taken from the manifest: 1\n/);
  folder.write({ "test_strict.py": testFile("shop.same(1)") });
  assert.match((await round()).stdout, /SURVIVES shop.py:2:[^]*taken from the manifest: 1\n/);
});
