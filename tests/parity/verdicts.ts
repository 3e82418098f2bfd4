/** `juzgar --json` of both tools on generated measures and evidence. */
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { Folder, inParallel, ORACLE, run } from "../support/command.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { Random } from "../support/random.ts";
import { BARE_PROJECT, original, SAMPLE, seedsFrom } from "./original.ts";

const PROJECTS = 120, MEASURES = 25;
const FEATURES = ["de", "unir", "donde", "sin", "agrupar", "resumen", "contar", "suma", "promedio", "min", "max"];

/** Each measure's verdict as text. The original prints none once one measure raises, so those are asked for again. */
export async function verdicts(command, folder, ids, flags = []) {
  const judge = (chosen) =>
    run([...command, "juzgar", "--con", "e.json", "--json", ...flags, ...chosen.flatMap((id) => ["--medida", id])], {
      cwd: folder.path,
    });
  const first = await judge(ids);
  const raised = [...first.stderr.matchAll(/^ERROR AL EVALUAR — «(.*?)»/gm)].map((match) => match[1]);
  if (first.code === 2 && raised.length === 0) {
    if (ids.length === 1) return [[ids[0], "error"]];
    return [
      ...await verdicts(command, folder, ids.slice(0, ids.length >> 1), flags),
      ...await verdicts(command, folder, ids.slice(ids.length >> 1), flags),
    ];
  }
  const sound = ids.filter((id) => !raised.includes(id));
  const second = raised.length === 0 || sound.length === 0 ? first : await judge(sound);
  const judged = sound.length === 0 ? [] : readJson(second.stdout).get("medidas");
  return [
    ...raised.map((id) => [id, "error"]),
    ...judged.map((verdict) => [verdict.get("id"), `exit ${second.code} ${writeJson(verdict)}`]),
  ];
}

export function outcomeOf(text) {
  return text === "error"
    ? text
    : !text.includes('"sin_evidencia": ""')
    ? "SIN EVIDENCIA"
    : text.includes('"ok": true')
    ? "green"
    : "red";
}

export async function compareVerdicts(firstSeed) {
  const counts = {}, differences = [];
  await inParallel(seedsFrom(firstSeed, PROJECTS), async (seed) => {
    const random = new Random(seed);
    const evidence = randomEvidence(random, { mess: seed % 3 === 0 ? 0.01 : 0, nested: false });
    const trees = Array.from({ length: MEASURES }, (_, i) => randomMeasure(random, `m.n${i}`, { extras: false }));
    using folder = new Folder({ ...BARE_PROJECT, "e.json": writeJson(evidence) });
    for (const tree of trees) folder.write({ [`catalogos/${tree[1]}.json`]: writeJson(tree) });
    const ids = trees.map((tree) => tree[1]);
    const theirs = new Map(await verdicts([original()], folder, ids)),
      ours = new Map(await verdicts(ORACLE, folder, ids));
    for (const tree of trees) {
      const text = writeJson(tree), [a, b] = [theirs, ours].map((each) => each.get(tree[1]));
      for (const key of ["pairs", outcomeOf(a), ...FEATURES.filter((word) => text.includes(`"${word}"`))]) {
        counts[key] = (counts[key] ?? 0) + 1;
      }
      if (a === b) continue;
      const isListed = b === "error" && text.includes('"contiene"') && await failsOnAbsentContiene(folder, tree[1]);
      if (isListed) {
        counts["listed: contiene on an absent value"] = (counts["listed: contiene on an absent value"] ?? 0) + 1;
      } else differences.push(`seed ${seed}: ${text}\n  original: ${a.slice(0, 400)}\n  ours:     ${b.slice(0, 400)}`);
    }
  });
  for (const key of [...FEATURES, "green", "red", "SIN EVIDENCIA", "error"]) {
    if (!SAMPLE && !(counts[key] >= 100)) differences.push(`too few pairs with ${key}`);
  }
  return { counts, differences };
}

async function failsOnAbsentContiene(folder, id) {
  const [fault] = JSON.parse((await folder.oracle(`juzgar --con e.json --json --medida ${id}`)).stdout).diagnosticos;
  const before = folder.read(`catalogos/${id}.json`).slice(0, fault.columna - 1);
  return fault.mensaje.includes("ausente") && before.endsWith('["contiene", ');
}
