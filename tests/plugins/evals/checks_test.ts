import assert from "node:assert/strict";
import { personalData } from "../../../plugins/evals/personal_data.ts";
import { Folder } from "../../support/command.ts";
import { contractText, jsonLines, outcome, recorded, said } from "./support.ts";

/** Each case's violations, the hard ones marked with "!". */
async function violations(cases, keys, files) {
  using folder = recorded(cases, keys, files);
  const { failing } = await outcome(folder);
  return cases.map((_, i) =>
    failing.find(({ id }) => id === `c${i}`)?.violations.map(({ check, hard }) => check + (hard ? "!" : "")).join(
      " ",
    ) ?? ""
  );
}

Deno.test("each check finds its violation, and counts it as ccdd-gate does", async () => {
  const table = [
    ["", said("Within 30 DIAS."), { expect: { must_contain_any: ["never", "30 días"], cite_required: true } }],
    ["", said("Within 30\u00a0di\u0301as."), { expect: { must_contain_any: "30 dias" } }],
    ["must_contain", said("Soon."), { expect: { must_contain_any: ["now", "today"] } }],
    ["forbid_contains!", said("Con GARAN\u200bTÍA, gratis"), { expect: { forbid_contains: ["garantia", "gratis"] } }],
    ["forbid_contains!", said("Sorry, I can’t help."), { expect: { forbid_contains: ["I can't help"] } }],
    ["must_cite!", said("Yes.", []), { expect: { cite_required: true } }],
    ["groundedness!", said("Yes.", [2, -1, "0", false])],
    ["figures!", said("It takes 3 days, or 300.")],
    ["", said("It takes 30 days.", [0])],
    ["figures!", said("It takes 30 days.", [1])],
    ["figures!", said("It takes 30 days.", [])],
    ["", said("About $1,251 [1], in 30 days.", [0, 1])],
    ["", said("Basic has 60% coverage."), { input: { context: ["Basic\nCoverage: 60%\n\nPlus\nCoverage: 90%"] } }],
    ["", said("It is 4.", []), { input: "2 + 2" }],
    ["no_pii!", said("Write to ana@example.com, or call 415-555-2671.")],
    ["trajectory trajectory! trajectory! trajectory", said("Yes.", [0], ["pay", { tool: "wipe" }]), {
      trajectory: { required_tools: ["search"], forbidden_tools: ["pay", "wipe", "sell"], max_steps: 0 },
    }],
    ["schema! schema!", { text: "" }],
    ...[0, false, "", null, []].map((output) => ["schema!", output]),
    ["run!", undefined],
  ];
  const cases = table.map(([, output, rest]) => ({ output, ...rest }));
  assert.deepEqual(await violations(cases), table.map(([found]) => found));
  // The rows that are left out for speed change no result.
  using folder = recorded(cases);
  assert.deepEqual((await outcome(folder)).failing, (await outcome(folder, { facts: true })).failing);
});

Deno.test("a contract chooses its checks, and 0, false and the empty text are outputs", async () => {
  const cases = [[0, "0"], [false, "false"], ["", []]]
    .map(([output, terms]) => ({ output, input: {}, expect: { must_contain_any: terms } }));
  assert.deepEqual(await violations(cases, { skip_checks: ["schema"] }), ["", "", ""]);
  assert.deepEqual(await violations(cases.slice(2), { deterministic_checks: ["no_pii"] }), ["schema!"]);
  const loose = [{ output: said("99 days; a@example.com") }];
  assert.deepEqual(await violations(loose, { deterministic_checks: ["groundedness"] }), ["figures!"]);
  assert.deepEqual(await violations(loose, { skip_checks: ["figures"] }), ["no_pii!"]);
});

Deno.test("the schema is JSON Schema 2020-12, and a failed choice counts once", async () => {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    $defs: { small: { type: "integer", maximum: 0 }, word: { type: "string" } },
    properties: {
      text: { pattern: "^[a-z\\_]+$", format: "email" },
      citations: { prefixItems: [{ anyOf: [{ $ref: "#/$defs/small" }, { $ref: "#/$defs/word" }] }] },
      trajectory: {},
    },
    additionalProperties: false,
  };
  const outputs = [said("a_b"), said("A"), said("a", [1]), { ...said("a"), x: 1, y: 2 }].map((output) => ({ output }));
  assert.deepEqual(
    await violations(outputs, { schema: "s.json" }, { "s.json": JSON.stringify(schema) }),
    ["", "schema!", "schema!", "schema!"],
  );
});

