import assert from "node:assert/strict";
import { CallContext } from "../../../app/plugin/context.ts";
import { bindCall } from "../../../app/system/call.ts";
import { baseProject } from "../../../plugins/check/base_project.ts";
import { readChange } from "../../../plugins/check/change.ts";
import { Repository } from "./repository.ts";

const config = (settings) => JSON.stringify({ esquema: "oracle.proyecto/v1", ...settings });
const SHADOW = { sombra: { "diff.todo_se_pudo_leer": { desde: "2026-01-01", porque: "viejo" } } };
const measure = (limit) =>
  `ninguno equipo.pocos_archivos:
    de diff_archivo f
    donde f.estado == "nuevo"
    umbral <= ${limit} segun convencion porque "pocos"
    ambito universal
    alcance "NO ve otra cosa"
`;

async function projectOf(repository, folder = ".") {
  const call = { root: repository.at(folder), signal: new AbortController().signal };
  const change = await readChange(repository.path, "main", await repository.git("rev-parse", "main"));
  const context = new CallContext({ toolchain: { plugins: [] }, lang: "en", given: new Map() }, call);
  return await bindCall(call, () => baseProject(change, context));
}

Deno.test("the settings and measures are those of the fork, and the copy is removed", async () => {
  using repository = await Repository.changed({
    "oracle.json": config({ comprobar: { comando: "make test", presupuesto: 2.5, exigir_firma: true } }),
    "catalogos/pocos.oracle": measure(0),
  }, { "oracle.json": config(SHADOW), "catalogos/pocos.oracle": null });
  const project = await projectOf(repository);
  assert.deepEqual(project.config.check, { command: "make test", budget: 2.5, demandsSignature: true });
  assert.equal(project.config.shadows.size, 0);
  assert.deepEqual(project.ownMeasures.map(({ document }) => document.file), ["catalogos/pocos.oracle"]);
  project[Symbol.dispose]();
  assert.throws(() => Deno.statSync(project.root), Deno.errors.NotFound);
});

Deno.test("deleting the project, or putting a nearer one in front of it, changes nothing", async () => {
  const before = { "oracle.json": config({ comprobar: { exigir_firma: true } }), "src/a.py": "" };
  using repository = await Repository.changed(before, { "oracle.json": null, "src/oracle.json": config(SHADOW) });
  using project = await projectOf(repository, "src");
  assert.equal(project.config.check.demandsSignature, true);
});

Deno.test("a project in a folder counts from inside that folder", async () => {
  using repository = await Repository.changed({ "api/oracle.json": config(SHADOW), "api/src/a.py": "" });
  using project = await projectOf(repository, "api/src");
  assert.deepEqual([...project.config.shadows.keys()], ["diff.todo_se_pudo_leer"]);
  assert.equal(await projectOf(repository), undefined);
});

Deno.test("there is none if it is new, ignored by git, or about something else", async () => {
  for (
    const [before, after] of [
      [{ "a.py": "" }, { "oracle.json": config(SHADOW) }],
      [{ ".gitignore": "oracle.json\n" }, { "oracle.json": config(SHADOW) }],
      [{ "oracle.json": config({}), "catalogos/rota.oracle": "no carga" }, {}],
    ]
  ) {
    using repository = await Repository.changed(before, after);
    assert.equal(await projectOf(repository), undefined);
  }
});

Deno.test("a misspelt setting is refused, with its place in the repository", async () => {
  using repository = await Repository.changed({ "oracle.json": config({ comprobar: { exigir_firmas: true } }) });
  await assert.rejects(projectOf(repository), ({ diagnostics: [{ file, message }] }) => {
    assert.equal(file, "oracle.json");
    assert.match(message.en, /exigir_firmas/);
    return true;
  });
});
