/** Writing measures, testing them, and judging evidence with them. */
import assert from "node:assert/strict";
import { commitAll } from "../../support/git.ts";

const RULE = "catalogs/shipping.lift_load.oracle";
const CASE = "corpus/001-half-a-kilo-over.case";
const ORDERS = "id,kg,email\n1,2.5,a@example.com\n2,-1,b@example.com\n2,3,\n";
const WEIGHT = `none orders.weight:
    from orders o
    where o.kg <= 0
    threshold <= 0 by contract because "nothing weighs less than nothing"
    scope universal
    blind_spot "does NOT see a wrong weight above zero"
`;
const TREE = [
  "medida",
  "orders.none",
  ["desde", ["de", "order", "o"]],
  ["resumen", "contar", 1],
  ["umbral", "<=", 0, "none is left", "contrato"],
  ["alcance", "does NOT see the past"],
];
const nothing = () => "";

export async function firstRule(stage) {
  await stage.ask(undefined, "test");
  await stage.scaffold(0, "init");
  await stage.ask(1, "test");
  stage.put({ "orders.csv": ORDERS, "catalogs/orders.weight.oracle": WEIGHT });
  await stage.scaffold(0, "relations --write --with orders.csv");
  await stage.ask(1, "judge --with orders.csv");
  await stage.ask(undefined, "judge --with gone.csv");
  await stage.ask(1, "test");
  await stage.ask(0, "explain orders.weight --with orders.csv");
  await stage.ask(0, "measure try catalogs/orders.weight.oracle --with orders.csv");
  await stage.scaffold(0, "case observe orders.weight --with orders.csv");
  await stage.ask(1, "test");
  await stage.ask(1, "mutate --all");
  await stage.scaffold(0, "case generate orders.weight");
  await stage.ask(undefined, "test");
  await stage.ask(0, "case list");
  const observed = /corpus\S+\.cas[eo]/.exec(stage.said.find(({ file }) => file?.startsWith("corpus")).file)[0];
  await stage.ask(0, `case revalidate ${observed}`);
  stage.put({ "orders.csv": ORDERS.replace("-1", "1") });
  await stage.ask(1, `case revalidate ${observed}`);
  await stage.ask(0, "sql --dialect duckdb --with orders=orders");
  await stage.scaffold(0, "measure new orders.email");
  await stage.scaffold(0, "case new orders/009-empty-email");
  await stage.ask(1, "test");
}

export async function draftedRules(stage) {
  stage.put({ "orders.csv": ORDERS });
  await stage.scaffold(0, "init --from orders.csv");
  await stage.ask(undefined, "test");
  await stage.ask(1, "case pin");
  stage.edit("catalogs/orders.id_present.oracle", "by guess", 'by contract because "reports join on it"');
  await stage.scaffold(0, "case pin orders.id_present");
}

export async function keptRules(stage) {
  stage.example("shipping");
  stage.put({
    "requirements/fleet.safe_loads.requirement":
      'requirement fleet.safe_loads:\n    text "No truck is overloaded."\n    measured_by shipping.lift_load\n    unmeasured "axle load"\n',
    "specs/fleet/spec.md": "### Requirement: Rest breaks\nDrivers rest.\n",
  });
  await commitAll(stage.tree);
  for (const verb of ["test", "corpus", "corpus --list", "acceptance", "differential", "mutate", "changes"]) {
    await stage.ask(0, verb);
  }
  for (const verb of ["measure list", `measure review ${RULE}`, "relations", "context", "context --compact"]) {
    await stage.ask(0, verb);
  }
  await stage.ask(0, "scalars");
  await stage.ask(0, "judge --with evidence/tuesday.json");
  await stage.ask(1, "judge --with evidence/monday.json");
  await stage.ask(0, "explain shipping.lift_load --with evidence/monday.json --row 1");
  await stage.ask(undefined, "explain shipping.lift");
  await stage.ask(0, "coverage");
  await stage.ask(1, "coverage --with evidence/monday.json");
  await stage.scaffold(0, "requirement import specs --write");
  await stage.ask(0, `format ${RULE}`);
  // A canonical tree, and evidence, are the same in every language.
  await stage.ask(0, `measure expand ${RULE}`, { readable: nothing });
  stage.put({ "read.json": await stage.ask(0, "fingerprint reference.ts", { readable: nothing }) });
  stage.put({ "old/orders.none.json": JSON.stringify(TREE), "reference.ts": "" });
  await stage.scaffold(0, "convert old --to-surface --write");
  await stage.ask(1, "judge --with evidence/tuesday.json --with read.json");
  await stage.ask(1, "differential");
  stage.edit(RULE, "kg > 900", "kg > 950");
  stage.edit(RULE, "<= 0", "<= 1");
  stage.edit(RULE, "    requires order\n", "");
  stage.edit(CASE, "label: false_green", "label: correct_green");
  await stage.ask(1, "changes");
  await stage.ask(1, "test");
  // The diagnostic is JSON, alone and inside a report.
  await stage.ask(0, "diagnostic", { readable: nothing });
  await stage.ask(0, "report --expected green --happened red --detected-by test", {
    readable: (draft) => draft.replace(/^```[^]*?^```/m, ""),
  });
  assert.match(await stage.ask(0, "census ."), /date: 2026-12-27/);
  stage.edit(RULE, "summary", "sumary");
  await stage.ask(1, "test");
}

