/** Files whose missing values, spellings or faults DuckDB would pass over by itself. */
import assert from "node:assert/strict";
import { Folder, isInstalled, run } from "../support/command.ts";
import { outcomesOf } from "./agreement.ts";
import { complaintOf, project } from "./projects.ts";

const ignore = !await isInstalled("duckdb", "-version");

/** `selects` has each file's query by its name. */
async function writeParquet(folder, selects) {
  const stdin = Object.entries(selects).map(([name, select]) => `COPY (${select}) TO '${name}';`).join("\n");
  const { code, stderr } = await run(["duckdb", "-bail"], { cwd: folder.path, stdin });
  assert.equal(code, 0, stderr);
}

Deno.test("DuckDB finds the missing values and the lookalikes that our readers find", { ignore }, async () => {
  const files = {
    "spaces.csv": 'v,n,f\npaid\u00a0,-5\u00a0,-0.0\n\u00a0,3,1.5\n"\n",4,2.5\n',
    "spelt.csv": "id,v\n1,Co\u0301rdoba\u00a0of the long name\n2,A long name that sorts first\n",
    "single.csv": 'v\na\n\nb\n""\n\n\n',
    "unasked.csv": 'v\na\n\nb\n""\n\n\n',
    "lines.jsonl": '{"v": "NA", "a": {"b": null}}\n{"v": -999, "a": {"b": 1}}\n{"v": 2}\n',
  };
  const selects = {
    "typed.parquet":
      "SELECT unnest(['', ' ', 'NA', 'n\u0303u']) AS v, '' AS kept, unnest(['NaN'::DOUBLE, 1, 2, 3]) AS f",
  };
  const cases = [
    ['from spaces t / where has(t.v) and t.v == "paid"', 1n],
    ["from spaces t / where missing(t.v)", 2n],
    ["from spaces t / summary sum(t.n + t.f)", 6],
    ['from spelt t / where t.v == "Córdoba of the long name"', 1n],
    ["from single t / where missing(t.v)", 2n],
    ["from unasked t", 3n],
    ["from lines t / where missing(t.v)", 2n],
    ["from lines t / where has(t.a.b)", 1n],
    ["from typed t / where missing(t.v)", 3n],
    ['from typed t / where has(t.v) and t.v == "ñu"', 1n],
    ['from typed t / where t.kept == ""', 4n],
    ["from typed t / where missing(t.f)", 1n],
  ];
  const measures = Object.fromEntries(cases.map(([clauses], i) => [`a.m${i}`, clauses]));
  using folder = new Folder({ ...project(measures), ...files });
  await writeParquet(folder, selects);
  const args = [
    ...Object.keys({ ...files, ...selects }).flatMap((name) => ["--with", name]),
    ...["NA", "NaN", "-999"].map((marker) => `--null-marker=${marker}`),
    "--null-absent",
  ];
  for (const engine of [[], ["--engine", "duckdb"]]) {
    const outcomes = await outcomesOf(folder, [...args, ...engine]);
    const found = cases.map(([clauses], i) => {
      const { value, reason } = outcomes.get(`a.m${i}`);
      return [clauses, reason ?? value];
    });
    assert.deepEqual(found, cases);
  }
});

Deno.test("DuckDB refuses what would turn a rule off", { ignore }, async () => {
  using folder = new Folder({
    ...project({ "a.b": "from t t / where missing(t.weight)", "a.c": "from u u / where u.a.b < 0" }),
    "good.csv": "id,weight\n1,7\n",
    "misspelt.csv": "id,weigth\n1,7\n",
    "noted.csv": "id,weight\nA long name that sorts first,7\nSource: the warehouse's scales,\n",
    "u.jsonl": '{"a": {"b": 1, "b": -1}}\n',
  });
  await writeParquet(folder, {
    "good.parquet": "SELECT 7 AS Weight",
    "text.parquet": "SELECT '7' AS Weight",
    "misspelt.parquet": "SELECT 7 AS weigth",
    "marker.parquet": "SELECT ' #N/A' AS weight",
    "nan.parquet": "SELECT 'NaN'::DOUBLE AS weight",
  });
  const cases = [
    [["good.csv", "misspelt.csv"], /no such column, but it has "weigth"/],
    [["good.parquet", "misspelt.parquet"], /no such column, but it has "weigth"/],
    [["good.parquet", "text.parquet"], /"Weight" changes its type/],
    [["noted.csv"], /footnote/],
    [["marker.parquet"], /"#N\/A" of the column "weight" is a usual marker/],
    [["nan.parquet"], /"NaN" of the column "weight" is a usual marker/],
  ];
  for (const [names, expected] of cases) {
    const evidence = names.map((name) => `t=${folder.at(name)}`);
    assert.match(await complaintOf(folder, { engine: "duckdb", evidence }), expected);
  }
  assert.match(await complaintOf(folder, { engine: "duckdb", evidence: [folder.at("u.jsonl")] }), /has a field twice/);

  const growing = folder.at("good.csv");
  const grow = (status) => status.endsWith("a.b") && Deno.writeTextFileSync(growing, "2,8\n", { append: true });
  assert.match(await complaintOf(folder, { engine: "duckdb", evidence: [`t=${growing}`] }, grow), /changed while/);
});

Deno.test("a printed statement fails on a cell that is no longer of its column's type", { ignore }, async () => {
  using folder = new Folder({
    ...project({ "a.b": "from t t / where has(t.kg) and t.kg > 1 or t.lost" }),
    "t.csv": "kg,lost\n1,false\n",
  });
  const { stdout: stdin } = await folder.oracle(["sql", "--dialect", "duckdb", "--with", "t.csv"]);
  const cases = [["1,TRUE", /a.b,red,1/], ["1.4,false", /"kg".*1.4/], ["NA,false", /"kg".*NA/], [
    "1,yes",
    /"lost".*yes/,
  ]];
  for (const [row, expected] of cases) {
    folder.write({ "t.csv": `kg,lost\n${row}\n` });
    const { stdout, stderr } = await run(["duckdb", "-csv"], { cwd: folder.path, stdin });
    assert.match(stdout + stderr, expected);
  }
});
