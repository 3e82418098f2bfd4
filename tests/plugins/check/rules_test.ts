import assert from "node:assert/strict";
import { changedRules } from "../../../plugins/check/sensors/rules.ts";
import { rule } from "../../support/project.ts";
import { Repository } from "./repository.ts";
import { sensed } from "./sensed.ts";

const FILE = "catalogos/envio.peso.oracle";
const KEYS = ".oracle/trusted_keys";
const config = (settings) => ({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", ...settings }) });
const shadow = (id) => config({ sombra: { [id]: { desde: "2026-01-01", porque: "later" } } });
const weight = (predicate, id = "envio.peso") => rule(id, "pedido", predicate);
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const key = (letter) => `ed25519 ${letter.repeat(43)}= ${letter}\n`;
const PROJECT = { ...config(), ...weight("p.kg < 0") };
const SCALARS = { "escalares.ts": "export const doble = (x: number) => 2 * x;\n" };

const CASES = [
  ["a looser filter", PROJECT, weight("p.kg < -5"), `oracle-rule ${FILE}:3 deja_pasar`],
  ["a stricter one", PROJECT, weight("p.kg < 5"), `oracle-change ${FILE}:3 sin_prueba`],
  ["a deleted measure", PROJECT, { [FILE]: null }, `oracle-rule ${FILE}:1 medida_borrada`],
  ["a deleted project", PROJECT, { [FILE]: null, "oracle.json": null }, `oracle-rule ${FILE}:1 medida_borrada`],
  ["a renamed measure", PROJECT, { [FILE]: null, ...weight("p.kg < 0", "envio.masa") }],
  ["a new shadow", PROJECT, shadow("envio.peso"), "oracle-rule oracle.json:1 sombra"],
  ["a new measure, in shadow", PROJECT, { ...weight("p.kg > 9", "envio.tope"), ...shadow("envio.tope") }],
  ["a new project", {}, { ...PROJECT, ...shadow("envio.peso") }],
  ["a new project that shadows the check", {}, shadow("diff.sin_secretos"), "oracle-rule oracle.json:1 sombra"],
  [
    "a replacement",
    {},
    rule("diff.sin_secretos", "diff_secreto", "p.linea < 0"),
    "oracle-rule catalogos/diff.sin_secretos.oracle:1 reemplazo",
  ],
  [
    "a project in a folder",
    under("api", PROJECT),
    under("api", weight("p.kg < -5")),
    `oracle-rule api/${FILE}:3 deja_pasar`,
  ],
  ["a project that the tests use", under("tests", PROJECT), under("tests", weight("p.kg < -5"))],
  ["a measure that no longer loads", PROJECT, weight("p.kg <"), `unreadable ${FILE}:3`],
  ["settings that no longer load", PROJECT, config({ idioma: "fr" }), "unreadable oracle.json:1"],
  ["a measure that needs scalars", { ...PROJECT, ...SCALARS, ...weight("doble(p.kg) < 0") }, weight("doble(p.kg) < 1")],
  [
    "a measure hidden behind new scalars",
    PROJECT,
    { ...SCALARS, ...weight("doble(p.kg) < -9") },
    "oracle-change escalares.ts:1 dependencia",
    `unreadable ${FILE}:3`,
  ],
  [
    "signatures no longer demanded",
    config({ comprobar: { exigir_firma: true } }),
    config(),
    "oracle-rule oracle.json:1 firma",
  ],
  ["signatures now demanded", config(), config({ comprobar: { exigir_firma: true } })],
  ["another command", config(), config({ comprobar: { comando: "true" } }), "oracle-change oracle.json:1 ajuste"],
  ["one more trusted key", { [KEYS]: key("A") }, { [KEYS]: key("A") + key("B") }, `oracle-rule ${KEYS}:2 clave`],
  ["the first one", {}, { [KEYS]: key("A") }, `oracle-change ${KEYS}:1 primera_clave`],
  ["another tool's files", { "oracle.json": "[]", "catalogs/a.json": "1" }, {
    "oracle.json": "{",
    "catalogs/a.json": "2",
  }],
];

for (const [name, before, after, ...expected] of CASES) {
  Deno.test(name, async () => {
    using repository = await Repository.changed(before, after);
    assert.deepEqual(await sensed(repository, changedRules, "cambio"), expected);
  });
}

Deno.test("a project that moved loses nothing", async () => {
  using repository = await Repository.changed(under("old", PROJECT));
  await repository.git("mv", "old", "new");
  assert.deepEqual(await sensed(repository, changedRules), []);
});

Deno.test("a shadow does not excuse itself, and an acceptance does", async () => {
  using repository = await Repository.changed(PROJECT, shadow("diff.sin_reglas_aflojadas"));
  assert.deepEqual((await repository.check("--quick")).reds, ["diff.sin_reglas_aflojadas oracle.json:1"]);
  await repository.commit("Shadow\n\nOracle-Accept: oracle-rule oracle.json agreed");
  assert.equal((await repository.check("--quick")).code, 0);
});
