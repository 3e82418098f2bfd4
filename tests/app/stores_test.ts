/** Workbooks, Parquet and SQLite. `stores/make.py` writes the files of the first two. */
import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { Folder } from "../support/command.ts";
import { counting, declaring, judged, testCases } from "../support/tables.ts";

const file = (name) => Deno.readFileSync(new URL(`stores/${name}`, import.meta.url));
const as = (name, source = name) => ({ [`t.${name.split(".")[1]}`]: file(source) });

function database(script) {
  using folder = new Folder();
  const made = new DatabaseSync(folder.at("made"));
  made.exec(script);
  made.close();
  return Deno.readFileSync(folder.at("made"));
}

const ORDERS =
  '[{"order_id": "a7", "kg": 1200.5, "units": 1, "rush": true, "day": "2025-09-28", "at": "2025-09-28T10:30:00.25"}, ' +
  '{"order_id": "b8", "units": 2, "rush": false, "day": "2025-10-02", "at": "2025-10-02"}, {"order_id": "c9", "kg": 0.1, "rush": true}]';
const ORDERS_SQL = `create table t("Order ID" text, kg real, units int, rush boolean, day date, at timestamp);
  insert into t values ('a7', 1200.5, 1, 1, '2025-09-28', '2025-09-28 10:30:00.250'),
    ('b8', null, 2, 0, '2025-10-02', '2025-10-02 00:00:00'), ('c9', 0.1, '', 1, null, null)`;
const LATE = counting('where missing(t.kg) or has(t.day) and t.day < "2025-10-01"');

testCases("the same rows come from", [
  ...["pandas.xlsx", "pandas.parquet", "duckdb.parquet"].map((
    name,
  ) => [name, { ...as(name), ...LATE }, { t: ORDERS, value: 2 }]),
  ["SQLite", () => ({ "shop.db": database(ORDERS_SQL), ...LATE }), { t: ORDERS, value: 2, notes: "" }],
  ["a gzip with no extension", { t: gzipSync(file("pandas.parquet")) }, { t: ORDERS }],
]);

const MARCH =
  '[{"zip": "00501", "weight_net": 0.1, "gross": 0.3, "day": "2025-03-01", "opens": "09:05:00", "ratio": "10"}, ' +
  '{"zip": "10001", "weight_net": 0.0, "gross": 0.0, "day": "2025-03-02", "opens": "17:00:00", "ratio": "#DIV/0!"}]';
const GROSS = counting("where t.gross > 0.3");

testCases("a workbook", [
  ...["xlsx", "ods"].map((extension) => [
    `in ${extension} gives formulas' values and dates, under a title and merged headers`,
    { [`book.${extension}`]: file(`computed/uncomputed.${extension}`), ...GROSS },
    { rows: { t: MARCH }, value: 0, notes: /line 3.*title\n.*rows 3 to 4/ },
  ]),
  ["joins the levels of a header, and fills cells that are merged down", as("stacked.xlsx"), {
    t: '[{"zone": "north", "seller": "ann", "sales_q1": 1, "sales_q2": 2, "costs_q1": 3}, ' +
      '{"zone": "north", "seller": "bob", "sales_q1": 4, "sales_q2": 5, "costs_q1": 6}]',
  }],
  ["has errors for markers", { "b.xlsx": file("computed/uncomputed.xlsx"), ...counting("where t.ratio > 1") }, {
    refused: /^line 6: in "T", .*#DIV\/0!.*--null-marker/,
  }],
  ["with no value for a formula is refused", { ...as("uncomputed.xlsx"), ...GROSS }, { refused: /formula in D5/ }],
  ["is not refused for one that nothing reads", { ...as("uncomputed.xlsx"), ...counting("where t.net > 0") }, {
    value: 1,
  }],
  ["with a writer's 0 for a formula is refused", { ...as("zeros.xlsx"), ...counting("where t.kg > 5") }, {
    refused: /A2/,
  }],
  ["gives a hidden sheet by its name", as("uncomputed.xlsx"), { t: "[]" }, { inputs: ["t=t.xlsx#old"] }],
  [
    "gives the one sheet that has the columns",
    {
      ...as("uncomputed.xlsx"),
      "relations/x.relacion": 'relation x:\n    zip: text\n    blind_spot "x"\n',
      "u.csv": "a\n",
    },
    { notes: /the sheet "T" was read/ },
    { inputs: ["x=t.xlsx", "t=u.csv"] },
  ],
  ["asks which sheet", as("uncomputed.xlsx"), { refused: /none is named "x": Read me, T;/ }, { inputs: ["x=t.xlsx"] }],
  ["lists its sheets", as("uncomputed.xlsx"), { refused: /no sheet or table "Sales".*Read me/ }, {
    inputs: ["t.xlsx#Sales"],
  }],
  ["cut short is refused", { "t.xlsx": file("pandas.xlsx").slice(0, -300) }, { refused: /damaged, cut short/ }],
]);

