/** Seeded projects with their right answers, worked out here without Oracle, and the same work for DuckDB and Conftest. */
import { Random } from "../support/random.ts";

const THRESHOLD = '    umbral <= 0 segun contrato porque "regla de la prueba de velocidad"\n';
const TAIL = '    requiere pedido\n    ambito universal\n    alcance "NO ve pedidos fuera de la exportación"\n';
const PROJECT = { "oracle.json": '{"esquema": "oracle.proyecto/v1"}', "corpus/.keep": "", "diferencial/.keep": "" };

/** name: Oracle, SQL, Rego, JavaScript. */
const FILTERS = {
  peso_negativo: ["p.kg < 0", "kg < 0", "p.kg < 0", (p) => p.kg < 0],
  peso_excesivo: ["p.kg > 999.5", "kg > 999.5", "p.kg > 999.5", (p) => p.kg > 999.5],
  sin_bultos: ["p.bultos < 1", "bultos < 1", "p.bultos < 1", (p) => p.bultos < 1],
  carga_total: [
    "p.kg * p.bultos > 490000",
    "kg * bultos > 490000",
    "p.kg * p.bultos > 490000",
    (p) => p.kg * p.bultos > 490000,
  ],
  urgente_pesado: [
    "p.urgente == true y p.kg > 990",
    "urgente and kg > 990",
    "p.urgente; p.kg > 990",
    (p) => p.urgente && p.kg > 990,
  ],
  estado_perdido: [
    'p.estado == "perdido"',
    "estado = 'perdido'",
    'p.estado == "perdido"',
    (p) => p.estado === "perdido",
  ],
  perdido_urgente: [
    'p.estado == "perdido" y p.urgente == true',
    "estado = 'perdido' and urgente",
    'p.estado == "perdido"; p.urgente',
    (p) => p.estado === "perdido" && p.urgente,
  ],
  deposito_fuera: ["p.deposito > 998", "deposito > 998", "p.deposito > 998", (p) => p.deposito > 998],
  id_reservado: [
    'contiene(p.id, "7777")',
    "contains(id, '7777')",
    'contains(p.id, "7777")',
    (p) => p.id.includes("7777"),
  ],
  bultos_de_mas: ["p.bultos - 499 > 0", "bultos - 499 > 0", "p.bultos - 499 > 0", (p) => p.bultos > 499],
};

/** name: Oracle, SQL, Rego. */
const JOINS = {
  sobre_el_tope: [
    "unir deposito d\n    donde p.deposito == d.id\n    donde p.kg > d.tope",
    "from pedido p join deposito d on p.deposito = d.id where p.kg > d.tope",
    "[p | some p in input.pedido; p.kg > topes[p.deposito]]\ntopes := {d.id: d.tope | some d in input.deposito}",
  ],
  id_en_dos_depositos: [
    "unir pedido q\n    donde p.id == q.id y p.deposito < q.deposito",
    "from pedido p join pedido q on p.id = q.id where p.deposito < q.deposito",
    "[a | some all in lugares; some a in all; some b in all; a < b]\n" +
    "lugares := {id: all | some i; id := input.pedido[i].id; all := [d | some j; input.pedido[j].id == id; d := input.pedido[j].deposito]}",
  ],
  sin_pago: [
    "sin pago g donde g.pedido == p.id",
    "from pedido p anti join pago g on g.pedido = p.id",
    "[p | some p in input.pedido; not pagados[p.id]]\npagados := {g.pedido | some g in input.pago}",
  ],
  id_repetido: [
    "agrupar:\n        clave pedido = p.id\n        agregado veces = contar(1)\n    donde veces > 1",
    "select id from pedido group by id having count(*) > 1",
    "[all | some all in lugares; count(all) > 1]",
  ],
};