export async function libraries(stage) {
  await stage.ask(0, "init");
  await stage.scaffold(0, "library new house.rules policies");
  await stage.ask(1, "library verify policies");
  await stage.ask(1, "library list policies");
  await stage.ask(0, "library installed");
}

export async function template(stage) {
  await stage.scaffold(0, "template prose-sensor prose");
  stage.env.ORACLE_PROJECT = "prose";
  assert.match(await stage.ask(0, "measure list"), /prose\.claim_has_backing/);
}

/** In a file of examples/shipping, what is mistyped and how. */
const SLIPS = [
  [RULE, "by contract", "by hunch"],
  [RULE, "scope universal", "scope all"],
  [RULE, "count(1)", "tally(1)"],
  [RULE, "sum(o.kg)", "sum(p.kg)"],
  [RULE, "where kg > 900", "where sum(kg) > 900"],
  [RULE, "where kg > 900", "where length(kg, 2) > 900"],
  [RULE, "where kg > 900", 'where kg > "heavy"'],
  [RULE, "where kg > 900", "where kg and kg > 900"],
  [RULE, "where kg > 900", "where lower(kg) == truck"],
  [RULE, "sum(o.kg)", "sum(o.truck)"],
  [RULE, "measure shipping", "syntax 9.0\nmeasure shipping"],
  [RULE, "cancellation c where c.", "cancellation o where o."],
  [RULE, "requires order", "requires order, order"],
  [RULE, "    summary count(1)\n", ""],
  [RULE, "measure shipping", "none shipping"],
  [RULE, "    blind_spot", "    # blind_spot"],
  [CASE, "label: ", "label: un"],
  [CASE, "provenance: ", "provenance: un"],
  [CASE, "detected_by: ", "detected_by: un"],
  [CASE, "    title:", "    # title:"],
  [CASE, "    lesson:", "    moral:"],
  [CASE, "measure: shipping.lift_load", "measure: null"],
  [CASE, "measure: shipping.lift_load", "measure: null\n    gap: open"],
  [CASE, "measure: shipping.lift_load", "measure: shipping.lift"],
  ["oracle.json", "{", '{"limits": {"rows": 0},'],
  ["oracle.json", "{", '{"shadows": {"shipping.lift_load": 1},'],
];

export async function slips(stage) {
  for (const [file, before, after] of SLIPS) {
    stage.example("shipping");
    stage.edit(file, before, after);
    await stage.ask(undefined, "test --quick", { formats: false });
  }
  stage.example("shipping");
  for (const file of ["corpus/notes.case", "requirements/notes.requirement", "relations/notes.relation"]) {
    stage.put({ [file]: "kg,truck\n" });
    await stage.ask(undefined, "test --quick", { formats: false });
    stage.remove(`tree/${file}`);
  }
  for (const field of ["kg: weight", 'kg: text "."', "kg: integer kg\n    kg: text", "kg: integer kg"]) {
    stage.put({ "relations/order.relation": `relation order:\n    ${field}\n    blind_spot "the scale"\n` });
    await stage.ask(undefined, "judge --with evidence/monday.json", { formats: false });
  }
  await stage.ask(undefined, `measure try ${RULE} --with 'order: kg,'`);
}
