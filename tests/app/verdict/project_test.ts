/** What a project's own rules do to a plugin's verdict, through the command and the server. */
import assert from "node:assert/strict";
import { Folder, isInstalled, REPO } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { mcpClient } from "../../support/mcp_client.ts";
import { config, PINNED, rule } from "../../support/project.ts";

const ignore = !await isInstalled("git", "--version");
const CODE = { code: "function f(a) { return a; }", language: "javascript" };

Deno.test("a fault in rules that have nothing to do with a tool does not stop it", async () => {
  using folder = new Folder({ ...config(), "catalogos/half.oracle": "medida a.b:\n    de pedido" });
  await using client = await mcpClient(folder);
  const sum = await client.call("verify_numeric", { expression: "17*23", claimed_result: 391 });
  assert.equal(sum.structuredContent.ok, true);
  assert.equal((await client.call("measure_complexity", CODE)).structuredContent.ok, true);
  folder.write({ "catalogos/half.oracle": "medida a.b:\n    de metrica_de_funcion" });
  assert.equal((await client.call("measure_complexity", CODE)).isError, true);
});

Deno.test("a tool names the project's measure that failed, and the relation that one misspelt", async () => {
  using folder = new Folder({
    ...config(),
    ...rule("equipo.sin_parametros", "metrica_de_funcion", 'p.metric == "parameter_count" y p.value > 0'),
    ...rule("equipo.paginas", "doc_paginas", 'p.archivo == "a.md"'),
    "a.md": "# A\n",
  });
  await using client = await mcpClient(folder);
  const measured = (await client.call("measure_complexity", CODE)).structuredContent;
  assert.deepEqual([measured.ok, measured.medidas_en_contra.map(({ id }) => id)], [false, ["equipo.sin_parametros"]]);
  assert.match((await client.call("check_docs", {})).structuredContent.avisos[0], /did you mean "doc_pagina"/);
});

Deno.test("a served check of docs says nothing of a page outside its root", async () => {
  using folder = new Folder({ "out.md": "# Out\n", "root/a.md": "[x](../out.md#none) [y](gone.md)\n" });
  await using client = await mcpClient({ path: folder.at("root") });
  const { medidas_en_contra } = (await client.call("check_docs", {})).structuredContent;
  assert.deepEqual(medidas_en_contra.map(({ id, valor }) => [id, valor]), [["docs.enlaces_vivos", 1]]);
});

Deno.test("a first replacement of a plugin's measure is a notice of `changes`", { ignore }, async () => {
  using folder = new Folder(config());
  await commitAll(folder.path);
  folder.write(rule("cobertura.ningun_requisito_en_rojo", "pedido", "p.kg < 0"));
  assert.match((await folder.oracle("changes --lang en")).stdout, /it now replaces the built-in measure/);
});

Deno.test("a shadow on a plugin's measure is on one that exists", async () => {
  const shadowOn = async (id) => {
    const sombra = { [id]: { desde: "2026-01-01", porque: "old code", cota: 1 } };
    using folder = new Folder({ ...PINNED, ...config({ catalogo_base: true, sombra }) });
    return (await folder.oracle("test --quick")).stdout;
  };
  const missing = /✗ meta.ninguna_sombra_sobre_una_medida_que_no_existe/;
  assert.match(await shadowOn("complejidad.critico"), missing);
  assert.doesNotMatch(await shadowOn("complejidad.critica"), missing);
});

Deno.test("a baseline takes nothing from a replacement that groups its rows", async () => {
  using folder = new Folder({
    ...config(),
    "a.js": CODE.code,
    "catalogos/c.oracle": `medida complejidad.critica:
    de metrica_de_funcion m
    agrupar:
        clave archivo = m.file
        agregado total = suma(m.value)
    resumen contar(1)
    umbral <= 0 segun contrato
    alcance "x"
`,
  });
  const { code, output } = await folder.oracle("gate complexity a.js --write-baseline b.json");
  assert.equal(code, 0, output);
  assert.doesNotMatch(folder.read("b.json"), /a\.js/);
});

Deno.test("a relation that nobody declares is never passed over in silence", async () => {
  using folder = new Folder({ ...config(), "a.js": CODE.code, ...rule("my.x", "metrica_de_funcon", "p.value > 0") });
  const hint = /quisiste decir «metrica_de_funcion»/;
  assert.match(JSON.parse((await folder.oracle("gate complexity a.js --json")).stdout).avisos[0], hint);
  const event = { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { file_path: folder.at("a.js") } };
  assert.match((await folder.oracle("hook", { stdin: JSON.stringify(event) })).stdout, hint);
  folder.write(rule("complejidad.critica", "function_metric", "p.value > 0"));
  assert.equal((await folder.oracle("gate complexity a.js")).code, 2);
});

Deno.test("a project's copy of a profile's measure still loads once the built-in one gains notes", async () => {
  const built = Deno.readTextFileSync(`${REPO}catalogs/python/proceso/proceso.arnes_con_bytecode_frio.oracle`);
  const copy = built.replace(/^ *# (red|show):.*\n/gm, "");
  assert.notEqual(copy, built);
  using folder = new Folder({ ...config({ perfiles: ["python"] }), "catalogos/copy.oracle": copy });
  const { code, output } = await folder.oracle("measure list");
  assert.equal(code, 0, output);
});
