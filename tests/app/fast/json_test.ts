import assert from "node:assert/strict";
import { writeJson } from "../../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import { compileMeasure } from "../../../core/measure/compile.ts";
import { Folder } from "../../support/command.ts";
import { randomEvidence, randomMeasure } from "../../support/generate.ts";
import { LANGUAGE, outcomeText } from "../../support/language.ts";
import { naiveOutcome } from "../../support/naive.ts";
import { Random } from "../../support/random.ts";
import { agree, damaged, measureOf, ROUNDS, tinyTuning } from "./support.ts";

/** JSON as different programs write it: compact, spaced or indented, with or without escapes. */
function writerOf(random) {
  const blanks = random.pick([[""], [" "], ["", " "], ["", " ", "\n", "\r\n  ", "\t"]]);
  const escapes = random.pick([0, 0, 0.3, 1]);
  const blank = () => random.pick(blanks);
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = (value) => random.chance(escapes) ? `"${value.split("").map(escaped).join("")}"` : JSON.stringify(value);
  const joined = (parts) => blank() + parts.join(`${random.chance(0.1) ? blank() : ""},${blank()}`) + blank();
  const write = (value) => {
    if (Array.isArray(value)) return `[${joined(value.map(write))}]`;
    if (value instanceof Map) {
      return `{${joined([...value].map(([key, item]) => `${text(key)}:${blank()}${write(item)}`))}}`;
    }
    return typeof value === "string" ? text(value) : writeJson(value);
  };
  return write;
}

/** One document, or a file for each relation: a list, lines, or lines in two files. */
function writeFiles(random, folder, evidence) {
  const write = writerOf(random);
  const mark = random.chance(0.1) ? "\ufeff" : "";
  const lines = (rows) => mark + rows.map(write).join(random.pick(["\n", "\r\n", "\n\n"])) + random.pick(["", "\n"]);
  const files = random.chance(0.3)
    ? [["", "all.json", mark + write(evidence)]]
    : [...evidence].flatMap(([name, rows]) => {
      if (rows.length < 3 || random.chance(0.3)) return [[`${name}=`, `${name}.json`, mark + write(rows)]];
      if (random.chance(0.7)) return [[`${name}=`, `${name}.jsonl`, lines(rows)]];
      return [[`${name}=`, `${name}1.jsonl`, lines(rows.slice(0, 2))], [
        `${name}=`,
        `${name}2.jsonl`,
        lines(rows.slice(2)),
      ]];
    });
  for (const [, file, text] of files) Deno.writeTextFileSync(folder.at(file), text);
  return files.map(([name, file]) => name + folder.at(file));
}

async function agreeOnRandom(firstSeed, samples, { mess, threads = 0, rowsRedone }) {
  using folder = new Folder();
  const kinds = new Set();
  let fastReads = 0;
  for (let seed = firstSeed; seed < firstSeed + samples * ROUNDS; seed++) {
    const random = new Random(seed);
    const additions = random.chance(0.5);
    const evidence = randomEvidence(random, { mess, mostRows: 8, additions });
    const trees = random.many(8, 8, () => randomMeasure(random, "a.b", { mess, additions, extras: seed % 10 === 0 }));
    const measures = trees.map((tree) => compileMeasure(tree, LANGUAGE));
    const tuning = { ...tinyTuning(random, threads), ...rowsRedone !== undefined && { rowsRedone } };
    const fast = await agree(`seed ${seed}`, writeFiles(random, folder, evidence), measures, tuning);
    fastReads += Number(fast.isFast);
    trees.forEach((tree, i) => {
      const expected = naiveOutcome(tree, evidence);
      kinds.add(expected.kind);
      assert.equal(fast.outcomes[i].text, outcomeText(expected), `seed ${seed}: ${writeJson(tree)}`);
    });
  }
  assert.equal(kinds.size, 4);
  assert.ok(fastReads > 0.7 * samples * ROUNDS, `only ${fastReads} were read by the fast path`);
}

Deno.test("JSON in batches equals the plain reader and the naive evaluator", () => agreeOnRandom(0, 100, { mess: 0 }));
Deno.test("JSON in batches gives the same errors on mixed types, nulls and broken keys", () =>
  agreeOnRandom(100_000, 100, { mess: 0.01 }));
Deno.test("JSON scanned by other threads comes back whole and in order", () =>
  agreeOnRandom(200_000, 8, { mess: 0.002, threads: 2 }));

const ODD_ROWS = String.raw`{"a": 1, "t": "plain", "o": {"x": [1, {"y": null}], "z": "}, {"}, "n": -0.0}
{"t": "ñ\u00f1\ud83d\ude00😀\ud83d \"\\\/\b\f\n\r\t€", "a": 12345678901234567890123, "n": 1.5E+3, "u": [NaN, {}]}
{ "a" : -0 , "\u0074" : "" , "o" : [ ] , "n" : -Infinity , "u" : {"k": 1, "l": {"k": 2}, "m": false} }
{}
{"a": true, "t": "}\n{ a text that is longer than sixteen bytes", "n": 0.30000000000000004, "u": 1e400}
`;

