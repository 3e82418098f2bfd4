import assert from "node:assert/strict";
import { parseConfig } from "../../../app/project/config.ts";
import { ENGLISH_KEYS } from "../../../app/project/config_keys.ts";
import { extensionFor, fixturePaths, folderFor } from "../../../app/project/layout.ts";
import { ownSources } from "../../../app/project/sources.ts";
import { readLibrary } from "../../../app/library/manifest.ts";
import { diagnosticsOf } from "../../../core/diagnostic.ts";
import { mutatorName } from "../../../core/names.ts";
import { reasonsFor, repointEquivalents } from "../../../plugins/mutation/equivalents.ts";
import { readTargets, sitesOf } from "../../../plugins/mutation/targets.ts";
import { runVerb } from "../../cli/in_process.ts";
import { Folder } from "../../support/command.ts";
import { config, PINNED } from "../../support/project.ts";

const parsed = (settings) => parseConfig({ file: "oracle.json", text: JSON.stringify(settings, null, 1) });
const faultOf = (settings) => parsed(settings).then(() => assert.fail("it loaded"), (error) => diagnosticsOf(error)[0]);
const ENGLISH = { schema: "oracle.project/v1" };
const SPANISH = { esquema: "oracle.proyecto/v1" };

function inEnglish(value) {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [ENGLISH_KEYS[key] ?? key, inEnglish(member)]),
  );
}

Deno.test("every key of oracle.json means the same in English, and is in the manual's table", async () => {
  const settings = {
    ...SPANISH,
    sintaxis: "1.1",
    idioma: "en",
    catalogo_base: true,
    perfiles: ["python"],
    entradas: ["main.py"],
    bibliotecas: ["a.b"],
    carpetas_de_bibliotecas: ["lib"],
    equivalentes: { "a.b·x": "why" },
    mutacion_de_medidas: "all",
    sensores: ["s.py"],
    fuentes: { order: "o.csv" },
    limites: { digitos: 9 },
    sombra: { "a.b": { desde: "2026-01-01", porque: "why", cota: 2 } },
    comprobar: { comando: "make", presupuesto: 3, exigir_firma: true },
    mutacion_de_codigo: {
      objetivos: ["src"],
      comando: "make",
      operadores: "all",
      paralelo: 2,
      timeout_base: 4,
      limite_memoria_mb: 5,
      limite_salida_kb: 6,
      codigos_de_fallo: [7],
    },
  };
  const page = Deno.readTextFileSync(new URL("../../../docs/settings.md", import.meta.url));
  for (const [spanish, english] of Object.entries(ENGLISH_KEYS)) {
    assert.ok(JSON.stringify(settings).includes(`"${spanish}":`), spanish);
    assert.match(page, new RegExp(`${english}\` +\\| \`${spanish}\``));
  }
  const spanish = await parsed(settings);
  const english = await parsed({ ...inEnglish(settings), ...ENGLISH, limits: { digits: 9 } });
  assert.deepEqual(english, { ...spanish, keysIn: "en" });
});

Deno.test("a fault in oracle.json names the key as it was written, or as its reader would write it", async () => {
  const cap = await faultOf({ ...ENGLISH, shadows: { "a.b": { cap: -1 } } });
  assert.match(cap.message.en, /^"shadows\["a.b"\].cap" must be/);
  assert.equal(cap.span.line, 5);
  const missing = await faultOf({ ...ENGLISH, code_mutation: { command: "x" } });
  assert.deepEqual(missing.message, {
    es: "falta «code_mutation.objetivos»",
    en: '"code_mutation.targets" is missing',
  });
  for (
    const [settings, said] of [
      [{ ...SPANISH, sombra: {}, shadows: { "a.b": {} } }, /"shadows" and "sombra" are the same key/],
      [{ ...SPANISH, ...ENGLISH }, /"schema" and "esquema" are the same key/],
      [{ ...SPANISH, sombra: { "a.b": { cota: 1, cap: 9 } } }, /"cap" and "cota" are the same key/],
      [{ ...ENGLISH, limits: { digits: 1, digitos: 2 } }, /are the same limit/],
      [{ ...ENGLISH, limits: { digit: 1 } }, /did you mean "digits"/],
      [{ ...ENGLISH, shadow: {} }, /did you mean "shadows"/],
      [{ ...ENGLISH, check: { x: 1 } }, /command, budget, require_signature/],
      [{ ...ENGLISH, language: "english" }, /"language" cannot be "english"/],
      [{ ...SPANISH, perfiles: [], profiles: ["python"] }, /are the same key/],
      [{ ...SPANISH, check: { comand: "make" } }, /did you mean "comm?ando?"/],
      [{ ...SPANISH, limits: { digit: 1 } }, /did you mean "digits"/],
    ]
  ) {
    const { message, help } = await faultOf(settings);
    assert.match(`${message.en} ${help?.en}`, said);
  }
});

