import assert from "node:assert/strict";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { comparedUnits } from "../../core/reflection/units.ts";
import { compilePattern } from "../../core/scalars/pattern.ts";
import { loadDeclaration, loadMeasure } from "../../dsl/load.ts";
import { engineOutcome, LANGUAGE, MACROS, measureText } from "../support/language.ts";
import { Random } from "../support/random.ts";

const load = (...args) => loadMeasure({ file: "a", text: measureText(...args) }, MACROS, LANGUAGE).value;

for (
  const [expression, expected] of Object.entries({
    "dividir(6, 3)": "2.0",
    "dividir(1, 0.0)": /division by zero/,
    "absoluto(-9007199254740993)": "9007199254740993",
    "absoluto(-0.0)": "0.0",
    "absoluto(true)": /cannot work on True/,
    'largo("año😀")': "4",
    "largo(p.nada)": /"p.nada" is absent/,
    'minusculas("AÑO")': '"año"',
    'empieza_con("abc", "ab") y termina_con("abc", "bc") y no empieza_con("abc", "bc") y no termina_con("abc", "ab")':
      "true",
    'coincide("A-12", "(?i)^a\\\\-\\\\d+$")': "true",
    'coincide("a", "(a)\\\\1")': /invalid or too large/,
    'coincide("a", "(?=a)")': /invalid or too large/,
    'coincide("a", "((a{99}){99}){99}")': /invalid or too large/,
    'dias_entre("2024-02-28", "2024-03-01T23:59:00-03:00")': "2",
    'dias_entre("2026-01-02", "2025-01-02")': "-365",
    'dias_entre("2026-02-30", "2026-03-01")': /no YYYY-MM-DD date/,
  })
) {
  Deno.test(`${expression} gives ${expected}`, () => {
    const { witnesses, diagnostic } = engineOutcome(
      load(["de r p", "agrupar:", `    clave v = ${expression}`]).tree,
      readJson('{"r": [{}]}'),
    );
    if (expected instanceof RegExp) assert.match(diagnostic.message.en, expected);
    else assert.equal(writeJson(witnesses[0].get("_").get("v")), expected);
  });
}

Deno.test("patterns match exactly what JavaScript's do", () => {
  const random = new Random(1);
  const atom = (depth) =>
    depth > 0 && random.chance(0.3)
      ? `${random.pick(["(", "(?:"])}${pattern(depth - 1)})`
      : random.pick(["a", "b", ".", "[ab]", "[^a]", "\\d", "\\w", "😀", "\\."]);
  const term = (depth) =>
    random.chance(0.1)
      ? random.pick(["^", "$", "\\b"])
      : atom(depth) + random.pick(["", "", "", "*", "+", "?", "*?", "{2}", "{1,}", "{0,2}"]);
  const pattern = (depth) => random.many(1, 2, () => random.many(0, 3, () => term(depth)).join("")).join("|");
  let matched = 0;
  for (let i = 0; i < 3000; i++) {
    const source = `^(?:${pattern(2)})${random.pick(["$", "b"])}`.slice(random.int(0, 1)),
      text = random.many(0, 5, () => random.pick(["a", "b", "1", " ", "😀", "."])).join("");
    const expected = new RegExp(source, "u").test(text);
    assert.equal(compilePattern(source)(text), expected, `${source} on ${text}`);
    matched += expected;
  }
  assert.ok(matched > 500 && matched < 2500);
});

Deno.test("a pattern that would backtrack for ever just answers", () => {
  assert.equal(compilePattern("^(a+)+$")(`${"a".repeat(20_000)}b`), false);
});

Deno.test("the everyday scalars have units", () => {
  const { value } = loadDeclaration({
    file: "r",
    text: 'relacion r:\n    d: flotante m\n    t: flotante s\n    n: texto\n    alcance "x"',
  });
  const measure = load([
    "de r p",
    "donde dividir(p.d, p.t) > 1 y absoluto(p.d) > p.d y largo(p.n) > 1 y dias_entre(p.n, p.n) > p.t",
  ]);
  assert.deepEqual(comparedUnits(measure, new Map([["r", value]])), [
    "adimensional",
    "m/s",
    "m",
    "adimensional",
    undefined,
  ]);
});
