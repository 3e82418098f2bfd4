/** Every form of input in docs/evidence.md, through the real command. */
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { Folder, isInstalled, ORACLE, run } from "../support/command.ts";
import { config, rule } from "../support/project.ts";

const EVERY_ROW = rule("envio.todo", "pedido", 'tiene(hecho(p), "id") o true');
const READS_FIELDS = rule("envio.zeta", "pedido", "false y p.kg > 0 y p.id == p.id");
const CLEAN =
  '[{"id": "007", "kg": 1234.5, "nota": "año, \\"uno\\"\\ndos", "urgente": true}, {"id": "8", "kg": -2.0, "urgente": false}]';
const CSV = 'id,kg,nota,urgente\n007,1234.5,"año, ""uno""\ndos",true\n8,-2,,false\n';
const LINES = CLEAN.slice(1, -1).replace("}, {", "}\n\n{");
const YAML =
  '- id: 007\n  kg: 1234.5\n  nota: "año, \\"uno\\"\\ndos"\n  urgente: true\n---\nid: "8"\nkg: -2.0\nurgente: false\n';

const narrow = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const wide = (text) => new Uint8Array(Uint16Array.from(text, (character) => character.charCodeAt(0)).buffer);
const declared = (fields) => ({
  "relaciones/pedido.relacion": `relacion pedido:\n${
    fields.map((field) => `    ${field}\n`).join("")
  }    alcance "x"\n`,
});

/** The rows that Oracle read, as JSON text, or what it said instead. */
async function read(files, args, stdin) {
  using folder = new Folder({ ...EVERY_ROW, ...READS_FIELDS, ...files });
  const { stdout, stderr, code } = await folder.oracle(
    `juzgar --json --lang en --medida envio.todo ${args ?? `--con ${Object.keys(files)[0]}`}`,
    { stdin },
  );
  return code === 2 ? stderr : /"testigos": (.*), "en_sombra"/.exec(stdout)[1].replace(/\{"p": (\{.*?\})\}/g, "$1");
}

for (
  const [form, files, args, stdin] of [
    ["JSON, relations by name", { "e.json": `{"pedido": ${CLEAN}}` }],
    ["JSON, a bare list named by its file", { "Pedido.json": CLEAN }],
    ["JSON Lines", { "pedido.jsonl": LINES }],
    ["JSON Lines in a .json file", { "pedido.json": LINES }],
    ["CSV", { "pedido.csv": CSV }],
    ["TSV", { "pedido.tsv": CSV.replace(/,(?! )/g, "\t") }],
    ["YAML, every document", { "pedido.yaml": YAML }],
    ["YAML, relations by name", { "e.yml": `pedido: ${CLEAN}` }],
    ["a name given on the command line", { "export 1.txt": CSV, "x.csv": CSV }, "--con pedido=x.csv"],
    ["gzip", { "pedido.csv.gz": gzipSync(CSV) }],
    ["gzip in several members", {
      "pedido.jsonl.gz": Uint8Array.from([...gzipSync(LINES.slice(0, 30)), ...gzipSync(LINES.slice(30))]),
    }],
    ["standard input, JSON", {}, "--con -", `{"pedido": ${CLEAN}}`],
    ["standard input, gzipped JSON Lines", {}, "--con pedido=-", gzipSync(LINES)],
    ["standard input, CSV", {}, "--con pedido=-", CSV],
    ["standard input, YAML", {}, "--con pedido=-", YAML],
    ["a BOM and CRLF", { "pedido.csv": `\ufeff${CSV.replaceAll("\n", "\r\n")}` }],
    ["UTF-16", { "pedido.json": wide(`\ufeff${CLEAN}`) }],
    ["UTF-16 with no BOM", { "pedido.csv": wide(CSV) }],
    ["Windows-1252", { "pedido.csv": narrow(CSV) }],
    ["semicolons and decimal commas", {
      "pedido.csv": 'id;kg;nota;urgente\n007;1.234,5;"año, ""uno""\ndos";VERDADERO\n8;-2;;FALSO\n',
    }],
    ["a sep= line", { "pedido.csv": `sep=|\n${CSV.replace(/,(?! )/g, "|")}` }],
    ["thousands separators", { "pedido.csv": CSV.replace("1234.5", '"1,234.5"') }],
    ["blank rows, and a title above the header", {
      "pedido.csv": `Pedidos de marzo,,,\nExportado:,ayer\n\n${CSV.replace("\n8", "\n\n,,,\n8")}\n`,
    }, "--con pedido.csv --filas-vacias omitir"],
    ["spaces and letter case in headers", {
      "pedido.csv": CSV.replace("id,kg,nota,urgente", " ID , Kg,NOTA,Urgente "),
    }],
    [
      "null read as absent",
      { "pedido.json": CLEAN.replace("-2.0,", '-2.0, "nota": null,') },
      "--con pedido.json --null-ausente",
    ],
  ]
) Deno.test(`${form} gives the clean file's rows`, async () => assert.equal(await read(files, args, stdin), CLEAN));

