/** Code, tests and suites that move or go must neither raise an alarm nor hide a broken test. */
import assert from "node:assert/strict";
import { isInstalled } from "../../support/command.ts";
import { Repository } from "./repository.ts";

const needsNode = { ignore: !await isInstalled("sh", "-c", "git --version && node --version") };
const needsPytest = { ignore: !await isInstalled("sh", "-c", "git --version && python3 -m pytest --version") };

const manifest = (test = "node --test") => JSON.stringify({ type: "module", scripts: { test } });
const TOTAL = "/** What is owed. */\nexport function total(price, tax) {\n  return price + tax;\n}\n";
const BROKEN = TOTAL.replace("+", "-");
const spec = (from, expected = 25, names = "total") =>
  `import assert from "node:assert/strict";\nimport { test } from "node:test";\nimport { ${names} } from "${from}";\n` +
  `test("total", () => {\n  assert.equal(total(20, 5), ${expected});\n});\n`;

async function rulesAfter(before, after, ...flags) {
  using repository = await Repository.changed(before, after);
  const { json } = await repository.check("--budget", "0", ...flags);
  return json.hallazgos.filter(({ peso }) => peso !== "advice").map(({ regla, medida }) => regla || medida);
}

Deno.test("a removed function does not excuse the rest of its deleted file of tests", needsNode, async () => {
  const before = {
    "package.json": manifest(),
    "price.js": `${TOTAL}export function legacy() {}\n`,
    "price.test.js": `${spec("./price.js", 25, "legacy, total")}test("legacy", () => legacy());\n`,
    "other.test.js": 'import { test } from "node:test";\ntest("other", () => {});\n',
  };
  assert.deepEqual(await rulesAfter(before, { "price.js": BROKEN, "price.test.js": null }), ["behaviour"]);
});

Deno.test("a module that moves with its test, unstaged, still answers to the old test", needsNode, async () => {
  const before = { "package.json": manifest(), "src/price.js": TOTAL, "test/price.test.js": spec("../src/price.js") };
  const moved = (code, expected) => ({
    "src/price.js": null,
    "test/price.test.js": null,
    "src/billing/price.js": code,
    "test/billing/price.test.js": spec("../../src/billing/price.js", expected),
  });
  assert.deepEqual(await rulesAfter(before, moved(TOTAL, 25)), []);
  assert.deepEqual(await rulesAfter(before, moved(BROKEN, 15)), ["behaviour"]);
});

Deno.test("so does a Python module, beside a function that was removed", needsPytest, async () => {
  const code = '"""Prices."""\nRATE = 1\nNAME = "price"\n\n\ndef total(price, tax):\n    return price + tax\n';
  const test = (module, expected) =>
    `from shop.${module} import total\n\n\ndef test_total():\n    assert total(20, 5) == ${expected}\n`;
  const before = {
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "shop/__init__.py": "import warnings\n\n\ndef legacy():\n    warnings.warn('old')\n",
    "shop/price.py": code,
    "tests/test_price.py": `import pytest\nfrom shop import legacy\n${
      test("price", 25)
    }\n\ndef test_legacy():\n    with pytest.warns(UserWarning):\n        legacy()\n`,
  };
  const moved = (text, expected) => ({
    "shop/__init__.py": "",
    "shop/price.py": null,
    "shop/billing.py": text,
    "tests/test_price.py": test("billing", expected),
  });
  assert.deepEqual(await rulesAfter(before, moved(code, 25)), []);
  assert.deepEqual(await rulesAfter(before, moved(code.replace("+", "-"), 15)), ["behaviour"]);
});

Deno.test("each of two suites with one runner is compared with its own past", needsNode, async () => {
  const before = {
    "package.json": manifest("node --test a.test.js && node --test b.test.js"),
    "price.js": TOTAL,
    "a.test.js": 'import { test } from "node:test";\ntest("a", () => {});\n',
    "b.test.js": spec("./price.js"),
  };
  assert.deepEqual(await rulesAfter(before, { "price.js": BROKEN, "b.test.js": spec("./price.js", 15) }), [
    "behaviour",
  ]);
});

Deno.test("a package may be renamed or deleted with its suite", needsNode, async () => {
  const at = (folder) => ({
    [`${folder}/package.json`]: manifest(),
    [`${folder}/price.js`]: TOTAL,
    [`${folder}/price.test.js`]: spec("./price.js"),
  });
  const before = { ...at("packages/one"), ...at("packages/two") };
  assert.deepEqual(await rulesAfter(before, { "packages/two": null, ...at("packages/three") }), []);
  assert.deepEqual(await rulesAfter(before, { "packages/two": null }), []);
});
