import assert from "node:assert/strict";
import { chooseMeasures, measureNamed } from "../../../app/judge.ts";
import { earlierRules, ruleChanges } from "../../../app/changes/run.ts";
import { openProject } from "../../../app/project/project.ts";
import { testProject } from "../../../app/test/run.ts";
import { loadStored } from "../../../app/test/stored.ts";
import { CATALOG as GATE } from "../../../catalogs/gate/embedded.ts";
import { diagnosticsOf } from "../../../core/diagnostic.ts";
import { measureName, relationName } from "../../../core/names.ts";
import { adjustmentsOf, asOf } from "../../../plugins/gate/adjustments.ts";
import { runVerb } from "../../cli/in_process.ts";
import { Repository } from "../../plugins/check/repository.ts";
import { Folder } from "../../support/command.ts";
import { config, PINNED, rule, storedCase } from "../../support/project.ts";

const SHADOW = { desde: "2026-01-01", porque: "later" };
const LINKS = rule("docs.enlaces_vivos", "doc_enlace", 'p.existe == false y p.enlace != "x"');
const ENGLISH_LINKS = rule("docs.no_dead_links", "doc_link", 'p.exists == false y p.link != "x"');
const KEEP = rule("team.keep", "diff_file", 'p.status == "deleted"');
const DECLARED = { "relations/diff_file.relacion": 'relation diff_file:\n    status: text\n    blind_spot "x"\n' };

async function changes(before, after) {
  using folder = new Folder({ ...config(), ...after });
  using project = await openProject(folder.path, {});
  const files = Object.entries({ ...config(), ...before }).map((
    [path, text],
  ) => [path, new TextEncoder().encode(text)]);
  return ruleChanges(project, await earlierRules(project, new Map(files), ""), []).map(({ id, kind }) =>
    `${kind} ${id}`
  );
}

Deno.test("respelling loosens nothing, and no English spelling hides what does", async () => {
  const shadowed = (id) => config({ sombra: { [id]: SHADOW } });
  const spanishCase = storedCase(
    "1-a",
    "docs.enlaces_vivos",
    "falso_verde",
    'doc_enlace: existe, enlace\n    false, "a"',
  );
  const englishCase = storedCase("1-a", "docs.no_dead_links", "falso_verde", 'doc_link: exists, link\n    false, "a"');
  const spanish = { ...LINKS, ...spanishCase, ...shadowed("diff.sin_secretos") };
  const english = { ...ENGLISH_LINKS, ...englishCase, ...shadowed("diff.no_secrets") };
  const ownUnderOurId = { ...rule("diff.no_secrets", "order", "p.kg > 1"), ...shadowed("diff.no_secrets") };
  for (
    const [before, after, expected] of [
      [spanish, english, []],
      [english, spanish, []],
      [{}, shadowed("diff.no_secrets"), ["sombra diff.sin_secretos"]],
      [{}, ENGLISH_LINKS, ["reemplazo docs.enlaces_vivos"]],
      [LINKS, rule("docs.no_dead_links", "doc_link", 'p.exists == false y p.link == "y"'), [
        "deja_pasar docs.enlaces_vivos",
      ]],
      [ownUnderOurId, shadowed("diff.no_secrets"), ["medida_borrada diff.no_secrets", "sombra diff.sin_secretos"]],
      [{ ...KEEP, ...DECLARED }, { ...KEEP, ...DECLARED }, []],
      [KEEP, { ...KEEP, "relations/a.relation": DECLARED["relations/diff_file.relacion"] }, []],
      [KEEP, { ...KEEP, ...DECLARED }, ["deja_pasar team.keep"]],
      [KEEP, { ...KEEP, ...config({ fuentes: { diff_file: "a.csv" } }) }, ["deja_pasar team.keep"]],
      [KEEP, { ...KEEP, ...rule("team.other", "diff_file", "p.weight > 1") }, ["deja_pasar team.keep"]],
      // The rows may come under the name as it is written, with the values that they always had.
      [KEEP, rule("team.keep", "diff_file", 'p.status == "borrado"'), ["deja_pasar team.keep"]],
      [rule("a.b", "mutante", 'p.estado == "pasaron"'), rule("a.b", "mutante", 'p.estado == "passed"'), [
        "deja_pasar a.b",
      ]],
    ]
  ) assert.deepEqual(await changes(before, after), expected);
});

