import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { config, PINNED } from "../../support/project.ts";
import { DECLARED } from "../../support/verbs.ts";

const LIBRARY = "lib/oracle_bibliotecas/oracle_biblioteca_casa_envios";

async function withLibrary(mutants = 9) {
  const folder = new Folder();
  await folder.oracle("biblioteca nueva casa.envios lib");
  const manifest = folder.read(`${LIBRARY}/oracle-biblioteca.toml`).replace(
    "relaciones = []",
    'relaciones = ["relaciones"]',
  ).replace("relaciones = []", 'relaciones = ["pedido"]');
  const content = {
    ...PINNED,
    ...DECLARED,
    "oracle-biblioteca.toml": manifest.replace("mutantes = 1", `mutantes = ${mutants}`),
  };
  folder.write({
    ...Object.fromEntries(Object.entries(content).map(([name, text]) => [`${LIBRARY}/${name}`, text])),
    "e.json": '{"pedido": [{"kg": -1}]}',
  });
  return folder;
}

Deno.test("a library is certified by its exact count of mutants, and holds no code", async () => {
  using folder = await withLibrary(), miscounted = await withLibrary(8);
  assert.match(
    (await folder.oracle("biblioteca listar lib")).stdout,
    /CERTIFICADA — casa.envios 0.1.0[^]*envio.peso {2}<= 0 {2}contrato/,
  );
  assert.match((await miscounted.oracle("biblioteca verificar lib")).stderr, /publica 8 mutantes, pero mide 9/);
  folder.remove(`${LIBRARY}/corpus/2-verde.caso`);
  assert.match((await folder.oracle("biblioteca verificar lib")).stderr, /sobrevive el mutante/);
  folder.write({ [`${LIBRARY}/x.py`]: "" });
  assert.match((await folder.oracle("biblioteca verificar lib")).stderr, /sólo datos/);
});

Deno.test("a project uses a library from a folder that it names", async () => {
  using folder = await withLibrary();
  folder.write(config({ bibliotecas: ["casa.envios"] }));
  assert.deepEqual([
    (await folder.oracle("juzgar --con e.json")).code,
    (await folder.oracle("biblioteca instaladas")).code,
  ], [2, 1]);
  folder.write(config({ bibliotecas: ["casa.envios"], carpetas_de_bibliotecas: ["lib"] }));
  assert.match((await folder.oracle("juzgar --con e.json")).stdout, /✗ envio.peso/);
  assert.equal(JSON.parse((await folder.oracle("test --hechos")).stdout).caso[0].biblioteca, "casa.envios");
});

Deno.test("a project uses a library from an installed Python package", {
  ignore: !await isInstalled("python3", "--version"),
}, async () => {
  using folder = await withLibrary();
  const info = "lib/oracle_biblioteca_casa_envios-0.1.0.dist-info", options = { env: { PYTHONPATH: folder.at("lib") } };
  folder.write({
    ...config({ bibliotecas: ["casa.envios"] }),
    [`${info}/METADATA`]: "Name: oracle-biblioteca-casa-envios\nVersion: 0.1.0\n",
    [`${info}/RECORD`]: `${LIBRARY.slice(4)}/oracle-biblioteca.toml,,\n`,
  });
  assert.match((await folder.oracle("juzgar --con e.json", options)).stdout, /✗ envio.peso/);
  folder.write({ [`${info}/METADATA`]: "Name: oracle-biblioteca-casa-envios\nVersion: 0.2.0\n" });
  assert.match((await folder.oracle("juzgar --con e.json", options)).stderr, /dice 0.1.0 y su paquete, 0.2.0/);
});
