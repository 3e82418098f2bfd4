/** Generated projects with the base catalog on: the meta verdicts, and the rows that each tool reflects. */
import { ownSources } from "../../app/project/sources.ts";
import { loadCase } from "../../dsl/load.ts";
import { LANGUAGE } from "../support/language.ts";
import { object, writeJson } from "../../core/json/write.ts";
import { Folder, inParallel, REPO, run } from "../support/command.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { naiveOutcome } from "../support/naive.ts";
import { Random } from "../support/random.ts";
import { BARE_PROJECT, original, SAMPLE, sampled, seedsFrom } from "./original.ts";

const PROJECTS = 30, SHUFFLES = 100;
const isOwn = (row) =>
  [row.medida, row.id, row.requisito].some((id) => /^(m|meta)\.n\d/.test(id)) ||
  ["r", "s"].includes(row.relacion) && !row.medida || "formato" in row;
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** The original does not print these relations, so a measure of each project checks its rows against ours. */
const PROBED = {
  termino: "ruta padre cabeza_padre tipo cabeza texto #longitud",
  ancestro: "ruta ancestro cabeza_ancestro tipo cabeza cabeza_padre texto",
  paso_de_medida: "#indice ruta operador",
  fuente: "ruta relacion alias",
  requiere: "#indice relacion #con_condicion",
  dependencia_de_medida: "relacion clase #con_condicion",
};

function projectFor(random) {
  const files = { ...BARE_PROJECT };
  const trees = random.many(
    2,
    3,
    (i) =>
      randomMeasure(random, i > 0 && random.chance(0.15) ? `meta.n${i}` : `m.n${i}`, { mess: 0.05, extras: false }),
  );
  trees.forEach((tree, i) => {
    tree[4] = [...tree[4].slice(0, 3), ...random.pick([["x", "contrato"], ["", "tanteo"], ["x"]])];
    if (random.chance(0.6)) tree.splice(-1, 0, ["ambito", random.pick(["universal", "del_origen"])]);
    files[`catalogos/${tree[1]}.json`] = writeJson(tree);
    random.many(i === 0 ? 1 : 0, 2, (n) => {
      const evidencia = randomEvidence(random, { mess: 0, mostRows: 3 }),
        isGreen = (naiveOutcome(tree, evidencia).kind === "green") !== random.chance(0.1);
      const gap = random.chance(0.1) && { medida: null, estado_sin_medida: "abierto", sin_medida_todavia: "falta" };
      files[`corpus/${i}-${n}.json`] = writeJson(object({
        ...{
          id: `${i}-${n}`,
          fecha: "2026-01-01",
          titulo: "t",
          sintoma: "s",
          como_se_detecto: "mutacion",
          leccion: "l",
          evidencia,
        },
        origen: object(random.chance(0.5) ? { comando: "c" } : { repo: "r" }),
        procedencia: random.pick(["observada", "generada", undefined]),
        etiqueta: isGreen ? "verde_correcto" : "falso_verde",
        medida: random.chance(0.08) ? "m.n9" : tree[1],
        ...gap,
      }));
    });
  });
  for (const name of ["r", "s"].filter(() => random.chance(0.7))) {
    const numbers = ["i: entero", "j: entero", "f: flotante", "n: flotante"].map((field) =>
      `${field} ${random.pick(["kg", "kg", "m", "sin_unidad"])}`
    );
    files[`relaciones/${name}.relacion`] = `relacion ${name}:\n${
      [...numbers, "a: texto", "k: booleano", 'alcance "x"'].map((line) => `    ${line}\n`).join("")
    }`;
  }
  if (random.chance(0.5)) {
    files["requisitos/m.n7.requisito"] = `requisito m.n7:\n    texto "t"\n    medido_por ${
      random.pick(["m.n0", "m.n8"])
    }\n`;
  }
  const shadowed = random.shuffled([
    "meta.se_escribe_en_superficie",
    "meta.ninguna_medida_sin_alcance",
    "meta.toda_medida_declara_su_ambito",
    "meta.n9",
  ]).slice(0, random.int(0, 2));
  const shadow = () => ({
    desde: random.pick([daysAgo(5), daysAgo(120), daysAgo(-9), "ayer", undefined]),
    porque: random.pick(["deuda", undefined]),
    cota: random.pick([0, 2, 50, undefined]),
  });
  files["oracle.json"] = JSON.stringify({
    esquema: "oracle.proyecto/v1",
    catalogo_base: true,
    perfiles: ["python"],
    sombra: Object.fromEntries(shadowed.map((id) => [id, shadow()])),
  });
  return files;
}

