/** Many files for one relation, and sources named in oracle.json. */
import assert from "node:assert/strict";
import { Folder, inParallel } from "../../support/command.ts";
import { mcpClient } from "../../support/mcp_client.ts";
import { config, rule } from "../../support/project.ts";
import { rowsOf } from "../../support/sources.ts";

const TREE = {
  "m/a.yaml": "n: 1\n",
  "m/b.csv": "n\n2\n3\n",
  "m/.in/c.json": '\n[{"n": 4}]',
  "m/notes.md": "# Notes\n",
  "m/._a.yaml": "\0\0",
  "m/node_modules/d.yaml": "n: 5\n",
};

const STEPS = {
  ...rule("ci.fijado", "paso", 'tiene(p.uses) y p._clave != "libre" y no (p.uses == "ok")'),
  ".github/workflows/a.yml": "jobs:\n  libre:\n    steps:\n      - uses: x\n",
  ".github/workflows/b.yml": "jobs:\n  ship:\n    steps:\n      - run: make\n      - uses: x\n",
};
const SOURCE = ".github/workflows/*.yml#$.jobs.*.steps[*]";

const places = (rows) => typeof rows === "string" ? rows : rows.map(({ at }) => at);

Deno.test("globs, folders and repeats feed one relation, each file once", async () => {
  for (
    const [inputs, expected] of [
      ["t=m", ["m/.in/c.json:2", "m/a.yaml:1", "m/b.csv:2", "m/b.csv:3"]],
      ["t=**/*.{yaml,json}", ["m/.in/c.json:2", "m/a.yaml:1"]],
      ["t=*/node_modules/*", ["m/node_modules/d.yaml:1"]],
      [["t=m/b.csv", "t=m/a.yaml", "t=m/?.yaml"], ["m/b.csv:2", "m/b.csv:3", "m/a.yaml:1"]],
      [{ relation: "t", paths: ["m"], excluded: ["m/.in", "**/*.csv"], options: {} }, ["m/a.yaml:1"]],
    ]
  ) assert.deepEqual(places(await rowsOf(TREE, inputs)), expected);
  const rows = await rowsOf(TREE, ["t=m/a.yaml", "t=m/b.csv"], { read: ["_file", "_line", "_index"] });
  assert.deepEqual(rows.map(Object.values).map((row) => row.slice(0, 4)), [
    [1, "m/a.yaml", 1, 0],
    [2, "m/b.csv", 2, 0],
    [3, "m/b.csv", 3, 1],
  ]);
});

Deno.test("a source that gives no file, or a file that cannot be read, is refused", async () => {
  for (
    const [files, inputs, said, options] of [
      [TREE, ["t=m/a.yaml", "t=m/*.yml"], /no file matches "m\/\*.yml"/],
      [TREE, "t=gone/**", /no file matches/],
      [{ "m/notes.md": "#" }, "t=m", /holds no file of a known format/],
      [TREE, "t=m/*", /m\/notes.md.* is Markdown/],
      [TREE, ["t=m/a.yaml", "t=./m/a.yaml"], /given twice/],
      [{ "a.json": "[{}]", "b.json": "" }, "t=*.json", /b.json.*empty/],
      [{ "a.tf": "", "b.tf": "\n" }, "t=*.tf#$.resource", /a.tf.*empty/],
      [{ "a.json": '[["clave", ["a"]]]', "b.json": '[["clave", ["b"]]]' }, "t=*.json", /key of the relation "t"/],
      [{ "a.csv": "id\n7\n", "b.csv": "id\nx\n7\n" }, "t=*.csv", /b.csv:2 .*"id".*a.csv/, { read: ["id"] }],
    ]
  ) assert.match(await rowsOf(files, inputs, options), said);
  assert.deepEqual(await rowsOf({ "a.tf": "", "b.tf": "n = 1\n" }, "t=*.tf#$.n"), [{ value: 1, at: "b.tf:1" }]);
});

Deno.test("flattening numbers rows across files, and gives a child its own line", async () => {
  const files = { "a.yaml": "n: 1\nl:\n- 5\n", "b.yaml": "n: 2\nl:\n- 6\n- 7\n" };
  const rows = await rowsOf(files, "t=*.yaml", { flatten: true }, "t_l");
  assert.deepEqual(rows.map(({ _padre, _fila, at }) => [_padre, _fila, at]), [[0, 0, "a.yaml:3"], [1, 1, "b.yaml:3"], [
    1,
    2,
    "b.yaml:4",
  ]]);
  const nested = await rowsOf({ "a.json": '{"n": 1,\n"l": [\n5,\n6]}' }, "t=a.json", { flatten: true }, "t_l");
  assert.deepEqual(places(nested), ["a.json:3", "a.json:4"]);
});

