import assert from "node:assert/strict";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { readDocument } from "../../dsl/document.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { engineOutcome, MACROS, measureText, outcomeText } from "../support/language.ts";
import { naiveOutcome } from "../support/naive.ts";
import { Random } from "../support/random.ts";

function agreeOn(firstSeed, samples, evidenceOptions, measureOptions) {
  const seen = {};
  for (let seed = firstSeed; seed < firstSeed + samples; seed++) {
    const random = new Random(seed);
    const evidence = randomEvidence(random, evidenceOptions), tree = randomMeasure(random, "a.b", measureOptions);
    const expected = naiveOutcome(tree, evidence);
    const actual = outcomeText(engineOutcome(tree, evidence));
    if (actual !== outcomeText(expected)) {
      assert.equal(actual, outcomeText(expected), `seed ${seed}: ${writeJson(tree)} on ${writeJson(evidence)}`);
    }
    seen[expected.kind] = (seen[expected.kind] ?? 0) + 1;
  }
  for (const kind of ["green", "red", "no-evidence", "error"]) {
    assert.ok(seen[kind] > samples / 50, `only ${seen[kind]} were ${kind}`);
  }
}

Deno.test("the engine equals the naive evaluator on well-typed evidence", () =>
  agreeOn(0, 6000, { mess: 0 }, { mess: 0 }));
Deno.test("the engine equals the naive evaluator on mixed types and faulty measures", () =>
  agreeOn(100_000, 6000, { mess: 0.02 }, { mess: 0.03 }));
Deno.test("the engine equals the naive evaluator where products span several batches", () =>
  agreeOn(200_000, 150, { mess: 0, mostRows: 40 }, { mess: 0.01 }));
Deno.test("the engine equals the naive evaluator on guards, choices, lists, dates and nested fields", () =>
  agreeOn(300_000, 3000, { mess: 0.005, additions: true }, { mess: 0.005, additions: true }));

function measure(...clauses) {
  return readDocument({ file: "a.oracle", text: measureText(clauses) }, "measure", MACROS).tree;
}

function rows(count, fact) {
  return Array.from({ length: count }, (_, i) => new Map(Object.entries(fact(BigInt(i)))));
}

const FEW_PAIRS = { ...DEFAULT_LIMITS, producto_cartesiano: 1000 };
const THOUSAND = new Map([["r", rows(1000, (i) => ({ id: i, name: `n${i}`, kg: Number(i) / 2 }))]]);

for (
  const [name, clauses, value] of [
    ["an equality", ["unir r q", "donde p.id == q.id"], 1000n],
    ["an equality inside a conjunction", ["unir r q", "donde p.kg <= q.kg y (p.id > 9 y q.name == p.name)"], 990n],
    ["an equality after a guard", ["unir r q", "donde tiene(q.id) y p.id == q.id"], 1000n],
    ["an equality before a guard", ["unir r q", "donde p.id == q.id y tiene(q.no) y q.no > p.kg"], 0n],
    ["an equality beside a guarded `o`", ["unir r q", "donde p.id == q.id y (falta(q.no) o q.no > p.kg)"], 1000n],
    ["neighbours", ["unir r q", "donde numero_de_fila(q) == numero_de_fila(p) + 1"], 999n],
    ["a `sin` after a guard", ["sin r q donde tiene(q.id) y q.id == p.id + 1"], 1n],
    ["a `sin` before a guard", ["sin r q donde q.id == p.id y tiene(q.no) y q.no > p.kg"], 1000n],
    ["an equality between computed keys", ["unir r q", "donde p.id + 1 == q.id y p.kg * q.kg >= 0"], 999n],
    ["an equality after a one-sided filter", ["unir r q", "donde p.id < 500", "donde p.id == q.id"], 500n],
    ["a three-way join in any order", ["unir r q", "unir r u", "donde p.id == u.id y q.id == u.id"], 1000n],
    ["an anti-join", ["sin r q donde q.id == p.id + 10 y q.kg > p.kg"], 10n],
  ]
) {
  Deno.test(`${name} visits only the pairs whose keys agree`, () => {
    assert.equal(engineOutcome(measure("de r p", ...clauses), THOUSAND, FEW_PAIRS).value, value);
  });
}

Deno.test("a product with no key is refused by the pair limit", () => {
  const { diagnostic } = engineOutcome(measure("de r p", "unir r q", "donde p.id < q.id"), THOUSAND, FEW_PAIRS);
  assert.match(diagnostic.message.en, /1000000 pairs.*cartesian_product = 1000/);
});

Deno.test("a key of the wrong type reports its type error, not the limit", () => {
  for (const clauses of [["unir r q", "donde p.id == q.name"], ["sin r q donde p.kg == q.id y p.id > 0"]]) {
    assert.match(
      engineOutcome(measure("de r p", ...clauses), THOUSAND, FEW_PAIRS).diagnostic.message.en,
      /incompatible types|on a float/,
    );
  }
});

Deno.test("a join raises for a pair whose keys differ, as the plain product would", () => {
  const evidence = readJson('{"r": [{"id": 1, "v": 1e200}], "s": [{"id": 1, "v": 1.0}, {"id": 2, "v": 1e200}]}');
  assert.equal(
    engineOutcome(measure("de r p", "unir s q", "donde p.id == q.id y p.v * q.v > 0"), evidence).kind,
    "error",
  );
});

Deno.test("filters keep their order across batches, with fields that only some rows have", () => {
  const evidence = new Map([[
    "r",
    rows(40_000, (i) => i % 3n === 0n ? { id: i, kg: i % 2n === 0n ? 1.5 : 2n } : { id: i }),
  ]]);
  const tree = measure("de r p", 'donde tiene(hecho(p), "kg")', "donde p.kg > 1.7");
  assert.equal(outcomeText(engineOutcome(tree, evidence)), outcomeText(naiveOutcome(tree, evidence)));
});

Deno.test("keys that are far apart, or fractions, group like close ones", () => {
  const evidence = new Map([["r", rows(3000, (i) => ({ far: i % 700n * 10n ** 12n, half: Number(i % 11n) / 2 }))]]);
  const tree = measure(
    "de r p",
    "agrupar:",
    "    clave a = p.far",
    "    clave b = p.half",
    "    agregado n = suma(p.half)",
  );
  assert.equal(outcomeText(engineOutcome(tree, evidence)), outcomeText(naiveOutcome(tree, evidence)));
});