const NOTED = { ...as("footnotes.xlsx"), ...counting("where missing(t.kg)") };
const WEIGHED = '{"name": "Bo Li", "kg": 7}, {"name": "Cy", "kg": 8}';
const sheet = (name) => ({ inputs: [`t=t.xlsx#${name}`] });

testCases("under a sheet's table", [
  ["a marked note is no row", NOTED, { t: `[${WEIGHED}]`, notes: /row 4 on .* footnotes$/ }, sheet("marked")],
  ["prose that stands apart is no row", NOTED, { t: `[${WEIGHED}]`, notes: /row 5 on .* footnotes$/ }, sheet("prose")],
  ["a cell like its column's is a row", NOTED, { t: `[${WEIGHED}, {}, {"name": "Ann Marie Lee"}]` }, sheet("fact")],
  ["a note does not hide a total", NOTED, { refused: /^line 4.*total/ }, sheet("total")],
]);

testCases("Parquet", [
  ["keeps every type exact, in every codec", as("types.parquet"), {
    t: '[{"big": 9223372036854775807, "unsigned": 18446744073709551615, "whole": 1000000000000000000000000000001, ' +
      '"price": 0.3, "single": 0.1, "zoned": "2025-10-02T15:00:00.000000001", "clock": "09:05:00", "zip": "10001", ' +
      '"raw": "0xff00", "buyer": {"age": 30, "born": "28/9/1995"}, "lines": [{"qty": 2}, {"qty": 0}], "tags": {"a": 1}}, ' +
      '{"unsigned": 0, "whole": -1, "price": -19.99, "zoned": "1969-12-31T23:59:59.999999999", "buyer": {}, "lines": []}]',
  }, { nullMarkers: ["NaN"] }],
  ["has NaN for a marker", { ...as("types.parquet"), ...counting("where missing(t.single)") }, {
    refused: /^line 2.*--null-marker NaN/,
  }],
  ["has nested fields, which can be declared", {
    ...as("types.parquet"),
    ...declaring('buyer.born: date "D/M/YYYY"', "zip: integer unitless"),
    ...counting('where has(t.buyer.age) and t.buyer.born < "1995-10-01" and t.zip > 9999'),
  }, { value: 1, notes: "" }],
  ["is flattened", { ...as("types.parquet"), ...counting("where has(t.buyer_age)") }, { value: 1, notes: "" }, {
    flatten: true,
  }],
  ["lacks a column as a CSV does", { ...as("pandas.parquet"), ...counting("where has(t.unit)") }, {
    refused: /has "units"/,
  }],
  ["cut short is refused", { "t.parquet": file("pandas.parquet").slice(0, -9) }, { refused: /damaged, cut short/ }],
]);

const sqlite = (script, files) => () => ({ "shop.db": database(script), ...files });
const MANY = "create table t as with n(i) as (select 1 union all select i + 1 from n limit 5000) select i from n";
const TEXTS = "create table t(a text, b text); insert into t values ('9', '10')";

