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
  command.push("--elements", "report.json");
  const round = () => folder.oracle(["mutate-code", "--target", "shop.py", ...command]);
  assert.match((await round()).stdout, /SURVIVES shop.py:4:[^]*passed with it: test_loose.py::T::test\n/);
  const { files, testFiles } = JSON.parse(folder.read("report.json"));
  const [strict, loose] = ["test_strict.py", "test_loose.py"].map((file) => testFiles[file].tests[0].id);
  assert.deepEqual(files["shop.py"].mutants.map(({ coveredBy, killedBy }) => [coveredBy, killedBy]), [
    [[strict], [strict]],
    [[loose], undefined],
  ]);
  folder.write({ "test_loose.py": testFile("assert shop.other(1)") });
  assert.match((await round()).stdout, /killed: 2 [^]*taken from the manifest: 1\n/);
  folder.write({ "test_strict.py": testFile("shop.same(1)") });
  assert.match((await round()).stdout, /SURVIVES shop.py:2:[^]*taken from the manifest: 1\n/);
});

Deno.test(
  "a package under src/ that the command cannot import is named, with a remedy that works",
  { ignore },
  async () => {
    using folder = new Folder({
      "src/shop/__init__.py": "def same(a):\n    return a\n",
      "test_shop.py": testFile("assert shop.same(1)"),
    });
    const round = (command) => folder.oracle(["mutate-code", "--target", "src", "--command", command, "--lang", "en"]);
    assert.match((await round("python3 -m unittest")).stdout, /"shop" is in src\/, .* with PYTHONPATH=src\./);
    assert.equal((await round("PYTHONPATH=src python3 -m unittest")).code, 0);
  },
);