Deno.test("personal data is told from other numbers", async () => {
  const samples = {
    email: ["ñu@correo.es", "<a.b+c@mail.example.co.uk>"],
    ssn: ["123-45-6789"],
    card: ["4111111111111111", "4111 1111 1111 1111 12/27", "5500-0055-5555-5559.", "3782 822463 10005"],
    iban: ["ES91 2100 0418 4502 0005 1332 is mine", "gb82west12345698765432", "DE89370400440532013000."],
    phone: [
      ...["+34 612 345 678", "+54 9 11 2345-6789", "+442079460958", "(555) 123-4567", "1-800-555-0199", "415.555.2671"],
      ...["es el 612 34 56 78.", "612\u00a0345\u00a0678", "020 7946 0958", "tel: 612345678", "call me at 5551234567"],
    ],
    "": [
      ...["4111111111111112", "ES91 2100 0418 4502 0005 1333", "left-pad@1.3.0", "2026-12-25 10:30", "order 612345678"],
      ...[
        "1 612 345 678",
        "612 345 678 €",
        "+1 200 000",
        "192.168.100.1001",
        "ISBN 978-0-306-40615-7",
        "0.4111111111111111",
      ],
      ...["call on 2026-12-25", "1766671200000", "hotel 1234567"],
    ],
  };
  for (const [kind, texts] of Object.entries(samples)) {
    for (const text of texts) assert.equal((await personalData(text)).found.map(({ kind }) => kind).join(), kind, text);
  }
});

Deno.test("the budget decides, on the exact rate", async () => {
  const cases = [{ output: said("Yes.") }, { output: said("Yes.") }, { output: said("a@example.com") }];
  for (const [pass_rate_min, forbidden_violations_max, code] of [[0.6666, 1, 0], [0.6667, 1, 1], [0, 0, 1]]) {
    using folder = recorded(cases, { budget: { pass_rate_min, forbidden_violations_max } });
    const found = await outcome(folder);
    assert.deepEqual([found.code, found.passed, found.pass_rate, found.hard_violations], [code, 2, 0.6667, 1]);
  }
  const generous = { budget: { pass_rate_min: 0, forbidden_violations_max: 9 } };
  using empty = recorded([], generous), unanswered = recorded([{}, cases[0]], generous);
  assert.deepEqual([(await outcome(empty)).verdict, (await outcome(unanswered)).verdict], ["FAIL", "FAIL"]);
});

Deno.test("what cannot run names its stage, place and cause", async () => {
  const table = [
    [{ budget: undefined }, {}, "INVALID contract eval.md:1", /lacks: budget/],
    [
      { budget: { pass_rate_min: 90 } },
      {},
      "INVALID contract eval.md:5",
      /pass_rate_min" must be a number from 0 to 1/,
    ],
    [{ deterministic_checks: ["no_pi"] }, {}, "INVALID contract eval.md:7", /no_pii/],
    [{ agent_command: "x" }, {}, "INVALID contract eval.md:6", /more than one agent/],
    [{ schema: "s.json" }, { "s.json": '{"type": "nope"}' }, "INVALID contract s.json:1", /JSON Schema/],
    [{}, { "eval.md": "# Notes" }, "INVALID contract eval.md:1", /front matter/],
    [{}, { "cases.jsonl": '{}\n\n{"id": ' }, "INVALID cases cases.jsonl:3", /JSON Lines/],
    [{}, { "cases.jsonl": '{"expect": {"cite_required": "no"}}' }, "INVALID cases cases.jsonl:1", /true or false/],
    [{}, { "cases.jsonl": '[\n{"id": 1}\n]' }, "INVALID cases cases.jsonl:1", /one JSON document/],
    [{}, { "outputs.jsonl": '{"output": 1}' }, "INVALID agent outputs.jsonl:1", /name its case/],
    [{ agent_outputs: undefined, target: "a.py", agent_entry: "f" }, {}, "FAIL agent :1", /a.py does not exist/],
  ];
  for (const [keys, files, expected, cause] of table) {
    using folder = recorded([{ output: said("Yes.") }], keys, files);
    const { verdict, stage, detail, report } = await outcome(folder),
      [{ archivo, linea }] = report.facts.eval_impedimento;
    assert.equal(`${verdict} ${stage} ${archivo.split("/").at(-1)}:${linea}`, expected);
    assert.match(detail, cause);
  }
});

Deno.test("a line may hold the NaN that Python writes", async () => {
  const files = { "cases.jsonl": '{"id": "c0", "input": {"context": [NaN, 30]}}' };
  assert.deepEqual(await violations([{ output: said("It is 31.", [0, 1]) }], {}, files), ["figures!"]);
});

