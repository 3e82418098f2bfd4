import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { writeJson } from "../../core/json/write.ts";
import { Folder, isInstalled, run } from "../support/command.ts";
import { outcomesOf } from "./agreement.ts";
import { assertSameResults, functionsProject } from "./functions.ts";
import { complaintOf, project } from "./projects.ts";

const ignore = !await isInstalled("duckdb", "-version");
const DUCKDB = ["--engine", "duckdb"];

/** Each is read whole into witnesses, here and by our own readers. */
const FILES = {
  "codes.csv": "id,v,w,day\n1,007,true,2025-01-02\n2,12,FALSE,2025-1-3\n3,,verdadero,\n",
  "late_float.csv": `id,v\n${"1,5\n".repeat(30_000)}2,2.5\n`,
  "numbers.csv": 'id,v,w,big\n1,"1,234.50",-0,123456789012345678901234567890\n2,1e3,7,1\n3,.5,-12,2\n',
  "european.csv": "\ufeffSales of May;;\r\n\r\nID;V;Unit Price\r\n1;1.234,5;1 200,00\r\n;;\r\n2;-3,25;7\r\n",
  "declared.csv": "id,v,w,x,y\n007,1,si,2.0,3\n8,2,0,1.00,4\n",
  "written.csv": "id;v;price;kg;at\n1;31/01/2025;1.234,50 €;12 kg;2025-10-02T22:00-02:00\n2;2025-02-01;(3 €);7;NA\n",
  "documents.jsonl": '{"v": "3 Sept 2025", "doc": {"price": "$1,200.50"}}\n{"v": "NA", "doc": {"price": 7}}\n',
  "padded.csv": "id, v, w\n1, ab , 2\n2,  , 3\n",
  "quoted.csv": 'id,v\r\n1," ab "\r\n2,"x, y"\r\n3,""\r\n',
  "broken.csv": 'id,v\r\n1,"x ""y""\r\nz, w"\r\n',
  "markers.csv": "id,v,w\n1,NA,-999.0\n2,5,1.5\n3, NA,-999\n",
  "tabs.tsv": "id\tv\n1\t a b \n2\tc\n",
  "single.csv": "v\nv\n\nb\n",
  "headed.csv": "id,v\n",
  "zipped.csv.gz": gzipSync("id,v\n1,a\n"),
  "odd[1]'s*.csv": "id,v\n1,a\n",
  "odd1's.csv": "id,v\n2,b\n",
  "parts/k=1/a.csv": "id,v\n1,a\n",
  "parts/k=2/b.csv": "V,extra,ID\nb,x,2\n",
  "lines.jsonl":
    '["clave", ["id"]]\r\n{"id": 1, "v": "007", "d": "2025-01-02"}\r\n\r\n  {"v": 1.0, "id": 2, "V": [1]}\n{"id": 3, "v": 1, "n": 1e400}\n{"id": 4}',
};

const DECLARATION = "relation declared:\n    id: integer no_unit\n    v: float no_unit\n    w: boolean\n" +
  '    x: integer no_unit\n    y: text\n    blind_spot "the rest"\n';
const WRITTEN = {
  "relations/written.relacion":
    'relation written:\n    v: date "DD/MM/YYYY"\n    price: money EUR\n    kg: number kg\n' +
    '    at: instant\n    blind_spot "the rest"\n',
  "relations/documents.relacion":
    'relation documents:\n    v: date "D MMM YYYY"\n    doc.price: money USD\n    blind_spot "the rest"\n',
};

Deno.test("DuckDB reads files as our own readers do", { ignore }, async () => {
  const names = Object.keys(FILES).filter((name) => !/^(odd|parts)/.test(name));
  const relations = [...names.map((name) => name.split(".")[0]), "odd", "parts"];
  const measures = relations.flatMap((relation) => [
    [`rows.${relation}`, `from ${relation} r${relation === "late_float" ? " / where r.id == 2" : ""}`],
    [`values.${relation}`, `from ${relation} r / where has(r.v) / group: / key v = r.v`],
  ]);
  measures.push(
    ["sum.written", "from written r / where missing(r.at) or r.at > r.v / summary sum(r.price * r.kg)"],
    ["sum.documents", "from documents r / summary sum(r.doc.price)"],
  );
  using folder = new Folder({
    ...project(Object.fromEntries(measures)),
    ...FILES,
    "relations/declared.relacion": DECLARATION,
    ...WRITTEN,
  });
  const args = [...names, "odd=odd[1]'s*.csv", "parts=parts/**/*.csv"].flatMap((each) => ["--with", each])
    .concat("--null-marker", "NA", "--null-marker", "w=-999");
  const [ours, theirs] = [await outcomesOf(folder, args), await outcomesOf(folder, [...args, ...DUCKDB])];
  const shown = ({ value, witnesses, reason }) =>
    reason ?? [value, witnesses.map((row) => [...[...row.values()][0]].map(writeJson).sort().join()).sort()];
  for (const [id] of measures) {
    assert.notEqual(ours.get(id).kind, "error", ours.get(id).reason);
    // Of `1.0` and `1`, which are one key, an engine keeps the integer.
    if (id === "values.lines") assert.deepEqual(shown(theirs.get(id)), [2n, ['["v", "007"]', '["v", 1]']]);
    else assert.deepEqual(shown(theirs.get(id)), shown(ours.get(id)), id);
  }
});