testCases("SQLite", [
  [
    "gives a view by its name, and no table that nothing reads",
    sqlite(
      `create table "a""b"(x); insert into "a""b" values (9007199254740993), (x'00'); create view t as select * from "a""b"`,
    ),
    { rows: { t: '[{"x": 9007199254740993}, {"x": "0x00"}]' } },
  ],
  ["has markers", sqlite("create table t(kg int); insert into t values (1), ('NA')", counting("where missing(t.kg)")), {
    refused: /^line 2.*--null-marker NA/,
  }],
  ["keeps a row of nulls", sqlite("create table t(kg int); insert into t values (null)"), { t: "[{}]" }],
  ["does not order digits as text", sqlite(TEXTS, counting("where t.a < t.b")), { refused: /is an amount/ }],
  [
    "types them by a declaration",
    sqlite(TEXTS, { ...counting("where t.a < t.b"), ...declaring("a: integer kg", "b: float kg") }),
    {
      value: 1,
    },
  ],
  ["cut short is refused", () => ({ "t.db": database(TEXTS).slice(0, 4200) }), { refused: /damaged, cut short/ }],
  ["with a damaged page among its rows is refused", () => ({ "t.db": database(MANY).fill(255, 16384, 16448) }), {
    refused: /SQLite cannot read it/,
  }],
  [
    "whose view fails half-way is refused",
    sqlite(`${TEXTS}, ('x', ''); alter table t rename to u; create view t as select json(a) as a from u`),
    {
      refused: /SQLite cannot read it/,
    },
  ],
  ["without its last page is refused", () => ({ "t.db": database(TEXTS).slice(0, 4096) }), {
    refused: /SQLite cannot read it/,
  }],
]);

Deno.test("SQLite is read with what its log holds, and is left as it was", async () => {
  using folder = new Folder(counting());
  const writer = new DatabaseSync(folder.at("a #1?.db"));
  writer.exec("pragma journal_mode = wal; create table t(a); create table u(a); insert into t values (1), (2)");
  const count = async () =>
    JSON.parse((await folder.oracle(["judge", "--json", "--with", "a #1?.db"])).stdout).medidas[0].valor;
  assert.equal(await count(), 2);
  writer.close();
  const before = Deno.readFileSync(folder.at("a #1?.db"));
  assert.equal(await count(), 2);
  assert.deepEqual([...Deno.readDirSync(folder.path)].map(({ name }) => name).sort(), ["a #1?.db", "catalogs"]);
  assert.deepEqual(Deno.readFileSync(folder.at("a #1?.db")), before);
});

Deno.test("a partitioned folder of Parquet gives its folders' names as columns", async () => {
  const part = file("pandas.parquet");
  using folder = new Folder({
    "sales/month=09/city=S%C3%A3o/0.parquet": part,
    "sales/month=10/city=__HIVE_DEFAULT_PARTITION__/0.parquet": part,
    ...counting('where t.month == 9 and or_else(t.city, "") == "São" or missing(t.city) and missing(t.kg)'),
  });
  assert.equal(JSON.parse((await folder.oracle("judge --json --with t=sales")).stdout).medidas[0].valor, 4);
});

Deno.test("relations lists every table, and every sheet that shows", async () => {
  using folder = new Folder({
    "shop.db": database(`${TEXTS}; create table "Order Lines"(qty int); insert into "Order Lines" values (1)`),
    "sales.xlsx": file("stacked.xlsx"),
    "orders.parquet": file("pandas.parquet"),
    ...counting(),
  });
  const { stdout } = await folder.oracle("relations --lang en --with shop.db --with sales.xlsx --with orders.parquet");
  assert.match(stdout, /order_lines .*\n +qty: integer\nt .*\n.*\nsales .*\n +zone: text.*\norders .*\n +order_id/);
});

Deno.test("two columns of one name are told apart until a measure reads it", async () => {
  assert.equal(
    (await judged({ "t.csv": 'a,A,a_2,n\n1,2,3,"1,234"\n' })).rows.t,
    '[{"a": 1, "a_3": 2, "a_2": 3, "n": "1,234"}]',
  );
});
