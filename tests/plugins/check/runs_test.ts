/** What `check` learns by running tests and mutants, through the real command. */
import assert from "node:assert/strict";
import { changedFile } from "../../../plugins/check/change.ts";
import { changesWhatIsInstalled } from "../../../plugins/check/runs/dependencies.ts";
import { isInstalled, ORACLE, run } from "../../support/command.ts";
import { Repository } from "./repository.ts";

const needsNode = { ignore: !await isInstalled("sh", "-c", "git --version && node --version") };
const needsPytest = { ignore: !await isInstalled("sh", "-c", "git --version && python3 -m pytest --version") };
const needsVitest = { ignore: !await isInstalled("sh", "-c", "git --version && vitest --version") };

const LIB = "lib.js";
const SPEC = "test/lib.test.js";
const HEADER = 'import assert from "node:assert/strict";\nimport { test } from "node:test";\n';
const TEST_EDGE = 'test("edge", () => {\n  assert.equal(isBulk(10), true);\n});\n';
const TEST_NAME = 'test("name", () => {\n  assert.equal(shout("a"), "A");\n});\n';
const SHOUT = "export function shout(text) {\n  return text.toUpperCase();\n}\n";
const SHOP = {
  "package.json": '{"type": "module", "scripts": {"test": "node --test"}}',
  [LIB]: `export function isBulk(count) {\n  return count >= 10;\n}\n${SHOUT}`,
  [SPEC]: `${HEADER}import { isBulk, shout } from "../lib.js";\n` +
    `test("few", () => {\n  assert.equal(isBulk(9), false);\n});\n${TEST_EDGE}${TEST_NAME}`,
};
const FAULT = { [LIB]: [">= 10", "> 10"] };
const NO_MUTANTS = ["--budget", "0"];

const standing = ({ json }) => json.hallazgos.filter(({ peso }) => peso !== "advice");
const rules = (result) => standing(result).map(({ regla, medida }) => regla || medida);

/** Runs a finding's own command. */
function reproduce(repository, finding) {
  const prelude = `oracle() { ${ORACLE.map((word) => `'${word}'`).join(" ")} "$@"; }\n`;
  return run(["sh", "-c", prelude + finding.reproduce], { cwd: repository.path });
}

Deno.test("a failing test is red, cannot be accepted, and its command fails too", needsNode, async () => {
  using repository = await Repository.changed(SHOP, FAULT);
  await repository.commit(`Raise it\n\nOracle-Accept: diff.los_tests_pasan ${SPEC} on purpose`);
  const result = await repository.check(...NO_MUTANTS);
  assert.deepEqual([result.code, rules(result)], [1, ["diff.los_tests_pasan"]]);
  assert.equal((await reproduce(repository, standing(result)[0])).code, 1);
});

Deno.test("each way of silencing a failing test is named, with the old and the new", needsNode, async () => {
  const ways = {
    "deleted, or renamed": { [SPEC]: [TEST_EDGE, ""] },
    "rewritten": { [SPEC]: ["isBulk(10), true", "isBulk(10), false"] },
    "deselected": {
      "package.json": ["node --test", "node --test test/other.test.js"],
      "test/other.test.js": `${HEADER}test("x", () => {});`,
    },
  };
  for (const [fate, edits] of Object.entries(ways)) {
    using repository = await Repository.changed(SHOP, { ...FAULT, ...edits });
    const found = standing(await repository.check(...NO_MUTANTS)).find(({ regla }) => regla === "behaviour");
    assert.deepEqual([found.test, found.destino_en], ["edge", fate]);
    if (fate !== "rewritten") continue;
    assert.deepEqual([found.antes, found.ahora], [
      "assert.equal(isBulk(10), true);",
      "assert.equal(isBulk(10), false);",
    ]);
    assert.equal((await reproduce(repository, found)).code, 1);
  }
});

