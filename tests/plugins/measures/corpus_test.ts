import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { PINNED, rule, storedCase } from "../../support/project.ts";

const GAP = Object.values(storedCase("4-hueco", "null", "falso_verde", "pedido: kg\n    1"))[0]
  .replace("medida: null", "medida: null\n    estado_sin_medida: abierto\n    sin_medida_todavia:\n        falta");

Deno.test("the corpus is checked, counted and listed with no trust in the project's functions", async () => {
  using folder = new Folder({
    ...PINNED,
    ...rule("envio.doble", "pedido", "doble(p.kg) > 4"),
    ...storedCase("3", "envio.doble", "falso_verde", "pedido: kg\n    3", { provenance: "generada" }),
    "corpus/4-hueco.caso": GAP,
    "escalares.py": "raise SystemExit",
  });
  const [checked, counted, listed] = [
    await folder.oracle("corpus"),
    await folder.oracle("corpus --summary --lang en"),
    await folder.oracle("corpus --listar"),
  ];
  assert.deepEqual([checked.code, counted.code, listed.code], [0, 0, 0]);
  assert.deepEqual(counted.stdout.trim().split("\n\n").slice(1), [
    "by label:\n   3  false_green\n   1  correct_green",
    "by detection:\n   4  mutation",
    "by provenance:\n   3  constructed\n   1  generated",
    "open gaps (1):\n  · 4-hueco",
    "resolved gaps (0):",
    "human limits (0):",
    "by measure:\n   2  envio.peso\n   1  envio.doble",
  ]);
  assert.match(listed.stdout, /corpus\/3.caso {2}falso_verde {2}envio.doble\n.*4-hueco.caso {2}falso_verde {2}abierto/);

  folder.write({ "corpus/5.caso": "caso" });
  const broken = await folder.oracle("corpus --resumen");
  assert.deepEqual([broken.code, broken.stdout], [1, "CORPUS: 1 problema(s)\n"]);
  assert.match((await folder.oracle("corpus --resumen --json")).stdout, /--resumen y --json no van juntas/);
  folder.remove("corpus");
  assert.equal((await folder.oracle("corpus --resumen")).code, 1);
});
