import assert from "node:assert/strict";
import { evaluate } from "../../../core/engine/evaluate.ts";
import { compileMeasure } from "../../../core/measure/compile.ts";
import { thoroughMutantsOf } from "../../../core/mutation/thorough.ts";
import { killOn, KILLS } from "../../../core/search/killer.ts";
import { samplesOf } from "../../../core/search/pattern_samples.ts";
import { pinsFor } from "../../../core/search/pin.ts";
import { evidenceFrom } from "../../../core/store/evidence.ts";
import { LANGUAGE } from "../../support/language.ts";
import { measureOf, RULES } from "./rules.ts";

const TODAY = "2026-06-15";
const evidenceOf = ({ rows }) => evidenceFrom(rows, LANGUAGE.limits, TODAY);

const solved = new Map();

function pinned(body) {
  return solved.get(body) ?? solved.set(body, solve(body)).get(body);
}

function solve(body) {
  const measure = measureOf(body);
  const mutants = thoroughMutantsOf(measure);
  const setting = { cases: [], language: LANGUAGE, declarations: new Map(), today: TODAY, turnsBounds: true };
  return { measure, mutants, ...pinsFor({ measure, mutants, ...setting }) };
}

for (const [name, body] of Object.entries(RULES)) {
  Deno.test(`with no case to start from, every mutant is killed: ${name}`, () => {
    const { measure, pins, survivors } = pinned(body);
    assert.deepEqual(survivors.map((mutant) => mutant.name), []);
    for (const pin of pins) assert.equal(evaluate(measure, evidenceOf(pin)).kind, pin.verdict.kind);
  });
}

Deno.test("a rule that is loosened afterwards gives some generated case another verdict", () => {
  const loosenings = [
    ["a share in integers", "total * 2", "total * 90"],
    ["at most 2%", "0.02", "0.03"],
    ["texts", "https://", "http"],
    ["days", "> 21", "> 22"],
    ["a default", "or_else(o.kg, 0) > 5", "or_else(o.kg, 0) > 50"],
    ["a conditional", "900", "1000"],
    ["instants", "1.5", "1.6"],
    ["a percentile", "95", "90"],
  ];
  for (const [name, from, to] of loosenings) {
    const { measure, pins } = pinned(RULES[name]);
    const loosened = measureOf(RULES[name].replace(from, to));
    assert.ok(pins.some((pin) => killOn(measure, loosened, evidenceOf(pin)) === KILLS.turnsVerdict), name);
  }
});

Deno.test("a mutant that means the same as its measure is reported, never given a case", () => {
  const { mutants, survivors, pins, measure } = pinned(
    "from r x; where x.v > 1 or x.v > 1; summary count(1); threshold <= 0",
  );
  assert.ok(survivors.some(({ name }) => name === "conservar_una_rama_de_disyuncion"));
  for (const mutant of mutants) {
    const compiled = compileMeasure(mutant.tree, LANGUAGE);
    const isKilled = pins.some((pin) => killOn(measure, compiled, evidenceOf(pin)) > KILLS.none);
    assert.equal(isKilled, !survivors.includes(mutant), mutant.name);
  }
});

Deno.test("a pattern's samples match it", () => {
  for (
    const pattern of ["^[^@\\s]+@[^@\\s]+\\.[a-z]{2,}$", "^(GET|POST) /\\w+$", "(?i)^sha256:[0-9a-f]{64}$", "^a\\.b?$"]
  ) {
    const samples = samplesOf(pattern);
    assert.ok(
      samples.length > 0 && samples.every((text) => new RegExp(pattern.replace("(?i)", "")).test(text)),
      pattern,
    );
  }
});

Deno.test("generated dates are dates, and floats are as round as the kill allows", () => {
  const { pins } = pinned(
    `from r x; where date(x.a) < x.b and distance(x.c, 2.0) > 500; summary count(1); threshold <= 0`,
  );
  for (const fact of pins.flatMap(({ rows }) => rows.get("r"))) {
    assert.match(`${fact.get("a")} ${fact.get("b")} ${fact.get("c")}`, /^(\d{4}-\d\d-\d\d ){2}-?\d+(\.\d\d?)?$/);
  }
});
