/** The mutants of generated measures, and what each case notices of each, in both tools. */
import { tryCases } from "../../core/corpus/acceptance.ts";
import { checkCase } from "../../core/corpus/case.ts";
import { object, writeJson } from "../../core/json/write.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { testMutants } from "../../core/mutation/run.ts";
import { Folder, run } from "../support/command.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { LANGUAGE } from "../support/language.ts";
import { naiveOutcome } from "../support/naive.ts";
import { Random } from "../support/random.ts";
import { BARE_PROJECT, original, SAMPLE } from "./original.ts";

const MEASURES = 600;

function casesFor(tree, random, index) {
  return [0, 1, 2].flatMap((n) => {
    const evidencia = randomEvidence(random, { mess: 0, mostRows: 4 }), { kind } = naiveOutcome(tree, evidencia);
    const etiqueta = kind === "green" ? "verde_correcto" : "falso_verde";
    const fields = {
      fecha: "2026-01-01",
      origen: object({ repo: "generado" }),
      titulo: "t",
      sintoma: "s",
      como_se_detecto: "mutacion",
      leccion: "l",
    };
    return kind === "error" ? [] : [object({ id: `${index}-${n}`, ...fields, etiqueta, medida: tree[1], evidencia })];
  });
}

/** The original sorts witnesses to compare them, and counts the crash on a field of mixed families as a kill. */
function mixesFamilies(tree, { document }) {
  const cells = (naiveOutcome(tree, document.get("evidencia")).witnesses ?? []).flatMap((row) =>
    [...row].flatMap(([alias, fact]) =>
      [...fact].map(([field, value]) => [`${alias}.${field}`, value === null ? "null" : typeof value === "string"])
    )
  );
  return [...Map.groupBy(cells, ([name]) => name).values()].some((column) =>
    new Set(column.map(([, family]) => family)).size > 1
  );
}

export async function compareMutants(seed) {
  const random = new Random(seed);
  const trees = Array.from(
    { length: SAMPLE ?? MEASURES },
    (_, i) => randomMeasure(random, `m.n${i}`, { mess: 0, extras: false }),
  );
  const cases = trees.flatMap((tree, i) => casesFor(tree, random, i));
  using folder = new Folder(BARE_PROJECT);
  for (const tree of trees) folder.write({ [`catalogos/${tree[1]}.json`]: writeJson(tree) });
  for (const each of cases) folder.write({ [`corpus/${each.get("id")}.json`]: writeJson(each) });
  const { stdout, stderr } = await run([original("oracle-mutar"), "--hechos"], { cwd: folder.path });
  if (!stdout.startsWith("{")) throw new Error(stdout + stderr);
  const facts = JSON.parse(stdout);

  const trials = tryCases(
    cases.map((each) => checkCase(each, LANGUAGE.limits)),
    trees.map((tree) => compileMeasure(tree, LANGUAGE)),
  );
  const mutants = testMutants(trials, LANGUAGE), differences = [];
  const theirNames = Map.groupBy(facts.mutante, (row) => row.apunta_a),
    ourNames = Map.groupBy(mutants, (mutant) => mutant.measure.id);
  for (const tree of trees) {
    const a = (theirNames.get(tree[1]) ?? []).map((row) => row.cambio),
      b = (ourNames.get(tree[1]) ?? []).map((mutant) => mutant.name);
    if (a.join() === b.join()) continue;
    differences.push(
      `${writeJson(tree)}\n  only original: ${a.filter((name) => !b.includes(name))}\n  only ours: ${
        b.filter((name) => !a.includes(name))
      }`,
    );
  }
  const theirs = new Map(facts.deteccion.map((row) => [`${row.mutante} ${row.caso}`, row]));
  let listed = 0, unsortable = 0;
  for (const { measure, name, detections, tree } of mutants) {
    for (const each of detections) {
      const row = theirs.get(`${measure.id}·${name} ${each.case.id}`);
      const a = row &&
        [row.invirtio_el_veredicto, row.cambio_el_valor, row.cambio_los_testigos, row.rechazado_por_el_algebra].join();
      const b = [each.flipsVerdict, each.changesValue, each.changesWitnesses, each.rejected].join();
      if (!row || a === b) continue;
      if (each.rejected && /"contiene", \["(col|campo", "\w+", "opt)"/.test(writeJson(tree))) listed++;
      else if (row.rechazado_por_el_algebra && [tree, measure.tree].some((one) => mixesFamilies(one, each.case))) {
        unsortable++;
      } else {differences.push(
          `${measure.id}·${name} on ${each.case.id}: original ${a}, ours ${b}\n  ${writeJson(measure.tree)}`,
        );}
    }
  }
  const named = new Set(mutants.map((mutant) => mutant.name).filter((name) => !name.includes(":")));
  const counts = {
    measures: ourNames.size,
    mutants: mutants.length,
    detections: theirs.size,
    "named mutators seen": named.size,
    "listed: contiene on an absent value": listed,
    "listed: witnesses that the original cannot sort": unsortable,
  };
  return { counts, differences };
}