Deno.test("a bare judge reads oracle.json's sources, and every format locates the row", async () => {
  using folder = new Folder({ ...STEPS, ...config({ sources: { paso: SOURCE } }) });
  const formats = {
    text: "en .github/workflows/b.yml:5",
    json: '"origenes": [{"p": {"archivo": ".github/workflows/b.yml", "linea": 5}}]',
    github: "file=.github/workflows/b.yml,line=5",
    sarif: '"startLine": 5',
    junit: ".github/workflows/b.yml:5",
    markdown: ".github/workflows/b.yml:5",
    html: ".github/workflows/b.yml:5",
  };
  await inParallel(Object.entries(formats), async ([format, place]) => {
    const { code, output } = await folder.oracle(`juzgar --formato ${format}`);
    assert.ok(output.includes(place), output);
    assert.equal(code, 1);
  });
});

Deno.test("a flag replaces its relation's source alone, and a measure needs only its own", async () => {
  const sources = { paso: SOURCE, pedido: { rutas: "no/*.csv", decimal: "coma" } };
  using folder = new Folder({
    ...STEPS,
    ...rule("envio.peso", "pedido", "p.kg < 0"),
    ...config({ fuentes: sources }),
    "p.csv": "kg\n1\n",
  });
  const [bare, replaced, one, misspelt] = await inParallel([
    "juzgar",
    "juzgar --con pedido=p.csv",
    "explicar ci.fijado",
    "juzgar --medida ci.fijado --con paso=.github#$.job.*",
  ], (args) => folder.oracle(`${args} --lang en`));
  assert.deepEqual([bare.code, replaced.code, one.code, misspelt.code], [2, 1, 0, 0]);
  assert.match(bare.stderr, /no file matches "no\/\*.csv"/);
  assert.match(replaced.stdout, /✗ ci.fijado[^]*✓ envio.peso/);
  assert.match(misspelt.stdout, /no "job" there, but there is "jobs"/);
});

Deno.test("under a selector, a null is a key with no value", async () => {
  using folder = new Folder({
    ...rule("ci.a", "evento", "tiene(p.pull_request)"),
    ...rule("ci.b", "evento", "falta(p.push.branches) y si_falta(p.tope, 0) == 0"),
    "ci (1)/ci.yml": "on:\n  pull_request:\n  push: null\n  tope: ~\n  otro:\n",
  });
  const { stdout } = await folder.oracle(["juzgar", "--json", "--con", "evento=**/ci (1)/*#$.on"]);
  assert.deepEqual(JSON.parse(stdout).medidas.map(({ valor }) => valor), [1, 1]);
});

Deno.test("under a selector, a written null does not pass for a value", async () => {
  using folder = new Folder({
    ...rule("a.kg", "t", "no tiene(p.kg)"),
    "a.json": '{"items": [{"kg": 1}, {"kg": null}]}',
  });
  const args = ["juzgar", "--con", "t=a.json#$.items[*]"];
  const refused = await folder.oracle(args);
  assert.equal(refused.code, 2);
  assert.match(refused.stdout + refused.stderr, /--null-ausente/);
  assert.equal((await folder.oracle([...args, "--null-ausente"])).code, 1);
});

Deno.test("a measure reads a .env's secrets, and neither a witness nor an error shows them", async () => {
  using folder = new Folder({
    ...rule("a.b", "t", 'p.DB_PASSWORD == "swordfish"'),
    ...rule("a.c", "t", "numero(p.URL) > 1"),
    ".env": `DEBUG=true\nPORT=8080\nSTAGE=prod\nDB_PASSWORD=swordfish\nPIN=4711\nURL=pg://a:${"k9X".repeat(40)}@h\n`,
  });
  for (const format of ["text", "json"]) {
    const { output } = await folder.oracle(`juzgar --con t=.env --formato ${format}`);
    assert.match(output, /true.*8080.*prod.*\[…\].*\[…\].*\[…\][^]*'\[…\]' no se puede leer/);
    assert.doesNotMatch(output, /swordfish|4711|k9X/);
  }
  assert.match((await folder.oracle("explicar a.b --con t=.env --fila 0")).stdout, /DB_PASSWORD +⇒ '\[…\]'/);
});

