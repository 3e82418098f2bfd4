import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";

const lacksPytest = !await isInstalled("python3", "-m", "pytest", "--version");
const lacksNode = !await isInstalled("node", "--version");

/** Rounds with a cache, each after some edits of the form `[file, old, new]`. */
function rounds(folder, target, command) {
  const round = async (...flags) => {
    const words = ["mutate-code", "--target", target, "--command", command, "-j", "1", "--json", ...flags];
    const { stdout, output } = await folder.oracle(words);
    const { mutantes } = JSON.parse(stdout);
    assert.ok(mutantes.length > 0, output);
    return mutantes;
  };
  const fates = (mutants) => mutants.map(({ id, estado, causa, diff }) => [id, estado, causa, diff]);
  const nameOf = ({ linea }) => /(?:def|function) (\w+)/.exec(folder.read(target).split("\n")[linea - 2])[1];
  return async (edits, { isCompared = true } = {}) => {
    for (const [file, old, text] of edits) {
      assert.ok(old === "" || folder.read(file).includes(old), old);
      folder.write({ [file]: old === "" ? text : folder.read(file).replace(old, text) });
    }
    const cached = await round("--cache", "cache.json");
    if (isCompared) assert.deepEqual(fates(cached), fates(await round()));
    const { reutilizados, cobertura } = JSON.parse(folder.read("cache.json")).ronda;
    // Only a mutant that was tried has its tests listed.
    const tried = cached.filter(({ id }) => id in cobertura[0].sitios);
    assert.equal(tried.length + reutilizados, cached.length);
    return { tried: tried.map(nameOf), alive: cached.filter(({ murio }) => !murio).map(nameOf) };
  };
}

Deno.test("a Python result is reused until what its run used changes", { ignore: lacksPytest }, async () => {
  const names = ["steady", "helped", "diverted", "noted", "fixed", "spawned", "loose", "stored"];
  using folder = new Folder({
    "README.md": "A shop.\n",
    "notes.md": "strict",
    "rules.json": "true",
    "shop.py": names.map((name) => `def ${name}(a):\n    return a\n`).join(""),
    "other.py": "def unrelated():\n    return 1\n",
    "checks.py": "def check(a):\n    assert a\ndef complain():\n    raise ValueError\n",
    "child.py": "import sys\nsys.exit(sys.argv[1] != '1')\n",
    "conftest.py": "import pytest\n@pytest.fixture\ndef allowed():\n    return [1]\n",
    "test_other.py": "import other\ndef test_other(): assert other.unrelated()\n",
    "test_shop.py": `import checks, os, pathlib, shop, sys
def test_steady(): assert shop.steady(1)
def test_helped(): checks.check(shop.helped(1))
def test_diverted(): shop.diverted(1) or checks.complain()
def test_noted(): assert shop.noted(1) or pathlib.Path("notes.md").read_text() != "strict"
def test_fixed(allowed): assert shop.fixed(1) in allowed
def test_spawned():
    value = shop.spawned(1)
    assert value or os.system(f"{sys.executable} child.py {value}") == 0
def test_loose(): shop.loose(1)
def test_stored(): assert shop.stored(1) or pathlib.Path("rules.json").read_text() != "true"
`,
  });
  const after = rounds(folder, "shop.py", "python3 -m pytest");
  assert.deepEqual(await after([], { isCompared: false }), { tried: names, alive: ["loose"] });

  const wording = [["README.md", "shop", "store"], ["shop.py", "def steady", "# Moves every line.\ndef steady"]];
  assert.deepEqual(await after(wording, { isCompared: false }), { tried: ["spawned"], alive: ["loose"] });

  assert.deepEqual(
    await after([
      ["other.py", "1", "2"],
      ["checks.py", "assert a", "pass"],
      ["checks.py", "raise ValueError", "pass"],
      ["notes.md", "strict", "lax"],
      ["conftest.py", "[1]", "[1, None]"],
      ["child.py", "!= '1'", "== '2'"],
      ["test_new.py", "", "import shop\ndef test_new(): assert shop.loose(1)\n"],
      ["test_shop.py", "def test_loose", "def test_added(): pass\ndef test_loose"],
    ]),
    { tried: names.slice(1, 7), alive: names.slice(1, 6) },
  );
  assert.ok((await after([["rules.json", "true", "false"]], { isCompared: false })).alive.includes("stored"));

  const patch = ["test_other.py", "import other", "import other, shop\nshop.steady = bool"];
  assert.ok((await after([patch], { isCompared: false })).alive.includes("steady"));
});

Deno.test("a JavaScript result is reused until a file that its tests name changes", { ignore: lacksNode }, async () => {
  const testFile = (imports, body) =>
    `import test from "node:test";\nimport assert from "node:assert";\nimport * as shop from "./shop.mjs";\n${imports}\n` +
    `test("it", () => { ${body}; });\n`;
  const names = ["steady", "helped", "noted"];
  using folder = new Folder({
    "notes.md": "strict",
    "shop.mjs": names.map((name) => `export function ${name}(a) {\n  return a;\n}\n`).join(""),
    "other.mjs": "export const one = 1;\n",
    "lib/index.mjs": `export * from "./checks.mjs";\n`,
    "lib/checks.mjs": "export const isFine = (a) => a === 1;\n",
    "a.test.mjs": testFile("", "assert.ok(shop.steady(1))"),
    "b.test.mjs": testFile(`import { isFine } from "./lib/index.mjs";`, "assert.ok(isFine(shop.helped(1)))"),
    "c.test.mjs": testFile(
      `import fs from "node:fs";`,
      `assert.ok(shop.noted(1) || fs.readFileSync("no" + "tes.md", "utf8") !== "strict")`,
    ),
  });
  const after = rounds(folder, "shop.mjs", "node --test");
  assert.deepEqual(await after([], { isCompared: false }), { tried: names, alive: [] });
  assert.deepEqual(
    await after([
      ["shop.mjs", "export", "// Moves every line.\nexport"],
      ["other.mjs", "1", "2"],
      ["lib/checks.mjs", "a === 1", "true"],
      ["notes.md", "strict", "lax"],
    ]),
    { tried: ["helped", "noted"], alive: ["helped", "noted"] },
  );
});
