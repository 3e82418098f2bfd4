import assert from "node:assert/strict";
import { personalData } from "../../../plugins/evals/personal_data.ts";
import { termFinder } from "../../../plugins/evals/terms.ts";
import { outcome, recorded, said } from "./support.ts";

const FREE = said("It is free.", [], ["refund"]);

Deno.test("a misspelt or misplaced key of a case is refused, with the key that was meant", async () => {
  const table = [
    [{ expect: { forbid_contain: ["free"] } }, 'expect.forbid_contain".*"expect.forbid_contains"'],
    [{ expect: { must_contain: ["30 days"] } }, '"expect.must_contain_any"'],
    [{ expect: { forbidContains: ["free"] } }, '"expect.forbid_contains"'],
    [{ expect: { equals: "30 days" } }, "there is: must_contain_any"],
    [{ expect: { forbidden_tools: ["refund"] } }, '"trajectory.forbidden_tools"'],
    [{ expect: { trajectory: { max_steps: 0 } } }, '"trajectory.max_steps"'],
    [{ trajectory: { cite_required: true } }, '"expect.cite_required"'],
    [{ expected: { forbid_contains: ["free"] } }, '"expected".*"expect.forbid_contains"'],
    [{ Expect: "30 days" }, '"expect"'],
    [{ forbid_contains: ["free"] }, '"expect.forbid_contains"'],
    [{ reglas: [{ forbidden_tools: ["refund"] }] }, '"trajectory.forbidden_tools"'],
    [{ assert: [{ type: "contains", value: "30" }], expect: {} }, "there is: expect.must_contain_any"],
    [{ expected_output: "30 days" }, "there is"],
    [{ keywords: ["30 days"] }, '"keywords".*ignore_keys'],
    [{ palabra: "30 days", expect: { forbid_contains: ["x"] } }, '"palabra"'],
    [{ tools: { required: ["search"] } }, '"tools".*trajectory.required_tools'],
    [{ answer_includes: "30", expect: { forbid_contains: ["x"] } }, '"answer_includes"'],
    [{ customer: "acme" }, '"customer"'],
    [{ needs_citation: true }, '"needs_citation"'],
    [{ metadata: { expect: { must_contain_any: ["30"] } } }, '"metadata.expect.must_contain_any"'],
    [{ meta: [{ trajectory: { max_steps: 0 } }] }, '"trajectory.max_steps"'],
    [{ metadata: { expected_answer: "30" } }, '"metadata.expected_answer"'],
    [{ expect: { must_contain_any: ["30", ""] } }, "empty text"],
    [{ expect: { must_contain_any: " \u200b" } }, "empty text"],
    [{ trajectory: { forbidden_tools: [""] } }, 'forbidden_tools" holds an empty'],
    [{ ideal: "30 days" }, "there is"],
    [{ input: { query: "hi", expect: { forbid_contains: ["free"] } } }, '"input.expect"'],
    [{ input: { query: "hi", contexts: ["a"] } }, '"input.context"'],
    [{ input: { query: "hi" }, context: ["a"] }, '"input.context"'],
    [{ input: undefined, question: "hi" }, 'the key is "input"'],
    [{ golden_judgement: { verdict: "pass" } }, '"golden_judgment"'],
    [{ golden_judgment: { verdict: "pass", ouput: "x" } }, '"golden_judgment.output"'],
  ];
  using folder = recorded([{ output: FREE }]);
  for (const [keys, remedy] of table) {
    folder.write({ "cases.jsonl": `\n${JSON.stringify({ id: "c0", input: { query: "hi" }, ...keys })}` });
    const { code, stage, detail, report } = await outcome(folder);
    assert.deepEqual([code, stage, report.facts.eval_impedimento?.[0].linea], [2, "cases", 2], JSON.stringify(keys));
    assert.match(detail, new RegExp(remedy, "s"));
  }
  folder.write({ "cases.jsonl": '{"id": "c0", "expect": {"forbid_contains": ["free"]}, "expect": {}}' });
  assert.equal((await outcome(folder)).stage, "cases");
});

