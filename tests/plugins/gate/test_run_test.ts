import assert from "node:assert/strict";
import { runGate } from "../../../plugins/gate/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { contract, PYTHON, typed, TYPESCRIPT } from "./contracts.ts";

async function verdictOf(test_command, files) {
  using folder = new Folder({ ...PYTHON, "task.md": contract({ test_command }), ...files });
  const { verdict, facts: { contrato_corrida: [{ codigo, pruebas }] } } = await runGate(folder.at("task.md"));
  return [verdict, codigo, pruebas];
}

Deno.test("a pipe hides no failing test", { ignore: !await isInstalled("pytest", "--version") }, async () => {
  const expecting = (sum) => ({
    "test_add.py": `from add import add\ndef test_one(): pass\ndef test_add(): assert add(1, 2) == ${sum}\n`,
  });
  assert.deepEqual(await verdictOf("sh -c 'pytest | tail'", expecting(3)), ["PASS", 0, 2]);
  assert.deepEqual(await verdictOf("sh -c 'pytest | tail'", expecting(4)), ["FAIL", 1, 1]);
});

Deno.test(
  "a Go package whose only test skips has run none",
  { ignore: !await isInstalled("go", "version") },
  async () => {
    const doing = (body) => ({
      "go.mod": "module m\ngo 1.19\n",
      "a_test.go": `package m\nimport "testing"\nfunc TestA(t *testing.T) { ${body} }\n`,
    });
    assert.deepEqual(await verdictOf("go test ./...", doing("")), ["PASS", 0, 1]);
    assert.deepEqual(await verdictOf("go test ./...", doing("t.Skip()")), ["FAIL", 0, 0]);
  },
);

Deno.test("neither a subtest that skips nor another reporter reads as no test", async () => {
  const subtests = "import unittest\nfrom add import add\nclass T(unittest.TestCase):\n def test_a(self):\n" +
    "  for a in (0, 1):\n   with self.subTest(a):\n    self.assertEqual(add(a, 0), 1) if a else self.skipTest('no')\n";
  if (await isInstalled("python3", "--version")) {
    assert.deepEqual(await verdictOf("python3 -m unittest", { "test_add.py": subtests }), ["PASS", 0, 1]);
  }
  const files = { ...TYPESCRIPT, "a_test.js": 'Deno.test("a", () => {});\n' };
  const test_command = JSON.stringify(`'${Deno.execPath()}' test --no-config --reporter=junit a_test.js`);
  using folder = new Folder({ ...files, "task.md": typed({ test_command }) });
  const { verdict, tests_run, judged_by } = JSON.parse((await folder.oracle("gate run task.md --json")).stdout);
  assert.deepEqual([verdict, tests_run, judged_by], ["PASS", 1, "report"]);
});
