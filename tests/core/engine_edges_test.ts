/** The engine's edges: what its diagnostics say, where its limits fall, and how much work it does. Quick, for mutation. */
import assert from "node:assert/strict";
import { Fault, problem } from "../../core/diagnostic.ts";
import { holdsFor, order } from "../../core/engine/compare.ts";
import { evaluate } from "../../core/engine/evaluate.ts";
import { filter } from "../../core/engine/expression.ts";
import {
  BATCH_ROWS,
  factsAt,
  frameOver,
  NO_ROWS,
  ONE_EMPTY_ROW,
  originsAt,
  select,
  window,
} from "../../core/engine/frame.ts";
import { bucketsOf, equatedFrames, keyless } from "../../core/engine/pairs.ts";
import { multiplyOut } from "../../core/engine/product.ts";
import { readJson } from "../../core/json/read.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { rowByRow } from "../../core/scalars/function.ts";
import { IndexList } from "../../core/store/arrays.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { readDocument } from "../../dsl/document.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { engineOutcome, LANGUAGE, MACROS, measureText, outcomeText } from "../support/language.ts";
import { naiveOutcome } from "../support/naive.ts";
import { Random } from "../support/random.ts";

const treeOf = (clauses, summary, requires) =>
  readDocument({ file: "a.oracle", text: measureText(["de r p", ...clauses], summary, requires) }, "measure", MACROS)
    .tree;
const rows = (count, fact) => Array.from({ length: count }, (_, i) => new Map(Object.entries(fact(BigInt(i)))));

/** Each row comes from the line of its number plus one, in a file named like its relation. */
function evidenceOf(given, limits = {}) {
  const evidence = evidenceFrom(typeof given === "string" ? readJson(given) : new Map(Object.entries(given)), {
    ...DEFAULT_LIMITS,
    ...limits,
  });
  for (const [file, table] of evidence.relations) table.placeOf = (row) => ({ file, line: row + 1 });
  return evidence;
}

function outcomeOf(clauses, given, { summary, requires, limits, scalars = [] } = {}) {
  const language = {
    ...LANGUAGE,
    scalars: new Map([...LANGUAGE.scalars, ...scalars.map((each) => [each.name, each])]),
  };
  return evaluate(compileMeasure(treeOf(clauses, summary, requires), language), evidenceOf(given, limits));
}

/** The message, the help, the node and the row of the error. */
function faultOf(...args) {
  const { message, help, path, origin } = outcomeOf(...args).diagnostic;
  return [message.en, help?.en ?? "-", path, origin && `${origin.file}:${origin.line}`].join(" | ");
}

function assertLikeNaive(clauses, given, summary) {
  const tree = treeOf(clauses, summary),
    evidence = typeof given === "string" ? readJson(given) : new Map(Object.entries(given));
  assert.equal(
    outcomeText(engineOutcome(tree, evidence)),
    outcomeText(naiveOutcome(tree, evidence)),
    clauses.join("; "),
  );
}

// First, so that a loop that would never end fails here instead of hanging a later test.
Deno.test("each result of a predicate is read a bounded number of times", () => {
  let reads = 0;
  const call = ([first]) => ({
    ...first,
    get data() {
      assert.ok(++reads < 100);
      return first.data;
    },
  });
  for (const clauses of [["donde same(true)"], ["unir r q", "donde same(true, p.kg + q.kg)"]]) {
    assert.equal(
      outcomeOf(clauses, { r: rows(2, (kg) => ({ kg })) }, { scalars: [{ ...spy(), call }] }).value,
      BigInt(2 * clauses.length),
    );
  }
});

Deno.test("a small sample of random measures equals the naive evaluator", () => {
  for (let seed = 300_000; seed < 300_700; seed++) {
    const random = new Random(seed), mess = seed % 2 * 0.03;
    const evidence = randomEvidence(random, { mess, mostRows: 5 }), tree = randomMeasure(random, "a.b", { mess });
    assert.equal(outcomeText(engineOutcome(tree, evidence)), outcomeText(naiveOutcome(tree, evidence)), `seed ${seed}`);
  }
});