Deno.test("an English id names the built-in measure, unless the project has one of that name", async () => {
  using folder = new Folder({
    ...config({
      catalogo_base: true,
      sombra: { "meta.every_measure_is_pinned": SHADOW, "docs.no_dead_links": SHADOW },
      equivalentes: { "docs.no_dead_links·bound@4.2:0→-1": "x" },
    }),
    ...rule("docs.no_dead_links", "page", "p.dead > 0"),
    ...storedCase("1-a", "docs.no_dead_links", "falso_verde", "page: dead\n    1"),
    "requisitos/r.a.requirement": 'requirement r.a:\n    text "t"\n    measured_by meta.every_measure_is_pinned\n',
  });
  using project = await openProject(folder.path, {});
  const { cases, requirements } = await loadStored(project);
  assert.deepEqual([...project.catalog.shadows.keys()], ["meta.toda_medida_esta_fijada", "docs.no_dead_links"]);
  assert.deepEqual([...project.config.equivalents.keys()], ["docs.no_dead_links·cota@4.2:0→-1"]);
  assert.equal(cases[0].value.measureId, "docs.no_dead_links");
  assert.deepEqual(requirements[0].value.measuredBy, ["meta.toda_medida_esta_fijada"]);
  assert.equal(measureNamed(project, "meta.every_measure_is_pinned").id, "meta.toda_medida_esta_fijada");

  const faultOf = async (work) => (await Promise.try(work).then(() => assert.fail("no fault"), diagnosticsOf))[0];
  const { help } = await faultOf(() => measureNamed(project, "meta.every_measure_is_pined"));
  assert.equal(help.en, 'did you mean "meta.every_measure_is_pinned"?');
  const twice = ["meta.toda_medida_esta_fijada", "meta.every_measure_is_pinned"];
  assert.match((await faultOf(() => chooseMeasures(project, twice))).message.en, /repeats/);
  folder.write(config({ sombra: Object.fromEntries(twice.map((id) => [id, SHADOW])) }));
  assert.match((await faultOf(() => openProject(folder.path, {}))).message.en, /are the same key/);
  folder.write({ ...config(), ...LINKS, ...ENGLISH_LINKS });
  assert.match((await faultOf(() => openProject(folder.path, {}))).message.en, /is in .* already/);
});

const TEAM_RULE = `none team.keep_files:
    # show: status
    # next: git checkout main -- {file}
    from diff_file f
    where f.status == "deleted"
    threshold <= 0 by contract
    scope universal
    blind_spot "does not see a file that was emptied"
`;

Deno.test("a rule in English judges what check saw, and is tested, formatted and accepted as it is written", async () => {
  using repository = await Repository.changed({
    "oracle.json": '{"schema": "oracle.project/v1", "base_catalog": true}',
    "catalogs/team.keep_files.oracle": TEAM_RULE,
    "old.txt": "a\n",
    "a.py": "import os\n",
  }, { "old.txt": null, "a.py": "import os  # noqa\n" });
  const { reds } = await repository.check("--quick");
  assert.deepEqual(reds.map((red) => red.split(":")[0]), [
    "diff.sin_supresiones_nuevas a.py",
    "team.keep_files old.txt",
  ]);
  await repository.commit("Work\n\nOracle-Accept: diff.no_new_suppressions a.py it is unused on purpose");
  const { output } = await runVerb(repository, "check --quick --base main");
  assert.match(output, /git checkout main -- old.txt/);
  assert.match(output, /VERDICT: red, 1 finding/);

  repository.write({ "facts.json": JSON.stringify({ diff_archivo: [{ archivo: "a", estado: "borrado" }] }) });
  const codes = [];
  for (
    const command of [
      "judge --with facts.json",
      "explain team.keep_files --with facts.json --row 0",
      "case observe team.keep_files --with facts.json",
      "case generate team.keep_files",
      "relations --write",
      "format .",
    ]
  ) codes.push((await runVerb(repository, command)).code);
  assert.deepEqual(codes, [1, 0, 0, 0, 0, 0]);
  repository.write({ "bad.json": '{"diff_archivo": [{"archivo": "a"}]}' });
  for (const verb of ["measure try", "explain --row 0"]) {
    const { output } = await runVerb(repository, `${verb} team.keep_files --with bad.json`);
    assert.match(output, /"f\.status" is absent/);
    assert.doesNotMatch(output, /estado/);
  }
  // The base catalog asks for a declaration, which must leave the rule in force.
  Deno.renameSync(repository.at("relations-to-review"), repository.at("relations"));
  const tested = await runVerb(repository, "test");
  assert.equal(tested.code, 0, tested.output);
  using project = await openProject(repository.path, {});
  assert.equal(project.measures.get("team.keep_files").value.canonical.source.relation, "diff_archivo");
});

Deno.test("a measure that says who may change the rules is not replaced or shadowed under its English id", async () => {
  using repository = await Repository.changed({
    ...config({ sombra: { "diff.something_changed": SHADOW } }),
    ...rule("diff.something_changed", "diff_file", "p.is_of_tests"),
  });
  using project = await openProject(repository.path, {});
  assert.deepEqual(
    [...project.measures.keys(), ...project.catalog.shadows.keys()],
    Array(2).fill("diff.hay_un_cambio"),
  );
  assert.equal((await runVerb(repository, "check --quick --base main")).code, 1);
});

Deno.test("a rule in English judges the facts of test, and only under meta. is it taken to be about them", async () => {
  using folder = new Folder({
    ...config(),
    ...PINNED,
    ...rule("meta.all_observed", "meta_case", 'p.provenance == "constructed"'),
    ...rule("shop.cases", "meta_case", 'p.provenance == "constructed"'),
  });
  using project = await openProject(folder.path, {});
  const { meta, withoutCases } = await testProject(project, { depth: "quick" });
  assert.deepEqual(meta.policies.verdicts.map(({ measure, value }) => [measure.id, value]), [[
    "meta.all_observed",
    2n,
  ]]);
  assert.deepEqual(withoutCases, ["shop.cases"]);
});

