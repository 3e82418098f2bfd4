import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { EMBEDDED_SCANNER, scannerModule } from "../../../.ci/scanner.ts";
import { TUNING } from "../../../app/evidence/fast/purpose.ts";
import { diagnosticsOf } from "../../../core/diagnostic.ts";
import { evaluate } from "../../../core/engine/evaluate.ts";
import { factsAt } from "../../../core/engine/frame.ts";
import * as workloads from "../../bench/workloads.ts";
import { Folder } from "../../support/command.ts";
import { Random } from "../../support/random.ts";
import { agree, measureOf, read, tinyTuning } from "./support.ts";

const SMALL = { ...tinyTuning(new Random(0)), chunkBytes: 200, groupsInFirstBatch: 100, groups: 100, witnessesKept: 2 };
const linesOf = (count, rowAt) => Array.from({ length: count }, (_, row) => `${rowAt(row)}\n`).join("");

Deno.test("the embedded scanner is what its sources compile to; `deno task scanner` renews it", async () => {
  assert.ok(Deno.readTextFileSync(EMBEDDED_SCANNER) === await scannerModule());
});

Deno.test("judge reports the same on a large file as on its gzip, which is read plainly", async () => {
  using folder = new Folder();
  const { expected } = workloads.untidy(folder, 18_000);
  for (const file of ["pedido.jsonl", "pedido.csv"]) {
    const bytes = Deno.readFileSync(folder.at(file));
    assert.ok(bytes.length > TUNING.fewestBytes);
    folder.write({ [`${file}.gz`]: gzipSync(bytes, { level: 1 }) });
    const [fast, plain] = await Promise.all(
      [file, `${file}.gz`].map((name) => folder.oracle(`judge --with ${name} --json`)),
    );
    assert.ok(fast.stdout === plain.stdout.replaceAll(`${file}.gz`, file), file);
    const values = JSON.parse(fast.stdout).medidas.map(({ id, valor }) => [id.replace("envio.", ""), valor]);
    assert.deepEqual(Object.fromEntries(values), expected);
  }
});

Deno.test("filters, totals and small groupings keep no column and no text; a join keeps what it reads", async () => {
  using folder = new Folder({
    "r.jsonl": linesOf(300, (row) => `{"id": "n${row}", "kind": "k${row % 3}", "kg": ${row}.1, "note": "t${row}"}`),
    "r.csv": `id,kind,kg,note\n${linesOf(300, (row) => `n${row},k${row % 3},${row}.1,t${row}`)}`,
  });
  const flowing = [
    measureOf(["de r p", 'donde contiene(p.id, "7") y p.id > "n2"']),
    measureOf(["de r p"], "promedio(p.kg)", ["r x donde x.kg > 5"]),
    measureOf(["de r p", "agrupar:", "    clave kind = p.kind", "    agregado kg = suma(p.kg)"], "max(kg)"),
  ];
  for (const file of [folder.at("r.jsonl"), folder.at("r.csv")]) {
    const { evidence } = await read([file], flowing, SMALL);
    assert.deepEqual(flowing.map((measure) => evaluate(measure, evidence).kind), ["red", "red", "red"]);
    assert.equal(evidence.relations.get("r").keepsColumns, false);
    assert.equal(evidence.pool.size, 3);
    const joined = await read([file], [measureOf(["de r p", "unir r q", "donde p.id == q.id"])], SMALL);
    assert.equal(joined.evidence.pool.size, 300);
  }
});

Deno.test("a measure that raises on a huge file gives the plain error, without holding the rows", async () => {
  const rowAt = (row) => row === 40 ? '{"n": 1}' : row === 90 ? '{"n": "x", "kgs": 1}' : '{"n": 1, "kg": 2}';
  using folder = new Folder({ "r.jsonl": linesOf(100, rowAt) });
  const measures = [
    measureOf(["de r p", "donde p.kg > 1"]),
    measureOf(["de r p", "donde p.kgz > 1"]),
    measureOf(["de r p"], "suma(p.n)"),
  ];
  const tuning = { ...SMALL, rowsRedone: 0 };
  const { outcomes } = await agree("errors", [folder.at("r.jsonl")], measures, tuning);
  assert.deepEqual(outcomes.map(({ diagnostic }) => diagnostic.origin.line), [41, 1, 91]);
  const { evidence } = await read([folder.at("r.jsonl")], measures, tuning);
  for (const measure of measures) evaluate(measure, evidence);
  assert.equal(evidence.relations.get("r").keepsColumns, false);
});

Deno.test("a late date of another form is refused in batches too", async () => {
  const instant = (row) => new Date(Date.UTC(2025, 0, 1) + row * 3_600_000).toISOString().slice(0, 19);
  const measures = [measureOf(["de r p", 'donde p.at < "2025-01-20T06:00:00"'])];
  for (const [last, isRefused] of [[instant(1), false], ["03/02/2025", true], ["2025-01-20 07:00:00", true]]) {
    using folder = new Folder({ "r.csv": `n,at\n${linesOf(400, (row) => `1,${instant(row)}`)}1,${last}\n` });
    const fast = await agree(last, [folder.at("r.csv")], measures, SMALL);
    assert.equal("refusal" in fast, isRefused, last);
  }
});

Deno.test("a witness is found in a file that grew, and refused in one that changed", async () => {
  const text = linesOf(200, (row) => `{"n": ${row}}`);
  using folder = new Folder({ "r.jsonl": text });
  const measure = measureOf(["de r p", "donde p.n >= 0"]);
  const { witnesses } = evaluate(measure, (await read([folder.at("r.jsonl")], [measure], SMALL)).evidence);
  folder.write({ "r.jsonl": `${text}{"n": 200}\n` });
  assert.equal(factsAt(witnesses, 199).get("p").get("n"), 199n);
  await Promise.resolve();
  folder.write({ "r.jsonl": `${text.replace('{"n": 0}', '{"n": 7}').replace("150", "151")}\n` });
  for (const row of [0, 150]) {
    assert.throws(() => factsAt(witnesses, row), (error) => /changed while/.test(diagnosticsOf(error)[0].message.en));
  }
});

Deno.test("a column that is text in one file and numbers in another is refused in batches too", async () => {
  using folder = new Folder({
    "numbers.csv": "id,v\n1,7\n2,8\n",
    "late_text.csv": `id,v\n${"1,7\n".repeat(100)}2,x8\n`,
    "texts.jsonl": '{"v": "7"}\n',
  });
  const measures = [measureOf(["de r p", "agrupar:", "    clave v = p.v"])];
  for (const [other, isRefused] of [["numbers.csv", true], ["texts.jsonl", false]]) {
    const inputs = [other, "late_text.csv"].map((name) => `r=${folder.at(name)}`);
    const fast = await agree(other, inputs, measures, SMALL);
    assert.deepEqual(["refusal" in fast, fast.isFast], [isRefused, !isRefused], other);
  }
});