Deno.test("each comparator, below, at and above, for each family of values", () => {
  const families = [[1n, 2n, 3n], ["a", "b", "c"], [10n ** 30n, 10n ** 30n + 1n, 10n ** 30n + 2n]];
  const kept = { "==": [1], "!=": [0, 2], "<": [0], "<=": [0, 1], ">": [2], ">=": [1, 2] };
  for (const [comparator, expected] of Object.entries(kept)) {
    assert.deepEqual([0, 1, 2].filter((i) => holdsFor(comparator, 5 * (i - 1))), expected);
    for (const values of families) {
      const { witnesses } = outcomeOf([`donde p.a ${comparator} p.b`], {
        r: rows(3, (i) => ({ a: values[i], b: values[1] })),
      });
      assert.deepEqual([...witnesses.bindings[0].picks], expected, `${values[1]} ${comparator}`);
    }
  }
  assert.deepEqual([1n, 2.0, 3n].map((value) => order("<", value, 2n)), [-1, 0, 1]);
});

Deno.test("aggregates at the edges of what a double holds", () => {
  const big = 2n ** 53n, huge = 2n ** 200n;
  const columns = [
    [big - 1n, 1n, 1n],
    [big - 1n, 2n, -5n],
    [1.7e308, 1.7e308, -1.7e308],
    [1e300, 1n],
    [big + 1n, 2n, 2n],
    [-big - 1n, -2n, -2n],
    [big + 1n, -big - 1n],
    [big + 1n, -big - 2n],
    [big + 1n, 0.5],
    [big + 1n, -big, 0n],
    [huge, huge, 1n],
    [huge * 3n + (3n << 147n) + 1n, 0n, 0n],
    [huge * 3n + (3n << 147n), 0n, 0n],
    [huge * 3n + (3n << 147n) + 2n, 0n, 0n],
    [huge * 3n + (9n << 147n) - 1n, 0n, 0n],
    [10n ** 305n, 10n ** 305n],
    [10n ** 400n, 1n],
    [17n * 10n ** 307n],
    [big + 1n, 1n, 1.0, big + 1n],
    [big * 2n, 2 ** 54, 1n],
    [2 ** 54, big * 2n, big * 4n, 2 ** 55],
    [1n, 1.0],
    [1.0, 1n],
    ["b", "a", "c"],
    [true, false],
    [true, 1n],
    [1n, "a"],
  ];
  for (const values of columns) {
    for (const aggregate of ["suma", "promedio", "min", "max"]) {
      assertLikeNaive([], { r: rows(values.length, (i) => ({ v: values[i] })) }, `${aggregate}(p.v)`);
    }
  }
});

const KG = '{"r": [{"kg": 1}]}', MIXED = '{"r": [{"kg": 1}, {"kg": "a"}]}', BY_KG = ["agrupar:", "    clave kg = p.kg"];

