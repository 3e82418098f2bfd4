import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { config, PINNED, rule } from "../../support/project.ts";

const CITED = {
  ...rule("envio.peso", "pedido", "p.kg < 0", { requires: true }),
  "requisitos/a.b.requisito": 'requisito a.b:\n    texto "t"\n    medido_por envio.peso\n',
};
const RED = { pedido: [{ kg: -1 }] };
const shadowing = (id) => config({ sombra: { [id]: { desde: "2026-01-01", porque: "x" } } });

Deno.test("requirements are imported, covered and judged", async () => {
  const spec = "### Requirement: Año 2\nPesa algo.\n#### Scenario: uno\n- x\n```\n### Requirement: no\n```\n";
  using folder = new Folder({
    ...PINNED,
    "specs/mis-envios/spec.md": spec,
    "e.json": '{"pedido": [{"kg": -1}]}',
    "otra.json": '{"x": []}',
  });
  await folder.oracle("requisito importar specs --escribir");
  const file = "requisitos/mis_envios.ano_2.requisito", imported = folder.read(file);
  assert.equal(
    imported,
    'requisito mis_envios.ano_2:\n    texto "Pesa algo."\n    fuente "specs/mis-envios/spec.md#Año 2"\n    sin_medir "sin medida todavía; escenarios: «uno»"\n',
  );
  const marked = async (args = "") =>
    await folder.oracle(`cobertura ${args}`).then(({ code, stdout }) => stdout[0] + code);
  assert.equal(await marked(), "·0");
  folder.write({ [file]: imported.replace("    sin_medir", "    medido_por envio.peso\n    sin_medir") });
  await folder.oracle("requisito importar specs --escribir");
  assert.deepEqual([await marked(), await marked("--con e.json"), await marked("--con otra.json")], ["◐0", "✗1", "?0"]);
  folder.write({ [file]: imported.replace("    sin_medir", "    medido_por envio.pes\n    sin_medir") });
  assert.equal(await marked(), "✗1");
});

for (
  const [what, files, evidence, statuses, code] of [
    ["a green measure", {}, { pedido: [{ kg: 1 }] }, ["a.b cumple"], 0],
    ["a red measure", {}, RED, ["a.b falla"], 1],
    ["a red measure in shadow", shadowing("envio.peso"), RED, ["a.b falla"], 0],
    ["an empty required relation", {}, { pedido: [] }, ["a.b sin_juicio"], 1],
    ["a measure that raises", {}, { pedido: [{ g: 1 }] }, ["a.b sin_juicio", "envio.peso falla"], 1],
    ["a shadow on the built-in measure", shadowing("cobertura.ningun_requisito_en_rojo"), RED, ["a.b falla"], 0],
    [
      "a project's stricter measure",
      rule("propia.todo_se_juzga", "cobertura_cita", 'p.veredicto == "sin_juicio"'),
      { otra: [] },
      ["a.b sin_juicio", "propia.todo_se_juzga falla"],
      1,
    ],
  ]
) {
  Deno.test(`cobertura: ${what} exits ${code}`, async () => {
    using folder = new Folder({ ...CITED, ...files, "e.json": JSON.stringify(evidence) });
    const result = await folder.oracle("cobertura --con e.json --json");
    assert.deepEqual(JSON.parse(result.stdout).hallazgos.map(({ id, estado }) => `${id} ${estado}`), statuses);
    assert.equal(result.code, code);
  });
}
