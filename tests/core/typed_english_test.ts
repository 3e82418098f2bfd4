import assert from "node:assert/strict";
import { join } from "node:path";
import { standardMacros } from "../../app/project/embedded.ts";
import { filesUnder, readSource } from "../../app/system/files.ts";
import { tryCases } from "../../core/corpus/acceptance.ts";
import { checkCase } from "../../core/corpus/case.ts";
import { inCanonicalSpelling, spelledFor } from "../../core/english/evidence.ts";
import { canonicalForm, formFor, withCanonicalForm } from "../../core/english/measure.ts";
import { relationsTakenBy } from "../../core/english/relations.ts";
import { readJson } from "../../core/json/read.ts";
import { judge } from "../../core/judge.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { allScans } from "../../core/measure/plan.ts";
import { allExpressions, fieldUses } from "../../core/measure/uses.ts";
import { nodeAt, replacedAt } from "../../core/mutation/tree.ts";
import { fieldName, nameTable, relationName, valueName } from "../../core/names.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { evidenceFrom } from "../../core/store/evidence.ts";
import { loadCase, loadMeasure } from "../../dsl/load.ts";
import { REPO } from "../support/command.ts";

const LANGUAGE = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
const MACROS = standardMacros();
const NONE = new Set();

/** The English name of a field that holds Oracle's wording means its English twin, so that one stays. */
function englishField(relation, field) {
  return `${field}_en` in (nameTable().fields[relation] ?? {}) ? field : fieldName(relation, field).en;
}

function inEnglish(measure) {
  let { tree } = measure;
  const put = (path, name) => tree = replacedAt(tree, path, name);
  for (const { path, relation } of allScans(measure)) put(`${path}.1`, relationName(relation).en);
  measure.requirements.forEach(({ relation, condition }, at) =>
    put(`5.${at + 1}${condition ? ".1" : ""}`, relationName(relation).en)
  );
  const uses = fieldUses(measure);
  for (const { relation, field, path } of uses) {
    put(Array.isArray(nodeAt(tree, path)) ? `${path}.2` : path, englishField(relation, field));
  }
  for (const { kind, operands } of allExpressions(measure)) {
    const use = ["compare", "among"].includes(kind) && uses.find(({ path }) => path === operands[0].path);
    for (const { path, value } of use ? operands : []) {
      if (typeof value === "string") put(path, valueName(use.relation, use.field, value).en);
    }
  }
  return withCanonicalForm(compileMeasure(tree, LANGUAGE), LANGUAGE, NONE);
}

function caseInEnglish({ document }) {
  const rowIn = (relation) => (row) =>
    row instanceof Map
      ? new Map([...row].map(([field, value]) => [
        englishField(relation, field),
        typeof value === "string" ? valueName(relation, field, value).en : value,
      ]))
      : ["clave", row[1].map((field) => englishField(relation, field))];
  const relations = [...document.get("evidencia")].map((
    [name, rows],
  ) => [relationName(name).en, rows.map(rowIn(name))]);
  return checkCase(new Map([...document, ["evidencia", new Map(relations)]]), DEFAULT_LIMITS);
}

Deno.test("each built-in measure, put into English, has itself as its canonical form and passes its cases", () => {
  const measures = new Map(
    filesUnder(join(REPO, "catalogs"), [".oracle"], []).filter((path) => !path.includes("macros")).map((path) => {
      const { value } = loadMeasure(readSource(path), MACROS, LANGUAGE);
      const english = inEnglish(value);
      assert.deepEqual(canonicalForm(english).tree, value.tree);
      assert.equal(withCanonicalForm(value, LANGUAGE, NONE), value, value.id);
      return [value.id, [value, english]];
    }),
  );
  const failed = [];
  let tried = 0;
  for (const path of filesUnder(join(REPO, "corpus"), [".caso"], [])) {
    const written = loadCase(readSource(path), DEFAULT_LIMITS).value;
    const english = caseInEnglish(written);
    for (const measure of measures.get(written.measureId) ?? []) {
      for (const each of measure.canonical ? [written, english] : [english]) {
        tried++;
        const [asWritten] = tryCases([spelledFor(measure, each, NONE)], [measure]);
        const [canonical] = tryCases([inCanonicalSpelling(measure, each, NONE)], [canonicalForm(measure)]);
        if (!asWritten.passed || !canonical.passed) {
          failed.push(each.id);
        }
      }
    }
  }
  assert.deepEqual(failed, []);
  assert.ok(measures.size > 300 && tried > 2000);
});

