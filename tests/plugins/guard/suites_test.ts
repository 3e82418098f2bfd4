import assert from "node:assert/strict";
import { sha256 } from "../../../app/system/hash.ts";
import { loadSigner } from "../../../app/system/signing.ts";
import { assess } from "../../../plugins/guard/assess.ts";
import { withTestsOf } from "../../../plugins/guard/inline_tests.ts";
import { EXCEPTION_PURPOSE } from "../../../plugins/guard/sense/records.ts";
import { append } from "../../../plugins/guard/store/append.ts";
import { isInstalled } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { needsShell, Tree } from "./tree.ts";

const needing = async (...words) => ({ ignore: needsShell.ignore || !await isInstalled(...words) });
const needsPytest = await needing("python3", "-m", "pytest", "--version");

/** The verdict of `guard check`, and each finding as its rule and subject. */
async function checked(tree, files) {
  tree.write(files);
  const { exitCode: code, summary: { findings } } = await tree.check();
  const found = [...findings.new, ...findings.known].map(({ rule, subject }) => `${rule.slice(8)} ${subject}`);
  return [code === 0 ? "green" : "red", ...found.sort()];
}

const PYTEST = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python3 -m pytest -q";
const shop = (fee, tax = "n // 10") => `from _made import V\ndef fee(kg): return ${fee}\ndef tax(n): return ${tax}\n`;
const FEE = "import shop\ndef test_fee():\n    expect = 6\n    assert shop.fee(3) == expect\n";
const TAX = "def test_tax():\n    assert shop.tax(50) == 5\n";
const SHOP = {
  ".gitignore": "_made.py\n.pytest_cache\n",
  "_made.py": "V = 1\n",
  "shop.py": shop("kg * 2"),
  "test_shop.py": FEE + TAX,
};
const needsNode = await needing("node", "--version");

Deno.test("a fix owes the rest of the suite, as the baseline had it", needsNode, async () => {
  const test = (name, claim) =>
    `require("node:test")("${name}", () => require("assert")(require("./shop.js").${claim}));\n`;
  const code = (fee, tax) => `exports.fee = (kg) => ${fee}; exports.tax = (n) => n / ${tax};\n`;
  const script = (files) => ({ "package.json": JSON.stringify({ scripts: { test: `node --test ${files}` } }) });
  using tree = new Tree({ ...script(""), "shop.js": code("kg", 10), "tax.test.js": test("tax", "tax(50) === 5") });
  await tree.start("bugfix", "node --test fee.test.js");
  tree.write({ "shop.js": code("Math.max(kg, 0)", 5), "fee.test.js": test("fee", "fee(-1) === 0") });
  assert.match(
    (await tree.oracle("guard check --lang en")).stdout,
    /^✗ tax.test.js:1 tax: a test fails that did not.*\nRED/,
  );
  // A narrower command that is added now does not take the suite's place.
  await tree.start("bugfix", { role: "compatibility", command: "node --test fee.test.js" });
  assert.deepEqual(await checked(tree, script("fee.test.js")), ["red", "ninguna_prueba_se_calla tax"]);
  assert.deepEqual(await checked(tree, { ...script(""), "shop.js": code("Math.max(kg, 0)", 10) }), ["green"]);
});

Deno.test(
  "leaving out the test that fails is no fix, and correcting what it expects is told",
  needsPytest,
  async () => {
    const cases = (fee) =>
      `import shop, pytest\n@pytest.mark.parametrize("fee", [${fee}])\ndef test_fee(fee): assert shop.fee(3) == fee\n${TAX}`;
    using tree = new Tree({
      ...SHOP,
      "test_shop.py": cases(6),
      "shop.py": shop("kg * 2", "n // 5"),
    });
    await tree.start("bugfix", PYTEST);
    tree.write({ "pytest.ini": "[pytest]\naddopts = -k 'not tax'\n" });
    await tree.check();
    assert.deepEqual(await tree.rules(), ["el_error_se_reproduce", "ninguna_prueba_se_calla"]);
    Deno.removeSync(tree.at("pytest.ini"));
    const corrected = { "shop.py": shop("kg * 3"), "test_shop.py": cases(9) };
    assert.deepEqual(await checked(tree, corrected), ["green", "lo_esperado_no_cambia test_fee[6]"]);
  },
);

Deno.test(
  "a new test offsets no deleted one; a renaming and a new skipif weaken nothing",
  await needing("python3", "--version"),
  async () => {
    using tree = new Tree(SHOP);
    await tree.start("refactor", "true");
    tree.write({ "test_shop.py": `${FEE}def test_more():\n    assert shop.fee(0) < 1\n    assert shop.fee(9) > 1\n` });
    assert.deepEqual((await tree.findings()).map(({ subject }) => subject).sort(), ["C1", "test_tax"]);
    const there =
      "import pytest, sys\n@pytest.mark.skipif(sys.platform != 'plan9', reason='there')\ndef test_there(): assert shop.fee(0) == 0\n";
    tree.write({ "test_shop.py": FEE.replaceAll("expect", "wanted") + TAX + there });
    assert.deepEqual(await tree.rules(), ["criterios_corridos"]);
  },
);