Deno.test("DuckDB refuses the files that our readers refuse, and those that it would misread", { ignore }, async () => {
  const cases = [
    ["t.csv", "id,v\n1,5\n2,NA\n", /NA/],
    ["t.csv", "v,day\n1,31/01/2025\n2,01/02/2025\n", /31\/01\/2025|01\/02\/2025/],
    ["written.csv", "v\n31/01/2025\n31/02/2025\n", /"31\/02\/2025", in "v", is not a date/],
    ["t.csv", "id,v\n1,5\n2,6\nTotal,11\n", /total/i],
    ["t.csv", "id,v\n1,5\nSource: the till,\n", /footnote/],
    ["t.csv", "id,v\n1,5\nid,v\n2,6\n", /header/],
    ["t.csv", "id,v\n1,5\n2,6,7\n", /DuckDB says: .*Line: 3/],
    ["t.csv", 'id,v\n1, a\n2," b"\n', /spaces beside quotes/],
    ["t.csv", new Uint8Array([0x76, 10, 0xf1, 10]), /only UTF-8/],
    ["t.tsv", 'v\tday\n1\t"a\n-2\tb"\n', /quote/],
    ["t.jsonl", '{"v": 1}\n[2]\n', /not an object: \[2\]/],
    ["t.jsonl", '{"v": 1, "v": -1}\n', /has a field twice/],
    ["t.jsonl", '["clave", ["v"]]\n{"v": 1}\n{"v": 1.0}\n', /declares the key \(v\) and several rows repeat/],
  ];
  const measures = {
    "a.b": 'from t t / where t.v < 0 and t.day > "2025-01-15"',
    "a.c": 'from written t / where t.v > "2025-01-15"',
  };
  using folder = new Folder({ ...project(measures), ...WRITTEN });
  for (const [name, content, expected] of cases) {
    folder.write({ [name]: content });
    assert.match(await complaintOf(folder, { engine: "duckdb", evidence: [folder.at(name)] }), expected);
  }
});

Deno.test("DuckDB judges Parquet files and its own database files", { ignore }, async () => {
  const sources = { order: "orders/*.parquet", item: "shop.duckdb#main.Items" };
  using folder = new Folder({
    "orders/.keep": "",
    ...project({
      "a.all": "from order o / where o.id == 1",
      "a.nested": 'from order o / where o.home.city == "Lima" and length(o.tags) == 2 and not has(o.home.zip)',
      "a.sum": "from order o / summary sum(o.big)",
      "a.wrap": "from order o / summary max(o.big * o.big * o.big)",
      "a.collated": 'from item i / where i.name == "a" or i.name < "Z"',
      "a.line": "from item i / where has(i._line)",
    }, { sources }),
  });
  const row = (id) =>
    `SELECT ${id} AS id, 18446744073709551615::UBIGINT AS big, 10.50::DECIMAL(30, 2) AS price, 0.1::FLOAT AS ratio, ` +
    "TIMESTAMPTZ '2025-10-02 10:00:00.25-05' AS paid, DATE '2025-10-02' AS day, {city: 'Lima', zip: NULL::INT} AS home, ['x', 'y'] AS tags";
  const stdin = `COPY (${row(1)}) TO 'orders/a.parquet'; COPY (${row(2)}) TO 'orders/b.parquet';` +
    "CREATE TABLE items (name VARCHAR COLLATE NOCASE); INSERT INTO items VALUES ('a'), ('A'), ('b');" +
    "CREATE VIEW endless AS SELECT range AS id FROM range(100000000000000);" +
    "COPY (SELECT 'x' AS id) TO 'other.parquet';";
  assert.equal((await run(["duckdb", "-bail", "shop.duckdb"], { cwd: folder.path, stdin })).code, 0);
  const outcomes = await outcomesOf(folder, DUCKDB, { TZ: "Asia/Tokyo" });
  assert.equal(
    writeJson(outcomes.get("a.all").witnesses),
    '[{"o": {"id": 1, "big": 18446744073709551615, "price": 10.5, "ratio": 0.1, "paid": "2025-10-02T15:00:00.25", ' +
      '"day": "2025-10-02", "home": {"city": "Lima", "zip": null}, "tags": ["x", "y"]}}]',
  );
  assert.deepEqual(["a.nested", "a.sum", "a.collated"].map((id) => outcomes.get(id).value), [
    2n,
    36893488147419103230n,
    2n,
  ]);
  assert.match(outcomes.get("a.wrap").reason, /DuckDB says: .*Overflow/);
  assert.match(outcomes.get("a.line").reason, /"_line" cannot be used with an engine/);
  const endless = {
    engine: "duckdb",
    evidence: [`order=${folder.at("shop.duckdb")}#endless`],
    ids: ["a.all"],
    seconds: 0.5,
  };
  assert.match(await complaintOf(folder, endless), /DuckDB did not finish in 0.5 s/);
  const mixed = { engine: "duckdb", evidence: [`order=${folder.at("**/*.parquet")}`] };
  assert.match(await complaintOf(folder, mixed), /the column "id" changes its type from file to file/);
});

Deno.test("each function gives in DuckDB what ours gives", { ignore }, async () => {
  using folder = functionsProject();
  await assertSameResults(folder, ["--with", "sample.jsonl", ...DUCKDB]);
});

Deno.test("DuckDB refuses a pass that rests on whether empty rows are facts", { ignore }, async () => {
  using folder = new Folder({ ...project({ "a.few": "from t t / threshold <= 2 by contract" }) });
  const complaint = (content) => {
    folder.write({ "t.csv": content });
    return complaintOf(folder, { engine: "duckdb", evidence: [folder.at("t.csv")] });
  };
  assert.match(await complaint("id,v\n1,5\n,\n2,6\n"), /whether a.few passes/);
  assert.equal(await complaint("id,v\n1,5\n,\n"), undefined);
});
