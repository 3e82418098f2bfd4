/** Generated projects with an `escalares.py`, through each verb of both tools that loads or counts them. */
import { object, writeJson } from "../../core/json/write.ts";
import { Folder, inParallel, ORACLE, run } from "../support/command.ts";
import { Random } from "../support/random.ts";
import { BARE_PROJECT, original, seedsFrom } from "./original.ts";
import { randomFacts, randomScalarMeasure, SCALAR_FILES } from "./scalar_projects.ts";
import { outcomeOf, verdicts } from "./verdicts.ts";

const PROJECTS = 12;
const MEASURES = 12;
const TRUST = "--confiar-escalares";
const CASE_FIELDS = {
  fecha: "2026-01-01",
  origen: object({ repo: "generado" }),
  titulo: "t",
  sintoma: "s",
  como_se_detecto: "mutacion",
  leccion: "l",
};

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).join(" "));

function rowsOf(relation, fields) {
  return ({ stdout, stderr }) =>
    stdout === ""
      ? [`no JSON: ${stderr.trim().split("\n").slice(-3).join(" ")}`]
      : JSON.parse(stdout)[relation].map((row) => fields.map((field) => row[field]).join(" ")).sort();
}

const DETECTION = "mutante caso invirtio_el_veredicto cambio_el_valor cambio_los_testigos rechazado_por_el_algebra";

/** The original's words, ours, and the lines that must agree besides the exit code. */
const VERBS = {
  test: [["oracle", "test", TRUST], ["test", TRUST], ({ stdout }) => matches(stdout, /(\d+) · murieron (\d+)/g)],
  mutar: [
    ["oracle-mutar", "--hechos", TRUST],
    ["mutar", "--hechos", TRUST],
    rowsOf("deteccion", DETECTION.split(" ")),
  ],
  cobertura: [
    ["oracle", "cobertura", "--con", "sound.json", TRUST],
    ["cobertura", "--con", "sound.json", TRUST],
    ({ stdout }) => matches(stdout, /^ *([✓✗◐?·]) (req\.\w+)/gm).sort(),
  ],
  corpus: [
    ["oracle-corpus", "--resumen"],
    ["corpus", "--resumen"],
    ({ stdout }) => matches(stdout, /^ +(\d+) {2}(\S+)$/gm).sort(),
  ],
  escalares: [
    ["oracle", "escalares", TRUST],
    ["escalares", TRUST],
    ({ stdout }) => matches(stdout, /^ +(own_\w+)\/(\d+(?:\.\.\d+|\+)?)[^→\n]*(→ \S+)?/gm).sort(),
  ],
};

/** Cases labelled as the original judges their evidence, and a requirement for each measure. */
async function writeCorpus(folder, ids, random) {
  for (const n of [0, 1, 2]) {
    const evidencia = randomFacts(random, false);
    folder.write({ "e.json": writeJson(evidencia) });
    for (const [medida, verdict] of await verdicts([original()], folder, ids, [TRUST])) {
      const id = `${ids.indexOf(medida)}-${n}`;
      const etiqueta = outcomeOf(verdict) === "green" ? "verde_correcto" : "falso_verde";
      const procedencia = random.pick(["construida", "generada", undefined]);
      const document = object({ id, ...CASE_FIELDS, procedencia, etiqueta, medida, evidencia });
      if (verdict !== "error") folder.write({ [`corpus/${id}.json`]: writeJson(document) });
    }
  }
  folder.write({ "sound.json": folder.read("e.json") });
  ids.forEach((id, i) =>
    folder.write({ [`requisitos/req.n${i}.requisito`]: `requisito req.n${i}:\n    texto "t"\n    medido_por ${id}\n` })
  );
}

async function censusDifferences(folder) {
  const args = ["censar", "--proyecto", ".", "--hechos", TRUST];
  const results = [await run([original(), ...args], { cwd: folder.path }), await folder.oracle(args)];
  const [theirs, ours] = results.map(({ stdout }) => JSON.parse(stdout).proyecto_censado[0]);
  const versions = ["oracle_distribucion"];
  return Object.keys(theirs).filter((field) => !versions.includes(field) && theirs[field] !== ours[field])
    .map((field) => `censar: ${field} is ${theirs[field]} in the original and ${ours[field]} here`);
}

async function compareProject(seed, count) {
  const random = new Random(seed);
  const differences = [];
  using folder = new Folder({ ...BARE_PROJECT, ...SCALAR_FILES });
  const trees = Array.from({ length: MEASURES }, (_, i) => randomScalarMeasure(random, `m.n${i}`));
  const ids = trees.map((tree) => tree[1]);
  for (const tree of trees) folder.write({ [`catalogos/${tree[1]}.json`]: writeJson(tree) });

  for (const isMessy of [false, true]) {
    folder.write({ "e.json": writeJson(randomFacts(random, isMessy)) });
    const ours = new Map(await verdicts(ORACLE, folder, ids, [TRUST]));
    for (const [id, theirs] of await verdicts([original()], folder, ids, [TRUST])) {
      count(`verdicts, ${outcomeOf(theirs)}`);
      if (theirs !== ours.get(id)) differences.push(`${id}\n  original: ${theirs}\n  ours:     ${ours.get(id)}`);
    }
  }

  await writeCorpus(folder, ids, random);
  for (const [verb, [[program, ...theirArgs], ourArgs, linesOf]] of Object.entries(VERBS)) {
    const results = [await run([original(program), ...theirArgs], { cwd: folder.path }), await folder.oracle(ourArgs)];
    const [theirs, ours] = results.map((result) => [`exit ${result.code}`, ...linesOf(result)]);
    count(`lines of ${verb}`, theirs.length - 1);
    const onlyIn = (some, others) => some.filter((line) => !others.includes(line)).slice(0, 5).join("; ");
    if (theirs.length === 1) differences.push(`${verb}: nothing to compare in\n${results[0].output}`);
    else if (theirs.join() !== ours.join()) {
      differences.push(`${verb}\n  only original: ${onlyIn(theirs, ours)}\n  only ours: ${onlyIn(ours, theirs)}`);
    }
  }
  return [...differences, ...await censusDifferences(folder)].map((text) => `seed ${seed}: ${text}`);
}

export async function compareScalars(firstSeed) {
  const seeds = seedsFrom(firstSeed, PROJECTS);
  const counts = { projects: seeds.length };
  const count = (what, more = 1) => counts[what] = (counts[what] ?? 0) + more;
  const differences = await inParallel(seeds, (seed) => compareProject(seed, count));
  return { counts, differences: differences.flat() };
}
