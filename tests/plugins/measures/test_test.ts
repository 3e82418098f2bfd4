import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED, rule, storedCase } from "../../support/project.ts";

Deno.test("a rule that its cases hold in place is green, and --rapido says what it skipped", async () => {
  using folder = new Folder(PINNED);
  const full = await folder.oracle("test"), quick = await folder.oracle("test --rapido");
  assert.match(full.stdout, /: 9 · murieron 9 · sobrevivieron 0[^]*\(mutante × caso\): 18[^]*VEREDICTO: VERDE \(todas/);
  assert.match(quick.stdout, /VEREDICTO: VERDE \(se salteó: mutación de medidas \(--rapido\)\)\n$/);
  assert.deepEqual([full.code, quick.code], [0, 0]);
});

Deno.test("a survivor is shown as its changed line, with the case that would kill it", async () => {
  using folder = new Folder({ ...PINNED, ...storedCase("1-rojo", "envio.peso", "falso_verde", "pedido: kg\n    -50") });
  const { code, stdout } = await folder.oracle("test");
  assert.equal(code, 1);
  assert.ok(stdout.includes(`  · mutar «alejar_limite_de_defecto» en envio.peso pasa inadvertido
    --> catalogos/envio.peso.oracle:3
    - donde p.kg < 0
    + donde p.kg < -1
    lo mataría un caso con una fila en el borde`));
  const { mutacion } = JSON.parse((await folder.oracle("test --json")).stdout);
  assert.deepEqual([mutacion.mutantes, mutacion.muertos, mutacion.sobrevivientes[0].despues], [9, 8, [
    "donde p.kg < -1",
  ]]);
});

Deno.test("an empty project measures nothing, and that is not green", async () => {
  using folder = new Folder();
  await folder.oracle("init");
  const { code, stdout } = await folder.oracle("test");
  assert.match(stdout, /VEREDICTO: SIN MEDICIÓN/);
  assert.equal(code, 1);
});

const RED = PINNED["corpus/1-rojo.caso"];
const another = (edit) => ({ "corpus/3.caso": edit(RED.replace("1-rojo", "3")) });

for (
  const [what, files, layers, said] of [
    ["a scaffold", another((text) => `# ANDAMIO: falta\n${text}`), ["andamio"], /sigue siendo un andamio/],
    ["a case named unlike its file", { "corpus/3.caso": RED.replace("1-rojo", "4") }, ["corpus"], /deben coincidir/],
    ["a repeated case", { "corpus/otra/1-rojo.caso": RED }, ["corpus"], /ya está en corpus\/1-rojo.caso/],
    [
      "a misspelt label",
      another((text) => text.replace("falso_verde", "falso_verd")),
      ["corpus"],
      /3.caso:7:15[^]*¿quisiste decir «falso_verde»/,
    ],
    [
      "a short table row",
      another((text) => text.replace("pedido: kg", "pedido: kg, id")),
      ["corpus"],
      /2 campo\(s\) y esta fila trae 1/,
    ],
    ["a list that is compared", another((text) => text.replace("    -1", "    [1]")), ["aceptacion"], /no escalar/],
    ["a gap with no state", another((text) => text.replace("envio.peso", "null")), ["corpus"], /estado_sin_medida/],
    [
      "a measure with no case",
      rule("envio.otra", "r", "true"),
      ["medidas_sin_casos", "mutacion"],
      /envio.otra: escribí un caso/,
    ],
    [
      "a case of an unknown measure",
      another((text) => text.replace("envio.peso", "envio.pes")),
      ["aceptacion"],
      /¿quisiste decir «envio.peso»/,
    ],
    [
      "a case that raises",
      another((text) => text.replace("pedido: kg", "pedido: g")),
      ["aceptacion"],
      /NO JUZGÓ 3[^]*p.kg» está ausente/,
    ],
    [
      "a case with the wrong colour",
      another((text) => text.replace("    -1", "    1")),
      ["aceptacion"],
      /salió verde, se esperaba ROJO medido/,
    ],
    [
      "a JSON measure with no written form",
      {
        "catalogos/envio.peso.oracle":
          '["medida", "envio.peso", ["desde", ["de", "pedido", "p"], ["donde", ["<", ["campo", "p", "kg"], 0]]], ["resumen", "contar", 1], ["umbral", "<=", 0, ""], ["alcance", "x"]]',
      },
      ["sintaxis"],
      /el umbral necesita/,
    ],
    [
      "a declared gap",
      another((text) =>
        text.replace(
          "envio.peso",
          "null\n    estado_sin_medida: abierto\n    sin_medida_todavia:\n        falta el sensor",
        )
      ),
      [],
      /hueco {2}3 — falta el sensor/,
    ],
  ]
) {
  Deno.test(`${what} fails: ${layers.join(", ") || "nothing"}`, async () => {
    using folder = new Folder({ ...PINNED, ...files });
    const [text, json] = await Promise.all([folder.oracle("test"), folder.oracle("test --json")]);
    assert.match(text.stdout, said);
    assert.deepEqual([JSON.parse(json.stdout).fallaron, json.code], [layers, Math.sign(layers.length)]);
  });
}

Deno.test("a broken catalog exits 1 and a broken oracle.json 2, each with a JSON document", async () => {
  using folder = new Folder({ ...PINNED, "catalogos/x.oracle": "medida" });
  const outcome = async () =>
    await folder.oracle("test --json").then(({ code, stdout }) => [code, JSON.parse(stdout).error]);
  assert.deepEqual(await outcome(), [1, "catalogo_invalido"]);
  folder.write({ "oracle.json": '{"esquema": "oracle.proyecto/v1", "algebra": "2.0"}' });
  assert.deepEqual(await outcome(), [2, "proyecto_invalido"]);
});
