/** What Oracle adds to the original language, from source text to value. */
import assert from "node:assert/strict";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { fieldUses } from "../../core/measure/uses.ts";
import { mutantsOf } from "../../core/mutation/run.ts";
import { comparedUnits } from "../../core/reflection/units.ts";
import { format } from "../../dsl/format.ts";
import { loadDeclaration, loadMeasure } from "../../dsl/load.ts";
import { engineOutcome, LANGUAGE, MACROS } from "../support/language.ts";

function loaded(lines, summary = "count(1)") {
  const body = ["from r p", ...lines, `summary ${summary}`, "threshold <= 0 by contract", 'blind_spot "x"'];
  const text = `measure a.b:\n${body.map((line) => `    ${line}\n`).join("")}`;
  return loadMeasure({ file: "a.oracle", text }, MACROS, LANGUAGE);
}

const said = ({ message, help }) => `${message.en}; ${help?.en}`;

/** The value as JSON, or the wording of the fault. */
function answer(lines, summary, rows, pick) {
  try {
    const outcome = engineOutcome(loaded(lines, summary).value.tree, readJson(`{"r": ${rows}}`));
    return outcome.kind === "error" ? said(outcome.diagnostic) : writeJson(pick(outcome));
  } catch (error) {
    return `does not load: ${said(error.diagnostics[0])}`;
  }
}

function assertAnswers(table, answerTo) {
  for (const [text, expected] of Object.entries(table)) {
    (expected instanceof RegExp ? assert.match : assert.equal)(answerTo(text), expected, `${text}: ${answerTo(text)}`);
  }
}

const ROW =
  `[{"kg": 2, "price": "$1,200.50", "sent": "9/28/2025", "at": "2025-10-02T10:00:00-05:00", "day": 20250131, "flat.key": 1,
  "spec": {"user": {"id": 0}, "bare": null, "drop": ["ALL"], "node-version": 22, "labels": {"app.kubernetes.io/name": "web"}}}]`;
const valueOf = (expression) =>
  answer(["group:", `    key v = ${expression}`], undefined, ROW, ({ witnesses }) => witnesses[0].get("_").get("v"));