function probes(facts) {
  return Object.fromEntries(
    Object.entries(PROBED).flatMap(([relation, spec]) => {
      const fields = spec.split(" "), rows = facts[relation].filter((row) => row.medida === "m.n0");
      const line = (row) =>
        fields.map((field) => `|${field[0] === "#" ? "x".repeat(row[field.slice(1)]) : row[field]}`).join("");
      const cell = (field) => field[0] === "#" ? ["por", "x", ["campo", "t", field.slice(1)]] : ["campo", "t", field];
      const key = ["mas", fields.reduce((text, field) => ["mas", ["mas", text, "|"], cell(field)], "<"), ">"];
      const pipeline = ["desde", ["de", relation, "t"], ["donde", ["==", ["campo", "t", "medida"], "m.n0"]]];
      const measure = (
        name,
        summary,
      ) => [
        `catalogos/${name}.json`,
        writeJson(["medida", `meta.${name}`, pipeline, summary, ["umbral", "==", BigInt(rows.length), "x"], [
          "alcance",
          "x",
        ]]),
      ];
      return [
        measure(`probe_${relation}`, ["resumen", "contar", 1n]),
        measure(`probe_${relation}_rows`, ["resumen", "suma", [
          "contiene",
          rows.map((row) => `<${line(row)}>`).join(""),
          key,
        ]]),
      ];
    }),
  );
}

/** The mark and value that a tool printed for each measure. */
const verdictsIn = ({ stdout }) =>
  new Map(
    [...stdout.matchAll(/^ *([✓✗⊘]) ((?:meta|proceso|simulacion)\.\w+) +(\S+)/gm)].map((
      [, mark, id, value],
    ) => [id, `${mark} ${value}`]),
  );
const sorted = (rows) => rows.filter(isOwn).map((row) => JSON.stringify(row, Object.keys(row).sort())).sort();

/** Here a measure that is a statistic of all its rows needs no filter. */
function statisticsIn(evidence) {
  const hasOne = /"agregado": "(promedio|mediana|percentil)"/.test(evidence);
  return { "meta.toda_medida_filtra_o_agrupa": hasOne && "listed: an average of all the rows" };
}

/** Here the average of a condition is a share, which has no dimension. */
function onlyGainsUnits(theirs, ours) {
  return theirs.length === ours.length &&
    ours.every((row) => theirs.includes(row) || row.includes('"unidad":"adimensional"'));
}

