import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED } from "../../support/project.ts";
import { counting } from "../../support/tables.ts";
import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  ["medida listar", 0, /envio.peso {2}\(<= 0\) {2}1 casos rojos · 1 verdes\n {4}NO ve el resto/],
  ["caso listar", 0, /corpus\/1-rojo.caso {2}falso_verde {2}envio.peso/],
  ["relaciones", 0, /pedido {2}\(declarada\)\n {4}kg: entero kg, zona: texto/],
  ["contexto", 0, /RELACIONES[^]*tanteo: es provisorio[^]*envio.peso/],
]);

Deno.test("a drafted declaration loads, and never replaces a file", async () => {
  using folder = new Folder(PINNED);
  await folder.oracle("relaciones --escribir");
  const draft = folder.read("relaciones-por-revisar/pedido.relacion");
  folder.write({ "relaciones/pedido.relacion": draft, "relaciones-por-revisar/pedido.relacion": "mine" });
  await folder.oracle("relaciones --escribir");
  assert.equal(folder.read("relaciones-por-revisar/pedido.relacion"), "mine");
  assert.equal((await folder.oracle("test")).code, 0);
});

Deno.test("drafts name nested, flattened and written fields, and read the files that they came from", async () => {
  using folder = new Folder({
    ...counting("where t.paid < t.refund and t.day < t.at"),
    "t.csv":
      "paid,refund,day,at,either,kg,Unit: Price,# of\n$9.00,$100.00,9/28/2025,2025-10-02T10:00-05:00,1/2/2025,NA,a,1\n" +
      '"$1,000.50",$1.00,10/2/2025,2025-10-02T10:00Z,2/1/2025,7,b,2\n',
    "n.json": '[{"spec": {"replicas": 2, "args": ["a"], "gone": null}}]',
    "s.json": '{"runs": [{"ruleId": "X1", "relatedLocations": [{"at": {"line": 1}}]}]}',
  });
  await folder.oracle("relations --lang en --write --with t.csv --with n.json");
  await folder.oracle("relations --lang en --write --with s.json --flatten");
  const fieldsOf = (name) =>
    folder.read(`relations/${name}.relation`).split("\n").slice(1, -2).map((line) => line.trim());
  Deno.renameSync(folder.at("relations-to-review"), folder.at("relations"));
  assert.deepEqual(fieldsOf("t"), [
    "# Where there is more than one reading, keep one and drop the #. In quotes goes the decimal mark, or the date's pattern.",
    "paid: money unitless",
    "refund: money unitless",
    'day: date "M/D/YYYY"',
    "at: instant",
    '# either: date "D/M/YYYY"  or  date "M/D/YYYY"',
    "# kg: integer unitless  with  --null-marker NA",
    "`unit:_price`: text",
    "`#_of`: integer unitless",
  ]);
  assert.deepEqual(fieldsOf("n"), ["spec: object", "spec.replicas: integer unitless", "spec.args: list"]);
  assert.deepEqual(fieldsOf("runs"), ["ruleId: text", "_fila: integer unitless"]);
  assert.equal(fieldsOf("runs_relatedLocations")[0], "at_line: integer unitless");
  const { stdout } = await folder.oracle("judge --json --with t.csv --with n.json");
  assert.equal(JSON.parse(stdout).medidas[0].valor, 1);
});
