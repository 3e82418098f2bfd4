import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED } from "../../support/project.ts";
import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  ["medida listar", 0, /envio.peso {2}\(<= 0\) {2}1 casos rojos · 1 verdes\n {4}NO ve el resto/],
  ["caso listar", 0, /corpus\/1-rojo.caso {2}falso_verde {2}envio.peso/],
  ["relaciones", 0, /pedido {2}\(declarada\)\n {4}kg: entero kg, zona: texto/],
  ["contexto", 0, /RELACIONES[^]*tanteo: es provisorio[^]*envio.peso/],
]);

Deno.test("a drafted declaration does not load until its unit and alcance are decided", async () => {
  using folder = new Folder(PINNED);
  await folder.oracle("relaciones --escribir");
  const draft = folder.read("relaciones-por-revisar/pedido.relacion");
  folder.write({ "relaciones/pedido.relacion": draft, "relaciones-por-revisar/pedido.relacion": "mine" });
  await folder.oracle("relaciones --escribir");
  assert.deepEqual([(await folder.oracle("test")).code, folder.read("relaciones-por-revisar/pedido.relacion")], [
    2,
    "mine",
  ]);
  folder.write({ "relaciones/pedido.relacion": draft.replace("entero", "entero kg").replace('""', '"x"') });
  assert.equal((await folder.oracle("test")).code, 0);
});
