import assert from "node:assert/strict";
import { newContract } from "../../../plugins/gate/from_code/mod.ts";
import { subjectAt } from "../../../plugins/gate/from_code/subject.ts";
import { readContract, runGate } from "../../../plugins/gate/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";

const CONTEXT = { lang: "en", signal: new AbortController().signal, progress: { status() {} } };
const options = async (...tool) => ({
  ignore: !await isInstalled(...tool),
  sanitizeResources: false,
  sanitizeOps: false,
});

/** In each, `add` has tests, and `spare` is only named by them. */
const PROJECTS = {
  python: {
    tool: ["python3", "--version"],
    source: "src/calc/sums.py",
    command: /^env PYTHONPATH=src \S+ -m (pytest|unittest) tests\/test_sums.py$/,
    files: {
      "pyproject.toml": "",
      "src/calc/__init__.py": "",
      "src/calc/sums.py": "def add(a, b):\n    return a + b\n\n\ndef spare():\n    return 1\n",
      "tests/test_sets.py": "def test_add():\n    set().add(1)\n    set().add(2)\n    set().add(3)\n",
      "tests/test_sums.py": "import unittest\nfrom calc.sums import add\n\n\nclass T(unittest.TestCase):\n" +
        "    def test(self):\n        self.assertEqual(add(1, 2), 3)  # spare\n",
    },
  },
  javascript: {
    tool: ["node", "--test", "--version"],
    source: "lib/sums.js",
    command: /^node --test test\/sums.test.js$/,
    files: {
      "package.json": '{ "scripts": { "test": "node --test" } }',
      "lib/sums.js": "const add = (a, b) => a + b;\nfunction spare() {}\nmodule.exports = { add };\n",
      "test/sums.test.js": 'const { add } = require("../lib/sums.js");\nconst assert = require("node:assert");\n' +
        'require("node:test")("adds", () => assert.equal(add(1, 2), 3)); // spare\n',
    },
  },
  typescript: {
    tool: ["deno", "--version"],
    source: "sums.ts",
    command: /^deno test .*sums_test.ts$/,
    files: {
      "deno.json": '{ "tasks": { "test": "deno test --no-check" } }',
      "sums.ts": "export const add = (a: number, b: number): number => a + b;\nexport function spare(): void {}\n",
      "sums_test.ts": 'import assert from "node:assert";\nimport { add } from "./sums.ts";\n' +
        'Deno.test("adds", () => assert.equal(add(1, 2), 3)); // spare\n',
    },
  },
  go: {
    tool: ["go", "version"],
    source: "sums/sums.go",
    command: /^go test .\/sums$/,
    files: {
      "go.mod": "module calc\n\ngo 1.19\n",
      "sums/sums.go": "package sums\n\nfunc add(a, b int) int { return a + b }\n\nfunc spare() {}\n",
      "sums/sums_test.go": 'package sums\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n' +
        "\tif add(1, 2) != 3 {\n\t\tt.Fail() // spare\n\t}\n}\n",
    },
  },
  rust: {
    tool: ["cargo", "--version"],
    source: "src/lib.rs",
    command: /^cargo test --lib$/,
    files: {
      "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "pub fn add(a: u8, b: u8) -> u8 { a + b }\npub fn spare() {}\n\n" +
        "#[test]\nfn adds() {\n    assert_eq!(add(1, 2), 3); // spare\n}\n",
    },
  },
};

for (const [language, { tool, source, command, files }] of Object.entries(PROJECTS)) {
  Deno.test(
    `a contract from ${language} code judges it at once, or waits for tests`,
    await options(...tool),
    async () => {
      using folder = new Folder(files);
      const start = (name) =>
        newContract({ path: folder.at(`tasks/${name}`), from: `${folder.at(source)}:${name}` }, CONTEXT);
      const made = await start("add");
      assert.equal(made.exitCode, 0, JSON.stringify(made.lines));
      assert.match(readContract(folder.at("tasks/add.md")).testCommand, command);
      const untested = await start("spare");
      assert.equal(untested.exitCode, 0, JSON.stringify(untested.lines));
      assert.equal((await runGate(folder.at("tasks/spare.md"))).verdict, "INVALID");
      assert.match(JSON.stringify(untested.lines), /also passes in a copy where spare fails/);

      folder.write({ [source]: files[source].replace("a + b", "a * b") });
      const { failed_stages } = await runGate(folder.at("tasks/add.md"));
      assert.deepEqual(failed_stages.flatMap(({ measures }) => measures), ["gate.pruebas_pasan"]);
    },
  );
}