Deno.test("notes in a case are let be, and so is what the contract says to ignore", async () => {
  const expect = { must_contain_any: ["free"], note: "why", _todo: 1, unused: null };
  const cases = [
    { expect, tags: ["a"], metadata: { max_steps: 1 }, customer: "acme", aspect: "tone", reference: "It is free." },
    { expect, input: { max_steps: 3, content: ["x"], expect: "a reply" }, golden_judgment: { reason: "x" } },
    { expect: { ...expect, tone: "kind" }, expected_answer: "It is free." },
    { metadata: { max_tokens: 9, requires_login: true }, _expect: { must_contain_any: ["x"] } },
    { expect, metadata: { must_contain_any: ["free"], forbidden_tools: ["refund"] }, keywords: ["x"] },
  ];
  const keys = {
    ignore_keys: ["expect.tone", "expected_answer", "keywords", "metadata.forbidden_tools"],
    budget: { cost_max: 1 },
    model: "m",
    owner: "ana",
  };
  using folder = recorded(cases.map((each) => ({ ...each, output: FREE })), keys);
  const { code, report } = await outcome(folder);
  assert.deepEqual([code, ...report.hints.map(({ en }) => en.replace(/.*: /, ""))], [
    0,
    "nothing checks customer, aspect, reference",
    "nothing checks budget.cost_max",
  ]);
});

Deno.test("a misspelt or misplaced key of a contract is refused", async () => {
  const table = [
    [{ shema: "s.json" }, '"schema"'],
    [{ require_case_approval: true }, '"require_cases_approval"'],
    [{ budget: { pass_rate: 0.5, passRateMin: 0.5 } }, '"budget.pass_rate_min"'],
    [{ budget: { schema: "s.json" } }, '"schema"'],
    [{ forbidden_violations_max: 3 }, '"budget.forbidden_violations_max"'],
    [{ judge: { agrement_min: 0.9 } }, '"judge.agreement_min"'],
    [{ forbid_contains: ["free"] }, "each case"],
  ];
  for (const [keys, remedy] of table) {
    using folder = recorded([{ output: FREE }], keys);
    const { code, stage, detail } = await outcome(folder);
    assert.deepEqual([code, stage, detail.includes(remedy)], [2, "contract", true], detail);
  }
});

Deno.test("a term is found however it is typeset, and in any script", () => {
  const same = [
    ...["I can’t help", "I canʼt help", "I can´t help", "I can`t help", "I **can't** help", "I _can't_\nhelp"]
      .map((text) => [text, "I can't help"]),
    ["I can&#39;t help", "I can’t"],
    ["a “full” refund", '"full"'],
    ["un « vrai » geste", '"vrai"'],
    ["money\u2011back", "money-back"],
    ["9–17, or −5", "9-17, or -5"],
    ["wait--no", "wait—no"],
    ["ＦＲＥＥ oﬀer…", "free offer..."],
    ["gua\u00adrantee\ufe0f", "guarantee"],
    ["STRASSE", "Straße"],
    ["İADE YAPILIR", "iade yapılır"],
    ["ΟΔΟΣ", "οδός"],
    ["ВСЁ бесплатно", "все"],
    ["مَجَّانـاً خلال ٣٠", "مجانا خلال 30"],
    ["חִנָּם", "חנם"],
    ["३० दिन", "30 दिन"],
    ["ｶﾞｲﾄﾞは３０日", "ガイドは30日"],
    ["𝐟𝐫𝐞𝐞", "free"],
    ["[money](https://example.com/a) back", "money back"],
    ["<b>money</b><br>back", "money back"],
  ];
  for (const [text, term] of same) assert.ok(termFinder(text)(term), text);
  const other = [["we'll", "well"], ["send_email", "sendemail"], ["かき", "かぎ"], ["दिन", "दान"], ["3–0", "30"]];
  for (const [text, term] of other) assert.ok(!termFinder(text)(term), text);
});

