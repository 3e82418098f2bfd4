/** The language's additions through the real command. */
import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { config, rule, storedCase } from "../../support/project.ts";

const LATE = "dias_entre(fecha(p.envio.dia), hoy()) > 2";

Deno.test("today() comes from the flag, and in a case from its date, which `changes` watches", async () => {
  using folder = new Folder({
    ...config(),
    ...rule("envio.tarde", "pedido", LATE),
    ...storedCase("1-rojo", "envio.tarde", "falso_verde", 'pedido: envio\n    {"dia": "2025-12-29"}'),
    ...storedCase("2-verde", "envio.tarde", "verde_correcto", 'pedido: envio.dia\n    "2025-12-30"'),
    "pedido.yaml": "- envio:\n    dia: 2030-01-01\n",
  });
  assert.equal((await folder.oracle("test")).code, 0);
  assert.equal((await folder.oracle("juzgar --con pedido.yaml --hoy 2030-01-03")).code, 0);
  const late = await folder.oracle("juzgar --con pedido.yaml", { env: { ORACLE_HOY: "2030-01-04" } });
  assert.match(late.stdout, /✗ envio.tarde[^]*hoy\(\) es 2030-01-04/);
  assert.equal((await folder.oracle("juzgar --con pedido.yaml --hoy 2030-02-30")).code, 2);

  await commitAll(folder.path);
  folder.write({
    ...rule("envio.tarde", "pedido", `${LATE} y fecha(p.envio.dia) no en ["2025-12-29"]`),
    "corpus/2-verde.caso": folder.read("corpus/2-verde.caso").replace("2026-01-01", "2025-12-30"),
  });
  const { stdout } = await folder.oracle("cambios --desde HEAD");
  assert.match(stdout, /envio.tarde[^]*2025-12-29/);
  assert.match(stdout, /2-verde/);
});

