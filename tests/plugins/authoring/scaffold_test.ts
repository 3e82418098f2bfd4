import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { config } from "../../support/project.ts";
import { failed } from "../../support/verbs.ts";

for (const [lang, catalog, extension] of [["es", "catalogos", ".caso"], ["en", "catalogs", ".case"]]) {
  Deno.test(`a scaffold in ${lang} blocks green until it is filled in, and overwrites nothing`, async () => {
    using folder = new Folder(config({ idioma: lang }));
    const files = [...(await folder.oracle("nueva envio.peso_valido")).stdout.matchAll(/^\+ (.*)/gm)].map(([, path]) =>
      path
    );
    assert.deepEqual(files.map((path) => path.replace(/-(red|rojo|green|verde)/, "")), [
      `${catalog}/envio/envio.peso_valido.oracle`,
      `corpus/envio/001-peso-valido${extension}`,
      `corpus/envio/002-peso-valido${extension}`,
    ]);
    assert.deepEqual(await failed(folder, "--rapido"), ["andamio"]);
    for (const path of files) folder.write({ [path]: folder.read(path).replace(/^#.*\n/, "") });
    assert.deepEqual([(await folder.oracle("nueva envio.peso_valido")).code, await failed(folder, "--rapido")], [
      1,
      [],
    ]);
    assert.match((await folder.oracle("medida nueva envio.otra")).stdout, /003-otra/);
    const codes = [];
    for (const path of ["envio/009-x", "envio/009-x", "../009-x"]) {
      codes.push((await folder.oracle(`caso ${path}`)).code);
    }
    assert.deepEqual(codes, [0, 1, 1]);
  });
}

Deno.test("nueva copies a scenario, and adds itself to a requirement", async () => {
  using folder = new Folder({
    ...config(),
    "spec.md": "### Requirement: R\n#### Scenario: frío\n- **WHEN** baja de 0\n- **THEN** avisa\n",
    "requisitos/r.a.requisito": '# nota\nrequisito r.a:\n    texto "t"\n    sin_medir "algo"\n',
  });
  await folder.oracle("nueva a.b --escenario-de spec.md frío --requisito r.a");
  assert.match(folder.read("catalogos/a/a.b.oracle"), /# WHEN baja de 0\n# THEN avisa\n/);
  assert.match(folder.read("corpus/a/001-b-rojo.caso"), /sintoma:\n {8}WHEN baja de 0/);
  assert.equal(
    folder.read("requisitos/r.a.requisito"),
    '# nota\nrequisito r.a:\n    texto "t"\n    medido_por a.b\n    sin_medir "algo"\n',
  );
});

Deno.test("the template is a green project", async () => {
  using folder = new Folder();
  await folder.oracle("plantilla sensor-prosa p");
  assert.deepEqual([await failed(folder, "--proyecto p"), (await folder.oracle("plantilla sensor-prosa p")).code], [
    [],
    1,
  ]);
});