Deno.test(
  "the command names the contract, says when tests fail, and overwrites nothing",
  await options("deno", "--version"),
  async () => {
    const { files } = PROJECTS.typescript;
    using folder = new Folder(files);
    assert.match(
      (await folder.oracle("gate new --from sums.ts:add --lang en")).stdout,
      /^created add.md.*\n.*1 test\(s\) pass/,
    );
    assert.equal((await runGate(folder.at("add.md"))).verdict, "PASS");
    const from = `${folder.at("sums.ts")}:add`;
    await assert.rejects(newContract({ path: folder.at("add.md"), from }, CONTEXT), /ya existe/);
    folder.write({ "sums.ts": files["sums.ts"].replace("a + b", "a * b") });
    const failing = await newContract({ path: folder.at("again"), from, intent: "Add and save" }, CONTEXT);
    assert.equal(failing.exitCode, 1);
    assert.match(JSON.stringify(failing.lines), /does not pass.*tc-intent-atomic/);
  },
);

Deno.test(
  "tests that were given and never call the function are not a green start",
  await options("python3", "--version"),
  async () => {
    using folder = new Folder({
      ".git/HEAD": "",
      "app/src/sums.py": "def add(a, b):\n    return a - b\n",
      "app/tests/test_sets.py": "import unittest\nimport src.sums\n\n\nclass T(unittest.TestCase):\n" +
        "    def test(self):\n        self.assertIsNone(set().add(1))\n",
    });
    const given = { from: `${folder.at("app/src/sums.py")}:add`, tests: folder.at("app/tests/test_sets.py") };
    const { exitCode, lines } = await newContract({ path: folder.at("add"), ...given }, CONTEXT);
    assert.match(JSON.stringify(lines), /PYTHONPATH=app .*1 test\(s\) pass.*also passes in a copy where add fails/);
    assert.deepEqual([exitCode, folder.read("app/src/sums.py")], [1, "def add(a, b):\n    return a - b\n"]);
  },
);

Deno.test("a first test that Cargo leaves out is not said to pass", await options("cargo", "--version"), async () => {
  const { files } = PROJECTS.rust;
  using folder = new Folder({
    "Cargo.toml": `${files["Cargo.toml"]}autotests = false\n`,
    "src/lib.rs": files["src/lib.rs"].replace("// spare", ""),
  });
  const made = await newContract({ path: folder.at("spare"), from: `${folder.at("src/lib.rs")}:spare` }, CONTEXT);
  assert.equal(made.exitCode, 1);
  assert.match(JSON.stringify(made.lines), /cargo test --test spare does not pass/);
});

Deno.test("a function is chosen by its name, its class or its line", async () => {
  using folder = new Folder({
    "a.ts": "class A {\n  run(a) {}\n  stop() {}\n}\nclass B {\n  run(b) {}\n  stop() {}\n}\nfunction stop() {}\n",
    "a.go": "package a\n\nfunc (a *A) Run() {}\n\nfunc (b B) Run() {}\n",
  });
  const lineOf = async (place) => (await subjectAt(folder.at(place))).found.line;
  const places = ["a.ts:B.run", "a.ts:run:2", "a.ts:stop", "a.ts::A::stop", "a.go:B.Run"];
  assert.deepEqual(await Promise.all(places.map(lineOf)), [6, 2, 9, 3, 5]);
  await assert.rejects(lineOf("a.ts:run"), /líneas 2, 6/);
  await assert.rejects(lineOf("a.ts:walk"), /no define/);
  await assert.rejects(lineOf("a.ts"), /ARCHIVO:FUNCION/);
});
