import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED } from "../../support/project.ts";
import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  ["censar --proyecto . --proyecto nada --hechos", 0, /"medidas": 1,[^]*"no_se_pudo_censar": "no hay un proyecto/],
  [
    "reportar --esperado a --ocurrido b --como-se-detecto persona --incluir-medida envio.peso",
    0,
    /## Qué esperabas\n\na\n[^]*ninguno envio.peso[^]*<PROYECTO>/,
  ],
  [
    "reportar --esperado a --ocurrido b --como-se-detecto persona --salida corpus/r.md",
    1,
    /no se guarda dentro de corpus/,
  ],
  ["reportar", 1, /falta --esperado/],
  ["diagnostico --salida pedido.json", 1, /ya existe/],
]);

Deno.test("the diagnostic names nothing of the project's, and a census writes its page", async () => {
  using folder = new Folder(PINNED);
  const { stdout } = await folder.oracle("diagnostico");
  assert.deepEqual([JSON.parse(stdout).proyecto.casos, stdout.includes(folder.path), stdout.includes("envio")], [
    2,
    false,
    false,
  ]);
  await folder.oracle("censar . --html censo.html");
  assert.match(folder.read("censo.html"), /<th>casos_observados<\/th>/);
});