Deno.test("an optional field can be asked about, replaced and guarded", () =>
  assertAnswers({
    "has(p.kg) and not has(p.none) and missing(p.none) and not missing(p.kg)": "true",
    "or_else(p.none, 0) + or_else(p.kg, p.none + 1)": "2",
    "if(has(p.none), p.none + 1, if(p.kg > 1, 7, divide(1, 0)))": "7",
    "not has(p.none) or p.none > 0": "true",
    'has(fact(p), "none") and p.none > 0': "false",
    "p.kg < 0 and p.none > 0": /"p.none" is absent.*has\(p.none\) and.*or_else\(p.none/,
    "p.none > 0 and has(p.none)": /"p.none" is absent/,
    "has(p.kg) and p.kg < 0 and p.none > 0": /"p.none" is absent/,
    "if(p.kg, 1, 2)": /needs a boolean and got 2/,
    "missing(kg)": /does not load: kg is no field.*p.kg/,
    'missing("kg")': /does not load: "kg" is no field.*p.kg/,
    "or_else(number(kg), 0)": /does not load: kg is no field/,
    "p.kg == null": /ask with missing/,
    "p.kg is not null": /does not load.*ask with missing/,
    "coalesce(p.kg, 0)": /does not load.*or_else\(p.kg, 0\)/,
    "if p.kg > 1 then 1 else 2": /does not load.*if\(condition, a, b\)/,
    'has("kg")': /does not load: "has" takes a field/,
  }, valueOf));

Deno.test("a dotted name reads inside a nested value", () =>
  assertAnswers({
    "p.spec.user.id + p.spec.`node-version` + p.flat.key": "23",
    "p.spec.labels.`app.kubernetes.io/name` + p.spec.drop.0": '"webALL"',
    'has(p.spec.user) and has(p.spec.bare) and has(p.flat) and has(fact(p), "spec.user.id")': "true",
    "has(p.spec.user.id.more) or has(p.spec.drop.1) or has(p.kg.unit) or has(p.spec.constructor)": "false",
    "missing(p.spec.bare) and or_else(p.spec.bare, 1) == 1": "true",
    'p.spec.labels["app.kubernetes.io/name"] + p.spec.drop[0]': '"webALL"',
    "p.spec.drop[*]": /does not load.*make it a row/,
    "p.spec.node-version": /does not load.*backticks: `node-version`/,
    "p.spec.user.id-p.kg": "-2",
    "p.spec.bare == 1": /"p.spec.bare" is a key with no value/,
    "p.spec.usr.id == 0": /is absent.*spec.user.id/,
    "p.spec_user_id == 0": /read with dots \(p.spec.user.id\)/,
    "length(p.spec.drop) + length(p.spec.user) + length(or_else(p.none, []))": "2",
    '"ALL" in p.spec.drop and "id" in p.spec.user and "NET" not in or_else(p.spec.add, [])': "true",
    '"A" in p.price': /needs a list or an object.*contains\(text, part\)/,
  }, valueOf));

Deno.test("`in` is an equality with each item", () =>
  assertAnswers({
    "p.kg in [1, 1 + 1] and p.kg not in [3] and not p.kg in []": "true",
    'p.kg in [2, "2"]': /incompatible types/,
    "p.kg in [2.0]": /floats are not compared/,
    "p.none in []": /"p.none" is absent/,
    "p.kg in (1, 2)": /does not load.*goes in brackets/,
    'p.price in "a"': /does not load/,
  }, valueOf));

Deno.test("text becomes a number or a date, or is refused", () =>
  assertAnswers({
    "number(p.price) + number(p.kg)": "1202.5",
    'number("1.200", ",")': "1200",
    'number("1,200")': /state the decimal mark/,
    'number(p.price, ";")': /does not load: the decimal mark/,
    "number(p.none) > 0": /"p.none" is absent/,
    "or_else(number(p.none), 3)": "3",
    "is_number(p.sent) and number(p.sent) > 0 or is_date(p.none) or is_date(p.sent)": "false",
    'date(p.sent, "MM/DD/YYYY") < "2025-10-02"': "true",
    'date(p.day, "YYYYMMDD")': '"2025-01-31"',
    'date(p.at) == "2025-10-02T17:00:00+02:00" and date(p.at) in ["2025-10-02T15:00:00Z"]': "true",
    "p.sent < today()": /'9\/28\/2025' is no ISO 8601 date.*MM\/DD\/YYYY/,
    'date(p.at) < "10/2/2025"': /does not load/,
    'date(p.sent, "DD/MM/YYYY")': /is no date of the form/,
    'date(p.sent, "mm/dd/yyyy")': /does not load: the pattern/,
    'days_between(date(p.sent, "M/D/YYYY"), today())': "96",
    'seconds_between(p.at, "2025-10-02T12:00:00Z")': "-10800",
    'seconds_between(p.at, "2025-10-02T15:00:01.5Z")': "1.5",
    'hours_between("2025-10-01", p.at)': "39.0",
    "row_number(p)": "1",
    "row_number(p.kg)": /does not load.*takes an alias/,
  }, valueOf));

Deno.test("a date is still a date after a choice or a grouping", () => {
  // 15:00 UTC, which as text is after 12:00-05:00.
  const grouping = ["group:", "    key day = date(p.at)", "    aggregate last = max(date(p.at))"];
  const countWhere = (steps, test) => answer([...steps, `where ${test}`], undefined, ROW, ({ value }) => value);
  assertAnswers({
    'last < "2025-10-02T12:00:00-05:00"': "1",
    'day in ["2025-10-02T10:00:00-05:00"]': "1",
    'last < "10/3/2025"': /does not load/,
  }, (test) => countWhere(grouping, test));
  assertAnswers({
    'or_else(date(p.at), "9999-12-31") < "2025-10-02T12:00:00-05:00"': "1",
    "if(true, date(p.at), date(p.at)) == p.at": "1",
    'or_else(date(p.none), "never") == "never"': "1",
  }, (test) => countWhere([], test));
});

Deno.test("distinct counts, medians and percentiles", () =>
  assertAnswers({
    "count_distinct(p.n)": "3",
    "count_distinct(p.none)": /"p.none" is absent/,
    "median(p.n)": "2.0",
    "percentile(p.n, 0)": "1.0",
    "percentile(p.n, 75)": "4.75",
    "percentile(p.n, 100)": "10.0",
    "median(p.n > 1)": /needs numbers/,
    "percentile(p.n, 0.95)": /does not load.*no fraction of 1/,
    "percentile(p.n, 101)": /does not load/,
    "percentile(p.n)": /does not load.*percentile\(p.ms, 95\)/,
  }, (summary) => answer([], summary, '[{"n": 10}, {"n": 1}, {"n": 3}, {"n": 1.0}]', ({ value }) => value)));

Deno.test("the additions are printed in Spanish, and back as they were written", () => {
  const { document } = loaded([
    'where p.a.`b-c`.0 not in ["x"] and if(missing(p.`Net wt. (kg)`), row_number(p), or_else(p.n, 0)) > 1',
    "where (p.a in p.b) == is_date(date(today()))",
  ], "percentile(number(p.n), 99.9)");
  const text = format(document, MACROS, "es");
  assert.match(text, /p.a.`b-c`.0 no en \["x"\] y si\(falta\(p.`Net wt. \(kg\)`\), numero_de_fila\(p\), si_falta/);
  assert.equal(format(loadMeasure({ file: "a.oracle", text }, MACROS, LANGUAGE).document, MACROS, "en"), document.text);
});

Deno.test("each addition has mutants, and all of them load", () => {
  const { value } = loaded([
    "join r q",
    "where has(p.a) and not is_date(p.a) and p.a in [1, 2] and if(p.b, or_else(p.a, 0), row_number(q)) < date(p.a)",
  ], "percentile(p.a, 95)");
  const mutants = mutantsOf(value);
  for (const { tree } of mutants) compileMeasure(tree, LANGUAGE);
  const names = mutants.map(({ name }) => name).filter((name) => !/^campo|comparador|logico|^\w+$/.test(name));
  assert.deepEqual(names, [
    "expresion:negar@2.2.1.1",
    "expresion:quitar_no@2.2.1.2",
    "expresion:negar@2.2.1.3",
    "expresion:solo_el_primero@2.2.1.3",
    "expresion:siempre_el_primero@2.2.1.4.1",
    "expresion:siempre_el_segundo@2.2.1.4.1",
    "expresion:sin_alternativa@2.2.1.4.1.2",
    "expresion:solo_la_alternativa@2.2.1.4.1.2",
    "expresion:fila_de_p@2.2.1.4.1.3",
    "agregado:3.1:percentil→promedio",
    "percentil:3.3:95→94",
    "percentil:3.3:95→96",
  ]);
});

Deno.test("units pass through the additions", () => {
  const text =
    'relation r:\n    kg: float kg\n    m: float m\n    day: text\n    term: integer days\n    blind_spot "x"\n';
  const declarations = new Map([["r", loadDeclaration({ file: "r.relacion", text }).value]]);
  const { value } = loaded([
    "where or_else(p.kg, 0) > 1 and if(true, p.kg, p.m) > 1 and row_number(p) > 1",
    "where date(p.day) < today() and seconds_between(p.day, today()) > 1",
  ], "count_distinct(p.kg)");
  const units = ["adimensional", "kg", undefined, "adimensional", "sin_unidad", "segundos"];
  assert.deepEqual(comparedUnits(value, declarations), units);
  const spans = loaded(["where days_between(p.day, p.day) > p.term and hours_between(p.day, p.day) > p.term"]).value;
  assert.deepEqual(comparedUnits(spans, declarations), ["adimensional", "dias", undefined]);
});

Deno.test("fieldUses() tells what is asked, converted and ordered, through a group too", () => {
  const { value } = loaded([
    'where has(fact(p), "a") and or_else(p.b, "") > "x" and missing(date(p.c)) and p.d == 1',
    "group:",
    "    key k = p.e",
    "where k < 3",
  ]);
  assert.deepEqual(
    fieldUses(value).map(({ field, use, against = "" }) => `${field} ${use} ${against}`.trim()),
    ["a asked", "b asked", "b ordered x", "c converted", "c asked", "d read", "e read", "e ordered 3"],
  );
});
