import assert from "node:assert/strict";
import { runVerb } from "../../cli/in_process.ts";
import { Folder } from "../../support/command.ts";

const ID = "proceso.codigo_con_mutante_que_lo_mata";
const MUTANT = { id: "a.py:1:2:comparador", tipo: "codigo", estado: "pasaron", equivalente_declarado: false };
const CASE = {
  id: "001-a",
  fecha: "2026-01-01",
  origen: { repo: "x" },
  titulo: "a survivor",
  etiqueta: "falso_verde",
  sintoma: "a survivor",
  como_se_detecto: "mutacion",
  medida: ID,
  evidencia: { mutante: [MUTANT] },
  leccion: "none",
};

Deno.test("a built-in measure's source is shown in English, and stays Spanish in Spanish and in JSON", async () => {
  using folder = new Folder({
    "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", catalogo_base: true }),
    "corpus/a/001-a.json": JSON.stringify(CASE),
    "m.json": JSON.stringify({ mutante: [MUTANT], archivo: [{ ruta: "a", linea: 1 }] }),
    "bad.json": JSON.stringify({ mutante: [{ id: "a", tipo: "codigo" }] }),
  });
  const shown = async (line, lang = "en") => (await runVerb(folder, line, lang)).output;

  const explained = await shown(`explain ${ID} --with m.json --row 0`);
  assert.match(explained, /from mutation_mutant m\n +1 → 1 {2}where m.type == "code"\n[^]*m.status {2}⇒ 'passed'/);
  assert.doesNotMatch(explained, /mutante|tipo|codigo|estado|pasaron|comparador/);

  const relations = await shown("relations --with m.json");
  assert.match(relations, /mutation_mutant {2}\(declared\)\n +id: text, target: text/);
  assert.match(relations, /\narchivo .*\n +ruta: text.*linea: integer/);

  const raised = await shown("judge --with bad.json");
  assert.match(raised, /"m.status" is absent[^]*--> oracle:process.tests_kill_every_mutant:4:11\n/);
  assert.match(raised, /4 \| {5}where m.status == "passed".*\n +\| {11}\^{8}\n[^]*the key "estado"/);
  assert.match(await shown("judge --with bad.json", "es"), /«m.estado»[^]*\| {5}donde m.estado == "pasaron"/);

  assert.match(await shown(`measure try ${ID} --with bad.json`), /4 \| {5}where m.status == "passed"/);
  assert.match(await shown(`measure review ${ID}`), /^process.tests_kill_every_mutant\n.*: mutation_mutant.id, /);

  assert.match(await shown("mutate"), /oracle:process.tests_kill_every_mutant\b[^]*- where m.type == "code"/);
  assert.match((await folder.oracle("test --json --lang en")).output, /"donde m.tipo == \\"codigo\\""/);
});
