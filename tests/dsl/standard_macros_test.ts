import assert from "node:assert/strict";
import { evaluate } from "../../core/engine/evaluate.ts";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { scalarsOf } from "../../core/scalars/built_in.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { constant } from "../../core/store/vector.ts";
import { format } from "../../dsl/format.ts";
import { loadMacro, loadMeasure } from "../../dsl/load.ts";
import { LANGUAGE, MACROS } from "../support/language.ts";

function call(macro, lines, limit = 0) {
  const body = ["from order o", ...lines, `threshold <= ${limit} by contract`, "scope universal", 'blind_spot "x"'];
  return { file: "a.oracle", text: `${macro} a.b:\n${body.map((line) => `    ${line}\n`).join("")}` };
}

const EVIDENCE = `{
  "order": [
    {"id": 1, "customer": "a", "status": "new", "price": "$5", "day": "12/30/2025", "buyer": {"email": "x"}},
    {"id": 1, "customer": "z", "status": "lost", "price": "$901", "day": "9/1/2025", "buyer": {"email": null}},
    {"id": 2, "price": "$900"},
    {}, {}
  ],
  "customer": [{"id": "a"}]
}`;

function verdictOf(source, { macros = MACROS, language = LANGUAGE, evidence = EVIDENCE } = {}) {
  const { kind, value } = evaluate(
    loadMeasure(source, macros, language).value,
    evidenceFrom(readJson(evidence), language.limits, "2026-01-02"),
  );
  return `${kind} ${writeJson(value ?? null)}`;
}

const CALLS = [
  [call("present", ["field o.buyer.email"]), "red 4"],
  [call("unique", ["field o.id"]), "red 1"],
  [call("unique", ["field [o.id, o.customer]"]), "green 0"],
  [call("unique", ["field [o.id, o.never]"]), "red 1"],
  [call("unique", ["field lower(o.status)"]), "green 0"],
  [call("unique", ["field [o.id, length(o.customer)]"]), "red 1"],
  [call("range", ["field o.id * number(o.price)", "min 0", "max 1000"]), "red 1"],
  [call("references", ["without customer c where c.id == lower(o.customer)"]), "red 1"],
  [call("references", ["without customer c where lower(o.customer) == c.id"]), "red 1"],
  [call("allowed", ["field o.status", 'values ["new", "paid"]']), "red 1"],
  [call("range", ["field number(o.price)", "min 5", "max 900"]), "red 1"],
  [call("references", ["without customer c where o.customer == c.id"]), "red 1"],
  [call("references", ["without customer c where c.id == o.customer"]), "red 1"],
  [call("fresh", ['field date(o.day, "MM/DD/YYYY")'], 2), "red 3"],
  [call("fresh", ['field date(o.day, "MM/DD/YYYY")'], 3), "green 3"],
  [call("fresh", ["field o.never"], 3), "no-evidence 0"],
  [call("share", ["condition missing(o.id)"], 0.25), "red 0.4"],
];

Deno.test("each macro finds its fault, skips rows with no value, and is not green on no rows", () => {
  for (const [source, verdict] of CALLS) {
    assert.equal(verdictOf(source), verdict, source.text);
    assert.equal(verdictOf(source, { evidence: '{"order": [], "customer": []}' }), "no-evidence 0", source.text);
    assert.equal(format(loadMeasure(source, MACROS, LANGUAGE).document, MACROS), source.text);
  }
});

Deno.test("a faulty call is told what to write", () => {
  const helpFor = (source) => {
    try {
      loadMeasure(source, MACROS, LANGUAGE);
    } catch ({ diagnostics: [{ message, help }] }) {
      return `${message.en}; ${help?.en}`;
    }
  };
  assert.match(helpFor(call("allowed", ["field o.status"])), /values.*allowed.*values \$values/);
  const inEnglish = (text) => helpFor({ file: "a.oracle", text });
  assert.match(
    inEnglish('none a.b:\n    from r a\n    where true\n    blind_spot "x"\n'),
    /the macro none takes: threshold <= 0 by \$basis because \$reason/,
  );
  assert.match(
    inEnglish(
      'none-pair a.b:\n    from r a\n    join r a\n    where true\n    threshold <= 0 by contract because "x"\n    blind_spot "x"\n',
    ),
    /the macro none-pair refuses this: the two aliases must differ/,
  );
  assert.match(helpFor(call("present", ["field o.id", "where o.id > 1"])), /measure/);
  assert.match(helpFor(call("share", ["condition true"], 2)), /2% is written 0.02/);
  assert.match(helpFor(call("present", ["field [o.id, o.day]"])), /one field goes here, not a list/);
  assert.match(helpFor(call("unique", ["field o.id, o.day"])), /several fields go in brackets/);
  assert.match(helpFor(call("unique", ["field o.id"], 3)), /threshold <= 0/);
});

Deno.test("a project's macro keeps a standard one's name, and may call another", () => {
  const macros = new Map(MACROS);
  const define = (name, template) =>
    loadMacro(
      { file: "m.oracle", text: `defmacro ${name}(id, what, blind):\n${template.replace(/^(?=.)/gm, "    ")}` },
      macros,
    );
  const counting =
    "measure $id:\n    from order o\n    summary sum($what)\n    threshold <= 0 by contract\n    blind_spot $blind\n";
  for (const name of ["unique", "rango"]) {
    define(name, counting);
    const source = { file: "a.oracle", text: `${name} a.b:\n    summary sum(2)\n    blind_spot "x"\n` };
    assert.equal(verdictOf(source, { macros }), "red 10");
    assert.equal(format(loadMeasure(source, macros, LANGUAGE).document, macros), source.text);
  }
  define("needed", call("present", ["field $what"]).text.replace("a.b", "$id").replace('"x"', "$blind"));
  assert.equal(
    verdictOf({ file: "a.oracle", text: 'needed a.b:\n    field o.id\n    blind_spot "x"\n' }, { macros }),
    "red 2",
  );
});

Deno.test("a project's function keeps its name and its tree, and changes no standard macro", () => {
  const own = ["date", "falta"].map((name) => ({
    name,
    fewestArguments: 1,
    mostArguments: 1,
    call: (_args, _length, run) => constant(true, run.pool),
  }));
  const language = { ...LANGUAGE, scalars: scalarsOf([...LANGUAGE.scalars.values(), ...own]) };
  const source = call("none", ["where date(1) and falta(1)"]);
  assert.equal(verdictOf(source, { language }), "red 5");
  assert.equal(writeJson(loadMeasure(source, MACROS, language).document.tree[4]), '["y", ["date", 1], ["falta", 1]]');
  assert.equal(verdictOf(call("present", ["field o.id"]), { language }), "red 2");
});
