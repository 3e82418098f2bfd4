/** Reads the same files by the fast path and by the plain one, and compares all that a user could see. */
import assert from "node:assert/strict";
import { expectationsOf } from "../../../app/evidence/expectations.ts";
import { Purpose, TUNING } from "../../../app/evidence/fast/purpose.ts";
import { readEvidence } from "../../../app/evidence/read.ts";
import { diagnosticsOf } from "../../../core/diagnostic.ts";
import { evaluate } from "../../../core/engine/evaluate.ts";
import { factsAt, originsAt } from "../../../core/engine/frame.ts";
import { writeJson } from "../../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import { BatchedTable } from "../../../core/store/batched_table.ts";
import { ABSENT, valueAt } from "../../../core/store/vector.ts";
import { loadMeasure } from "../../../dsl/load.ts";
import { LANGUAGE, MACROS, measureText, outcomeText } from "../../support/language.ts";
import { NAIVE_TODAY } from "../../support/naive.ts";

/** Multiplies the samples, for a longer search by hand. */
export const ROUNDS = Number(Deno.env.get("FAST_ROUNDS") ?? 1);

/** Chunks of a row or two, or less than one. With `threads`, the main one leaves chunks to the others. */
export function tinyTuning(random, threads = 0) {
  return {
    ...TUNING,
    fewestBytes: 0,
    chunkBytes: random.pick([7, 60, 200, 500, 3000]),
    bytesPerThread: 0,
    mostThreads: threads,
    chunksAhead: threads > 0 ? 0 : 2,
    witnessesKept: random.int(0, 3),
    groupsInFirstBatch: random.pick([1, 100, 100]),
    groups: random.pick([3, 100, 100]),
  };
}

export function measureOf(clauses, summary, requires) {
  return loadMeasure({ file: "a.oracle", text: measureText(clauses, summary, requires) }, MACROS, LANGUAGE).value;
}

export function read(inputs, measures, tuning, { declarations = new Map(), ...options } = {}) {
  return readEvidence(inputs, {
    limits: DEFAULT_LIMITS,
    today: NAIVE_TODAY,
    expectations: expectationsOf({ catalog: { measures }, declarations }),
    purpose: tuning && new Purpose(measures, tuning),
    ...options,
  });
}

function seenOutcome(measure, evidence) {
  const outcome = evaluate(measure, evidence);
  if (outcome.kind === "error") return { text: outcome.kind, diagnostic: outcome.diagnostic };
  const rows = Array.from({ length: outcome.witnesses.length }, (_, row) => row);
  return {
    text: outcomeText({ ...outcome, witnesses: rows.map((row) => factsAt(outcome.witnesses, row)) }),
    origins: rows.map((row) => [...originsAt(outcome.witnesses, row)]),
  };
}

/** Rows come both from their text in the file and from the scanner's columns. */
function seenTable(table) {
  const rows = Array.from({ length: table.length }, (_, row) => row);
  // The scanner also lists a table's column that has only markers of missing values, which no measure can tell.
  const fields = table.isTabular
    ? [...table.fields()].filter((field) => table.vector(field).mask !== ABSENT).sort()
    : [...table.fields()];
  return {
    name: table.name,
    header: table.header,
    facts: rows.map((row) => [writeJson(table.fact(row)), table.origin(row)]),
    columns: fields.map((field) => {
      const vector = table.vector(field);
      return [field, vector.mask, writeJson(rows.map((row) => valueAt(vector, row, table.pool)))];
    }),
  };
}

export async function seen(inputs, measures, tuning, options) {
  try {
    const { evidence, notes } = await read(inputs, measures, tuning, options);
    const tables = [...evidence.relations.values()];
    return {
      isFast: tables.every((table) => table instanceof BatchedTable),
      notes,
      outcomes: measures.map((measure) => seenOutcome(measure, evidence)),
      tables: tables.map(seenTable),
    };
  } catch (error) {
    return { isFast: false, refusal: diagnosticsOf(error) };
  }
}

/** Returns what the fast path gave, once it is known to be what the plain one gives. */
export async function agree(label, inputs, measures, tuning, options) {
  const plain = await seen(inputs, measures, undefined, options);
  const fast = await seen(inputs, measures, tuning, options);
  try {
    assert.deepEqual({ ...fast, isFast: false }, { ...plain, isFast: false });
  } catch (error) {
    error.message = `${label}\n${error.message}`;
    throw error;
  }
  return fast;
}

/** The bytes with one or two of them dropped, repeated or replaced, or cut short. */
export function damaged(random, text, intruders) {
  let bytes = [...new TextEncoder().encode(text)];
  for (let wounds = random.pick([1, 1, 2]); wounds > 0; wounds--) {
    const at = random.int(0, bytes.length - 1);
    const intruder = random.chance(0.85)
      ? random.pick([...intruders]).charCodeAt(0)
      : random.pick([0, 0x1f, 0x7f, 0x80, 0xc0, 0xc3, 0xe0, 0xed, 0xf4, 0xff]);
    const roll = random.next();
    if (roll < 0.05) bytes = bytes.slice(0, at);
    else if (roll < 0.3) bytes.splice(at, 1);
    else bytes.splice(at, roll < 0.65 ? 1 : 0, intruder);
  }
  return Uint8Array.from(bytes);
}