Deno.test("an error names its cause, the likely slip, the node and the row", () => {
  for (
    const [clauses, evidence, expected, options] of [
      [["donde p.kgs > 1"], KG, /^"p.kgs" is absent: the row \{'kg': 1\}.* \| did you mean "kg"\? \| 2.2.1.1 \| r:1$/],
      [["donde p.kg > 1"], '{"r": [{"kg": 1}, {"kgs": 2}]}', /^"p.kg" is absent.*\(has\(p.kg\).* \| r:2$/],
      [["donde 1 < p.a_b"], '{"r": [{"a": {"b": 1}}]}', /--flatten.* \| 2.2.1.2 \| r:1$/],
      [["donde p.a_b > 1"], '{"r": [{"a": 1, "z": {"b": 1}}]}', /ask first/],
      [["donde p.kgs + 1 > 1"], KG, /^"p.kgs" is absent.* \| 2.2.1.1.1 \| r:1$/],
      [["donde p.ok"], KG, /^"p.ok" is absent.* \| 2.2.1 \| r:1$/],
      [["unir r q", "donde kg > 1"], KG, /^the column "kg" is absent \| .*\(p.kg\).* \| 2.2.1.1 \| $/],
      [["sin r q donde q.kg > 1", "donde z.kg > 1"], KG, /^there is no alias "z" here \| there is: p \| 2.3.1.1 \| $/],
      [["donde p.kg"], '{"r": [{"kg": true}, {"kg": 1}]}', /^"where" needs a boolean and got 1 .* \| 2.2.1 \| r:2$/],
      [["donde true y p.kg"], KG, /^"and" needs a boolean and got 1 .* \| r:1$/],
      [["donde p.kg > 1"], MIXED, /^">" got incompatible types: 'a' and 1 \| - \| 2.2.1 \| r:2$/],
      [["donde 1 < p.kg + 0"], MIXED, /^"\+" cannot work on 'a' and 0 \| - \| 2.2.1.2 \| r:2$/],
      [["donde p.kg > 1"], '{"r": [{"kg": [1]}]}', /^">" on a value that is no scalar: \[1\] \| .*--flatten/],
      [["donde p.kg > 1"], '{"r": [{"kg": Infinity}]}', /^">" on a float that is not finite/],
      [["donde p.kg == 1"], '{"r": [{"kg": 1.0}]}', /^"==" on a float \(1.0, 1\)/],
      [["donde 1 != p.kg"], '{"r": [{"kg": 1.0}]}', /^"!=" on a float \(1, 1.0\)/],
      [["donde null > 1"], KG, /^">" on an absent value \| ask with missing.* \| 2.2.1 \| $/],
      [[...BY_KG, "donde p.kg > 1"], KG, /^there is no alias "p" here \| after `group`/],
      [[...BY_KG, "donde kgs > 1"], KG, /^the column "kgs" is absent \| did you mean "kg"\? \| 2.3.1.1 \| $/],
      [[...BY_KG, "donde kg > 1"], '{"r": [{"kg": 1}, {"a": 1}]}', /^the column "kg" is absent \| - \| 2.3.1.1 \| $/],
      [[...BY_KG, "donde kg > 1"], MIXED, /^">" got incompatible types/],
      [
        BY_KG,
        '{"r": [{"kg": 1}, {"a": 1}, {"kg": [1]}]}',
        /^"clave" on a value that is no scalar.* \| 2.2.1.0.1 \| r:3$/,
      ],
      [["unir s q"], '{"r": [], "ss": []}', /^the evidence has no relation "s" \| did you mean "ss"\? \| 2.1.2.1 \| $/],
      [["unir r q", "unir r p"], KG, /^the alias "p" names two relations \| - \| 2.1.2.2 \| $/],
      [[...BY_KG, "sin r _ donde true"], KG, /^the alias "_" names two relations \| - \| 2.3.2 \| $/],
      [[], MIXED, /^"sum" needs numbers or booleans and got 'a' \| - \| 3\S* \| r:2$/, { summary: "suma(p.kg)" }],
      [[], '{"r": [{"kg": 1}, {"a": 1}]}', /^"p.kg" is absent.* \| r:2$/, { summary: "max(p.kg)" }],
      [[], '{"r": [{"kg": "a"}]}', /^"<=" got incompatible types: 'a' and 0 \| - \| 4 \| $/, { summary: "max(p.kg)" }],
      [[], '{"r": [{"kg": 1.7e308}, {"kg": 1.7e308}]}', /not finite/, { summary: "suma(p.kg)" }],
      [[], '{"r": [["clave", ["kg"]], {"kg": 1}, {"kg": 1}]}', /kg/],
    ]
  ) assert.match(faultOf(clauses, evidence, options), expected);
});

/** A project's function, which gives its first argument back and keeps the size of each batch. */
function spy(name = "same") {
  const batches = [];
  return {
    name,
    batches,
    fewestArguments: 1,
    mostArguments: 2,
    call: ([first], length) => (batches.push(length), first),
  };
}

Deno.test("when a project's function fails, an absent argument is not blamed", () => {
  const call = (args, length, run) =>
    rowByRow(args, length, run, () => {
      throw new Fault(problem("no", "no"));
    });
  assert.equal(faultOf(["donde same(p.kgs)"], KG, { scalars: [{ ...spy(), call }] }), "no | - | 2.2.1 | r:1");
  const placed = () => {
    throw new Fault({ ...problem("no", "no"), path: "9" });
  };
  assert.equal(faultOf(["donde same(p.kg)"], KG, { scalars: [{ ...spy(), call: placed }] }), "no | - | 9 | ");
  assert.throws(() =>
    outcomeOf(["donde same(p.kg)"], KG, {
      scalars: [{
        ...spy(),
        call: () => {
          throw new RangeError();
        },
      }],
    }), RangeError);
});

const TEN = { r: rows(10, (i) => ({ id: i, kg: Number(i), name: `n${i}`, ok: i < 5n, big: 10n ** 20n + i })) };

Deno.test("a plan visits exactly these pairs: it runs at that limit, and is refused one below", () => {
  for (
    const [clauses, pairs, value] of [
      [["unir r q"], 100, 100n],
      [["unir r q", "donde p.id < q.id"], 100, 45n],
      [["unir r q", "donde p.id == q.id"], 10, 10n],
      [["unir r q", "donde q.big == p.big"], 10, 10n],
      [["unir r q", "donde p.big + q.id > 0 y p.id == q.id"], 10, 10n],
      [["unir r q", "donde p.kg * q.kg >= 0 y p.name == q.name"], 10, 10n],
      [["unir r q", "donde (p.id < q.id o p.ok) y p.id == q.id"], 10, 5n],
      [["unir r q", "donde (p.id < q.id) + 1 > 0 y p.id == q.id"], 10, 10n],
      [["unir r q", "donde (p.id < q.id) * 6e299 >= 0 y p.id == q.id"], 10, 10n],
      [["unir r q", "donde p.id * 0 * q.id * 6e299 >= 0 y p.id == q.id"], 10, 10n],
      [["unir r q", "donde p.id == q.id y dividir(p.kg, q.id + 1) > 0.5"], 10, 8n],
      [["unir r q", "donde p.id == q.id y dividir(p.id, p.kg + q.big) < 1"], 10, 10n],
      [["unir r q", "donde p.id == q.id y dividir(p.id, q.id - 20) < 0"], 10, 9n],
      [["unir r q", "donde p.id == q.id y absoluto(p.kg - q.id) < 1"], 10, 10n],
      [["unir r q", "donde p.id == q.id y empieza_con(p.name, q.name) y coincide(q.name, p.name)"], 10, 10n],
      [["unir r q", "donde p.id < 3 y q.id < 2"], 6, 6n],
      [["unir r q", "donde p.id < q.id y q.id < 2"], 20, 1n],
      [["unir r q", "unir r u", "donde p.id <= u.id y p.id == q.id y q.id == u.id"], 10, 10n],
      [["unir r q", "unir r u", "donde p.id + q.id == u.id y p.id == q.id"], 10, 5n],
      [["unir r q", "unir r u", "donde p.id < 2 y q.id < 3", "donde p.id < q.id y q.id > u.id + 1"], 30, 2n],
      [["sin r q donde q.id == p.id + 1 y q.kg > p.kg"], 9, 1n],
      [["sin r q donde q.id > p.id y q.id < 3"], 30, 8n],
      [["sin r q donde q.id > p.id y p.ok"], 50, 5n],
    ]
  ) {
    assert.equal(outcomeOf(clauses, TEN, { limits: { producto_cartesiano: pairs } }).value, value, clauses.join("; "));
    assert.match(
      faultOf(clauses, TEN, { limits: { producto_cartesiano: pairs - 1 } }),
      new RegExp(`visiting ${pairs} pairs`),
    );
  }
});

Deno.test("some plans visit no pair at all", () => {
  for (
    const [clauses, value] of [
      [["sin r q donde q.id == p.id + 1"], 1n],
      [["sin r q donde q.id == p.id y p.ok y q.id > 1"], 7n],
      [["sin r q donde q.id > p.id y q.id > 99"], 10n],
      [["unir r q", "unir r u", "donde p.id < q.id y u.id > 99"], 0n],
      [["unir r q", "unir r u", "donde u.id > 99"], 0n],
    ]
  ) assert.equal(outcomeOf(clauses, TEN, { limits: { producto_cartesiano: 1 } }).value, value, clauses.join("; "));
});

Deno.test("a join may keep as many rows as the limit, and no more", () => {
  for (const [clauses, kept] of [[["unir r q"], 100], [["unir r q", "donde p.id < q.id"], 45]]) {
    assert.equal(outcomeOf(clauses, TEN, { limits: { filas_unidas: kept } }).value, BigInt(kept));
    assert.match(faultOf(clauses, TEN, { limits: { filas_unidas: kept - 1 } }), /result of `unir` is past the limit/);
  }
});

Deno.test("text may be built up to the limit", () => {
  const building = (texto_construido) =>
    outcomeOf(['donde p.a + "b" == ""'], '{"r": [{"a": "a"}]}', { limits: { texto_construido } });
  assert.deepEqual([building(2).kind, building(1).kind], ["green", "error"]);
});

Deno.test("a type error in a join is found without visiting pairs, whichever row has it", () => {
  for (const [bad, message] of [["a", /incompatible/], [0.5, /on a float/], [[1n], /no scalar/], [NaN, /not finite/]]) {
    for (const at of [0n, 7n]) {
      const evidence = { ...TEN, s: rows(10, (i) => ({ id: i === at ? bad : i })) };
      for (const predicate of ["p.id == q.id", "q.id == p.id"]) {
        assert.match(
          faultOf(["unir s q", `donde ${predicate}`], evidence, { limits: { producto_cartesiano: 1 } }),
          message,
        );
      }
    }
  }
});

Deno.test("a join raises for pairs whose keys differ, wherever the plain product would", () => {
  for (
    const [a, b] of [[1e200, 1e200], [-1e200, 1e200], [10n ** 200n, 1e200], [-(10n ** 200n), 1e200], [2n, 1.7e308]]
  ) {
    for (const values of [[a, 0n], [0n, a], [a]]) {
      const evidence = {
        r: rows(values.length, (i) => ({ id: 1n, v: values[i] })),
        s: rows(1, () => ({ id: 2n, v: b })),
      };
      assertLikeNaive(["unir s q", "donde p.id == q.id y p.v * q.v > 0"], evidence);
    }
  }
  const apart = '{"r": [{"id": 1, "v": 1, "t": "a"}], "s": [{"id": 2, "v": 1}]}';
  for (
    const rest of ["p.v + q.v", "p.v + q.v > p.t", "p.t > p.v + q.v", "(p.v + q.v o p.v > q.v)", "no (p.t + q.v > 0)"]
  ) {
    assertLikeNaive(["unir s q", `donde p.id == q.id y ${rest}`], apart);
    assertLikeNaive([`sin s q donde p.id == q.id y ${rest}`], apart);
  }
});

Deno.test("an equality beside a function over both sides gives what visiting every pair gives", () => {
  const numbers = [1n, 2n, 3n, 0.5, 7n, -1n, 0n, -0.0, 1e-300, 1e299, 10n ** 30n, 10n ** 400n, true, NaN];
  const texts = ["2026-01-01", "2026-03-01", "2027-01-01", "2026-01-01", "2026-02-30", "(", 1n];
  const predicates = [
    "dividir(p.v, q.v) > 1",
    "dividir(p.v, p.v + q.v) > 0.4",
    "dividir(1, p.v * q.v) * q.v > 0",
    "dividir(1, cerca(p.v, q.v) + 1) > 0.5",
    "dividir(p.v, absoluto(p.v - q.v)) > 0",
    "absoluto(p.v + q.v) == 2",
    "dias_entre(p.t, q.t) > 3",
    "coincide(p.t, q.t)",
    "termina_con(q.t, p.t)",
  ];
  const random = new Random(20);
  const kinds = new Set();
  const mostlyPlain = (values) => random.pick(random.chance(0.8) ? values.slice(0, 3) : values);
  const table = () => rows(3, () => ({ id: BigInt(random.int(0, 2)), v: mostlyPlain(numbers), t: mostlyPlain(texts) }));
  for (let round = 0; round < 60; round++) {
    const evidence = { r: table(), s: table() };
    for (const predicate of predicates) {
      // Under `o`, the equality cannot drive the join.
      const [keyed, plain] = ["p.id == q.id", "(p.id == q.id o false)"].map((equality) =>
        outcomeOf(["unir s q", `donde ${equality} y ${predicate}`], evidence)
      );
      const raises = evidence.r.some((p) =>
        evidence.s.some((q) => outcomeOf(["unir s q", `donde ${predicate}`], { r: [p], s: [q] }).kind === "error")
      );
      assert.deepEqual([keyed.kind === "error", keyed.value], [raises, plain.value], `${round}: ${predicate}`);
      kinds.add(keyed.kind);
    }
  }
  assert.deepEqual([...kinds].sort(), ["error", "green", "red"]);
});

Deno.test("huge integers that share their lowest bits are distinct keys, and text is never one of them", () => {
  const keys = [1n << 64n, 2n << 64n, 1n << 64n, 2 ** 64, "10000000000000000"];
  const evidence = { r: rows(keys.length, (i) => ({ k: keys[i] })) };
  assert.equal(outcomeOf(["agrupar:", "    clave k = p.k"], evidence).value, 3n);
});

Deno.test("rows and pairs go to a function in full batches, once, and never in an empty one", () => {
  const batchesOf = (clauses, evidence) => {
    const same = spy();
    assert.notEqual(outcomeOf(clauses, evidence, { scalars: [same] }).kind, "error");
    return same.batches;
  };
  const many = (count) => ({ r: rows(count, (i) => ({ id: i, ok: i % 3n === 0n })) });
  assert.deepEqual(batchesOf(["donde same(p.ok)"], many(8193)), [8192, 1]);
  assert.deepEqual(batchesOf(["donde same(p.ok)"], many(BATCH_ROWS)), [8192]);
  assert.deepEqual(batchesOf(["unir r q", "donde same(p.ok, q.ok)"], many(91)), [8192, 89]);
  assert.deepEqual(batchesOf(["unir r q", "donde same(p.ok, q.ok)"], many(128)), [8192, 8192]);
  assert.deepEqual(batchesOf(["unir r q", "donde same(p.ok)"], many(5)), [5]);
  assert.deepEqual(batchesOf(["unir r q", "donde p.id == q.id y same(true)"], many(5)), [1, 5]);
  assert.deepEqual(batchesOf(["unir s q", "donde same(p.ok, q.ok)"], { ...many(3), s: [] }), []);
  assert.deepEqual(batchesOf(["sin r q donde q.id > 9 y same(p.ok)"], many(3)), [3]);
  assert.deepEqual(batchesOf(["agrupar:", "    agregado n = contar(same(p.id))"], many(3)), []);
  for (const first of ["donde p.id >= 0", "donde p.id > 0"]) {
    const { witnesses } = outcomeOf([first, "donde p.id > 8190"], many(8195));
    assert.deepEqual([...witnesses.bindings[0].picks], [8191, 8192, 8193, 8194]);
  }
  const evidence = { r: rows(3, (i) => ({ id: i })), s: rows(2731, (i) => ({ id: i })) };
  assert.equal(outcomeOf(["unir s q", "donde p.id + q.id > 2730"], evidence).value, 3n);
});

Deno.test("columns of plain values are compared and summed without making a value or a fact of each cell", () => {
  const evidence = evidenceOf({
    r: rows(100, (i) => ({ id: i, kg: Number(i), name: `n${i}`, ok: i < 5n, most: 2n ** 53n - 1n })),
  });
  const { pool } = evidence, table = evidence.relations.get("r"), { BigInt: integer } = globalThis;
  let made = 0;
  const counting = (owner, original) => (...args) => (made++, original.apply(owner, args));
  [pool.text, table.fact] = [counting(pool, pool.text), counting(table, table.fact)];
  for (
    const [clause, summary] of [
      ['donde p.name != "n" y p.name > "" y p.id >= 0 y p.id != -1 y p.kg > -1', "contar(1)"],
      ['donde tiene(hecho(p), "kg")', "suma(p.id)"],
      ["donde true", "promedio(p.id)"],
      ["donde true", "min(p.id)"],
      ["donde true", "max(p.name)"],
      ["agrupar:\n        clave a = p.id\n        agregado b = suma(p.most)", "contar(1)"],
    ]
  ) {
    const measure = compileMeasure(treeOf([clause], summary), LANGUAGE);
    made = 0;
    globalThis.BigInt = counting(undefined, integer);
    try {
      evaluate(measure, evidence);
    } finally {
      globalThis.BigInt = integer;
    }
    assert.ok(made < 10, `${clause}, ${summary}: ${made}`);
  }
});

Deno.test("frames share their rows, and say where each came from", () => {
  const evidence = evidenceOf(TEN), all = frameOver("p", evidence.relations.get("r")), chosen = Int32Array.of(2, 0);
  const run = { pool: evidence.pool, limits: evidence.limits, textBuilt: 0 };
  assert.equal(window(all, 0, 10), all);
  assert.equal(filter(all, { kind: "literal", value: true, path: "" }, run), all);
  assert.equal(select(all, chosen).bindings[0].picks, chosen);
  const late = select(window(window(all, 1, 8), 2, 3), chosen);
  assert.deepEqual([0, 1].map((row) => factsAt(late, row).get("p").get("id")), [5n, 3n]);
  assert.deepEqual([...originsAt(late, 1)], [["p", { file: "r", line: 4 }]]);
  assert.equal(originsAt(outcomeOf(BY_KG, KG).witnesses, 0).size, 0);
  assert.deepEqual([NO_ROWS.length, ONE_EMPTY_ROW.length], [0, 1]);
});

Deno.test("the shapes that a random sample seldom takes", () => {
  const three = { r: rows(3, (i) => ({ id: i, v: 2n - i, f: "id" })) };
  for (
    const clauses of [
      ["unir r q", "unir r u", "donde p.id <= u.v"],
      ["unir r q", "unir r u", "donde u.id == p.v y q.id >= u.id"],
      ["unir r q", "unir r u", "donde p.id + q.id + u.id > 3 o p.id == 0"],
      ["unir r q", "donde false"],
      ["donde p.id >= 0 y false"],
      ['donde contiene(hecho(p), "2")'],
      ["unir r q", "donde p.id == q.id y true y 1 == 1"],
      ["unir r q", "donde p.id + q.id == q.v y p.id == p.v + q.id"],
      ["donde tiene(hecho(p), p.f)"],
      ["donde tiene(hecho(p), 1)"],
      ['donde tiene(p.f, "id")'],
      ['donde contiene(hecho(p), "v")'],
      ["sin r q donde p.id == q.v y true y p.id > 0 y 1 < 2"],
      ["agrupar:", "    clave k = p.id", "sin r q donde q.v == k + 1"],
    ]
  ) assertLikeNaive(clauses, three);
  assertLikeNaive(["unir s p"], { ...three, s: [] });
});

Deno.test("a function's constant result holds for every row", () => {
  assert.equal(outcomeOf(["sin r q donde q.id == p.id y same(true, p.id)"], TEN, { scalars: [spy()] }).value, 0n);
});

Deno.test("a bare field's help names the measure's own alias", () => {
  const tree =
    readDocument({ file: "a.oracle", text: measureText(["de r x", "donde kg > 1"]) }, "measure", MACROS).tree;
  assert.match(engineOutcome(tree, readJson(KG)).diagnostic.help.en, /\(x\.kg\)/);
});

Deno.test("the parts of a join do no needless work", () => {
  const evidence = evidenceOf(TEN), run = { pool: evidence.pool, limits: evidence.limits, textBuilt: 0 };
  const [p, q] = ["p", "q"].map((alias) => frameOver(alias, evidence.relations.get("r")));
  const predicate = (text) => compileMeasure(treeOf(["unir r q", `donde ${text}`]), LANGUAGE).steps[0].predicate;
  assert.deepEqual(equatedFrames(predicate("q.id == p.id"), [p, q]), [q, p]);
  assert.equal(equatedFrames(predicate("p.id == p.big"), [p, q]), undefined);
  assert.deepEqual([...bucketsOf(p, q, keyless([]), run).starts], [0, 10]);
  const product = multiplyOut([p, q], ["p", "q"], run);
  assert.equal(multiplyOut([product], ["p", "q"], run), product);

  const { push } = IndexList.prototype;
  IndexList.prototype.push = () => assert.fail("a product that is known to be too large was begun");
  try {
    assert.throws(
      () => multiplyOut([p, q], ["p", "q"], { ...run, limits: { ...run.limits, filas_unidas: 99 } }),
      Fault,
    );
  } finally {
    IndexList.prototype.push = push;
  }
});
