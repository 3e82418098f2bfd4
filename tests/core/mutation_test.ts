import assert from "node:assert/strict";
import { tryCases } from "../../core/corpus/acceptance.ts";
import { checkCase } from "../../core/corpus/case.ts";
import { readJson } from "../../core/json/read.ts";
import { mutantsOf, survives, testMutants } from "../../core/mutation/run.ts";
import { loadMeasure } from "../../dsl/load.ts";
import { printMeasure } from "../../dsl/measure/print.ts";
import { LANGUAGE, MACROS } from "../support/language.ts";

function measure(body) {
  const lines = body.split("; ").map((line) =>
    line.replace(/^umbral.*/, "$& segun contrato").replace(/^(clave|agregado)/, "    $&")
  );
  return loadMeasure(
    {
      file: "a.oracle",
      text: `medida a.b:\n${[...lines, 'alcance "x"'].map((line) => `    ${line}\n`).join("")}`,
    },
    MACROS,
    LANGUAGE,
  ).value;
}

const COUNT = "resumen contar(1)";
const UPPER = `de r p; donde p.a >= 1 o p.b < 2.5; sin s q donde q.a == p.a; ${COUNT}; umbral < 3; requiere r`;
const LOWER = `de r p; donde p.a > 1 y p.b > 2; ${COUNT}; umbral > 1.0`;
const GROUPED = `de r p; agrupar:; clave a = p.a; clave b = p.b; ${COUNT}`;

/** For each named mutator: a measure, and the lines that its mutant gains (+) and loses (-). */
const CHANGES = [
  ["aflojar_umbral", LOWER, "+umbral > 0.9999999999999999 segun contrato"],
  ["invertir_comparador", UPPER, "+umbral >= 3 segun contrato"],
  ["quitar_filtro", UPPER, "-donde p.a >= 1 o p.b < 2.5"],
  ["quitar_requiere", UPPER, "-requiere r"],
  ["negar_filtro", UPPER, "+donde no (p.a >= 1 o p.b < 2.5)"],
  ["quitar_antijunta", UPPER, "-sin s q donde q.a == p.a"],
  ["aflojar_cota_superior", `de r p; ${COUNT}; umbral <= 1e+300`, "+umbral <= 2e+300 segun contrato"],
  ["aflojar_cota_inferior", LOWER, "+umbral > 0.0 segun contrato"],
  ["incluir_limite_superior", UPPER, "+umbral <= 3 segun contrato"],
  ["incluir_limite_inferior", LOWER, "+umbral >= 1.0 segun contrato"],
  ["igualdad_como_cota_superior", `de r p; ${COUNT}; umbral == 2`, "+umbral <= 2 segun contrato"],
  ["igualdad_como_cota_inferior", `de r p; ${COUNT}; umbral == 2`, "+umbral >= 2 segun contrato"],
  ["quitar_requisitos_de_evidencia", UPPER, "-requiere r"],
  ["vaciar_tuberia_si_cero_aprueba", UPPER, "+donde false"],
  ["convertir_conteo_en_existencia", UPPER, "+resumen max(1)"],
  ["maximo_por_minimo", "de r p; resumen max(p.a); umbral < 1", "+resumen min(p.a)"],
  ["minimo_por_maximo", "de r p; resumen min(p.a); umbral > 1", "+resumen max(p.a)"],
  ["suma_de_indicadores_por_maximo", "de r p; resumen suma(p.a > 0); umbral <= 2", "+resumen max(p.a > 0)"],
  ["promedio_por_minimo", "de r p; resumen promedio(p.a > 0); umbral < 0.5", "+resumen min(p.a > 0)"],
  ["promedio_por_maximo", "de r p; resumen promedio(p.a > 0); umbral > 0.5", "+resumen max(p.a > 0)"],
  ["conservar_una_rama_de_disyuncion", UPPER, "+donde p.a >= 1"],
  ["hacer_estricta_comparacion_interna", UPPER, "+donde p.a > 1 o p.b < 2.5"],
  ["alejar_limite_de_defecto", UPPER, "+donde p.a >= 2 o p.b < 2.5"],
  ["quitar_un_termino_de_conjuncion", LOWER, "+donde p.a > 1"],
  ["incluir_frontera_interna", LOWER, "+donde p.a >= 1 y p.b > 2"],
  ["acercar_limite_de_requisito", LOWER, "+donde p.a > 0 y p.b > 2"],
  ["eliminar_filtro_de_requisito", LOWER, "-donde p.a > 1 y p.b > 2"],
  ["quitar_clave_de_agrupamiento", `${GROUPED}; umbral < 2`, "-clave b = p.b"],
  ["eliminar_agrupamiento_de_requisito", `${GROUPED}; umbral > 2`, "-agrupar: -clave a = p.a -clave b = p.b"],
  [
    "quitar_factor_no_observado_del_producto",
    `de r p; unir s q; donde p.a > 0; ${COUNT}; umbral <= 0; requiere s`,
    "-unir s q",
  ],
  ["fuente:2.1.2.1:s→r", `de r p; unir s q; ${COUNT}; umbral <= 0`, "+unir r q"],
  ["expresion:booleano@2.2.1.1.2", `de r p; donde no (p.a == true); ${COUNT}; umbral <= 0`, "+donde no (p.a == false)"],
  ["expresion:quitar_no@2.2.1", `de r p; donde no p.a; ${COUNT}; umbral <= 0`, "+donde p.a"],
  [
    "agregado:2.2.2.0.1:contar→suma(0)",
    "de r p; agrupar:; agregado n = contar(1); resumen max(n); umbral < 2",
    "+agregado n = suma(0)",
  ],
  [
    "campo:3.2.1:n→k",
    "de r p; agrupar:; clave k = 1; agregado n = contar(1); resumen max(n); umbral < 2",
    "+resumen max(k)",
  ],
];