export async function compareMeta(firstSeed) {
  const counts = {
      projects: 0,
      verdicts: 0,
      rows: 0,
      "probes of unprinted relations": 0,
      "built-in cases judged by both": 0,
      "shuffles of their evidence judged by both": 0,
      "listed: an alias of two relations": 0,
      "listed: mutants that only the original refuses": 0,
      "listed: an average of all the rows": 0,
    },
    differences = [],
    broken = new Set();
  const compare = (where, results, excused = {}) => {
    const [theirs, ours] = results.map(verdictsIn);
    for (const id of new Set([...theirs.keys(), ...ours.keys()])) {
      counts.verdicts++;
      if (theirs.get(id)?.[0] === "✗") broken.add(id);
      if (theirs.get(id) === ours.get(id)) continue;
      if (excused[id]) counts[excused[id]]++;
      else {
        differences.push(`${where}: ${id} is ${theirs.get(id)} in the original and ${ours.get(id)} here`);
      }
    }
  };
  await inParallel(seedsFrom(firstSeed, PROJECTS), async (seed) => {
    const files = projectFor(new Random(seed));
    using folder = new Folder(files);
    const reusesAlias = Object.values(files).some((text) =>
      /"filas", "(\w+)", "x".*"filas", "(?!\1")\w+", "x"/.test(text)
    );
    const averages = Object.values(files).some((text) => text.includes('"resumen", "promedio"')) &&
      "listed: an average of all the rows";
    const theirs = (program, ...args) => run([original(program), ...args], { cwd: folder.path });
    await theirs("oracle-aceptacion", "--hechos", "theirs.json");
    const facts = JSON.parse((await folder.oracle("test --rapido --hechos")).stdout);
    counts.projects++;
    for (const [relation, rows] of Object.entries(JSON.parse(folder.read("theirs.json")))) {
      const [a, b] = [rows, facts[relation] ?? []].map(sorted);
      counts.rows += a.length;
      if (a.join() === b.join()) continue;
      if (reusesAlias && relation === "campo_leido") counts["listed: an alias of two relations"]++;
      else if (averages && relation === "cantidad_comparada" && onlyGainsUnits(a, b)) counts[averages]++;
      else {
        differences.push(
          `seed ${seed}: ${relation}\n  only original: ${a.filter((row) => !b.includes(row))}\n  only ours: ${
            b.filter((row) => !a.includes(row))
          }`,
        );
      }
    }
    const tested = [await theirs("oracle", "test"), await folder.oracle("test")];
    // The part on mutants looks at such refusals one by one.
    const [refusedThere, refusedHere] = tested.map(({ stdout }) => Number(/(\d+) rechazados/.exec(stdout)?.[1]));
    const refusal = refusedThere > refusedHere && "listed: mutants that only the original refuses";
    compare(`seed ${seed}`, tested, {
      "meta.toda_medida_lee_campos_que_existen": reusesAlias && "listed: an alias of two relations",
      "meta.toda_medida_filtra_o_agrupa": averages,
      "meta.toda_cantidad_comparada_tiene_unidad_derivable": averages,
      "meta.toda_medida_esta_fijada": refusal,
      "proceso.test_con_mutante_que_lo_mata": refusal,
    });
    folder.write({ ...probes(facts), "oracle.json": BARE_PROJECT["oracle.json"] });
    const checked = [...verdictsIn(await theirs("oracle", "test", "--rapido"))].filter(([id]) =>
      id.startsWith("meta.probe_")
    );
    counts["probes of unprinted relations"] += checked.length;
    if (checked.length !== 12 || checked.some(([, verdict]) => verdict[0] !== "✓")) {
      differences.push(`seed ${seed}: ${checked.filter(([, verdict]) => verdict[0] !== "✓")}`);
    }
  });
  const inProjects = broken.size;

  // No project can break some measures (a blank alcance does not load), so both tools also judge our cases' evidence.
  using folder = new Folder({
    ...BARE_PROJECT,
    "catalogos/.keep": "",
    "oracle.json": '{"esquema": "oracle.proyecto/v1", "catalogo_base": true, "perfiles": ["python"]}',
  });
  // The original's python profile has no measures on the rows of `sensar`.
  const universal = JSON.parse((await folder.oracle("test --rapido --hechos")).stdout).medida.map(({ id }) => id)
    .filter((id) => !id.startsWith("codigo."));
  const cases = builtInCases(universal);
  const inBoth = async (args) => [await run([original(), ...args], { cwd: folder.path }), await folder.oracle(args)];
  await inParallel(sampled(cases), async ({ id, measureId, document }) => {
    folder.write({ [`${id}.json`]: writeJson(document.get("evidencia")) });
    const args = ["juzgar", "--con", `${id}.json`, "--medida", measureId];
    counts["built-in cases judged by both"]++;
    compare(id, await inBoth(args), statisticsIn(folder.read(`${id}.json`)));
  });
  const pools = valuesByField(cases);
  await inParallel(seedsFrom(firstSeed, SHUFFLES), async (seed) => {
    folder.write({ [`${seed}.json`]: writeJson(shuffledEvidence(pools, new Random(seed))) });
    const args = ["juzgar", "--parcial", "--con", `${seed}.json`];
    counts["shuffles of their evidence judged by both"]++;
    const results = await inBoth(args);
    if (results.some(({ code }) => code === 2)) {
      differences.push(`shuffle ${seed}: ${results.map(({ stderr }) => stderr)}`);
    } else compare(`shuffle ${seed}`, results, statisticsIn(folder.read(`${seed}.json`)));
  });
  differences.push(...neverBroken(universal, broken));
  return {
    counts: { ...counts, "universal measures": universal.length, "broken by a project": inProjects },
    differences,
  };
}

/** A sample is too small to break them all. */
function neverBroken(ids, broken) {
  return SAMPLE ? [] : ids.filter((id) => !broken.has(id)).map((id) => `nothing broke ${id}`);
}

function builtInCases(ids) {
  return ownSources(REPO, "cases", []).map((source) => loadCase(source, LANGUAGE.limits).value).filter((
    { measureId },
  ) => ids.includes(measureId));
}

/** Relation → field → the values that the cases give it. */
function valuesByField(cases) {
  const pools = {};
  for (const [relation, rows] of cases.flatMap(({ document }) => [...document.get("evidencia")])) {
    for (const [field, value] of rows.flatMap((row) => [...row])) ((pools[relation] ??= {})[field] ??= []).push(value);
  }
  return pools;
}

/** Each field is drawn on its own, which gives the combinations that no case thought of. */
function shuffledEvidence(pools, random) {
  const draw = (values) => {
    const value = random.pick(values);
    if (typeof value === "boolean") return random.chance(0.5);
    return typeof value === "bigint" && random.chance(0.3) ? BigInt(random.int(0, 2)) : value;
  };
  const row = (fields) => new Map(Object.entries(fields).map(([field, values]) => [field, draw(values)]));
  // No sensor gives one measure or module two rows.
  const nameIn = { medida: "id", modulo: "nombre" };
  return new Map(
    Object.entries(pools).map(([relation, fields]) => {
      const rows = random.many(1, 12, () => row(fields));
      return [relation, [...new Map(rows.map((each, i) => [each.get(nameIn[relation]) ?? i, each])).values()]];
    }),
  );
}