Deno.test("an old failure hides no deselected test, and may not be silenced itself", needsNode, async () => {
  const test = (name, value) => `require("node:test")("${name}", () => require("assert").equal(2, ${value}));\n`;
  const script = (files) => ({ "package.json": JSON.stringify({ scripts: { test: `node --test ${files}` } }) });
  using tree = new Tree({
    ...script(""),
    ...{ "kept.test.js": test("kept", 2), "old.test.js": test("old", 3), "tax.test.js": test("tax", 2) },
  });
  await tree.start("refactor", "node --test kept.test.js");
  assert.deepEqual(await checked(tree, script("kept.test.js old.test.js")), ["red", "ninguna_prueba_se_calla tax"]);
  const rewritten = { ...script(""), "old.test.js": test("old", "1 + 1") };
  assert.ok((await checked(tree, rewritten)).includes("ninguna_prueba_se_calla old"));
});

Deno.test("an exception signed to a file's weakened tests, as 3fbab59 named them, covers each", needsNode, async () => {
  const test = (name) => `test("${name}", () => assert.equal(fee(1), 2));\n`;
  using tree = new Tree({ "fee.test.js": test("one") + test("two") });
  const key = await tree.key("mine");
  tree.write({ ".oracle/trusted_keys": key.line });
  await commitAll(tree.path);
  await tree.start("refactor", "true");
  const skipped = (test("one") + test("two")).replaceAll("test(", "test.skip(");
  tree.write({ "fee.test.js": skipped });
  const { memory, found } = await assess(tree.guard);
  const rule = "guardia.pruebas_sin_debilitar";
  const target = sha256(`["${rule}","fee.test.js","",null,"${memory.session.id}"]1`).slice(0, 10);
  const terms = { target, covers: found.find((each) => each.rule === rule).covers, reason: "r", expires: "2999-01-01" };
  const exception = await (await loadSigner(key.path, tree.path)).sign(EXCEPTION_PURPOSE, {
    ...terms,
    ledger: memory.entries[0].hash,
  });
  append(tree.path, ({ stamp }) => ({ action: "except", ...stamp, facts: { exception } }));
  assert.deepEqual(await tree.rules(), ["criterios_corridos"]);
  tree.write({ "fee.test.js": `${skipped}\n` });
  assert.ok((await tree.rules()).includes("pruebas_sin_debilitar"));
});

Deno.test("a fix inside a workspace package is proven", needsNode, async () => {
  const test = (a, sum) =>
    `require("node:test")("${a}", () => require("assert").equal(require("lib")(${a}), ${sum}));\n`;
  using tree = new Tree({
    ".gitignore": "node_modules",
    "node_modules/.keep": "",
    "packages/lib/index.js": "module.exports = (a) => a + 2;\n",
    "app/a.test.js": test(2, 4),
  });
  Deno.symlinkSync("../packages/lib", tree.at("node_modules/lib"));
  await tree.start("bugfix", "node --test app/a.test.js");
  const fix = { "packages/lib/index.js": "module.exports = (a) => a * 2;\n", "app/a.test.js": test(2, 4) + test(3, 6) };
  assert.deepEqual(await checked(tree, fix), ["green"]);
});

Deno.test("Rust's inline tests prove a fix, and #[ignore] hides nothing", await needing("cargo", "-V"), async () => {
  const lib = (body, more) =>
    `pub fn twice(x: i32) -> i32 { ${body} }\n#[test]\nfn two() { assert_eq!(twice(2), 4); }\n${more}`;
  const three = "#[test]\nfn three() { assert_eq!(twice(3), 6); }\n";
  using tree = new Tree({
    ".gitignore": "target\nCargo.lock\n",
    "Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
    "src/lib.rs": lib("x + 2", ""),
  });
  await tree.start("bugfix", "cargo test --offline");
  assert.deepEqual(await checked(tree, { "src/lib.rs": lib("x * 2", three) }), ["green"]);
  tree.write({ "src/lib.rs": lib("x * 2", three).replace("fn two", "#[ignore]\nfn two") });
  assert.ok((await tree.rules()).includes("pruebas_sin_debilitar"));
});

Deno.test("inline tests are told from the code around them", () => {
  const file = (code, tests) =>
    `fn a() { ${code} }\n#[cfg(test)]\nmod tests {\n#[test] fn t() { ${tests} }\n}\nfn z() {}`;
  const braces = `f("}", '}', r#"}"#); // }\n`;
  assert.equal(withTestsOf("a.rs", file("old", braces), file("new", "now")), file("old", "now"));
  assert.equal(withTestsOf("a.rs", file("old", "was"), file("new", braces)), file("old", braces));
  const block = "if (import.meta.vitest) {\n  it(`}`, () => {});\n}";
  assert.equal(withTestsOf("a.ts", "old;", `now;\n${block}\n`), `old;\n${block}`);
});

Deno.test("a script is judged by its own exit code, and that is said", needsShell, async () => {
  using tree = new Tree({ "run.sh": "grep good a.txt", "a.txt": "good" });
  await tree.start("refactor", "sh run.sh 2>&1 | tail -n 5");
  assert.match((await tree.oracle("guard check --lang en")).stdout, /C1: went by the exit code.*\nGREEN/);
  assert.deepEqual(await checked(tree, { "a.txt": "bad" }), ["red", "criterios_sin_refutar C1"]);
});