export function noRowMay(name, predicate) {
  return {
    [`catalogos/envio.${name}.oracle`]:
      `ninguno-requiere envio.${name}:\n    de pedido p\n    donde ${predicate}\n${THRESHOLD}${TAIL}`,
  };
}

function* orders(rows, random) {
  for (let i = 0; i < rows; i++) {
    yield {
      id: `p${random.chance(0.0005) ? random.int(0, rows - 1) : i}`,
      deposito: random.int(0, 999),
      kg: random.int(-100, 100_000) / 100,
      bultos: random.int(0, 500),
      urgente: random.chance(0.1),
      estado: random.chance(0.001) ? "perdido" : random.pick(["nuevo", "en_camino", "entregado"]),
    };
  }
}

function cellText(field, value) {
  return JSON.stringify(value) + (field === "kg" && Number.isInteger(value) ? ".0" : "");
}

/** Writes each relation as JSON Lines and as CSV, and all of them as one document. `see` gets each row. */
function writeEvidence(folder, relations, see) {
  const append = (name, text) => Deno.writeTextFileSync(folder.at(name), text, { append: true });
  Object.entries(relations).forEach(([name, facts], index) => {
    append("evidencia.json", `${index === 0 ? "{" : "], "}"${name}": [`);
    let separator = "";
    for (const some of inPieces(facts)) {
      const fields = Object.keys(some[0]);
      const cells = some.map((fact) => fields.map((field) => cellText(field, fact[field])));
      const lines = cells.map((row) => `{${row.map((cell, i) => `"${fields[i]}": ${cell}`).join(", ")}}`);
      append(`${name}.jsonl`, `${lines.join("\n")}\n`);
      append(`${name}.csv`, `${separator ? "" : `${fields}\n`}${cells.join("\n").replaceAll('"', "")}\n`);
      append("evidencia.json", separator + lines.join(", "));
      separator = ", ";
      for (const fact of some) see(name, fact);
    }
  });
  append("evidencia.json", "]}");
}

function* inPieces(facts) {
  let piece = [];
  for (const fact of facts) {
    if (piece.push(fact) < 2000) continue;
    yield piece;
    piece = [];
  }
  if (piece.length > 0) yield piece;
}

function writePeers(folder, relations, work) {
  const script = (extension, reader) =>
    [
      ...relations.map((name) => `create table ${name} as from ${reader}('${name}.${extension}');`),
      ...work.map(([name, sql]) => `select '${name}', count(*) from (${sql});`),
    ].join("\n");
  folder.write({
    ...PROJECT,
    "jsonl.sql": script("jsonl", "read_json"),
    "csv.sql": script("csv", "read_csv"),
    "policy/peer.rego": [
      "package main",
      ...work.map(([name, , rego]) => `${name} := ${rego}\ndeny contains sprintf("${name} %d", [count(${name})])`),
    ].join("\n"),
  });
}

function measureFile(name, steps, summary = "contar(1)") {
  const body = ["de pedido p", ...steps, `resumen ${summary}`].map((line) => `    ${line}\n`).join("");
  return { [`catalogos/envio.${name}.oracle`]: `medida envio.${name}:\n${body}${THRESHOLD}${TAIL}` };
}

/** Each returns the relations that it wrote, and the value that each measure must give. */
export function filters(folder, rows) {
  const all = Object.entries(FILTERS), expected = Object.fromEntries(all.map(([name]) => [name, 0]));
  for (const [name, [predicate]] of all) folder.write(noRowMay(name, predicate));
  const totals = { bultos_en_total: 0, bultos_perdidos: 0, peso_mayor: -Infinity };
  writeEvidence(folder, { pedido: orders(rows, new Random(1)) }, (_, order) => {
    for (const [name, forms] of all) expected[name] += +forms[3](order);
    totals.bultos_en_total += order.bultos;
    totals.bultos_perdidos += order.estado === "perdido" ? order.bultos : 0;
    totals.peso_mayor = Math.max(totals.peso_mayor, order.kg);
  });
  writePeers(
    folder,
    ["pedido"],
    all.map(([name, [, sql, rego]]) => [name, `from pedido where ${sql}`, `[p | some p in input.pedido; ${rego}]`]),
  );
  return { relations: ["pedido"], expected, totals };
}

