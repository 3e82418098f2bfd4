import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";

Deno.test("init makes a project, and leaves what is there", async () => {
  using folder = new Folder();
  assert.match((await folder.oracle("init nuevo")).stdout, /^Proyecto Oracle inicializado en nuevo:/);
  assert.deepEqual(JSON.parse(folder.read("nuevo/oracle.json")), {
    esquema: "oracle.proyecto/v1",
    idioma: "es",
    catalogo_base: true,
    perfiles: [],
    mutacion_de_medidas: "todo",
  });
  folder.write({ "nuevo/oracle.json": "mine" });
  assert.deepEqual([(await folder.oracle("init nuevo")).code, folder.read("nuevo/oracle.json")], [0, "mine"]);
  assert.deepEqual([(await folder.oracle("init --nada")).code, (await folder.oracle("init nuevo/oracle.json")).code], [
    2,
    1,
  ]);
});
