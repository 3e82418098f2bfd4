import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED, rule } from "../../support/project.ts";

const RULE = "catalogos/envio.peso.oracle";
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

Deno.test("formatear shows a difference, and with --escribir applies it and keeps comments", async () => {
  const messy = `\ufeff# nota\n${PINNED[RULE].replace("p.kg < 0", "(p.kg<0)")}`.replaceAll("\n", "\r\n");
  using folder = new Folder({
    ...PINNED,
    [RULE]: messy,
    "diferencial/x.oracle": "?",
    "catalogos/.oculto/x.oracle": "?",
  });
  const shown = await folder.oracle("formatear .");
  assert.match(shown.stdout, /- {4}donde \(p.kg<0\)\n {2}\+ {4}donde p.kg < 0/);
  assert.deepEqual([shown.code, Deno.statSync(folder.at(RULE)).size], [1, new TextEncoder().encode(messy).length]);
  assert.equal((await folder.oracle("formatear . --escribir")).code, 0);
  assert.deepEqual([folder.read(RULE), (await folder.oracle("formatear .")).code], [`# nota\n${PINNED[RULE]}`, 0]);
});

Deno.test("formatear --lang changes the keywords both ways, and nothing else does", async () => {
  using folder = new Folder(PINNED);
  assert.equal((await folder.oracle("formatear .", { env: { ORACLE_LANG: "en" } })).code, 0);
  await folder.oracle("formatear . --escribir --lang en");
  assert.match(folder.read(RULE), /^none envio.peso:\n {4}from pedido p\n {4}where/);
  assert.equal((await folder.oracle("test")).code, 0);
  await folder.oracle("formatear . --escribir --lang es");
  for (const [name, text] of Object.entries(PINNED)) assert.equal(folder.read(name), text);
});

Deno.test("formatear leaves a file that it cannot read, and goes on", async () => {
  using folder = new Folder({ "a.oracle": "medida a.b", "b.oracle": PINNED[RULE].trimEnd() });
  assert.equal((await folder.oracle("formatear . --escribir")).code, 1);
  assert.deepEqual([folder.read("a.oracle"), folder.read("b.oracle")], ["medida a.b", PINNED[RULE]]);
});

Deno.test("sources saved as UTF-16 or Windows-1252 read as they look", async () => {
  const text = PINNED[RULE].replace("el resto", "el año");
  const wide = new Uint8Array(Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0)).buffer);
  using folder = new Folder({
    "a.oracle": wide,
    "b.oracle": Uint8Array.from(text, (character) => character.charCodeAt(0)),
  });
  for (const file of ["a.oracle", "b.oracle"]) {
    assert.match((await folder.oracle(`expandir ${file}`)).stdout, /NO ve el año/);
  }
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

Deno.test("no-break spaces between words are blanks, and inside a text are kept", async () => {
  using folder = new Folder({
    ...rule("envio.zona", "pedido", 'p.zona\u00a0==\u202f"a\u00a0b"'),
    "pedido.json": '[{"id": "duro", "zona": "a\u00a0b"}, {"id": "blando", "zona": "a b"}]',
  });
  assert.match((await folder.oracle("juzgar --con pedido.json")).stdout, /→ p=duro\n/);
});
