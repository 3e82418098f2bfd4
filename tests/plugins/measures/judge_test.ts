import assert from "node:assert/strict";
import { Folder, isInstalled, ORACLE, run } from "../../support/command.ts";
import { config, rule } from "../../support/project.ts";

const FILES = {
  ...rule("envio.peso", "pedido", "p.kg < 0", { requires: true }),
  ...rule("envio.tope", "deposito", "p.tope < 1"),
  "rojo.json": '{"pedido": [\n{"id": "a", "kg": 1},\n{"2": true, "1": "ñ", "kg": -1.0}\n]}',
  "verde.json": '{"pedido": [{"kg": 1}]}',
  "vacio.json": '{"pedido": []}',
  "deposito.json": '{"deposito": []}',
};

Deno.test("a red shows its witness and where it was read", async () => {
  using folder = new Folder(FILES);
  const { code, stdout } = await folder.oracle("juzgar --con rojo.json --con deposito.json");
  assert.equal(code, 1);
  assert.deepEqual(stdout.split("\n"), [
    "✗ envio.peso                                          1 (<= 0)",
    "      → p={'2': True, '1': 'ñ', 'kg': -1.0}",
    "        en rojo.json:3",
    "✓ envio.tope                                          0 (<= 0)",
    "  ayuda: «deposito» no tiene filas: el verde de envio.tope no miró ninguna. Si eso no debe pasar, agregá «requiere deposito»",
    "",
    "VEREDICTO: 1 de 2 medidas en rojo",
    "",
  ]);
});

Deno.test("--json is one line that keeps key order and floats, in any language", async () => {
  using folder = new Folder(FILES);
  assert.equal(
    (await folder.oracle("judge --with rojo.json --json --lang en")).stdout,
    '{"ok": false, "medidas": [{"id": "envio.peso", "valor": 1, "ok": false, "umbral": "<= 0", "porque": "", "alcance": "NO ve el resto", ' +
      '"sin_evidencia": "", "testigos": [{"p": {"2": true, "1": "ñ", "kg": -1.0}}], "en_sombra": false, "supera_su_cota": false}], ' +
      '"no_aplicadas": [{"id": "envio.tope", "faltan": ["deposito"]}]}\n',
  );
});

for (
  const [args, code, said, error] of [
    ["--con verde.json --con deposito.json", 0, /verde en 2 medidas. SIN MIRAR:\n {2}· envio.peso: NO ve el resto/],
    ["--con verde.json", 1, /envio.tope: falta deposito[^]*--parcial/],
    ["--con verde.json --parcial", 0, /NO SE APLICARON \(1\)/],
    ["--con verde.json --medida envio.peso", 0, /verde en 1 medidas/],
    ["--con vacio.json --parcial", 1, /⊘ envio.peso +SIN EVIDENCIA/],
    ["--con pedidos=deposito.json", 1, /SIN MEDIDAS APLICABLES[^]*¿quisiste decir «pedidos»/, "sin_medidas_aplicables"],
    ["--con verde.json --medida envio.pesso", 2, /¿quisiste decir «envio.peso»/, "medida_desconocida"],
    ["--con verde.json --medida envio.tope", 2, /MEDIDA NO APLICABLE/, "medida_no_aplicable"],
    ["--con verde.json --medida envio.peso --medida envio.peso", 2, /repite/, "uso_invalido"],
    ["--con verde.json --con ./verde.json", 2, /se pasó dos veces/, "evidencia_invalida"],
    ["--con nada.json", 2, /no existe «nada.json»/, "evidencia_invalida"],
    ["--con verde.json --con rojo.json", 2, /«pedido» ya vino en verde.json/, "evidencia_invalida"],
    ["--con catalogos", 2, /no tiene ningún archivo de un formato conocido/, "evidencia_invalida"],
    ["--con verde.json --parcal", 2, /¿quisiste decir «--parcial»/, "uso_invalido"],
    ["--con", 2, /le falta su valor/, "uso_invalido"],
    ["--con verde.json --proyecto catalogos", 2, /oracle init/, "sin_proyecto"],
    ["--con verde.json --limite digitso=3", 2, /¿quisiste decir «digitos»/, "uso_invalido"],
  ]
) {
  Deno.test(`juzgar ${args} exits ${code}, and gives one JSON document when asked`, async () => {
    using folder = new Folder(FILES);
    const [text, json] = await Promise.all([folder.oracle(`juzgar ${args}`), folder.oracle(`juzgar --json ${args}`)]);
    assert.match(text.output, said);
    const document = JSON.parse(json.stdout);
    assert.deepEqual([text.code, json.code, document.ok, document.error], [code, code, code === 0, error]);
  });
}

