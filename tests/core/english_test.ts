import assert from "node:assert/strict";
import { translationIn } from "../../app/project/embedded.ts";
import { blindSpotOf, englishSource } from "../../app/project/in_english.ts";
import { filesUnder } from "../../app/system/files.ts";
import { namesIn } from "../../core/measure/english.ts";
import { nameTable } from "../../core/names.ts";
import { readDocument } from "../../dsl/document.ts";
import { loadDeclaration, loadMeasure } from "../../dsl/load.ts";
import { unmetIn } from "../../dsl/measure/english.ts";
import { printMeasure } from "../../dsl/measure/print.ts";
import { REPO } from "../support/command.ts";
import { LANGUAGE, MACROS, measureText } from "../support/language.ts";

function translated(text) {
  const loaded = loadMeasure({ file: "a", text }, MACROS, LANGUAGE);
  return { loaded, measure: loaded.value, english: translationIn(text) };
}

const builtIn = new Map(
  filesUnder(`${REPO}/catalogs`, [".oracle"], []).filter((path) => !path.includes("macros"))
    .map((path) => translated(Deno.readTextFileSync(path))).map((each) => [each.measure.id, each]),
);
const inEnglish = (each) => printMeasure(namesIn(each, "en").tree(), MACROS, "en").join("\n");

Deno.test("a built-in measure prints with English keywords, names, values and prose", () => {
  const each = builtIn.get("proceso.codigo_con_mutante_que_lo_mata");
  assert.equal(
    inEnglish(each),
    `measure process.tests_kill_every_mutant:
    from mutation_mutant m
    where m.type == "code"
    where m.status == "passed" and m.declared_equivalent == false
    summary count(1)
    threshold <= 0 by convention because "if the tests pass with the code broken, they are not testing it"
    requires mutation_mutant m where m.type == "code"
    scope universal
    blind_spot "does NOT see mutants that never reached a result"`,
  );
  assert.deepEqual(unmetIn({ ...each, unmet: each.measure.requirements[0] }), {
    es: 'mutante con m.tipo == "codigo"',
    en: 'mutation_mutant with m.type == "code"',
  });
  assert.equal(namesIn(each, "es").tree(), each.measure.tree);
});

Deno.test("no built-in measure keeps a Spanish name or closed value when printed in English", () => {
  const { measures, relations, columns, fields, values } = nameTable();
  const pairs = [measures, relations, columns, ...Object.values(fields), ...Object.values(values)].flatMap(
    Object.entries,
  );
  const english = new Set(pairs.map(([, en]) => en));
  const spanish = new Set(pairs.map(([es]) => es).filter((word) => !english.has(word) && !/^(no|y|o)$/.test(word)));
  assert.ok(builtIn.size > 300 && spanish.size > 1000);
  const left = [...builtIn.values()].flatMap((each) => {
    // A pattern is shown as it runs, and so is an alias.
    const text = inEnglish(each).replace(/"\^.*?\$"|\bantes\b(?=\.| where)/g, "");
    const words = text.match(/[\p{L}_]+(\.\w+_\w+)?/gu).flatMap((word) => [word, ...word.split(".")]);
    return words.filter((word) => spanish.has(word) || /[áéíóúñ]/i.test(word)).map((word) =>
      `${each.measure.id}: ${word}`
    );
  });
  assert.deepEqual([...new Set(left)], []);
});

Deno.test("a witness's cells are in English where they are Oracle's, and a user's table is left alone", () => {
  const cell = (each, alias, ...pair) => namesIn(each, "en").cell(alias, pair);
  const own = (...lines) => translated(measureText(lines));
  const fabricated = builtIn.get("meta.la_medida_no_se_fija_solo_con_evidencia_fabricada");
  assert.deepEqual(cell(fabricated, "_", "medida", "complejidad.alta"), ["measure", "complexity.high"]);
  assert.deepEqual(cell(fabricated, "_", "observados", 0n), ["observed", 0n]);
  assert.deepEqual(cell(own("de diff_salteo s"), "s", "efecto", "saltea"), ["effect", "skips"]);
  assert.deepEqual(cell(own("de mutante m"), "m", "tipo", "codigo"), ["tipo", "codigo"]);
  assert.deepEqual(cell(own("de archivo a"), "a", "ruta", "x"), ["ruta", "x"]);
  assert.deepEqual(cell(own("de libro_prestado l"), "l", "linea", "informe"), ["linea", "informe"]);
  const taken = own("de doc_pagina p", 'donde p.titulo == ""');
  assert.deepEqual(cell(taken, "p", "archivo", "a.md"), ["archivo", "a.md"]);
  const grouped = own("de r a", "agrupar:", "    clave valor = a.k");
  assert.deepEqual(cell(grouped, "_", "valor", "texto"), ["valor", "texto"]);
  const unique = translated(
    'unique a.b:\n    from r a\n    field a.valor\n    threshold <= 0 by contract because "x"\n    scope universal\n    blind_spot "x"\n',
  );
  assert.deepEqual(cell(unique, "_", "valor", "texto"), ["value", "texto"]);
});

Deno.test("each English source reads back with every node at its path, so that an error can point into it", () => {
  for (const each of builtIn.values()) {
    assert.deepEqual(readDocument(englishSource(each.loaded), "measure", new Map()).tree, namesIn(each, "en").tree());
  }
});

Deno.test("every built-in reason and blind spot has its English", () => {
  const lacking = [...builtIn.values()].filter(({ english }) => !english.alcance || !english.porque);
  assert.deepEqual(lacking.map(({ measure }) => measure.id), []);
  const declarations = filesUnder(`${REPO}/catalogs`, [".relacion"], []);
  assert.deepEqual(declarations.filter((path) => !translationIn(Deno.readTextFileSync(path)).alcance), []);
  const file = `${REPO}/catalogs/base/relaciones/importa.relacion`;
  const declaration = loadDeclaration({ file, text: Deno.readTextFileSync(file) }).value;
  assert.equal(blindSpotOf(declaration).en, "does NOT see dynamic imports");
  assert.equal(blindSpotOf({ ...declaration, alcance: "NO ve lo mío" }).en, "NO ve lo mío");
});