Deno.test("damaged JSON is refused with the plain reader's words and line, and what stays sound reads the same", async () => {
  using folder = new Folder();
  const asksFor = (field) => measureOf(["de r p", `donde tiene(p.${field})`]);
  const measures = ["a", "t", "n", "o.x"].map(asksFor);
  const texts = { "r.jsonl": ODD_ROWS, "r.json": `{"r": [${ODD_ROWS.trim().replaceAll("}\n", "},\n")}], "s": []}` };
  const counts = { fast: 0, refused: 0 };
  for (let seed = 0; seed < 700 * ROUNDS; seed++) {
    const random = new Random(seed);
    const file = seed % 2 ? "r.jsonl" : "r.json";
    Deno.writeFileSync(folder.at(file), damaged(random, texts[file], '"\\,:{}[] \n0-.eaktu'));
    const judged = measures.slice(0, random.pick([0, 3, 4]));
    const options = { nullIsAbsent: random.chance(0.3) };
    const fast = await agree(`seed ${seed}`, [folder.at(file)], judged, tinyTuning(random), options);
    counts.fast += Number(fast.isFast);
    counts.refused += Number("refusal" in fast);
  }
  assert.ok(counts.fast > 100 && counts.refused > 100, JSON.stringify(counts));
});

Deno.test("the scanner rounds every number as JavaScript does", async () => {
  using folder = new Folder();
  const random = new Random(1);
  const digits = (fewest, most) => random.many(fewest, most, () => random.int(0, 9)).join("");
  const whole = () => random.chance(0.3) ? "0" : random.int(1, 9) + digits(0, random.pick([2, 8, 20]));
  const written = () =>
    random.pick(["", "-"]) + whole() + (random.chance(0.8) ? `.${digits(1, random.pick([3, 18, 25]))}` : "") +
    (random.chance(0.2) ? random.pick(["e", "E-", "e+", "e-0"]) + random.int(0, 30) : "");
  const nearPowerOfTwo = () => (2 ** random.int(-10, 50) * (1 + random.int(-6, 6) * 2 ** -53)).toPrecision(19);
  const numbers = [
    ...[
      "9007199254740991",
      "9007199254740992",
      "9007199254740993.0",
      "18446744073709551616.5",
      "0e99999999999",
      "-0e0",
    ],
    ...random.many(4000 * ROUNDS, 4000 * ROUNDS, () => [written(), String(random.next() * 1000), nearPowerOfTwo()])
      .flat(),
  ];
  folder.write({ "r.jsonl": numbers.map((number) => `{"n":${number}}\n`).join("") });
  const tuning = { ...tinyTuning(random), chunkBytes: 50_000 };
  assert.ok((await agree("numbers", [folder.at("r.jsonl")], [], tuning)).isFast);
});

Deno.test("limits and options mean on the fast path what they mean on the plain one", async () => {
  using folder = new Folder();
  const wide = (last) => `{${Array.from({ length: 80 }, (_, i) => `"k${i}": ${i}`)}, "${last}": 0}`;
  const limited = (limits) => ({ limits: { ...DEFAULT_LIMITS, ...limits } });
  const cases = [
    ['{"a": 1, "u": [[1]]}', limited({ anidamiento: 2 }), true],
    ['{"a": 1, "u": [[[]]]}', limited({ anidamiento: 2 }), false],
    [`{"a": 1, "u": ${"9".repeat(30)}}`, limited({ digitos: 30 }), true],
    [`{"a": 1, "u": ${"9".repeat(31)}}`, limited({ digitos: 30 }), false],
    [`{"a": 1, "u": [-${"9".repeat(31)}]}`, limited({ digitos: 30 }), false],
    ['{"a": 1000}', limited({ digitos: 3 }), false],
    ['{"a": 1, "u": "a long row"}', limited({ bytes_por_fila: 20 }), false],
    ['{"a": 1}', limited({ filas_por_relacion: 7 }), true],
    ['{"a": 1}', limited({ filas_por_relacion: 6 }), false],
    [`{"a": 1, "u": ${wide("other")}}`, {}, true],
    [`{"a": 1, "u": ${wide("k70")}}`, {}, false],
    ['{"a": 1, "u": {"k": {"k": 1}, "k": 2}}', {}, false],
    ['{"a": 1, "u": 1, "\\u0075": 2}', {}, false],
    ['{"a": 1, "u": null}', {}, true],
    ['{"a": null, "u": 1}', { nullIsAbsent: true }, true],
    ['{"a": 1, "u": {"k": 1}}', { flatten: true }, false],
    ['{"a": 1, "u": "é"}', { encoding: "windows-1252" }, false],
    [`{"a": 1, "u": "${"x".repeat(300_000)}"}`, {}, true],
    [`{"a": 1, "u": "${"x".repeat(1_100_000)}"}`, {}, false],
  ];
  const measures = [measureOf(["de r p", "donde tiene(p.a)"], "suma(p.a)")];
  const around = '{"a": 2}\n'.repeat(3);
  for (const [i, [row, options, isFast]] of cases.entries()) {
    folder.write({ "r.jsonl": `${around}${row}\n${around}` });
    const tuning = { ...tinyTuning(new Random(i)), chunkBytes: row.length > 5000 ? 5000 : 12 };
    const fast = await agree(row.slice(0, 60), [folder.at("r.jsonl")], measures, tuning, options);
    assert.equal(fast.isFast, isFast, row.slice(0, 60));
  }
});
