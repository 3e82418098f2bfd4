import assert from "node:assert/strict";
import { thoroughMutantsOf } from "../../core/mutation/thorough.ts";
import { NAMED_MUTATORS } from "../../core/mutation/named.ts";
import {
  canonicalField,
  canonicalMeasure,
  canonicalMutator,
  canonicalRelation,
  canonicalSeverity,
  canonicalValue,
  fieldName,
  measureName,
  mutatorName,
  nameTable,
  relationName,
  severityName,
  valueName,
} from "../../core/names.ts";
import { RESERVED_RELATIONS } from "../../core/reflection/relations.ts";
import { MEASURE_ID } from "../../core/vocabulary.ts";
import { loadMeasure } from "../../dsl/load.ts";
import { LANGUAGE, MACROS, measureText } from "../support/language.ts";

const table = nameTable();

Deno.test("no two things share an English name, and none takes another's Spanish one", () => {
  const { measures, relations, severities, mutators, fields, values } = table;
  const glossaries = Object.entries({ measures, relations, severities, mutators, ...fields, ...values });
  assert.ok(glossaries.length > 300);
  const clashes = glossaries.flatMap(([name, glossary]) => {
    const english = Object.values(glossary);
    return Object.entries(glossary).filter(([es, en], at) =>
      english.indexOf(en) !== at || (en !== es && Object.hasOwn(glossary, en))
    ).map(([es, en]) => `${name}: ${es} → ${en}`);
  });
  assert.deepEqual(clashes, []);
});

Deno.test("every reserved relation and named mutator has an English name, and values are of fields that exist", () => {
  assert.deepEqual([...RESERVED_RELATIONS.keys()].filter((name) => relationName(name).en === name), []);
  assert.deepEqual(Object.keys(table.fields).sort(), Object.keys(table.relations).sort());
  assert.deepEqual(NAMED_MUTATORS.filter((name) => mutatorName(name).en === name), []);
  assert.deepEqual(Object.values(table.measures).filter((id) => !MEASURE_ID.test(id)), []);
  const isField = ([relation, field]) => table.fields[relation]?.[field] !== undefined;
  assert.deepEqual(Object.keys(table.values).filter((name) => !isField(name.split("."))), []);
  // A user's table is likelier to have a name of one word.
  assert.deepEqual(Object.values(table.relations).filter((name) => !name.includes("_")), []);
});

Deno.test("each name goes to English and back, and one that is not Oracle's stays", () => {
  const of = (translate, ...owners) => (name) => translate(...owners, name);
  for (
    const [shown, typed, es, en] of [
      [measureName, canonicalMeasure, "respaldo.toda_cifra_tiene_respaldo", "grounding.every_figure_is_backed"],
      [relationName, canonicalRelation, "cifra_de_informe", "report_figure"],
      [of(fieldName, "cifra_de_informe"), of(canonicalField, "cifra_de_informe"), "columna", "column"],
      [of(fieldName, "contrato_corrida"), of(canonicalField, "contrato_corrida"), "codigo", "exit_code"],
      [of(fieldName, "prestamo"), of(canonicalField, "prestamo"), "archivo", "archivo"],
      [of(valueName, "mutante", "tipo"), of(canonicalValue, "mutante", "tipo"), "codigo", "code"],
      [of(valueName, "mutante", "archivo"), of(canonicalValue, "mutante", "archivo"), "codigo", "codigo"],
      [
        of(valueName, "sombra", "medida"),
        of(canonicalValue, "sombra", "medida"),
        "complejidad.alta",
        "complexity.high",
      ],
      [of(valueName, "venta", "medida"), of(canonicalValue, "venta", "medida"), "complejidad.alta", "complejidad.alta"],
      [severityName, canonicalSeverity, "CRÍTICA", "CRITICAL"],
      ...[
        ["quitar_requiere", "drop_requires"],
        ["cota@4.2:0→-1", "bound@4.2:0→-1"],
        ['literal@2.2.1.2:"suma"→"suma~"', 'literal@2.2.1.2:"suma"→"suma~"'],
        ["campo:2.2.1.1.2:suma→texto", "field:2.2.1.1.2:suma→texto"],
        ["agregado:3.1:contar→suma(0)", "aggregate:3.1:count→sum(0)"],
        ["expresion:logico@2.2.1:y→o", "expression:logic@2.2.1:and→or"],
        ["expresion:fila_de_texto@2.2.1", "expression:row_of_texto@2.2.1"],
        ["demo.texto·quitar_filtro", "demo.texto·drop_filter"],
        ["complejidad.alta·quitar_rama@2.2.1.1", "complexity.high·drop_branch@2.2.1.1"],
        ["texto/bucle.py:3:8:comparador", "texto/bucle.py:3:8:comparator"],
        ["texto → bucle", "texto → bucle"],
      ].map((pair) => [mutatorName, canonicalMutator, ...pair]),
    ]
  ) {
    assert.deepEqual(shown(es), { es, en });
    assert.deepEqual([typed(en), typed(es)], [es, es]);
    for (const own of ["constructor", "__proto__", ""]) assert.deepEqual([shown(own).en, typed(own)], [own, own]);
  }
});

Deno.test("every kind of mutant has a name of English words, which leads back to it", () => {
  const text = measureText([
    "de r a",
    "unir s b",
    'donde no a.k en [1, 2] o si_falta(a.v, 0) > si(a.w == true, 1, 2) y numero_de_fila(a) > 1 y b.t == "x"',
    "agrupar:",
    "    agregado p = percentil(a.v, 50)",
    "    agregado n = contar_distintos(a.v)",
    "donde p > n",
  ]);
  const names = thoroughMutantsOf(loadMeasure({ file: "a", text }, MACROS, LANGUAGE).value).map(({ name }) => name);
  assert.ok(names.length > 40);
  const english = new Set([...Object.values(table.mutators), ...Object.values(table.mutated), "literal", "row_of_b"]);
  const words = names.flatMap((name) => mutatorName(name).en.match(/[a-z_]{2,}/g));
  assert.deepEqual(words.filter((word) => !english.has(word)), []);
  assert.deepEqual(names.map((name) => canonicalMutator(mutatorName(name).en)), names);
});
