import assert from "node:assert/strict";
import { compileMeasure } from "../../../core/measure/compile.ts";
import { Folder } from "../../support/command.ts";
import { randomEvidence, randomMeasure } from "../../support/generate.ts";
import { LANGUAGE, outcomeText } from "../../support/language.ts";
import { naiveOutcome } from "../../support/naive.ts";
import { Random } from "../../support/random.ts";
import { floatText } from "../../../core/value.ts";
import { agree, damaged, measureOf, read, ROUNDS, tinyTuning } from "./support.ts";

/** Cells that belong together in a column, and the types that such a column might be declared with. */
const FAMILIES = [
  [["0", "7", "-12", "1234", "-0", "9007199254740993"], ["entero", "flotante", "texto"]],
  [["1", "2.5", "-0.0", "0.125", "1e3", "1.234", "0.30000000000000004", "1.5E-7"], ["flotante", "dinero"]],
  [["1", "2,5", "-0,25", "1.234,5", "1,234", "1.000"], ["flotante"]],
  [["1,234.50", "12.5", "1,234,567", "3"], ["flotante", "dinero"]],
  [["1.0", "2", "1.000", "007", "+3"], ["entero"]],
  [["true", "FALSE", "True", "falso"], ["booleano"]],
  [["1", "0", "yes"], ["booleano"]],
  [[
    "a",
    "ñandú",
    "two words",
    'say "hi"',
    "a,b;c|d",
    "line\nbreak",
    "cr\r\nlf",
    "😀",
    "#1",
    "two\u00a0words",
    "n\u0303andu\u0301",
    "a longer cell than sixteen",
  ], ["texto"]],
  [["01234", "12345", "600 123 456", "1.2.3.4"], ["texto"]],
  [["2025-01-02", "2024-12-31", "2025-02-28"], ["fecha", "texto"]],
  [[" 5", "12 ", " padded "], ["texto"]],
  [["$5", "$1,200.50", "(3.5)"], ["dinero"]],
];
const STRAYS = [
  "NA",
  "null",
  "-",
  "#N/A",
  "-999",
  "-999.0",
  "x",
  "1.5",
  "1,5",
  "Total",
  " ",
  "\u00a0",
  " 5 ",
  "5\u2003",
  "\t",
  "2025-02-30",
];

function randomTable(random) {
  const families = random.many(1, 5, () => random.pick(FAMILIES));
  const choices = families.map(([cells]) => random.shuffled(cells).slice(0, random.int(1, 4)));
  const strays = random.pick([0, 0, 0.01, 0.05]);
  const cell = (column) => random.chance(0.07) ? "" : random.pick(random.chance(strays) ? STRAYS : choices[column]);
  const header = families.map((_, i) => `${random.pick(["c", "c", "C"])}${i}`);
  // The first rows are tame, so that a column's type shows late, after batches were judged.
  const tame = random.many(...random.chance(0.4) ? [55, 55] : [0, 0], () => families.map(([cells]) => cells[0]));
  const rows = [...tame, ...random.many(1, 12, () => random.chance(0.003) ? header : families.map((_, i) => cell(i)))];
  const declared = families.flatMap(([, types], i) =>
    random.chance(0.2) ? { name: `c${i}`, type: random.pick(types) } : []
  );
  return { header, rows, declared };
}

