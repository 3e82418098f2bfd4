/** What docs/tables.md says of missing values, empty rows, quotes and `has`. */
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { gunzipped } from "../../app/evidence/gzip.ts";
import { Folder } from "../support/command.ts";
import { config } from "../support/project.ts";
import { counting, declaring, testCases } from "../support/tables.ts";

const NOT_NULL = counting('where not has(fact(t), "kg")');
const HEAVY = counting("where t.kg > 5");
const BOTH = counting('where not has(fact(t), "kg") or not has(fact(t), "country")');

testCases("a null marker", [
  ...["NA", "N/A", "NULL", "null", "NaN", "None", "\\N", "#N/A", "#DIV/0!", "<NA>", "-", "?"].map((marker) => [
    `${marker} is refused until it is named`,
    { "t.csv": `id,kg\n1,heavy\n2,${marker}\n`, ...NOT_NULL },
    { refused: /^line 3: .*usual marker.*--null-marker .*--not-missing/ },
  ]),
  ["is absent, and leaves numbers", { "t.csv": "id,kg\n1,7\n2, NA\n", ...NOT_NULL }, {
    value: 1,
    t: '[{"id": 1, "kg": 7}, {"id": 2}]',
  }, { nullMarkers: ["NA"] }],
  ["is absent in a document too", { "t.json": '[{"kg": "NA", "a": ""}, {"kg": 1}]' }, { t: '[{"a": ""}, {"kg": 1}]' }, {
    nullMarkers: ["NA"],
  }],
  ["excuses no other", { "t.csv": "kg\nNA\nNULL\n", ...NOT_NULL }, { refused: /"NULL"/ }, { nullMarkers: ["NA"] }],
  ["may be a number, in one column", { "t.csv": "id,KG\n-999,-999.0\n2,1.5\n" }, {
    t: '[{"id": -999}, {"id": 2, "kg": 1.5}]',
  }, { nullMarkers: ["KG=-999"] }],
  ["is refused in a declared text", { "t.csv": "kg\nNA\n", ...NOT_NULL, ...declaring("kg: text") }, { refused: /NA/ }],
  ["is text in a column that nothing uses", { "t.csv": "kg,country\n7,NA\n", ...HEAVY }, { value: 1 }],
  ["may be Namibia in one column", { "t.csv": "kg,country\nNA,NA\n", ...BOTH }, { t: '[{"country": "NA"}]' }, {
    nullMarkers: ["NA"],
    notMissing: ["country=NA"],
  }],
  ["is a value where a measure names it", { "t.csv": "c\nNA\nUY\n", ...counting('where t.c == "NA"') }, { value: 1 }],
  ["is not sodium, nor a choice", { "t.csv": "kg\nNa\nnone\nNan\n", ...NOT_NULL }, { value: 0 }],
  ["of a rarer kind is refused among numbers", { "t.csv": "kg\n1\n.\n", ...NOT_NULL }, { refused: /--null-marker \./ }],
]);

const tally = (summary, threshold) => ({
  "catalogs/t.rule.oracle":
    `measure t.rule:\n    from t t\n    summary ${summary}\n    threshold ${threshold} by contract\n    blind_spot "x"\n`,
});

testCases("a row of empty cells", [
  ["is a row for has", { "t.csv": 'id,kg\n1,2\n,\n\n"",""\n', ...NOT_NULL }, {
    value: 2,
    notes: /2 row.*line 3.*skip/,
  }],
  ["is else skipped, with a note", { "t.csv": "id,kg\n1,7\n,\n", ...HEAVY }, { value: 1, notes: /--empty-rows keep/ }],
  ["can be kept", { "t.csv": "id,kg\n1,7\n,\n" }, { value: 2, notes: "" }, { emptyRows: "keep" }],
  ["can be skipped", { "t.csv": "id,kg\n1,7\n,\n", ...NOT_NULL }, { value: 0, notes: "" }, { emptyRows: "skip" }],
  ["is a row for a rule on empty texts", { "t.csv": "id,c\n1,a\n,\n", ...counting('where t.c == ""') }, {
    refused: /^line 3: "t.c" is absent/,
  }],
  ["does not hide from a count", { "t.csv": "id,kg\n1,7\n,\n2,8\n", ...tally("count(1)", "<= 2") }, {
    refused: /^line 3: whether t.rule passes .*--empty-rows keep/,
  }],
  ["does not stop a count that passes either way", { "t.csv": "id,kg\n1,7\n,\n", ...tally("count(1)", "<= 2") }, {
    value: 1,
  }],
  ["does not water a mean down", { "t.csv": "id,kg\n1,8\n,\n", ...tally("average(or_else(t.kg, 0))", "<= 5") }, {
    refused: /^line 3: whether t.rule passes/,
  }],
  ["does, if it is said to be a fact", { "t.csv": "id,kg\n1,8\n,\n", ...tally("average(or_else(t.kg, 0))", "<= 5") }, {
    value: 4,
  }, { emptyRows: "keep" }],
  ["does not hide a footnote", { "t.csv": "id,kg\n1,7\n,\nSource: the scales,\n", ...HEAVY }, {
    refused: /^line 4.*footnote/,
  }],
  ["is a lone pair of quotes", { "t.csv": 'kg\n1\n""\n2\n' }, { t: '[{"kg": 1}, {}, {"kg": 2}]' }],
  ["is a blank line inside one column", { "t.csv": "kg\n1\n\n2\n\n", ...NOT_NULL }, { value: 1, notes: /line 3/ }],
  ["does not hide a total", { "t.csv": "id,kg\na,1\nTotal,1\n,\n", ...NOT_NULL }, { refused: /line 3.*total/ }],
]);