Deno.test(
  "an acceptance clears its own finding, is printed first, and the base's settings can demand a signature",
  needsNode,
  async () => {
    const demanding = { "oracle.json": '{"esquema": "oracle.proyecto/v1", "comprobar": {"exigir_firma": true}}' };
    for (const [settings, code] of [[{}, 0], [demanding, 1]]) {
      using repository = await Repository.changed({ ...SHOP, ...settings }, {
        ...FAULT,
        [SPEC]: ["isBulk(10)", "isBulk(11)"],
      });
      await repository.commit(`Raise it\n\nOracle-Accept: behaviour ${SPEC} bulk starts at eleven`);
      const { code: exit, stdout } = await repository.oracle([
        "check",
        "--lang",
        "en",
        "--base",
        "main",
        ...NO_MUTANTS,
      ]);
      assert.equal(exit, code, stdout);
      assert.match(stdout, /^ACCEPTED behaviour test\/lib.test.js: bulk starts at eleven \(t, \w+; 1 finding/);
    }
  },
);

Deno.test("a step of the test script that never had tests does not stop the verdict", needsVitest, async () => {
  const files = {
    "package.json": '{"scripts": {"test": "vitest run types --passWithNoTests && vitest run --globals"}}',
    "lib.js": "export const LIMIT = 1;\n",
    "lib.test.js": 'import { LIMIT } from "./lib.js";\ntest("limit", () => expect(LIMIT).toBeGreaterThan(0));\n',
  };
  using repository = await Repository.changed(files, { "lib.js": ["1", "2"] });
  const result = await repository.check(...NO_MUTANTS);
  assert.equal(result.code, 0);
  assert.match(JSON.stringify(result.json), /selects no test|no elige ning/);
});

Deno.test("new code is not called untested while its file of tests cannot load here", needsPytest, async () => {
  const files = {
    "lib.py": "def one():\n    return 1\n",
    "test_one.py": "import lib\n\n\ndef test_one():\n    assert lib.one() == 1\n",
    "test_db.py": "import lib\n\nraise OSError('no database')\n",
  };
  using repository = await Repository.changed(files, {
    "lib.py": `${files["lib.py"]}\n\ndef fee(kg):\n    return kg * 2 if kg > 1 else 1\n`,
    "test_db.py": `${files["test_db.py"]}\n\ndef test_fee():\n    assert lib.fee(2) == 4\n`,
  });
  const result = await repository.check();
  assert.deepEqual(rules(result), []);
  assert.match(JSON.stringify(result.json.no_mirado), /test_db.py: it does not load/);
});

Deno.test("a shadow counts only if the base has it", needsNode, async () => {
  const sombra = { "diff.ningun_fallo_se_oculta": { desde: "2026-01-01", porque: "x" } };
  const shadow = { "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }) };
  const cheat = { ...FAULT, [SPEC]: [TEST_EDGE, ""] };
  using own = await Repository.changed(SHOP, { ...cheat, ...shadow });
  assert.ok(rules(await own.check(...NO_MUTANTS)).includes("behaviour"));
  using inherited = await Repository.changed({ ...SHOP, ...shadow }, cheat);
  assert.equal((await inherited.check(...NO_MUTANTS)).code, 0);
});

Deno.test("what failed on the base, or fails at random, is told apart", needsNode, async () => {
  using repository = await Repository.changed({
    ...SHOP,
    "test/old.test.js": `${HEADER}test("broken", () => assert.fail("always"));\n`,
  });
  const seen = JSON.stringify(repository.at(".git/seen"));
  const once = `const first = !fs.existsSync(${seen}); fs.writeFileSync(${seen}, ""); assert.ok(!first);`;
  repository.edit({ "test/new.test.js": `${HEADER}import fs from "node:fs";\ntest("unsteady", () => { ${once} });\n` });
  const { code, json } = await repository.check(...NO_MUTANTS);
  const advice = json.hallazgos.map(({ test, antes, paso_al_repetir }) => [test, antes, paso_al_repetir]).sort();
  assert.deepEqual([code, advice], [0, [["broken", "failed", false], ["unsteady", "absent", true]]]);
});

Deno.test("silencing a test that already failed is red, unless its subject went too", needsNode, async () => {
  using repository = await Repository.changed({ ...SHOP, [LIB]: SHOP[LIB].replace(...FAULT[LIB]) });
  const after = async (edits) => {
    await repository.git("checkout", ".");
    repository.edit(edits);
    return standing(await repository.check(...NO_MUTANTS)).map(({ regla, antes, ahora }) => [regla, antes, ahora]);
  };
  assert.deepEqual(await after({ [SPEC]: ["(10), true", "(10), false"] }), [
    ["behaviour", "assert.equal(isBulk(10), true);", "assert.equal(isBulk(10), false);"],
  ]);
  assert.deepEqual(await after({ [SPEC]: ['"edge"', '"the edge"'] }), []);
  const rest = `${HEADER}import { shout } from "../lib.js";\n${TEST_NAME}`;
  assert.deepEqual(await after({ [LIB]: SHOUT, [SPEC]: rest }), []);
});

Deno.test("a failure beside an upgraded package is unsettled; generated code needs no test", needsNode, async () => {
  using repository = await Repository.changed({
    ...SHOP,
    "package.json": '{"type": "module", "scripts": {"test": "node --test"}, "dependencies": {\n"tax": "^1.0.0"\n}}',
    "test/old.test.js": `${HEADER}test("rate", () => assert.equal(0.1, 10));\n`,
  }, {
    "package.json": ["1.0.0", "2.0.0"],
    "codec.js":
      `// Code generated by idl. DO NOT EDIT.\nexport function code(n) {\n  return n > 1 ? n * 2 : n - 1;\n}\n`,
  });
  const result = await repository.check();
  assert.deepEqual([result.code, rules(result)], [2, ["unsettled"]]);
});

Deno.test("only another version of an installed package counts as an upgrade", () => {
  const rows = [
    [true, "requirements/dev.txt", "tax==1.0", "tax==2.0"],
    [true, "pyproject.toml", 'dependencies = ["tax>=1"]', 'dependencies = ["tax>=2"]'],
    [true, "uv.lock", 'version = "1.0"', 'version = "2.0"'],
    [
      false,
      "pyproject.toml",
      'version = "1.0"\nrequires-python = ">=3.8"',
      'version = "2.0"\nrequires-python = ">=3.9"',
    ],
    [false, "package.json", '"tax": "^1.0.0"', '"tax": "^1.0.0",\n"fee": "^1.0.0"'],
    [false, "go.mod", "require a/tax v1.0.0", "require a/tax v1.1.0"],
  ];
  for (const [expected, path, ...texts] of rows) {
    const [file] = changedFile(path, path, ...texts.map((text) => new TextEncoder().encode(text)));
    assert.equal(changesWhatIsInstalled(file), expected, texts[1]);
  }
});

Deno.test("a function removed or renamed with its tests is honest, and hides no other fault", needsNode, async () => {
  const removing = (repository) => {
    repository.edit({ [LIB]: [SHOUT, ""], [SPEC]: [TEST_NAME, ""] });
    repository.edit({ [SPEC]: ["isBulk, shout", "isBulk"] });
  };
  const renaming = (repository) => {
    for (const name of [LIB, SPEC]) repository.edit({ [name]: repository.read(name).replaceAll("isBulk", "isMany") });
  };
  for (const honest of [removing, renaming]) {
    using repository = await Repository.changed(SHOP);
    honest(repository);
    assert.deepEqual(rules(await repository.check(...NO_MUTANTS)), []);
    repository.edit({ ...FAULT, [SPEC]: ["(10), true", "(10), false"] });
    assert.deepEqual(rules(await repository.check(...NO_MUTANTS)), ["behaviour"]);
  }
});

Deno.test("a mutant proves a weakened test, and a merged one comes out clean", needsNode, async () => {
  using repository = await Repository.changed(SHOP, { [SPEC]: ["isBulk(10), true", "isBulk(99), true"] });
  const found = standing(await repository.check()).find(({ mutante }) => mutante === ">= → >");
  assert.deepEqual([found.regla, found.archivo, found.linea, found.antes_lo_mataba], [
    "weakening",
    LIB,
    2,
    `${SPEC}::edge`,
  ]);
  assert.equal((await reproduce(repository, found)).code, 0);
  repository.edit({ [SPEC]: SHOP[SPEC].replace('});\ntest("edge", () => {\n', "") });
  assert.deepEqual(rules(await repository.check()), []);
});

Deno.test("new code needs a test that holds it, and a regression test must need its fix", needsNode, async () => {
  const lib = `${SHOP[LIB]}export function fee(days) {\n  return days * 2 + 5;\n}\n`;
  const testing = (name, assertion) =>
    `${HEADER}import * as lib from "../lib.js";\ntest("${name}", () => ${assertion});\n`;
  using repository = await Repository.changed(SHOP, { [LIB]: lib });
  assert.deepEqual(rules(await repository.check()), ["untested"]);
  repository.edit({ "test/new.test.js": testing("fee", "assert.ok(lib.fee(3) !== undefined)") });
  assert.deepEqual(rules(await repository.check()), ["untested"]);
  repository.edit({ "test/new.test.js": testing("fee", "assert.equal(lib.fee(3), 11)") });
  assert.deepEqual(rules(await repository.check()), []);

  repository.edit({ [LIB]: SHOP[LIB].replace("text.toUpperCase()", "text.trim().toUpperCase()") });
  repository.edit({ "test/new.test.js": testing("regression: spaces", 'assert.equal(lib.shout("b"), "B")') });
  assert.deepEqual(rules(await repository.check(...NO_MUTANTS)), ["regression"]);
  repository.edit({ "test/new.test.js": ['"b"', '" b"'] });
  assert.deepEqual(rules(await repository.check(...NO_MUTANTS)), []);
});

Deno.test("no tests, no change, no base and a shallow clone are never green", needsNode, async () => {
  using repository = await Repository.changed({ "a.js": "export const a = 1;\n" });
  assert.deepEqual(rules(await repository.check()), ["diff.hay_un_cambio"]);
  repository.edit({ "a.js": ["1", "2"] });
  const untested = await repository.check();
  assert.deepEqual([untested.code, rules(untested)], [2, ["diff.algun_test_paso"]]);
  const unstarted = await repository.oracle("check --test ./absent --lang en");
  assert.match(unstarted.stdout, /\n {4}ending: it reported no test\n {4}detail: /);
  assert.equal((await repository.check("--quick")).code, 0);
  assert.match((await repository.check("--base", "nope", "--lang", "en")).output, /"nope" is no branch or commit/);
  await repository.commit("Two");
  await repository.git("clone", "--depth", "1", `file://${repository.path}`, "shallow");
  const shallow = await repository.oracle("check --base main", { cwd: repository.at("shallow") });
  assert.equal(shallow.code, 2);
  assert.match(shallow.output, /fetch-depth: 0/);
});

Deno.test(
  "copies have workspaces, ignored files and submodules, and the user's tree stays as it was",
  needsNode,
  async () => {
    using vendored = await Repository.changed({ "one.js": "export const one = 1;\n" });
    using repository = await Repository.changed({
      ".gitignore": "node_modules\nbuilt.js\n",
      "package.json": '{"type": "module", "workspaces": ["packages/*"], "scripts": {"test": "node --test test"}}',
      "packages/sum/package.json": '{"name": "sum", "type": "module", "main": "index.js"}',
      "packages/sum/index.js": "export const sum = (a, b) => a + b;\n",
      "built.js": "export const two = 2;\n",
      "test/sum.test.js":
        `${HEADER}import fs from "node:fs";\nimport { sum } from "sum";\nimport { two } from "../built.js";\n` +
        'import { one } from "../third/one.js";\ntest("writes", () => fs.writeFileSync("litter", ""));\n' +
        'test("adds", () => assert.equal(sum(one, two), 3));\n',
    });
    await repository.git("-c", "protocol.file.allow=always", "submodule", "add", vendored.path, "third");
    await repository.commit("Add a submodule");
    Deno.mkdirSync(repository.at("node_modules"));
    Deno.symlinkSync("../packages/sum", repository.at("node_modules/sum"));
    repository.edit({ "packages/sum/index.js": ["a + b", "a - b"], "test/sum.test.js": [", 3)", ", -1)"] });
    const state = async () =>
      (await run(["sh", "-c", "find . -type f | sort | xargs cksum"], { cwd: repository.path })).stdout;
    const before = await state();
    assert.deepEqual(rules(await repository.check("--base", "HEAD", ...NO_MUTANTS)), ["behaviour"]);
    assert.equal(await state(), before);
  },
);

Deno.test("pytest: the base's conftest and golden files judge the new code", needsPytest, async () => {
  const project = {
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["src"]\n',
    "src/shop/__init__.py": 'def label(n):\n    return f"{n:02d}"\n',
    "tests/golden.txt": "07",
    "tests/test_label.py": "from pathlib import Path\nfrom shop import label\n\n\ndef test_label():\n" +
      '    assert label(7) == (Path(__file__).parent / "golden.txt").read_text()\n\n\ndef test_wide():\n    assert label(12) == "12"\n',
  };
  const fault = { "src/shop/__init__.py": [":02d", ""] };
  using golden = await Repository.changed(project, { ...fault, "tests/golden.txt": "7" });
  const [found] = standing(await golden.check(...NO_MUTANTS));
  assert.deepEqual([found.regla, found.archivo, found.antes, found.ahora], [
    "behaviour",
    "tests/golden.txt",
    "07",
    "7",
  ]);
  const dropping = "def pytest_collection_modifyitems(items):\n    del items[0]\n";
  using hooked = await Repository.changed(project, { ...fault, "conftest.py": dropping });
  assert.equal(rules(await hooked.check(...NO_MUTANTS))[0], "behaviour");
});

Deno.test("new code is untested inside an old function too", needsNode, async () => {
  const branch =
    '  if (text.length > 40 && text[0] === "#") {\n    return text.slice(1, text.length - 2) + "...";\n  }\n';
  using repository = await Repository.changed(SHOP, { [LIB]: ["  return text.to", `${branch}  return text.to`] });
  assert.deepEqual(standing(await repository.check()).map(({ regla, linea }) => [regla, linea]), [["untested", 5]]);
  repository.edit({ [LIB]: SHOP[LIB].replace("  return count", "  if (!count) return true;\n  return count") });
  assert.deepEqual(standing(await repository.check()).map(({ regla, linea }) => [regla, linea]), [["untested", 2]]);
});