Deno.test("a misspelt field is shown in its measure, and the other measures still judge", async () => {
  using folder = new Folder({ ...FILES, ...rule("envio.zona", "pedido", "p.kgs > 1") });
  const { code, stdout, stderr } = await folder.oracle("juzgar --con verde.json --parcial");
  assert.equal(code, 2);
  assert.match(stdout, /✓ envio.peso[^]*1 no se pudieron juzgar/);
  assert.deepEqual(stderr.split("\n").slice(1, -1), [
    "  --> catalogos/envio.zona.oracle:3:11",
    "  3 |     donde p.kgs > 1",
    "    |           ^^^^^",
    "  la fila está en verde.json:1",
    "  ayuda: ¿quisiste decir «kg»?",
  ]);
});

Deno.test("all of a catalog's faults come in one run", async () => {
  using folder = new Folder({
    ...FILES,
    ...rule("a.uno", "r", "p.v = 1"),
    ...rule("a.dos", "r", "f(1)"),
    "catalogos/z.oracle": FILES["catalogos/envio.peso.oracle"],
    "macros/m.oracle": "",
  });
  const { code, stdout } = await folder.oracle("juzgar --con verde.json --json");
  const files = JSON.parse(stdout).diagnosticos.map((each) => each.archivo);
  assert.deepEqual([code, files], [2, [
    "macros/m.oracle",
    "catalogos/a.dos.oracle",
    "catalogos/a.uno.oracle",
    "catalogos/z.oracle",
  ]]);
});

for (
  const [shadow, evidence, code, said] of [
    [
      { desde: "2026-01-01", porque: "deuda" },
      "rojo",
      0,
      /\[EN SOMBRA\] \(desde 2026-01-01; porque: deuda\)[^]*verde por sombra/,
    ],
    [{ cota: 1 }, "rojo", 0, /verde por sombra/],
    [{ cota: 0 }, "rojo", 1, /SUPERA SU COTA 0/],
    [{}, "vacio", 1, /SIN EVIDENCIA/],
    [{ cota: -1 }, "rojo", 2, /PROYECTO INVÁLIDO.*cota/],
  ]
) {
  Deno.test(`the shadow ${JSON.stringify(shadow)} on ${evidence} exits ${code}`, async () => {
    using folder = new Folder({ ...FILES, ...config({ sombra: { "envio.peso": shadow } }) });
    const result = await folder.oracle(`juzgar --con ${evidence}.json --parcial`);
    assert.match(result.output, said);
    assert.equal(result.code, code);
  });
}

Deno.test("the project is the flag's, then the variable's, then the nearest one upwards", async () => {
  using folder = new Folder({
    ...FILES,
    "a/b/.keep": "",
    "otro/catalogs/x.oracle": Object.values(rule("otro.x", "pedido", "false"))[0],
  });
  const judged = async (args, env) =>
    (await folder.oracle(`juzgar --con ../../verde.json --parcial ${args}`, { cwd: folder.at("a/b"), env })).stdout
      .split(" ")[1];
  const env = { ORACLE_PROYECTO: folder.at("otro") };
  assert.deepEqual([await judged(""), await judged("", env), await judged("--proyecto ../..", env)], [
    "envio.peso",
    "otro.x",
    "envio.peso",
  ]);
});

Deno.test("English comes from the flag, the variable or oracle.json, which may have comments", async () => {
  using folder = new Folder(FILES);
  assert.match((await folder.oracle("--lang en juzgar --nada")).stderr, /^BAD USAGE/);
  assert.match((await folder.oracle("juzgar --con rojo.json", { env: { ORACLE_LANG: "en" } })).stdout, /VERDICT/);
  folder.write({
    "oracle.json":
      '\ufeff{ // ours\r\n"esquema": "oracle.proyecto/v1", /* "idioma": "es" */ "idioma": "en", "sintaxis": "0.8", }',
  });
  assert.match((await folder.oracle("juzgar --con rojo.json")).stdout, /VERDICT/);
  assert.match((await folder.oracle("juzgar --con rojo.json --lang es")).stdout, /VEREDICTO/);
});

Deno.test("a measure that is a symbolic link is refused", async () => {
  using folder = new Folder(FILES);
  Deno.symlinkSync(folder.at("verde.json"), folder.at("catalogos/x.oracle"));
  assert.match((await folder.oracle("juzgar --con verde.json")).stderr, /enlace simbólico/);
});