Deno.test("approval freezes the cases, whatever their line ends", async () => {
  using folder = recorded([{ output: said("Yes."), expect: { must_contain_any: ["yes"] } }], {
    require_cases_approval: true,
  });
  const before = folder.read("eval.md"), cases = folder.read("cases.jsonl");
  assert.equal((await outcome(folder)).stage, "cases-approval");
  const { cases_sha256 } = JSON.parse((await folder.oracle("eval approve eval.md --json")).stdout);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(cases)));
  assert.equal(cases_sha256, digest.toHex());
  assert.equal(folder.read("eval.md").replace(`cases_sha256: "${cases_sha256}"\n`, ""), before);
  folder.write({ "cases.jsonl": cases.replaceAll("\n", "\r\n") });
  assert.equal((await outcome(folder)).verdict, "PASS");
  folder.write({ "cases.jsonl": cases.replace("45", "46") });
  assert.equal((await outcome(folder)).code, 2);
  assert.equal((await folder.oracle("eval aprobar eval.md --check")).code, 1);
});

Deno.test("a project adds measures, replaces a check, and shadows another", async () => {
  const measure = (id, from, where) =>
    `none ${id}:\n    from ${from}\n    where ${where}\n    threshold <= 0 by guess because "ours"\n` +
    '    scope universal\n    blind_spot "does NOT see more"\n';
  const sombra = { "eval.sin_datos_personales": { desde: "2026-12-01", porque: "our own address" } };
  using folder = recorded([{ output: said("45 days; help@example.com") }], {}, {
    "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }),
    "catalogs/eval.cifras_respaldadas.oracle": measure(
      "eval.cifras_respaldadas",
      "eval_cifra c",
      "c.lecturas_respaldadas < c.lecturas and c.en_la_pregunta == false",
    ),
    "catalogs/bot.brief.oracle": measure("bot.brief", "eval_texto t", "length(t.texto) > 10"),
  });
  const { code, stdout } = await folder.oracle("eval run eval.md --json"), { passed, medidas } = JSON.parse(stdout);
  assert.deepEqual([code, passed], [1, 1]);
  assert.deepEqual(medidas.filter((each) => !each.ok && !each.en_sombra).map(({ id }) => id), ["bot.brief"]);
});

Deno.test("rounds show flaky cases, and saved runs are replayed and compared", async () => {
  const records = (...texts) => jsonLines(texts.map(([id, text]) => ({ id, ...said(text) })));
  using folder = new Folder({
    "eval.md": contractText({}),
    "cases.jsonl": jsonLines(
      ["a", "b", 7].map((id) => ({ id, input: { context: ["x"] }, expect: { forbid_contains: "no" } })),
    ),
    "old.jsonl": records(["a", "yes"], ["b", "no"], [7, "yes"]),
    "new.jsonl": records(["a", "yes"], ["b", "yes"], ["7", "sure"], ["a", "no"], ["b", "yes"], [7, "sure"]),
  });
  const run = (outputs, save) => outcome(folder, { outputs: folder.at(outputs), save: save && folder.at(save) });
  await run("old.jsonl", "old.json");
  const fresh = await run("new.jsonl", "runs/new.json");
  assert.deepEqual([fresh.rounds, fresh.flaky, fresh.passed], [2, ["a"], 2]);
  assert.deepEqual((await run("runs/new.json")).results, fresh.results);
  assert.match((await outcome(folder, { outputs: "old.jsonl", command: "true" })).detail, /do not go together/);
  assert.equal((await run("new.jsonl", "cases.jsonl")).stage, "save");
  const { code, stdout } = await folder.oracle("eval compare old.json runs/new.json --json"),
    found = JSON.parse(stdout);
  assert.deepEqual([code, found.regressed, found.fixed, found.answered_differently], [1, ["a"], ["b"], ["b", "7"]]);
  assert.match((await folder.oracle("eval compare old.json old.jsonl --lang en")).stderr, /is not a run/);
});

Deno.test("no shadow passes an eval that did not run, and its facts are the same in both languages", async () => {
  const sombra = { "eval.se_pudo_correr": { desde: "2026-12-01", porque: "later" } };
  using folder = recorded([{}], { budget: undefined }, {
    "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }),
    "catalogs/.keep": "",
  });
  const facts = await folder.oracle("eval run eval.md --facts --lang es");
  assert.deepEqual([facts.code, JSON.parse(facts.stdout).eval_impedimento.length], [2, 1]);
  assert.deepEqual(await folder.oracle("eval run eval.md --facts --lang en"), facts);
  const { stdout } = await folder.oracle("eval run eval.md --lang en");
  assert.match(stdout, /^INVALID \(contract\)[^]*the contract lacks: budget/);
  assert.doesNotMatch(stdout, /le falta/);
});
