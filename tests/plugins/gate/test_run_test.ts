import assert from "node:assert/strict";
import { runGate } from "../../../plugins/gate/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { contract, PYTHON } from "./contracts.ts";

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
