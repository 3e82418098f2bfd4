import assert from "node:assert/strict";
import { writeJson } from "../../core/json/write.ts";
import { format } from "../../dsl/format.ts";
import { loadMacro, loadMeasure } from "../../dsl/load.ts";
import { LANGUAGE, MACROS } from "../support/language.ts";

const source = (text) => ({ file: "a.oracle", text });

function withMacros(...texts) {
  const macros = new Map(MACROS);
  for (const text of texts) loadMacro(source(text), macros);
  return (text) => loadMeasure(source(text), macros, LANGUAGE).value;
}

const FEW = `defmacro pocos(id, relacion, columna, agg, cupo, alcance):
    guarda $cupo > 0 "el cupo debe ser positivo"
    medida $id:
        de $relacion x
        agrupar:
            clave k = x.k
            agregado $columna = $agg(x.v)
        resumen contar(1)
        umbral <= $cupo segun convencion
        alcance $alcance
`;
const call = (limit) =>
  `pocos a.b:\n    de r x\n        agregado n = suma(x.v)\n    umbral <= ${limit} segun convencion\n    alcance "$cupo"\n`;

Deno.test("a call writes only the template's lines that have a parameter", () => {
  assert.equal(
    writeJson(withMacros(FEW)(call(5)).tree),
    '["medida", "a.b", ["desde", ["de", "r", "x"], ["agrupar", [["k", ["campo", "x", "k"]]], [["n", "suma", ["campo", "x", "v"]]]]], ' +
      '["resumen", "contar", 1], ["umbral", "<=", 5, "", "convencion"], ["alcance", "$cupo"]]',
  );
});

Deno.test("a guard refuses a call with its own message", () => {
  assert.throws(() => withMacros(FEW)(call(0)), /el cupo debe ser positivo/);
});

Deno.test("a defmacro prints as it was written, and reads back from English", () => {
  const { document } = loadMacro(source(FEW), new Map());
  assert.equal(format(document, MACROS), FEW);
  assert.equal(format(loadMacro(source(format(document, MACROS, "en")), new Map()).document, MACROS, "es"), FEW);
});

Deno.test("a template can call another macro", () => {
  const outer =
    "defmacro nadie(id, p, alcance):\n    ninguno $id:\n        de r x\n        donde $p\n        umbral <= 0 segun contrato\n        ambito universal\n        alcance $alcance\n";
  assert.equal(withMacros(outer)('nadie a.b:\n    donde x.v > 1\n    alcance "y"').ambito, "universal");
});

Deno.test("a short JSON call leaves out ambito first, then segun", () => {
  const load = withMacros();
  const one = load('["ninguno", "a.b", "r", "p", true, "", "tanteo", "y"]'),
    two = load('["ninguno", "a.b", "r", "p", true, "", "y"]');
  assert.deepEqual([one.segun, one.ambito, two.segun], ["tanteo", "sin_declarar", "sin_declarar"]);
  assert.throws(() => load('["ninguno", "a.b", "r", "p", true, "y"]'), /lleva 8 argumento/);
});

Deno.test("fifteen expansions pass and sixteen do not", () => {
  const chain = Array.from(
    { length: 15 },
    (_, i) =>
      JSON.stringify([
        "defmacro",
        `m${i + 1}`,
        ["id"],
        [],
        i === 0 ? ["ninguno", ["$", "id"], "r", "p", true, "", "y"] : [`m${i}`, ["$", "id"]],
      ]),
  );
  assert.equal(withMacros(...chain)('["m14", "a.b"]').id, "a.b");
  assert.throws(() => withMacros(...chain)('["m15", "a.b"]'), /expansiones_maximas/);
});

for (
  const [fault, text] of [
    [/no se usa/, FEW.replace("alcance):", "alcance, otro):")],
    [/no es un parámetro/, FEW.replace("de $relacion", "de $relacon")],
    [/aparece dos veces/, FEW.replace("(id,", "(id, id,")],
    [/ya existe/, FEW.replace("pocos", "peor")],
    [/no sirve como nombre/, FEW.replace("pocos", "donde")],
  ]
) Deno.test(`a defmacro is refused: ${fault.source}`, () => void assert.throws(() => withMacros(text), fault));
