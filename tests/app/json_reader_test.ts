/** The streaming reader against the text reader, and that against `JSON.parse`, however the bytes are cut. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Intake } from "../../app/evidence/intake.ts";
import { readJsonEvidence } from "../../app/evidence/json/read.ts";
import { Transcoder } from "../../app/system/encoding.ts";
import { Fault } from "../../core/diagnostic.ts";
import { readJson } from "../../core/json/read.ts";
import { writeIndentedJson, writeJson } from "../../core/json/write.ts";
import { Evidence, evidenceFrom } from "../../core/store/evidence.ts";
import { randomEvidence } from "../support/generate.ts";
import { Random } from "../support/random.ts";

const refused = (error) => error instanceof Fault ? "refused" : Promise.reject(error);
const contents = (evidence) =>
  writeJson(
    [...evidence.relations.values()].map((
      table,
    ) => [table.name, table.header, Array.from({ length: table.length }, (_, row) => table.fact(row))]),
  );

async function streamed(text, sizes, options = {}) {
  const bytes = new TextEncoder().encode(text), evidence = new Evidence(), transcoder = new Transcoder();
  async function* pieces() {
    for (let at = 0, i = 0, size = 4; at < bytes.length; at += size, size = sizes[i++ % sizes.length]) {
      yield transcoder.convert(bytes.subarray(at, at + size), false);
    }
    yield transcoder.convert(new Uint8Array(), true);
  }
  await readJsonEvidence(pieces(), new Intake(evidence, "e.json", { size: 0 }, options, []), "document");
  return evidence;
}

const token = fc.constantFrom(
  ...'{ } [ ] , : " \\ - . e E + 0 00 1.0 -0 1e400 true fals null \\u00e9 \\ud800 \\x é 😀'.split(" "),
  "\n",
  "\t",
  " ",
  "\0",
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), token), { maxLength: 2 });
const edited = (text, changes) =>
  changes.reduce(
    (all, [at, cut, piece]) => all.slice(0, at % (all.length + 1)) + piece + all.slice(at % (all.length + 1) + cut),
    text,
  ).toWellFormed();
const rounded = (value) =>
  value instanceof Map
    ? Object.fromEntries([...value].map(([key, item]) => [key, rounded(item)]))
    : Array.isArray(value)
    ? value.map(rounded)
    : typeof value === "bigint"
    ? Number(value)
    : value;

Deno.test("readJson accepts what JSON.parse accepts, with the same values", async () => {
  await fc.assert(
    fc.property(fc.json({ stringUnit: "binary" }), edits, (json, changes) => {
      const text = edited(json, changes);
      let expected, actual;
      try {
        expected = JSON.stringify(JSON.parse(text));
      } catch { /* Both must refuse it. */ }
      try {
        actual = JSON.stringify(rounded(readJson(text)));
      } catch (error) {
        assert.ok(error instanceof Fault);
        if (/dos veces/.test(error.message)) return;
      }
      assert.equal(actual, expected);
    }),
    { seed: 1, numRuns: 8000 },
  );
});

Deno.test("the streaming reader equals readJson on sound and damaged evidence, in pieces of any size", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.nat(2),
      edits,
      fc.array(fc.integer({ min: 1, max: 900 }), { minLength: 1 }),
      async (seed, style, changes, sizes) => {
        const document = randomEvidence(new Random(seed), { mess: 0.05, mostRows: 4 });
        const text = edited(
          [
            writeJson(document),
            writeJson(document).replace(/([,:]) /g, "$1"),
            writeIndentedJson(document, "\t"),
          ][style],
          changes,
        );
        const expected = await Promise.try(() => contents(evidenceFrom(readJson(text)))).catch(refused);
        if (!/"\s*":\s*\[/.test(text)) assert.equal(await streamed(text, sizes).then(contents, refused), expected);
      },
    ),
    { seed: 1, numRuns: 4000 },
  );
});

Deno.test("every number is read to the same double as JSON.parse, and every text to the same string", async () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const decimal = fc.tuple(fc.constantFrom("", "-"), fc.bigInt(0n, 10n ** 9n), digits(12)).map((
    [sign, whole, fraction],
  ) => `${sign}${whole}.${fraction}`);
  const values = [
    ...await fc.sample(
      fc.oneof(
        decimal,
        fc.double({ noNaN: true, noDefaultInfinity: true }).map(writeJson),
        fc.string({ unit: "binary" }).map((text) => JSON.stringify(text)),
      ),
      { seed: 1, numRuns: 30_000 },
    ),
  ];
  const table = (await streamed(`{"r": [${values.map((value) => `{"v": ${value}}`).join(",")}]}`, [65_536])).relations
    .get("r");
  values.forEach((value, row) => assert.equal(table.fact(row).get("v"), JSON.parse(value), value));
});

Deno.test("rows remember their lines, and dropping nulls changes nothing else", async () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = new Random(seed), lines = [];
    let text = '{"r": [';
    const facts = random.many(
      1,
      30,
      () =>
        new Map(
          random.shuffled(["a", "bb", "c"]).slice(random.pick([0, 0, 1])).map((
            field,
          ) => [field, random.pick([null, 1n, 10n ** 20n, [1n]])]),
        ),
    );
    for (const [i, fact] of facts.entries()) {
      text += (i > 0 ? "," : "") + random.pick(["", "\n", "\n", "\r\n\n"]);
      lines.push(text.split("\n").length);
      text += random.chance(0.3) ? writeIndentedJson(fact, " ") : writeJson(fact);
    }
    const table = (await streamed(`${text}]}`, [random.int(1, 400)], { nullIsAbsent: true })).relations.get("r");
    assert.deepEqual(facts.map((_, row) => table.origin(row).line), lines, `seed ${seed}`);
    assert.equal(
      writeJson(facts.map((_, row) => table.fact(row))),
      writeJson(facts.map((fact) => new Map([...fact].filter(([, value]) => value !== null)))),
    );
  }
});