/** Makes the files of `filters` hold their rows `times` over, and adds three totals to its measures. */
export function filtersAndTotals(folder, { relations, expected, totals }, times) {
  folder.remove("evidencia.json");
  for (const [file, headerLines] of [["pedido.jsonl", 0], ["pedido.csv", 1]]) {
    const bytes = Deno.readFileSync(folder.at(file));
    const rows = bytes.subarray(headerLines && bytes.indexOf(0x0a) + 1);
    for (let copy = 1; copy < times; copy++) Deno.writeFileSync(folder.at(file), rows, { append: true });
  }
  const byState = ["agrupar:", "    clave estado = p.estado", "    agregado bultos = suma(p.bultos)"];
  folder.write({
    ...measureFile("bultos_en_total", [], "suma(p.bultos)"),
    ...measureFile("bultos_perdidos", byState, "min(bultos)"),
    ...measureFile("peso_mayor", [], "max(p.kg)"),
  });
  const sums = Object.entries({ ...expected, ...totals }).map(([name, value]) => [name, value * times]);
  return { relations, expected: { ...Object.fromEntries(sums), peso_mayor: totals.peso_mayor } };
}

const NOTES = [
  'dijo "mañana"',
  "línea uno\nlínea dos",
  "frágil, no apilar",
  "C:\\envíos\\2026",
  "東京へ 📦",
  "sin novedad",
];

/** The filters, and two more, on rows with optional and reordered fields, escapes, accents and quoted cells. */
export function untidy(folder, rows) {
  const random = new Random(4);
  const all = Object.entries(FILTERS);
  const expected = { ...Object.fromEntries(all.map(([name]) => [name, 0])), nota_fragil: 0, sin_ciudad: 0 };
  const fields = ["id", "deposito", "kg", "bultos", "urgente", "estado", "ciudad", "nota", "seguro"];
  const append = (name, text) => Deno.writeTextFileSync(folder.at(name), text, { append: true });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lineOf = (order) => {
    const keys = random.chance(0.3) ? random.shuffled(Object.keys(order)) : Object.keys(order);
    const line = `{${keys.map((field) => `"${field}": ${cellText(field, order[field])}`).join(", ")}}`;
    return random.chance(0.5) ? line.replace(/[^ -~]/g, escaped) : line;
  };
  const cellOf = (field, value = "") =>
    typeof value === "string" ? value && `"${value.replaceAll('"', '""')}"` : cellText(field, value);
  append("pedido.csv", `${fields}\r\n`);
  for (const some of inPieces(orders(rows, random))) {
    for (const order of some) {
      if (random.chance(0.9)) order.ciudad = random.pick(["Córdoba", "São Paulo", "Asunción", "Lima"]);
      if (random.chance(0.4)) order.nota = `${random.pick(NOTES)} ${random.int(1, 9999)}`;
      if (random.chance(0.2)) order.seguro = random.next() * 1000;
      for (const [name, forms] of all) expected[name] += +forms[3](order);
      expected.nota_fragil += +(order.nota?.includes("frágil") ?? false);
      expected.sin_ciudad += +!order.ciudad;
    }
    append("pedido.jsonl", some.map((order) => `${lineOf(order)}\n`).join(""));
    append("pedido.csv", some.map((order) => `${fields.map((field) => cellOf(field, order[field]))}\r\n`).join(""));
  }
  for (const [name, [predicate]] of all) folder.write(noRowMay(name, predicate));
  folder.write({
    ...measureFile("nota_fragil", ['donde tiene(hecho(p), "nota")', 'donde contiene(p.nota, "frágil")']),
    ...measureFile("sin_ciudad", ['donde no tiene(hecho(p), "ciudad")']),
  });
  writePeers(folder, ["pedido"], [
    ...all.map(([name, [, sql]]) => [name, `from pedido where ${sql}`]),
    ["nota_fragil", "from pedido where contains(nota, 'frágil')"],
    ["sin_ciudad", "from pedido where ciudad is null"],
  ]);
  return { relations: ["pedido"], expected };
}