for (
  const [what, csv, rows, extra = {}, flags = ""] of [
    [
      "whole numbers stay integers, however long",
      "kg\n1\n-12345678901234567890\n",
      '[{"kg": 1}, {"kg": -12345678901234567890}]',
    ],
    [
      "codes and telephone numbers stay text",
      "id,tel,ip\n01,+34600,192.168.100.200\n2,600 123 456,10.100.100.100\n",
      '[{"id": "01", "tel": "+34600", "ip": "192.168.100.200"}, {"id": "2", "tel": "600 123 456", "ip": "10.100.100.100"}]',
    ],
    ["a dot is a decimal mark in a plain file", "id,kg\na,1.234\n", '[{"id": "a", "kg": 1.234}]'],
    [
      "one cell settles the mark of its column",
      "id;kg\na;1,234\nb;0,5\n",
      '[{"id": "a", "kg": 1.234}, {"id": "b", "kg": 0.5}]',
    ],
    ["one column with decimal commas has no delimiter", "kg\n1,5\n2,25\n", '[{"kg": 1.5}, {"kg": 2.25}]'],
    ["--decimal settles an ambiguous cell", 'id,kg\na,"1,234"\n', '[{"id": "a", "kg": 1234}]', {}, "--decimal punto"],
    [
      "a declaration gives the types",
      "id,kg,n,ok\n1,2,007,sí\n",
      '[{"id": "1", "kg": 2.0, "n": 7, "ok": true}]',
      declared(["id: texto", "kg: flotante kg", "n: entero sin_unidad", "ok: booleano"]),
    ],
    [
      "a header takes the name that the project uses",
      "Peso Neto,Order ID\n1,2\n",
      '[{"pesoneto": 1, "order_id": 2}]',
      declared(["pesoneto: entero kg"]),
    ],
    ["a header alone is a relation with no rows", "id,kg\n", "[]"],
  ]
) {
  Deno.test(`in a table, ${what}`, async () =>
    assert.equal(await read({ "pedido.csv": csv, ...extra }, `--con pedido.csv ${flags}`), rows));
}