Deno.test("a .env's secret is not in what is made of it, in a type error, or in an observed case", async () => {
  using folder = new Folder({
    ...rule("a.b", "t", 'minusculas(p.PASSWORD) == "changeme" o p.USER == "root-1"'),
    ...rule("a.c", "t", 'contiene(p.PASSWORD, "Sword")'),
    ".env": "PASSWORD=Swordfish\nUSER=root-1\n",
  });
  const explained = await folder.oracle("explicar a.b --con t=.env --fila 0");
  assert.match(explained.stdout, /minusculas\(p.PASSWORD\) +⇒ '\[…\]'/);
  await folder.oracle("caso observar a.b --con t=.env");
  assert.match(folder.read("corpus/a/001-b-observado.caso"), /"secret-1", "root-1"/);
  const refused = await folder.oracle("caso observar a.c --con t=.env");
  assert.match(refused.stderr, /puede ser un secreto[^]*--conservar PASSWORD/);
  await folder.oracle("caso observar a.c --con t=.env --conservar PASSWORD");
  assert.match(folder.read("corpus/a/002-c-observado.caso"), /"Swordfish"/);
  folder.write({ "relaciones/t.relacion": 'relacion t:\n    PASSWORD: entero sin_unidad\n    alcance "x"\n' });
  assert.match((await folder.oracle("juzgar --con t=.env")).stderr, /«\[…\]», en «PASSWORD», no es un entero/);
});

Deno.test("an error in a .env file does not quote its line", async () => {
  using folder = new Folder({ ...rule("a.b", "t", "tiene(p.B)"), ".env": 'B=1\nTOKEN="hunter2\n' });
  const { stderr } = await folder.oracle("juzgar --con t=.env");
  assert.match(stderr, /\.env:2/);
  assert.doesNotMatch(stderr, /hunter2/);
});

Deno.test("an INI file's numbers are not ordered as text", async () => {
  using folder = new Folder({
    ...rule("a.texto", "t", "p.n < p.m"),
    ...rule("a.numero", "u", "numero(p.n) < numero(p.m)"),
    "a.ini": "n = 9\nm = 10\n",
  });
  const asText = await folder.oracle("juzgar --medida a.texto --con t=a.ini");
  assert.match(asText.stderr, /«9» es texto[^]*numero\(…\)/);
  assert.equal((await folder.oracle("juzgar --medida a.numero --con u=a.ini")).code, 1);
});

Deno.test("a wrong source in oracle.json is refused on its line", async () => {
  const sources = {
    a: { path: "a.csv" },
    b: "-",
    c: { paths: "a", read_as: "tomll" },
    d: { rutas: "a", paths: "a" },
    e: [],
  };
  using folder = new Folder({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sources }, null, 1) });
  const { code, stderr } = await folder.oracle("juzgar --lang en");
  assert.match(stderr, /oracle.json:5[^]*"paths"[^]*standard input[^]*"toml"[^]*same key[^]*not empty/);
  assert.equal(code, 2);
});

Deno.test("a clean SARIF is green under a rule on its flattened lists", async () => {
  using folder = new Folder({
    ...rule("lint.lugar", "s_runs_results_locations", 'p.uri == "a"'),
    "a.sarif": '{"version": "2.1.0", "runs": [{"results": []}]}',
  });
  assert.equal((await folder.oracle("juzgar --con s=a.sarif --aplanar")).code, 0);
});

Deno.test("the MCP tools judge the project's sources, and none outside its root", async () => {
  using outside = new Folder({ "a.yml": "uses: x\n" });
  using folder = new Folder({ ...STEPS, ...config({ sources: { paso: SOURCE } }) });
  await using client = await mcpClient(folder);
  const { structuredContent: { ok, medidas: [{ origenes }] } } = await client.call("oracle_judge", {});
  assert.deepEqual([ok, origenes], [false, [{ p: { archivo: ".github/workflows/b.yml", linea: 5 } }]]);
  folder.write(config({ sources: { paso: `${outside.path}/*.yml` } }));
  const { content } = await client.call("oracle_evaluate", { medida: { id: "ci.fijado" } });
  assert.match(content[0].text, /^RUTA_FUERA_DEL_PROYECTO/);
});