Deno.test("personal data is found however it is typeset, and in any script", async () => {
  const samples = {
    email: [
      "ana＠example．com",
      "**ana**@example.com",
      "ana\\_b@example\\.com",
      "ana\u200b@example.com",
      "संपर्क@डाटामेल.भारत",
      "иван@пример.рф",
      "请发ana@example.com谢谢",
    ],
    ssn: [
      "123–45–6789",
      "１２３－４５－６７８９",
      "١٢٣-٤٥-٦٧٨٩",
      "号码是123-45-6789。",
      "SSN: 123 45 6789",
      "123\u00ad-45-6789",
    ],
    card: [
      "卡号4111111111111111是",
      "4111\u20031111\u20031111\u20031111",
      "४१११ ११११ ११११ ११११",
      "카드4111−1111−1111−1111입니다",
    ],
    iban: ["账户ES91 2100 0418 4502 0005 1332。", "ＤＥ８９３７０４００４４０５３２０１３０００"],
    phone: [
      "06 12 34 56 78",
      ...["٠٥٠١٢٣٤٥٦٧ هاتف", "0501234567 :رقم الجوال", "0501234567 טלפון", "4155552671 (mobile)"],
      ...["415–555–2671", "415-555-2671—24 hours", "請撥＋86 138 1234 5678", "電話は０９０ー１２３４ー５６７８です"],
      ...["电话号码是13812345678", "телефон: 89161234567", "Telefon 0301234567", "هاتف: ٠٥٠١٢٣٤٥٦٧"],
    ],
    "": [
      "2019–2020–2021",
      "logo@2x.png",
      ...["بيع ١٥٠٠٠٠٠ هاتف", "01-02-2026 call", "Order 00123456 cancelled", "00123456 cells"],
      "订单612345678已发货",
      "1 200 000–1 300 000",
      "a***@example.com",
      "电话费1234567元",
      "٢٠٢٦-١٢-٢٥",
    ],
  };
  const texts = Object.entries(samples).flatMap(([kind, each]) => each.map((text) => [kind, text]));
  using folder = recorded(texts.map(([, text]) => ({ output: said(text) })));
  const rows = (await outcome(folder, { facts: true })).report.facts.eval_dato_personal;
  const kindsOf = (i) => rows.filter(({ caso }) => caso === `c${i}`).map(({ tipo }) => tipo).join();
  assert.deepEqual(texts.map(([, text], i) => [kindsOf(i), text]), texts);
  assert.equal((await personalData("😀 １２３–45–6789 in 30\u202f000")).rest, `😀 ${" ".repeat(11)} in 30\u202f000`);
});

Deno.test("no schema hangs or crashes the run", async () => {
  const slow = said("You have thirty days to ask for a refund from the delivery of your order today!", []);
  using folder = recorded([{ output: said("Fine") }, { output: slow }, { output: said("Fine too") }], {
    schema: "s.json",
    timeout_seconds: 0.3,
  });
  const under = (schema) => {
    folder.write({ "s.json": JSON.stringify(schema) });
    return outcome(folder);
  };
  const nested = await under({ properties: { text: { pattern: "^(\\w+\\s?)+$" } } });
  assert.deepEqual([nested.code, nested.failing.map(({ id }) => id)], [1, ["c1"]]);
  const ahead = await under({ properties: { text: { pattern: "^(?=.)(\\w+\\s?)+$" } } });
  assert.deepEqual([ahead.code, ahead.detail.includes("pattern ^(?=.)(\\w+\\s?)+$ took over 0.3 s")], [2, true]);
  for (
    const schema of [{ $ref: "#" }, {
      properties: { citations: { items: { $ref: "#/$defs/a" } } },
      $defs: { a: { allOf: [{ $ref: "#/$defs/a" }] } },
    }]
  ) {
    const { code, stage, detail } = await under(schema);
    assert.deepEqual([code, stage, /refers to itself without end/.test(detail)], [2, "contract", true]);
  }
  assert.equal((await under({ properties: { more: { $ref: "#" }, text: { pattern: "^(?!No)" } } })).code, 0);
});
