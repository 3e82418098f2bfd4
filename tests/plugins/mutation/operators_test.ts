import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";

const FILES = {
  "lib.js": 'export const greet = (name) => "hi " + name;\nexport const size = 1;\n',
  "check.js": 'import { greet, size } from "./lib.js";\nif (!greet("a")?.endsWith("a") || size !== 1) Deno.exit(1);\n',
};
const CHECK = `'${Deno.execPath()}' run --no-config -A check.js`;

Deno.test("a default round says that there are more operators, and oracle.json can ask for them", async () => {
  using folder = new Folder(FILES);
  const setUp = { objetivos: ["lib.js"], comando: CHECK, operadores: "todos" };
  folder.write({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", mutacion_de_codigo: setUp }) });
  const plain = await folder.oracle("mutate-code --operators default --lang en");
  assert.equal(plain.code, 0);
  assert.match(plain.stdout, /--operators all makes 2 more\n/);
  const wide = await folder.oracle("mutate-code --lang en");
  assert.equal(wide.code, 1);
  assert.match(wide.stdout, /SURVIVES lib.js:1:31:text/);
  assert.doesNotMatch(wide.stdout, /default operators/);
});

Deno.test("an equivalent may name a site that the round leaves out", {
  ignore: !await isInstalled("python3", "--version"),
}, async () => {
  using folder = new Folder({
    "a.py": "TYPE_CHECKING = False\nsize = 1\nname = 'a'\n",
    "check.py": "import a\nassert a.size == 1\n",
    "equivalentes.json": JSON.stringify(["a.py:1:16:constante", "a.py:3:7:texto"].map((id) => ({ id, razon: "r" }))),
  });
  const { code, stdout } = await folder.oracle(["mutate-code", "--target", "a.py", "--command", "python3 check.py"]);
  assert.equal(code, 0, stdout);
});