Deno.test("juzgar runs with read access alone", async () => {
  using folder = new Folder({ ...FILES, "pedido.csv": "kg\n1\n", "pedido.yaml": "- kg: 1\n" });
  for (const file of ["verde.json", "pedido.csv", "pedido.yaml"]) {
    const { code, output } = await run([
      ...ORACLE.map((word) => word === "-A" ? "--allow-read=." : word),
      "juzgar",
      "--con",
      file,
      "--parcial",
    ], { cwd: folder.path });
    assert.equal(code, 0, output);
  }
});

Deno.test("control characters in evidence never go out raw", async () => {
  const hostile = "\x1b[2J\x9b\u202e\nVEREDICTO: verde";
  using folder = new Folder({ ...FILES, "e.json": JSON.stringify({ pedido: [{ id: hostile, kg: -1 }] }) });
  const [text, json] = [await folder.oracle("juzgar --con e.json"), await folder.oracle("juzgar --con e.json --json")];
  assert.ok(text.stdout.includes("p=\\x1b[2J\\x9b\\u202e\\nVEREDICTO"));
  assert.ok(!["\x1b", "\x9b", "\u202e"].some((character) => json.stdout.includes(character)));
  assert.equal(JSON.parse(json.stdout).medidas[0].testigos[0].p.id, hostile);
});

Deno.test("many witnesses print as three and a count, all stream as JSON, and a closed pipe ends quietly", async () => {
  using folder = new Folder({ ...FILES, "pedido.jsonl": '{"kg": -1}\n'.repeat(200_000) });
  assert.match((await folder.oracle("juzgar --con pedido.jsonl")).stdout, /; p=\{'kg': -1\} \+199997\n/);
  assert.equal(
    JSON.parse((await folder.oracle("juzgar --con pedido.jsonl --json")).stdout).medidas[0].testigos.length,
    200_000,
  );
  const args = [...ORACLE.slice(1), "juzgar", "--con", "pedido.jsonl", "--json"];
  const child = new Deno.Command(ORACLE[0], { args, cwd: folder.path, stdout: "piped", stderr: "piped" }).spawn();
  await child.stdout.cancel();
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 1]);
});

const HAS_TERMINAL = Deno.build.os === "linux" && await isInstalled("script", "--version");

function inTerminal(folder, args, env) {
  const command = [...ORACLE, ...args.split(" ")].map((word) => `'${word}'`).join(" ");
  return run(["script", "-qec", command, "/dev/null"], {
    cwd: folder.path,
    env: { TERM: "xterm", NO_COLOR: "", ORACLE_LANG: "es", ...env },
  });
}

Deno.test("colour appears on a terminal, unless NO_COLOR is set", { ignore: !HAS_TERMINAL }, async () => {
  using folder = new Folder(FILES);
  assert.ok((await inTerminal(folder, "juzgar --con rojo.json")).stdout.includes("\x1b[31m✗"));
  assert.ok(!(await inTerminal(folder, "juzgar --con rojo.json", { NO_COLOR: "1" })).stdout.includes("\x1b[3"));
});

Deno.test("a large file shows progress on a terminal alone", { ignore: !HAS_TERMINAL }, async () => {
  using folder = new Folder({ ...FILES, "pedido.jsonl": `{"kg": 1, "nota": "${"x".repeat(1000)}"}\n`.repeat(40_000) });
  assert.match(
    (await inTerminal(folder, "juzgar --con pedido.jsonl")).stdout,
    /leyendo pedido.jsonl: 3\d MiB \(\d+%\)/,
  );
  assert.equal((await folder.oracle("juzgar --con pedido.jsonl")).stderr, "");
});

Deno.test("a green on a table's column with no value in any row says so", async () => {
  using folder = new Folder({
    "catalogs/a.kg.oracle": `range a.kg:
    from parcel p
    field p.kg
    min 0
    max 9
    threshold <= 0 by contract
    scope universal
    blind_spot "does NOT see rows with no value"
`,
    "empty.csv": "id,kg\n1,\n2,NA\n",
    "sparse.csv": "id,kg\n1,\n2,3\n",
    "large.csv": `id,kg\n${"1234567,3\n".repeat(900_000)}`,
  });
  const judged = (file) => folder.oracle(`judge --lang en --null-marker NA --with parcel=${file}`);
  const empty = await judged("empty.csv");
  assert.equal(empty.code, 0);
  assert.match(empty.stdout, /"parcel.kg" has no value in any row: the green of a.kg looked at none/);
  for (const file of ["sparse.csv", "large.csv"]) {
    const { code, stdout } = await judged(file);
    assert.deepEqual([code, stdout.includes("help:")], [0, false], file);
  }
});