function rule(body, ownNames = []) {
  const lines = [...body.split("; "), "summary count(1)", "threshold <= 0 by contract", 'blind_spot "x"'];
  const text = `measure a.b:\n${lines.map((line) => `    ${line}\n`).join("")}`;
  const { value } = loadMeasure({ file: "a.oracle", text }, MACROS, LANGUAGE);
  return withCanonicalForm(value, LANGUAGE, new Set([...ownNames, ...relationsTakenBy([value])]));
}

function valueOf(measure, rows) {
  const evidence = evidenceFrom(readJson(JSON.stringify(rows)));
  const { verdicts, errors } = judge({ measures: [measure], inherited: NONE, shadows: new Map() }, evidence);
  return errors.length > 0 ? "error" : verdicts[0]?.value;
}

const FILES = ["borrado", "borrado", "nuevo"].map((estado) => ({ archivo: "a", estado, es_de_tests: false }));

Deno.test("a value in English counts the rows that the Spanish one does, however it is compared", () => {
  for (
    const steps of [
      'where f.status == "deleted"',
      'where "deleted" == f.estado',
      'where f.status == "borrado"',
      'where f.status != "new"',
      'where f.status in ["deleted", "edited"]',
      'where or_else(f.status, "new") == "deleted"',
      'where lower(f.status) == "deleted"',
      'where starts_with(f.status, "del")',
      'where not matches(f.status, "^new$")',
      'where has(f.file) and has(fact(f), "status") and contains(f.status, "eted")',
      'group:;     key s = f.status;     key n = row_number(f); where s == "deleted"',
    ]
  ) {
    for (const relation of ["diff_file", "diff_archivo"]) {
      assert.equal(valueOf(rule(`from ${relation} f; ${steps}`), { diff_archivo: FILES }), 2n, steps);
    }
  }
  const said = { diff_regla: [{ detalle: "se borró", detalle_en: "it was deleted" }, { detalle: "deleted" }] };
  assert.equal(valueOf(rule('from diff_rule r; where contains(r.detail, "deleted")'), said), 2n);
  const ids = {
    caso: [{ medida: "docs.enlaces_vivos" }, { medida: "docs.no_dead_links" }, { medida: "docs.no_dead_links" }],
  };
  const ofId = 'from meta_case c; where c.measure == "docs.no_dead_links"';
  assert.deepEqual([valueOf(rule(ofId), ids), valueOf(rule(ofId, ["docs.no_dead_links"]), ids)], [1n, 2n]);
});

Deno.test("a project's own relation keeps its name, and no evidence is judged twice", () => {
  const deleted = 'from diff_file f; where f.status == "deleted"';
  const own = [{ status: "deleted" }, { status: "borrado" }];
  assert.deepEqual(rule(deleted).tree, rule(deleted, ["diff_file"]).tree);
  assert.equal(valueOf(rule(deleted), { diff_file: own }), 1n);
  assert.equal(valueOf(rule(deleted), { diff_file: own, diff_archivo: FILES }), 1n);
  assert.equal(valueOf(rule(deleted, ["diff_file"]), { diff_archivo: FILES }), undefined);
  assert.equal(valueOf(rule(`${deleted} and f.weight > 0`), { diff_archivo: FILES }), undefined);
  assert.equal(valueOf(rule('from diff_file f; where f.staus == "deleted"'), { diff_archivo: FILES }), "error");
  const inSpanish = rule('from diff_archivo f; where f.status == "deleted"');
  assert.equal(formFor(inSpanish, evidenceFrom(readJson(JSON.stringify({ diff_archivo: own })))), inSpanish);
});

Deno.test("a rule in English reads a simulator's own fields beside Oracle's", () => {
  const runs = { corrida: [{ pasos: 9, longest_queue: 4 }, { pasos: 1, longest_queue: 4 }] };
  assert.equal(valueOf(rule("from simulation_run r; where r.steps > 2 and r.longest_queue > 3"), runs), 1n);
  assert.equal(valueOf(rule("from corrida r; where r.steps > 2"), runs), "error");
  assert.equal(valueOf(rule("from corrida r; where r.steps > 2"), { corrida: [{ pasos: 9, steps: 1 }] }), 0n);
});

Deno.test("an error of a rule in English names its fields in English", () => {
  const measures = [rule('from diff_file f; where f.file == "a"')];
  const evidence = evidenceFrom(readJson('{"diff_archivo": [{"estado": "nuevo", "es_de_tests": true}]}'));
  const { message, help } = judge({ measures, inherited: NONE, shadows: new Map() }, evidence).errors[0].diagnostic;
  assert.match(message.en, /"f\.file"/);
  assert.doesNotMatch(`${message.en} ${help?.en}`, /archivo|estado|es_de_tests/);
  assert.match(message.es, /f\.archivo/);
});