function csvText(random, { header, rows }, delimiter = random.pick([",", ",", ";", "\t", "|"])) {
  const quoting = random.pick([0, 0, 0.3, 1]);
  const padding = random.pick([0, 0, 0, 0.2]);
  const newline = random.pick(["\n", "\r\n"]);
  const pad = () => random.chance(padding) ? " " : "";
  const written = (cell) => {
    const isQuoted = random.chance(quoting) || /["\r\n]/.test(cell) || cell.includes(delimiter);
    return pad() + (isQuoted ? `"${cell.replaceAll('"', '""')}"` : cell) + pad();
  };
  const above = random.chance(0.85)
    ? ""
    : random.pick(["\ufeff", `Orders${newline}${newline}`, `sep=${delimiter}${newline}`]);
  const lines = [header, ...rows].map((cells, i) =>
    cells.map(written).join(delimiter) + (i > 0 && random.chance(0.02) ? random.pick([newline, delimiter]) : "")
  );
  return above + lines.join(newline) + random.pick(["", newline, newline, newline + newline]);
}

function randomOptions(random) {
  return {
    nullMarkers: random.pick([[], [], ["NA", "-", "null", "#N/A"], ["-999"], ["c0=x"]]),
    notMissing: random.pick([[], [], ["NA"]]),
    decimal: random.pick([undefined, undefined, undefined, ".", ","]),
    emptyRows: random.pick([undefined, undefined, "skip", "keep"]),
    quotes: random.chance(0.05) ? "none" : undefined,
  };
}

async function agreeOnTables(firstSeed, samples, { threads = 0, isDamaged = false }) {
  using folder = new Folder();
  const counts = { fast: 0, refused: 0 };
  for (let seed = firstSeed; seed < firstSeed + samples * ROUNDS; seed++) {
    const random = new Random(seed);
    const table = randomTable(random);
    const text = csvText(random, table);
    Deno.writeFileSync(
      folder.at("r.csv"),
      isDamaged ? damaged(random, text, '",;\t \r\n.-0e') : new TextEncoder().encode(text),
    );
    const measures = table.header.flatMap((_, i) =>
      random.chance(0.5) ? [] : random.pick([
        measureOf([
          "de r p",
          `donde tiene(p.c${i})`,
          "agrupar:",
          `    clave k = p.c${i}`,
          "    agregado n = contar(1)",
        ]),
        measureOf(["de r p"], `max(p.c${i})`),
        measureOf(["de r p", `donde tiene(p.c${i}) y p.c${i} en ["ñandú", "two words"]`]),
      ])
    );
    const declarations = new Map([["r", { name: "r", fields: table.declared, variants: [] }]]);
    const options = { ...randomOptions(random), declarations };
    const label = `seed ${seed}: ${JSON.stringify([text, table.declared, options])}`;
    const fast = await agree(label, [folder.at("r.csv")], measures, tinyTuning(random, threads), options);
    counts.fast += Number(fast.isFast);
    counts.refused += Number("refusal" in fast);
  }
  return { fast: counts.fast / samples / ROUNDS, refused: counts.refused / samples / ROUNDS };
}

Deno.test("a CSV in batches has the plain reader's types, values, lines, notes and refusals", async () => {
  const shares = await agreeOnTables(0, 250, {});
  assert.ok(shares.fast > 0.4 && shares.refused > 0.1, JSON.stringify(shares));
});

Deno.test("a damaged CSV is refused, or read, as the plain reader does", async () => {
  const shares = await agreeOnTables(100_000, 200, { isDamaged: true });
  assert.ok(shares.fast > 0.15 && shares.refused > 0.2, JSON.stringify(shares));
});

Deno.test("a CSV scanned by other threads comes back whole and in order", async () => {
  assert.ok((await agreeOnTables(200_000, 8, { threads: 2 })).fast > 0.3);
});

Deno.test("measures over CSV files in batches equal the naive evaluator", async () => {
  using folder = new Folder();
  const cellOf = (value) => value === undefined ? "" : typeof value === "number" ? floatText(value) : String(value);
  let fastReads = 0;
  for (let seed = 0; seed < 30 * ROUNDS; seed++) {
    const random = new Random(seed);
    const inputs = [...randomEvidence(random, { mess: 0, mostRows: 8 })].map(([name, facts]) => {
      const header = ["i", "j", "f", "n", "a", "b", "k", "m", "opt"];
      const rows = facts.map((fact) => header.map((field) => cellOf(fact.get(field) === "" ? "z" : fact.get(field))));
      Deno.writeTextFileSync(folder.at(`${name}.csv`), csvText(random, { header, rows }, ","));
      return folder.at(`${name}.csv`);
    });
    const trees = random.many(6, 6, () => randomMeasure(random, "a.b", { mess: 0, extras: false }));
    const measures = trees.map((tree) => compileMeasure(tree, LANGUAGE));
    const fast = await agree(`seed ${seed}`, inputs, measures, tinyTuning(random));
    if (!fast.isFast) continue;
    fastReads++;
    const tables = (await read(inputs, [])).evidence.relations;
    const facts = new Map([...tables].map(([name, table]) => [name, Array.from(table, (_, row) => table.fact(row))]));
    trees.forEach((tree, i) =>
      assert.equal(fast.outcomes[i].text, outcomeText(naiveOutcome(tree, facts)), `seed ${seed}`)
    );
  }
  assert.ok(fastReads > 10 * ROUNDS, `only ${fastReads} were read by the fast path`);
});