for (
  const [what, files, said, args] of [
    [
      "an ambiguous comma",
      { "pedido.csv": 'id,kg\na,5\nb,"1,234"\n' },
      /"1,234" of the column "kg" is ambiguous[^]*pedido.csv:3[^]*--decimal/,
    ],
    ["an ambiguous dot among semicolons", { "pedido.csv": "id;kg\na;1.234\n" }, /is ambiguous/],
    ["two conventions in one column", { "pedido.csv": "id;kg\na;1,5\nb;2.5\n" }, /does not read like the others/],
    ["a placeholder among numbers", { "pedido.csv": "id,kg\na,1\nb,N/A\n" }, /"N\/A"[^]*pedido.csv:3/],
    [
      "a cell of another type than declared",
      { "pedido.csv": "kg\n1.5\n", ...declared(["kg: entero kg"]) },
      /not of type integer/,
    ],
    [
      "a row with a cell too many",
      { "pedido.csv": 'id,kg\n"a\nb",1\nc,1,5\n' },
      /3 cell\(s\) and the header has 2[^]*pedido.csv:4/,
    ],
    ["an unclosed quote", { "pedido.csv": 'id,kg\n"a,1\n"b",2\n' }, /unclosed quote/],
    ["a row of totals", { "pedido.csv": "id,kg\na,1\nb,2\nTotal,3\n" }, /looks like a total[^]*pedido.csv:4/],
    ["an accountant's negative", { "pedido.csv": "id,kg\na,1\nb,(2.5)\n" }, /"\(2.5\)" does not read like/],
    ["a repeated header", { "pedido.csv": "id,kg\na,1\nid,kg\n" }, /header is repeated/],
    ["two columns with one name", { "pedido.csv": "kg,KG\n1,2\n" }, /two columns/],
    ["a table with no header", { "pedido.csv": "1,2\n3,4\n" }, /no header row/],
    ["a spreadsheet", { "pedido.xlsx": "PK\x03\x04...." }, /cannot be read as xlsx/],
    ["an empty file", { "pedido.jsonl": "\n" }, /sensor may not have run/],
    ["two encodings in one file", { "pedido.csv": narrow("id\na\xc3\xb1o\na\xf1o\n") }, /mixes UTF-8/],
    ["JSON cut short", { "e.json": '{"pedido": [{"kg": 1}, {"kg' }, /e.json:1/],
    ["a gzip cut short", { "pedido.csv.gz": gzipSync(CSV).slice(0, -12) }, /gzip is damaged/],
    ["a repeated key", { "pedido.jsonl": '{"kg": 1}\n{"kg": 1, "kg": 2}' }, /"kg" appears twice[^]*pedido.jsonl:2/],
    ["a trailing comma", { "e.json": '{"pedido": [\n{"kg": 1},\n]}' }, /comma too many[^]*e.json:3:1/],
    ["a row that is no object", { "e.json": '{"pedido": [{}, 3]}' }, /row 1 of the relation "pedido"/],
    ["broken YAML", { "pedido.yaml": "- a: 1\n  a: 2\n" }, /invalid YAML[^]*pedido.yaml:2/],
    [
      "a null",
      { "pedido.jsonl": '{"kg": 1}\n{"kg": null}' },
      /explicit null[^]*pedido.jsonl:2[^]*--null-absent.*--flatten/,
    ],
    ["nameless rows on standard input", {}, /--with order=-/, "--con -"],
  ]
) Deno.test(`${what} is refused with its cause`, async () => assert.match(await read(files, args, CSV), said));

Deno.test("an empty cell is absent, and the error on it points to tiene", async () => {
  using folder = new Folder({ ...rule("envio.peso", "pedido", "p.kg < 1"), "pedido.csv": "id,kg\na,2\nb,\n" });
  const { code, stderr } = await folder.oracle("juzgar --con pedido.csv");
  assert.match(stderr, /pedido.csv:3[^]*tiene\(p.kg\) y/);
  assert.equal(code, 2);

  // Each piece of advice, followed to the letter, leads to a verdict.
  const file = "catalogos/envio.peso.oracle";
  folder.write({ [file]: folder.read(file).replace("    donde", '    donde tiene(hecho(p), "kg")\n    donde') });
  assert.match(
    (await folder.oracle("juzgar --con pedido.csv")).stderr,
    /«ninguno» por «medida».*«resumen contar\(1\)»/,
  );
  folder.write({
    [file]: folder.read(file).replace("ninguno", "medida").replace("    umbral", "    resumen contar(1)\n    umbral"),
  });
  assert.equal((await folder.oracle("juzgar --con pedido.csv")).code, 0);
});

Deno.test("a witness knows its line in every format", async () => {
  const files = {
    "pedido.csv": 'Título\n\nid,kg\n"a\nb",1\nc,-1\n',
    "pedido.yaml": "- kg: 1\n\n---\n# x\n\n- kg: -1\n",
    "pedido.json": '[\n{\n"kg": 1\n},\n\n{"kg":\n-1}]',
  };
  using folder = new Folder({ ...rule("envio.peso", "pedido", "p.kg < 0"), ...files });
  for (const file of Object.keys(files)) {
    assert.match((await folder.oracle(`juzgar --con ${file}`)).stdout, new RegExp(`en ${file}:6\n`));
  }
});