Deno.test("a count of a field and a misspelt key are remarked on, and explain shows only what was evaluated", async () => {
  using folder = new Folder({
    ...config({ idioma: "en" }),
    "catalogs/a.b.oracle": `measure a.b:
    from pod p
    where row_number(p) > 1 and (missing(p.spec.usr) or p.spec.usr < 1)
    summary count(p.kg)
    threshold <= 1 by contract
    blind_spot "x"
`,
    "pod.json": '[{"spec": {"user": 0}}, {"spec": {"user": 1}}]',
  });
  const judged = await folder.oracle("judge --with pod.json");
  assert.match(judged.stdout, /a.b.oracle:4: count\(p.kg\) counts every row.*sum\(not missing\(p.kg\)\)/);
  assert.match(judged.stdout, /asks for "spec.usr".*did you mean "spec.user"/);
  assert.equal(judged.code, 0);
  assert.match((await folder.oracle("test --quick")).stdout, /⚠ count\(p.kg\)[^]*a.b.oracle:4:19/);
  const { stdout } = await folder.oracle("explain a.b --with pod.json --row 1");
  assert.match(stdout, /row_number\(p\) {2}⇒ 2[^]*missing\(p.spec.usr\) {2}⇒ True/);
  assert.doesNotMatch(stdout, /p.spec.usr < 1 {2}⇒ "|^ +p.spec.usr < 1/m);
});

Deno.test("a nested field reads the same with --flatten, and --null-absent reaches a nested null", async () => {
  const rows = '[{"a": {"kg": 1, "tags": ["x"], "b": {}}}, {"a": {"kg": null, "tags": []}}, {"c": 1}]';
  using folder = new Folder({
    ...config(),
    ...rule("a.kg", "r", "tiene(p.a.kg) y p.a.kg > 0"),
    ...rule("a.objeto", "r", "tiene(p.a.b)"),
    ...rule("a.tags", "r", '"x" no en si_falta(p.a.tags, [])'),
    ...rule("a.trigger", "w", "tiene(p.on.pull_request)"),
    // Large enough for the fast reader.
    "r.json": rows + " ".repeat(1 << 20),
    "w.yaml": "- on:\n    pull_request:\n- on: { push: 1 }\n",
  });
  for (const flags of ["--null-ausente", "--null-ausente --aplanar"]) {
    const { stdout, output } = await folder.oracle(`juzgar --con r.json --con w.yaml --json ${flags}`);
    assert.deepEqual(JSON.parse(stdout).medidas.map(({ valor }) => valor), [1, 1, 2, 1], output);
  }
});

Deno.test("a table's reader takes the decimal mark that a rule states, and leaves bad cells to is_number", async () => {
  const rows = '1.234,"1,234",7\n2.500,"2,500",(2.5)\n3.000,"3,000",5%\n';
  using folder = new Folder({
    ...config(),
    ...rule("a.coma", "r", 'numero(p.a, ",") > 2000'),
    ...rule("a.punto", "r", 'numero(p.b, ".") > 2000'),
    ...rule("a.sucio", "r", "no es_numero(p.c)"),
  });
  // The second file is large enough for the fast reader.
  for (const copies of [1, 25_000]) {
    folder.write({ "r.csv": `a,b,c\n${rows.repeat(copies)}` });
    const { stdout, output } = await folder.oracle("juzgar --con r.csv");
    assert.deepEqual([...stdout.matchAll(/✗ \S+ +(\d+)/g)].map(([, count]) => count / copies), [2, 2, 1], output);
  }
});

Deno.test("the table macros point at the rows that break them", async () => {
  const measure = (head, lines, limit) => ({
    [`catalogs/${head.split(" ")[1]}.oracle`]: `${head}:\n${
      ["from item i", ...lines, `threshold ${limit} by contract`, "scope universal", 'blind_spot "x"']
        .map((line) => `    ${line}\n`).join("")
    }`,
  });
  using folder = new Folder({
    ...config({ idioma: "en" }),
    ...measure("unique a.pair", ["field [i.order, i.line]"], "<= 0"),
    ...measure("share a.few", ["condition missing(i.email)"], "<= 0.1"),
    ...measure("measure a.most", ["summary share(has(i.email))"], ">= 0.9"),
    ...measure("measure a.mean", ["summary average(has(i.email))"], ">= 0.9"),
    ...measure("fresh a.recent", ["field i.day"], "<= 2"),
    "item.csv": "order,line,email,day\n1,1,a,2025-01-01\n1,2,,2025-01-09\n2,1,b,2025-01-02\n1,2,c,2025-01-03\n",
  });
  const { stdout } = await folder.oracle("judge --with item.csv --today 2025-01-20");
  assert.match(stdout, /a.pair +1 .*\n.*'value1': 1, 'value2': 2, 'n': 2}\n +at item.csv:3, item.csv:5\n/);
  assert.match(stdout, /a.few +0.25 .*\n.*\n +at item.csv:3\n/);
  assert.match(stdout, /a.most +0.75 .*\n.*\n +at item.csv:3\n/);
  assert.match(stdout, /a.mean +0.75 .*\n.* \+1\n/);
  assert.match(stdout, /a.recent +11 .*\n +→ _={'latest': '2025-01-09'}\n/);
});

Deno.test("format never turns a call of the project's function into one of a built-in, or the reverse", async () => {
  const english = (test) =>
    `measure a.b:\n    from r p\n    where ${test}\n    summary count(1)\n` +
    '    threshold <= 0 by contract\n    scope universal\n    blind_spot "x"\n';
  using folder = new Folder({
    ...config(),
    "escalares.ts": "export function date(number: string) { return number; }",
    "catalogs/own.oracle": english("date(p.a) == number(p.b)"),
    "catalogs/ours.oracle": english("fecha(p.a) == p.b"),
  });
  await folder.oracle("format catalogs --lang es --write");
  assert.match(folder.read("catalogs/own.oracle"), /donde date\(p.a\) == numero\(p.b\)/);
  assert.match(folder.read("catalogs/ours.oracle"), /donde fecha\(p.a\)/);
  assert.equal((await folder.oracle("format catalogs --lang en --write")).code, 1);
  assert.match(folder.read("catalogs/own.oracle"), /where `date`\(p.a\) == number\(p.b\)/);
  assert.match(folder.read("catalogs/ours.oracle"), /donde fecha\(p.a\)/);
});