for (const [name, body, change] of CHANGES) {
  Deno.test(`mutator ${name}`, () => {
    const original = measure(body), mutant = mutantsOf(original).find((each) => each.name === name);
    const [before, after] = [original, mutant].map(({ tree }) =>
      printMeasure(tree, MACROS, "es").map((line) => line.trim())
    );
    const gained = after.filter((line) => !before.includes(line)).map((line) => `+${line}`);
    assert.equal(
      (gained.length > 0 ? gained : before.filter((line) => !after.includes(line)).map((line) => `-${line}`)).join(" "),
      change,
    );
  });
}

Deno.test("a range check has twenty mutants, in a fixed order", () => {
  const names = mutantsOf(
    measure(`de r p; donde p.a < 0 o p.a > 9 o p.b < 0 o p.b > 9; ${COUNT}; umbral <= 0; requiere r`),
  ).map((each) => each.name);
  assert.equal(names.length, 20);
  assert.deepEqual([names[0], names[10], names[15], names[19]], [
    "aflojar_umbral",
    "expresion:logico@2.2.1:o→y",
    "agregado:3.1:contar→suma(0)",
    "campo:2.2.1.4.1.2:b→a",
  ]);
});

function tested(body, ...cases) {
  const fixed =
    '"fecha": "", "origen": {}, "titulo": "", "sintoma": "", "como_se_detecto": "mutacion", "medida": "a.b", "leccion": ""';
  const checked = cases.map(([label, rows], i) =>
    checkCase(
      readJson(`{"id": "${i}", "etiqueta": "${label}", "evidencia": {"r": ${rows}}, ${fixed}}`),
      LANGUAGE.limits,
    )
  );
  return testMutants(tryCases(checked, [measure(body)]), LANGUAGE);
}

Deno.test("a case that its measure gets wrong kills nothing, and makes no mutants", () => {
  assert.deepEqual(tested(`de r p; ${COUNT}; umbral <= 0`, ["verde_correcto", "[{}]"]), []);
});

Deno.test("other witnesses kill a mutant that keeps the verdict and the value", () => {
  const mutants = tested(`de r p; donde p.a > 0; ${COUNT}; umbral <= 0`, ["falso_verde", '[{"a": 1}, {"a": 0}]']);
  const [detection] = mutants.find((each) => each.name === "negar_filtro").detections;
  assert.deepEqual([detection.flipsVerdict, detection.changesValue, detection.changesWitnesses], [false, false, true]);
});

Deno.test("keys of mixed types do not kill mutants that change nothing", () => {
  const mutants = tested(`de r p; agrupar:; clave k = p.a; ${COUNT}; umbral <= 0`, [
    "falso_verde",
    '[{"a": 1}, {"a": "x"}, {"a": "y"}]',
  ]);
  assert.ok(survives(mutants.find((each) => each.name === "aflojar_umbral")));
});