Deno.test("--aplanar lets an API's reply be judged with no script", async () => {
  const joins =
    'medida a.b:\n    de items p\n    unir items_lines l\n    donde l._padre == p._fila y l.qty < 1\n    resumen contar(1)\n    umbral <= 0 segun contrato\n    alcance "x"\n';
  using folder = new Folder({
    "catalogos/a.oracle": joins,
    ...rule("a.c", "items", 'p.buyer_country == "AR"'),
    ...rule("a.d", "dump", "p.total != 2"),
    "dump.json":
      '{"total": 2, "next": null, "items": [{"id": "a", "buyer": {"country": "UY"}, "lines": []}, {"id": "b", "buyer": {"country": "AR"}, "lines": [{"qty": 2}, {"qty": 0}]}]}',
  });
  assert.match((await folder.oracle("juzgar --con dump.json")).stderr, /--aplanar/);
  const { medidas } = JSON.parse(
    (await folder.oracle("juzgar --con dump.json --aplanar --null-ausente --json")).stdout,
  );
  assert.deepEqual(medidas.map((each) => each.valor), [1, 0, 1]);
  assert.deepEqual(medidas[2].testigos[0].l, { qty: 0, _padre: 1, _indice: 1, _fila: 1 });
});

const CAN_CAP = Deno.build.os === "linux" && await isInstalled("prlimit", "--version");
const crowd = '{"kg": 1, "id": "abc"}\n'.repeat(40_000);
const pairs = (step) => ({
  "catalogos/envio.todo.oracle":
    `medida envio.todo:\n    de pedido p\n    ${step}\n    resumen contar(1)\n    umbral <= 0 segun contrato\n    alcance "x"\n`,
});
const bomb = () =>
  new Uint8Array(Array(200).fill(gzipSync(new Uint8Array(2 ** 24).fill(32))).flatMap((member) => [...member]));

for (
  const [limit, files, limites = {}] of [
    ["bytes_por_archivo", () => ({ "pedido.jsonl": crowd }), { bytes_por_archivo: 1000 }],
    ["bytes_por_archivo", () => ({ "pedido.jsonl.gz": bomb() }), { bytes_por_archivo: 50_000_000 }],
    ["bytes_por_fila", () => ({ "pedido.jsonl": `{"id": "${"x".repeat(3_000_000)}` }), { bytes_por_fila: 1_000_000 }],
    ["bytes_por_yaml", () => ({ "pedido.yaml": "- kg: 1\n".repeat(2 ** 21 + 1) })],
    ["anidamiento", () => ({ "pedido.jsonl": `{"kg": ${"[".repeat(5_000_000)}` })],
    ["anidamiento", () => ({ "pedido.yaml": `- kg: ${"[".repeat(20_000)}${"]".repeat(20_000)}` })],
    ["filas_por_relacion", () => ({ "pedido.jsonl": crowd }), { filas_por_relacion: 39_999 }],
    ["filas_por_relacion", () => ({ "pedido.csv": "kg\n1\n2\n" }), { filas_por_relacion: 1 }],
    ["digitos", () => ({ "pedido.jsonl": `{"kg": ${"9".repeat(5_000_000)}}` })],
    [
      "producto_cartesiano",
      () => ({ "pedido.jsonl": crowd, ...pairs("unir pedido q\n    donde p.id == q.id y p.kg < q.kg") }),
    ],
    ["filas_unidas", () => ({ "pedido.jsonl": crowd.slice(0, crowd.length / 2), ...pairs("unir pedido q") })],
    ["texto_construido", () => ({ "pedido.jsonl": crowd, ...pairs('donde p.id * 99999999999 == ""') })],
  ]
) {
  Deno.test(`${Object.keys(files())[0]} past ${limit} is refused within 1.5 GB and 20 s of processor`, {
    ignore: !CAN_CAP,
  }, async () => {
    using folder = new Folder({ ...EVERY_ROW, ...config({ limites }), ...files() });
    const capped = ["prlimit", "--data=1500000000", "--cpu=20", ...ORACLE, "juzgar", "--con", Object.keys(files())[0]];
    const { code, stderr } = await run(capped, { cwd: folder.path });
    assert.match(stderr, new RegExp(`supera el límite ${limit} = \\d+[^]*--limite ${limit}=N`));
    assert.equal(code, 2);
  });
}
