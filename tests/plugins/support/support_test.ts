import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";
import { config, PINNED, storedCase } from "../../support/project.ts";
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

Deno.test("a census counts measures by origin and cases by provenance, and says what it could not read", async () => {
  const sombra = { "envio.peso": { desde: new Date(Date.now() - 30 * 86_400_000).toISOString().slice(0, 10) } };
  const files = {
    ...PINNED,
    ...storedCase("3", "envio.peso", "falso_verde", "pedido: kg\n    -2", { provenance: "generada" }),
    ...config({ catalogo_base: true, perfiles: ["python"], sombra }),
  };
  const under = (name) => Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]);
  using folder = new Folder(Object.fromEntries(["clean", "dirty", "loose"].flatMap(under)));
  await commitAll(folder.at("clean"));
  await shell(
    folder,
    "cp -R clean/.git dirty; echo caso > dirty/corpus/4.caso; git -C clean rev-parse --short HEAD > id",
  );
  const [clean, dirty, loose] = JSON.parse((await folder.oracle("censar ./clean/ dirty loose --hechos")).stdout)
    .proyecto_censado;
  assert.partialDeepStrictEqual(clean, {
    proyecto: "clean",
    ruta: "./clean/",
    commit: folder.read("id").trim(),
    arbol_sucio: false,
    medidas: 1 + clean.heredadas,
    medidas_del_proyecto: 1,
    medidas_del_catalogo_base: 41,
    medidas_de_perfiles: clean.heredadas - 41,
    medidas_de_bibliotecas: 0,
    casos: 3,
    casos_observados: 0,
    casos_construidos: 2,
    casos_generados: 1,
    casos_sin_procedencia: 0,
    sombras: 1,
    archivos_verificados: 4,
    archivos_ilegibles: 0,
    archivos_no_identicos: 0,
    mutadores_disponibles: 30,
    mutadores_de_otro_autor: 24,
    oracle_algebra: "1.0",
    oracle_sintaxis: "1.1",
    no_se_pudo_censar: "",
  });
  // The clock's day and UTC's may differ.
  assert.ok(Math.abs(clean.sombra_mas_vieja_dias - 30) <= 1 && clean.medidas_de_perfiles >= 3);
  assert.deepEqual([dirty.arbol_sucio, loose.commit, loose.arbol_sucio], [true, "sin_git", false]);
  assert.match(dirty.no_se_pudo_censar, /corpus\/4.caso/);
});
