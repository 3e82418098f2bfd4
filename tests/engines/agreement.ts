/** Random measures, judged by our engine and by another. Many worlds share one project, so that one command judges all. */
import assert from "node:assert/strict";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { compileMeasure } from "../../core/measure/compile.ts";
import { isNode, isNumber, keyOf } from "../../core/value.ts";
import { Folder } from "../support/command.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { LANGUAGE } from "../support/language.ts";
import { config } from "../support/project.ts";
import { Random } from "../support/random.ts";

export const TODAY = "2026-01-02";
export const FIELDS = ["i", "j", "f", "n", "a", "b", "k", "m", "opt", "day", "price", "doc"];

/** What is refused by name, so that no draw is spent on it. */
const REFUSED = /"numero_de_fila"|\["hecho", "\w+"\], \[|"en-lista", \[[^\]]*\], \["si_falta"/;
/** The limits that docs/engines.md states. Each makes the engine say that it could not judge. */
const PAST_A_LIMIT =
  /cannot compute this expression|overflow|underflow|out.of.range|Could not convert string '-?\d{39}/i;
const OF_MIXED_KINDS = /"(n|m|price)"\]|"(si|si_falta)"/;

export function kindOf(value) {
  return { bigint: "integer", number: "float", string: "text", boolean: "boolean", object: "nested" }[typeof value];
}

/** `fit` changes a relation's facts into what the engine's tables can hold. */
export function randomWorlds(seed, { worlds, measures, fit = (facts) => facts, refused = /$^/ }) {
  const random = new Random(seed);
  const relations = new Map();
  const files = { ...config() };
  const trees = new Map();
  for (let world = 0; world < worlds; world++) {
    const mess = world % 2 === 0 ? 0.002 : 0.02;
    for (const [name, rows] of randomEvidence(random, { mess, additions: true })) {
      const facts = rows.filter((row) => row instanceof Map).map((fact) =>
        new Map([...fact].filter(([field]) => FIELDS.includes(field)))
      );
      relations.set(`${name}${world}`, fit(facts, random));
    }
    while (trees.size < (world + 1) * measures) {
      const id = `w${world}.m${trees.size}`;
      const text = writeJson(inWorld(randomMeasure(random, id, { mess, additions: random.chance(0.5) }), world));
      if (REFUSED.test(text) || refused.test(text) || !compiles(text)) continue;
      trees.set(id, text);
      files[`catalogos/${id}.json`] = text;
    }
  }
  for (const [name, facts] of relations) {
    // A file with no line would be refused as empty.
    files[`${name}.jsonl`] = facts.map((fact) => `${writeJson(fact)}\n`).join("") || '["clave", ["i"]]\n';
  }
  return { folder: new Folder(files), relations, trees };
}

function compiles(text) {
  try {
    return Boolean(compileMeasure(readJson(text), LANGUAGE));
  } catch {
    return false;
  }
}

function inWorld(tree, world) {
  if (!Array.isArray(tree)) return tree;
  if (isNode(tree, "de") || isNode(tree, "filas")) return tree.with(1, `${tree[1]}${world}`);
  return tree.map((part, i) =>
    isNode(tree, "requiere") && i > 0 && typeof part === "string" ? `${part}${world}` : inWorld(part, world)
  );
}

/** Each measure's outcome, by its id. */
export async function outcomesOf(folder, args, env) {
  const flags = ["--json", "--lang", "en", "--today", TODAY];
  const { stdout, stderr } = await folder.oracle(["judge", ...args, ...flags], { env });
  const report = readJson(stdout);
  assert.ok(report.has("medidas"), stderr);
  const verdicts = report.get("medidas").map((verdict) => [verdict.get("id"), {
    kind: verdict.get("sin_evidencia") ? "no_evidence" : verdict.get("ok") ? "green" : "red",
    value: verdict.get("valor"),
    witnesses: verdict.get("testigos"),
  }]);
  const errors = (report.get("no_juzgaron") ?? []).map((each) => [each.get("id"), {
    kind: "error",
    reason: each.get("motivo"),
  }]);
  return new Map([...verdicts, ...errors]);
}

/** Witnesses in any order, a float to twelve digits and, where kinds mix, any of the values that tie. */
function comparable(value, tiesMayDiffer) {
  if (Array.isArray(value)) return `[${value.map((item) => comparable(item, tiesMayDiffer)).sort()}]`;
  if (value instanceof Map) {
    return `{${[...value].map(([key, item]) => `${key}: ${comparable(item, tiesMayDiffer)}`).sort()}}`;
  }
  // What is left when a sum's terms cancel out depends on their order.
  if (typeof value === "number" && Math.abs(value) < 1e-12 && value !== 0) return comparable(0, tiesMayDiffer);
  if (tiesMayDiffer && (isNumber(value) || typeof value === "boolean")) return Number(keyOf(value)).toPrecision(12);
  return typeof value === "number" ? `float ${(value + 0).toPrecision(12)}` : writeJson(value ?? null);
}

/** Throws on any difference but a stated limit, and says how many measures had each kind of outcome. */
export function assertAgreement(ours, theirs, trees) {
  const counts = { green: 0, red: 0, no_evidence: 0, error: 0, pastALimit: 0 };
  const differences = [];
  for (const [id, tree] of trees) {
    const [expected, found] = [ours.get(id), theirs.get(id)];
    const [a, b] = [expected, found].map(({ kind, value, witnesses }) =>
      `${kind} ${comparable(value, OF_MIXED_KINDS.test(tree))} ${comparable(witnesses, OF_MIXED_KINDS.test(tree))}`
    );
    if (PAST_A_LIMIT.test(found.reason)) counts.pastALimit++;
    else if (a === b && !/ says: /.test(found.reason)) counts[found.kind]++;
    else {differences.push(
        `${tree}\n  ours: ${expected.reason ?? a.slice(0, 400)}\n  theirs: ${found.reason ?? b.slice(0, 400)}`,
      );}
  }
  assert.ok(differences.length === 0, `${differences.length} differ:\n${differences.slice(0, 8).join("\n")}`);
  for (const kind of ["green", "red", "no_evidence", "error"]) assert.ok(counts[kind] > 0, `no ${kind}`);
  assert.ok(counts.pastALimit < trees.size / 10, `${counts.pastALimit} were past a limit`);
  return counts;
}

/** Runs what `oracle sql` prints for the measures that the engine judged, and holds its rows to the same outcomes. */
export async function assertPrintedAgreement(folder, args, env, judged, rowsOf, most = 40) {
  const ids = [...judged].filter(([, { reason }]) => !PAST_A_LIMIT.test(reason)).map(([id]) => id).sort().slice(
    0,
    most,
  );
  const chosen = ids.flatMap((id) => ["--measure", id]);
  const { code, stdout, stderr } = await folder.oracle(["sql", ...args, ...chosen, "--today", TODAY], { env });
  assert.equal(code, 0, stderr);
  const rows = await rowsOf(stdout);
  assert.deepEqual(
    Object.fromEntries(rows.map(([id, outcome]) => [id, outcome])),
    Object.fromEntries(ids.map((id) => [id, judged.get(id).kind])),
  );
  for (const [id, outcome, text] of rows) {
    const { value } = judged.get(id);
    if (outcome !== "green" && outcome !== "red") continue;
    if (typeof value === "number") assert.equal(comparable(Number(text)), comparable(value), id);
    else assert.equal(text, String(value), id);
  }
}
