import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";

const CALL = '["ninguno", "a.b", "r", "p", ["<", ["campo", "p", "v"], 1.0], "", "contrato", "universal", "x"]';

Deno.test("expandir prints the canonical tree, with the project's own macros", async () => {
  using folder = new Folder({
    "macros/m.oracle":
      'defmacro vacia(id, r):\n    medida $id:\n        de $r x\n        resumen contar(1)\n        umbral <= 0.0 porque "ñ"\n        alcance "y"\n',
    "catalogos/a.oracle": "vacia a.b:\n    de error x\n",
  });
  const { stdout } = await folder.oracle("medida expandir catalogos/a.oracle");
  assert.ok(stdout.startsWith('[\n "medida",\n "a.b",\n [\n  "desde",\n  [\n   "de",\n   "error",'));
  assert.ok(stdout.includes('  0.0,\n  "ñ",\n  "sin_declarar"\n'));
});

Deno.test("convertir replaces JSON only when nothing is lost or overwritten", async () => {
  const extraKey =
    '{"id": "1", "fecha": "", "origen": {"a": 1}, "titulo": "", "etiqueta": "falso_verde", "sintoma": "", "como_se_detecto": "mutacion", "medida": "a.b", "evidencia": {"r": []}, "leccion": "", "nota": 1}';
  using folder = new Folder({
    "catalogos/a.json": CALL,
    "catalogos/b.json": CALL,
    "catalogos/b.oracle": "mine",
    "corpus/1.json": extraKey,
  });
  const { stdout: printed } = await folder.oracle("convertir catalogos/a.json");
  assert.match(printed, /^ninguno a.b:\n {4}de r p\n {4}donde p.v < 1.0\n/);
  assert.match((await folder.oracle("convertir . --a-superficie")).stdout, /1 convertibles; 2 no convertibles/);
  assert.throws(() => folder.read("catalogos/a.oracle"));
  assert.equal((await folder.oracle("convertir . --a-superficie --escribir")).code, 1);
  assert.deepEqual(
    ["catalogos/a.oracle", "catalogos/b.oracle", "catalogos/b.json", "corpus/1.json"].map((name) => folder.read(name)),
    [printed, "mine", CALL, extraKey],
  );
  assert.throws(() => folder.read("catalogos/a.json"));
});