Deno.test("a project from before the English keys keeps its own keys of those names", async () => {
  const own = {
    schema: "https://x.test",
    language: "en-US",
    syntax: "yaml",
    check: "make test",
    limits: { cpu: 2 },
    profiles: ["dev"],
    libraries: ["numpy"],
    entry_points: { cli: "a:main" },
    sensors: { door: 1 },
    sources: ["a.py"],
    shadows: true,
    equivalents: { kg: "kilo" },
    shadow: 1,
  };
  assert.deepEqual(await parsed({ ...SPANISH, perfiles: [], ...own }), await parsed(SPANISH));
});

Deno.test("a project keeps its folders and extensions, and its own files under an English name", () => {
  using folder = new Folder({
    ...config(),
    ...PINNED,
    "corpus/fuzz.case": "switch (n) {\n  case 1:\n}",
    "differential/a.json": "{}",
  });
  const root = folder.path;
  const read = (faults = []) => [ownSources(root, "cases", faults).length, fixturePaths(root, []).length];
  assert.deepEqual(read(), [2, 0]);
  assert.deepEqual([extensionFor(root, "case", "en"), extensionFor(root, "relation", "en")], [".caso", ".relacion"]);
  assert.equal(folderFor(root, "requirements", "en"), folder.at("requisitos"));

  folder.write({ "corpus/3.case": "case 3:\n", "differential/b.json": '{"esquema": "oracle.diferencial/v1"}' });
  assert.deepEqual(read(), [3, 2]);
  folder.write({ "oracle.json": JSON.stringify(ENGLISH), "corpus/fuzz.case": "" });
  assert.deepEqual(read(), [4, 2]);

  const faults = [];
  folder.write({ "corpus/1-rojo.case": folder.read("corpus/1-rojo.caso") });
  read(faults);
  assert.match(faults[0].message.en, /1-rojo.caso differ only in their extension/);
});

Deno.test("all that Oracle writes in English has English names, and loads", async () => {
  using folder = new Folder({ "o.csv": "id,kg\n1,2\n2,3\n", "s/spec.md": "### Requirement: Light\nIt is light.\n" });
  for (
    const command of [
      "init --from o.csv",
      "case observe o.id_present",
      "case generate o.id_present",
      "requirement import s/spec.md --write",
      "library new house.rules lib",
      "template prose-sensor prose",
      "test --project prose",
      "case revalidate 001-id-present-observed",
      "format .",
    ]
  ) {
    const { code, output } = await runVerb(folder, command);
    assert.equal(code, 0, `${command}\n${output}`);
  }
  const files = (path) =>
    [...Deno.readDirSync(folder.at(path))].flatMap(({ name, isFile }) =>
      isFile ? [`${path}/${name}`, folder.read(`${path}/${name}`)] : [`${path}/${name}/`, ...files(`${path}/${name}`)]
    );
  const all = files(".").join("\n");
  for (const name of ["differential/", "o.relation", "s.light.requirement", "observed.case", "oracle-library.toml"]) {
    assert.ok(all.includes(name), name);
  }
  assert.doesNotMatch(
    all.replace('"*.caso", "*.relacion", ', ""),
    /caso|relacion|requisito|diferencial|catalogo|biblioteca|esquema|idioma|prosa|respaldo|medida|registro|cuando|sin-/,
  );
  assert.equal(readLibrary(folder.at("lib/oracle_libraries/oracle_library_house_rules")).id, "house.rules");
});

Deno.test("equivalents.json takes English keys and operators, and keeps them when its ids move", async () => {
  const source = "\nexport const isBig = (n: number) => n > 3;\n";
  using folder = new Folder({ "a.ts": source });
  const [site] = sitesOf((await readTargets(folder.path, ["a.ts"]))[0]).filter(({ id }) => mutatorName(id).en !== id);
  const id = mutatorName(site.id).en;
  const entry = { id: id.replace("a.ts:2:", "a.ts:1:"), reason: "why", line_text: source.trim() };
  folder.write({ "equivalents.json": JSON.stringify([entry]) });
  await repointEquivalents(folder.path);
  assert.deepEqual(JSON.parse(folder.read("equivalents.json")), [{ ...entry, id, ordinal: 1 }]);
  assert.deepEqual([...reasonsFor(folder.path, ["a.ts"], [site])], [[site.id, "why"]]);
  folder.write({ "equivalentes.json": "[]" });
  assert.throws(() => reasonsFor(folder.path, ["a.ts"], [site]), /equivalents.json/);
});