testCases("has", [
  ["sees a header as it is spelt", {
    "t.csv": "Id,Body Mass (g)\n1,400\n",
    ...counting('where has(fact(t), "Body Mass (g)")', "where t.body_mass_g > 120"),
  }, { value: 1 }],
  ["of a declared column that is gone is refused", {
    "t.csv": "id,weight\n1,2\n",
    ...NOT_NULL,
    ...declaring("kg: integer kg"),
  }, { refused: /no column "kg".*declares.*id, weight/ }],
  ["of a near miss is refused", { "t.csv": "id,kgs\n1,2\n", ...NOT_NULL }, { refused: /"kg".*it has "kgs"/ }],
  ["takes no declared column for a near miss", { "t.csv": "km\n2\n", ...NOT_NULL, ...declaring("km: integer km") }, {
    value: 1,
    notes: /no column "kg"/,
  }],
  ["takes no numbered sibling for one", { "t.csv": "line1\nx\n", ...counting('where has(fact(t), "line2")') }, {
    value: 0,
    notes: /no column "line2"/,
  }],
]);

const FLAT = { flatten: true, nullIsAbsent: true };
const having = (field) => counting(`where has(fact(t), "${field}")`);
testCases("under --flatten, has", [
  ["sees an object", { "t.json": '[{"a": {"b": {}}}, {"a": {}}]', ...having("a_b") }, { value: 1 }, FLAT],
  ["sees a list", { "t.json": '[{"a": []}, {}]', ...counting("where has(t.a)") }, { value: 1 }, FLAT],
  ["sees a key with no value", { "t.yaml": "on:\n  push:\n---\non:\n  push: {a: 1}\n", ...having("on_push") }, {
    value: 2,
  }, FLAT],
  ["takes it for a gap where others have one", { "t.yaml": "- kg:\n- kg: 1\n", ...NOT_NULL }, { value: 1 }, FLAT],
  ["takes it for a gap where a value is wanted", { "t.yaml": "- kg:\n", ...counting("where missing(t.kg)") }, {
    value: 1,
  }, FLAT],
  ["sees no null", { "t.yaml": "a:\n  b: null\n", ...having("a_b") }, { value: 0 }, FLAT],
  ["notes a near miss", { "t.json": '[{"hostPath": 1}]', ...having("hostpath") }, { notes: /mean "hostPath"/ }, FLAT],
]);

const SWALLOWING = 'id\ttitle\tkg\n1\t"Ninety\t999\n2\tPlain\t888\n3\tThe 12"\t1\n';
testCases("a quote in a TSV", [
  ["that swallows rows is refused", { "t.tsv": SWALLOWING, ...HEAVY }, { refused: /^line 2.*--quotes none/ }],
  ["may be a character", { "t.tsv": SWALLOWING, ...HEAVY }, { value: 2 }, { quotes: "none" }],
  ["may be meant", { "t.tsv": SWALLOWING, ...HEAVY }, { value: 0 }, { quotes: "csv" }],
  ["still encloses a line break", { "t.tsv": 'id\tnote\n1\t"a\nb"\n' }, { t: '[{"id": 1, "note": "a\\nb"}]' }],
]);

Deno.test("the options of a table are flags and keys of oracle.json, and spare a measure that is not judged", async () => {
  const source = { paths: "t.csv", null_markers: ["NA"], not_missing: "country=NA", empty_rows: "skip" };
  using folder = new Folder({
    ...config({ sources: { t: source } }),
    "t.csv": "kg,country,id\nNA,NA,1\n,,\nlow,UY,2\n",
    "catalogs/t.other.oracle": Object.values(counting("where t.id > 1"))[0].replace("t.rule", "t.other"),
    ...BOTH,
  });
  for (
    const args of [
      "",
      "--con t.csv --marca-nula NA --no-falta country=NA --filas-vacias omitir",
      "--with t.csv --measure t.other",
    ]
  ) {
    const { stdout, code } = await folder.oracle(`judge --json ${args}`);
    assert.deepEqual([code, JSON.parse(stdout).medidas.at(-1).valor], [1, 1], args);
  }
});

Deno.test("gzip gives every member, wherever the padding and the pieces fall", async () => {
  const inflated = async (bytes, size) => {
    const pieces = Array.from(
      { length: Math.ceil(bytes.length / size) },
      (_, i) => bytes.slice(i * size, (i + 1) * size),
    );
    const chunks = await Array.fromAsync(gunzipped(ReadableStream.from(pieces), 64));
    return chunks.map((chunk) => new TextDecoder().decode(chunk)).join("");
  };
  const long = "a".repeat(50_000);
  const bytes = Uint8Array.from([
    ...gzipSync(long),
    0,
    0,
    0,
    ...gzipSync("b"),
    ...gzipSync("c"),
    0,
    ...gzipSync("d"),
    0,
    0,
  ]);
  for (const size of [1, 2, 7, gzipSync(long).length, 1000]) {
    assert.equal(await inflated(bytes, size), `${long}bcd`);
    await assert.rejects(inflated(bytes.slice(0, -5), size), /gzip/);
    await assert.rejects(inflated(Uint8Array.from([...bytes, 1, 2, 3]), size), /gzip/);
  }
});
