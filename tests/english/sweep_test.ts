/** In English, nothing that a person reads is Spanish. `exceptions.ts` lists what still is, and why. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { filesUnder } from "../../app/system/files.ts";
import { measureName, nameTable } from "../../core/names.ts";
import { Folder, isInstalled, ORACLE, REPO, run } from "../support/command.ts";
import { withoutExceptions } from "./exceptions.ts";
import { COMMANDS } from "./plugins.ts";
import { READABLE } from "./readable.ts";
import { spanishIn } from "./spanish.ts";
import { WORDING } from "./wording.ts";

const hasShell = await isInstalled("sh", "-c", "git --version");

/** Each line of `text` that has Spanish, after where it was said. */
function spanishLines(text, where, label) {
  return withoutExceptions(text, where).split("\n").flatMap((line) => {
    const found = spanishIn(line);
    return found.length > 0 ? [`${label}: [${found.join(" ")}] ${line.trim().slice(0, 160)}`] : [];
  });
}

function assertNone(faults) {
  assert.ok(faults.length === 0, `${faults.length} in all:\n${faults.slice(0, 40).join("\n")}`);
}

Deno.test("the detector finds Spanish words, parts of ids, marks and flags, and passes English", () => {
  const found = {
    "✗ respaldo.toda_cifra_tiene_respaldo": "respaldo toda cifra tiene",
    "columna=9 m.casos_que_la_evaluan": "columna casos que la evaluan",
    "the mutant quitar_requiere of desdeProyecto": "quitar requiere desde proyecto",
    "CRÍTICA «x»": "« » crítica",
    "run it with --todo, or with --rapido": "rapido --todo --rapido",
    "a booleano, a mutador": "booleano mutador",
    "no red: the real total is an error in the base, --all TODO": "",
  };
  for (const [text, words] of Object.entries(found)) assert.equal(spanishIn(text).join(" "), words);
  const ids = Object.keys(nameTable().measures);
  assertNone(ids.filter((id) => id !== measureName(id).en && spanishIn(id).length === 0));
  const sentences = WORDING.filter(({ es, en }) => es !== en && es.split(" ").length > 5);
  assert.ok(sentences.length > 1000);
  assert.ok(sentences.filter(({ es }) => spanishIn(es).length === 0).length < sentences.length / 100);
});

Deno.test("the English side of every message, name and note on a built-in measure has no Spanish", () => {
  assertNone(WORDING.flatMap(({ file, line, en }) => spanishLines(en, { file }, `${file}:${line}`)));
  const { fields, values, ...plain } = nameTable();
  const names = [plain, fields, values].flatMap(Object.values).flatMap(Object.values);
  const notes = filesUnder(join(REPO, "catalogs"), [".oracle", ".relacion"], []).flatMap((file) =>
    (Deno.readTextFileSync(file).match(/(?<=# (en\.\w+|next): ).*/g) ?? []).map((text) => ({ file, text }))
  );
  assert.ok(notes.length > 1000);
  assertNone(notes.flatMap(({ file, text }) => spanishLines(text.replace(/\{\w+\}/g, ""), {}, file)));
  assertNone(spanishLines(names.filter((name) => !name.endsWith("_en")).join("\n"), {}, "a name"));
});

Deno.test("the Spanish side of every message is not English", () => {
  const ENGLISH = /(?<![\p{L}_.\/{-])(the|is|are|does|was|that|with|of)(?![\p{L}_.\/}-])/u;
  assertNone(WORDING.filter(({ es }) => ENGLISH.test(es)).map(({ file, line, es }) => `${file}:${line}: ${es}`));
});

Deno.test("the Spanish side of every message names verbs in Spanish", () => {
  const english = COMMANDS.filter(({ name }) => name.en !== name.es).map(({ name }) => name.en);
  const verb = new RegExp(`oracle (${english.join("|")})(?![\\w-])`);
  // A rubric is signed, so its text cannot change.
  const found = WORDING.filter(({ file, es }) => verb.test(es) && !file.endsWith("rubric_texts.ts"));
  assertNone(found.map(({ file, line, es }) => `${file}:${line}: ${es}`));
});

Deno.test("every verb, run in English", { ignore: !hasShell }, async (t) => {
  using folder = new Folder();
  const script = join(import.meta.dirname, "run_scenes.ts");
  const { code, output } = await run([...ORACLE.slice(0, -1), script, folder.at("said.json")]);
  assert.equal(code, 0, output);
  const said = JSON.parse(folder.read("said.json"));
  const { en: english, es: spanish } = Object.groupBy(said, ({ lang }) => lang);

  await t.step("ends as its scene expects", () => {
    assertNone(said.flatMap(({ problem }) => problem ?? []));
  });

  await t.step("has a run, in a scene of scenes/", () => {
    const ran = new Set(english.filter(({ scene }) => scene !== "help").map(({ verb }) => verb));
    assertNone(COMMANDS.map(({ name }) => name.en).filter((verb) => !ran.has(verb)));
    for (const format of Object.keys(READABLE)) {
      const shown = english.filter(({ title, text }) => title.endsWith(`--format ${format}`) && /\w/.test(text));
      assert.ok(shown.length > 50, `${shown.length} in ${format}`);
    }
  });

  await t.step("says no Spanish", () => {
    assertNone(english.flatMap((each) => spanishLines(each.text, each, each.title)));
  });

  await t.step("would be caught if its verdict came in Spanish", () => {
    assert.ok(spanish.length > 50);
    assertNone(spanish.filter((each) => spanishLines(each.text, each).length === 0).map(({ title }) => title));
  });
});