export function joins(folder, rows) {
  const random = new Random(2), expected = Object.fromEntries(Object.keys(JOINS).map((name) => [name, 0]));
  const deposito = Array.from({ length: 1000 }, (_, id) => ({ id, tope: random.int(990, 1009) }));
  const isPaid = new Uint8Array(rows).map(() => +!random.chance(0.001));
  const firstPlace = new Int16Array(rows).fill(-1), repeated = new Map();
  const pago = isPaid.keys().filter((i) => isPaid[i]).map((i) => ({ pedido: `p${i}` }));
  writeEvidence(folder, { pedido: orders(rows, random), deposito, pago }, (relation, order) => {
    if (relation !== "pedido") return;
    const number = Number(order.id.slice(1));
    expected.sobre_el_tope += +(order.kg > deposito[order.deposito].tope);
    expected.sin_pago += 1 - isPaid[number];
    if (firstPlace[number] < 0) firstPlace[number] = order.deposito;
    else repeated.set(number, [...repeated.get(number) ?? [firstPlace[number]], order.deposito]);
  });
  expected.id_repetido = repeated.size;
  for (const places of repeated.values()) {
    expected.id_en_dos_depositos += places.flatMap((a) => places.filter((b) => a < b)).length;
  }
  for (const [name, [steps]] of Object.entries(JOINS)) folder.write(measureFile(name, [steps]));
  const relations = ["pedido", "deposito", "pago"];
  writePeers(folder, relations, Object.entries(JOINS).map(([name, [, sql, rego]]) => [name, sql, rego]));
  return { relations, expected };
}

/** Measures with six cases each, which kill all twenty of their mutants. */
export function suite(folder, measures) {
  const random = new Random(3);
  folder.write(PROJECT);
  for (let m = 0; m < measures; m++) {
    const top = 9 + m, inside = random.many(20, 20, () => [random.int(0, top), random.int(0, top)]);
    folder.write(noRowMay(`rango_${m}`, `p.a < 0 o p.a > ${top} o p.b < 0 o p.b > ${top}`));
    const reds = [[top + 1, 4], [-1, 4], [4, top + 1], [4, -1]].map((outside) => ["falso_verde", [...inside, outside]]);
    [...reds, ["verde_correcto", [...inside, [0, 0], [0, top], [top, 0], [top, top]]], [
      "falso_verde\n    espera: sin_evidencia",
      [],
    ]].forEach(([label, rows], c) => {
      const table = rows.length === 0 ? "" : ` a, b${rows.map((row) => `\n            ${row.join(", ")}`).join("")}`;
      folder.write({
        [`corpus/${m}-borde-${c}.caso`]:
          `caso ${m}-borde-${c}:\n    fecha: "2026-01-01"\n    origen:\n        repo: "bench"\n    procedencia: generada\n` +
          `    titulo: "borde"\n    etiqueta: ${label}\n    sintoma:\n        Una fila junto al borde.\n    como_se_detecto: mutacion\n` +
          `    medida: envio.rango_${m}\n    evidencia:\n        pedido:${table}\n    leccion:\n        Un caso por borde.\n`,
      });
    });
  }
}

export function twoRows(folder) {
  folder.write({
    ...PROJECT,
    ...noRowMay("rango", "p.a < 0 o p.a > 9 o p.b < 0 o p.b > 9"),
    "evidencia.json": '{"pedido": [{"a": 3, "b": 4}, {"a": 3, "b": 5}]}',
  });
}