Deno.test("the gate takes from its base only the shadows that were there, in whichever spelling", async () => {
  const shadowed = (id) => config({ sombra: { [id]: SHADOW } });
  const english = measureName("gate.sin_assert").en;
  for (
    const [before, kept] of [
      [shadowed("gate.sin_assert"), 1],
      [shadowed(english), 1],
      [config(), 0],
      [{ ...shadowed(english), ...rule(english, "order", "p.kg > 1") }, 0],
    ]
  ) {
    const removed = Object.fromEntries(Object.keys(before).map((path) => [path, null]));
    using repository = await Repository.changed(before, { ...removed, ...shadowed(english) });
    using project = await openProject(repository.path, {});
    assert.deepEqual(Object.keys(adjustmentsOf(project)), ["sombra:gate.sin_assert"]);
    assert.equal((await asOf(project, repository.path, "main")).config.shadows.size, kept);
  }
});

Deno.test("a declaration under the English name of a reserved relation takes no field from it", async () => {
  using folder = new Folder({
    ...config({ catalogo_base: true }),
    "relations/meta_case.relation": 'relation meta_case:\n    id: text\n    blind_spot "x"\n',
  });
  using project = await openProject(folder.path, {});
  const { meta } = await testProject(project, { depth: "quick" });
  assert.deepEqual(meta.policies.verdicts.filter(({ kind }) => kind === "red").map(({ measure }) => measure.id), []);
});

Deno.test("a project from before the English names keeps its ids, its values and its verdicts", async () => {
  using folder = new Folder({
    ...config(),
    ...rule("docs.no_dead_links", "doc_enlace", "p.existe == false"),
    ...rule("lab.passed", "mutante", 'p.estado == "passed"'),
    ...rule("lab.other", "mutante", 'p.estado != "pasaron"'),
    ...storedCase("1-a", "lab.other", "falso_verde", 'mutante: estado\n    "passed"'),
    "e.json": '{"mutante": [{"estado": "passed"}]}',
  });
  const ids = async () => {
    using project = await openProject(folder.path, {});
    return [...project.measures.keys()];
  };
  assert.deepEqual(await ids(), ["docs.no_dead_links", "lab.other", "lab.passed"]);
  assert.equal((await runVerb(folder, "judge --with e.json --measure lab.passed")).code, 1);
  using project = await openProject(folder.path, {});
  const [stored] = (await loadStored(project)).cases;
  assert.equal(stored.value.document.get("evidencia").get("mutante")[0].get("estado"), "passed");
  folder.write({ "oracle.json": '{"schema": "oracle.project/v1"}' });
  assert.equal((await ids())[0], "docs.enlaces_vivos");
});

Deno.test("a name that the project takes does not switch off a library's rule", async () => {
  using folder = new Folder({
    ...config({ bibliotecas: ["house.rules"], carpetas_de_bibliotecas: ["lib"] }),
    ...PINNED,
    ...rule("shop.weight", "meta_case", "p.weight > 1"),
  });
  await runVerb(folder, "library new house.rules lib");
  const [text] = Object.values(rule("meta.observed", "meta_case", 'p.provenance == "constructed"'));
  folder.write({ "lib/oracle_libraries/oracle_library_house_rules/catalogs/a.oracle": text });
  using project = await openProject(folder.path, {});
  const { meta } = await testProject(project, { depth: "quick" });
  assert.deepEqual(meta.policies.verdicts.map(({ measure, value }) => [measure.id, value]), [["meta.observed", 2n]]);
});

Deno.test("the gate takes no stand-in from its base that was the project's own measure there", async () => {
  const id = "gate.sin_assert";
  const [, relation] = /^ +de (\w+)/m.exec(Object.entries(GATE.measures).find(([path]) => path.includes(id))[1]);
  const { en } = relationName(relation);
  const declaration = { "relaciones/a.relacion": `relacion ${en}:\n    line: texto\n    alcance "x"\n` };
  const standIn = { ...config(), ...rule(measureName(id).en, en, "p.line < 0") };
  using repository = await Repository.changed({ ...standIn, ...declaration }, { "relaciones/a.relacion": null });
  using project = await openProject(repository.path, {});
  assert.deepEqual(Object.keys(adjustmentsOf(project)), [`medida:${id}`]);
  assert.equal((await asOf(project, repository.path, "main")).ownMeasures.length, 0);
  await repository.commit("Stand in");
  assert.equal((await asOf(project, repository.path, "HEAD")).ownMeasures.length, 1);
});

Deno.test("the fields that flattening adds have English names", async () => {
  using folder = new Folder({
    ...rule("a.b", "t_l", "p._row == 2 y p._parent == 1 y p._index == 1 y p._value == 7"),
    "t.json": '[{"l": [5]}, {"l": [6, 7]}]',
  });
  const { code, output } = await runVerb(folder, "judge --with t=t.json --flatten");
  assert.equal(code, 1, output);
  assert.match(output, /_value\W+7/);
});
