/** What docs/tables.md says of dates and amounts, and of comparing them as text. */
import { counting, declaring, testCases } from "../support/tables.ts";

const BEFORE = counting("where t.a < t.b");
const table = (...rows) => ({ "t.csv": `a,b\n${rows.join("\n")}\n` });
const against = (comparison, ...cells) => ({
  "t.csv": `a\n${cells.join("\n")}\n`,
  ...counting(`where t.a ${comparison}`),
});

testCases("ordering as text is refused for", [
  ["money", { ...table("$9.00,$100.00"), ...BEFORE }, { refused: /^line 2: t.rule.*"\$9.00" is an amount.*a: money/ }],
  ["money in short", { ...table("$900K,$1.2M"), ...BEFORE }, { refused: /is an amount/ }],
  ["amounts with a unit", { ...table("9 kg,10 kg"), ...BEFORE }, { refused: /is an amount/ }],
  ...[
    "9/28/2025",
    "28.09.25",
    "2025-9-28",
    '"Sep 28, 2025"',
    "28-Sep-25",
    "2 Ekim 2025",
    "28/9",
    "28 de septiembre de 2025",
  ].map((date) => [
    date,
    { ...table("2025-01-01,2025-01-02", `2025-01-01,${date}`), ...BEFORE },
    { refused: /^line 3: .*"b".*not in ISO.*b: date "DD/ },
  ]),
  ["instants in two offsets", { ...table("2025-10-02T12:00:00Z,2025-10-02T10:00:00-05:00"), ...BEFORE }, {
    refused: /differ in their offset.*instant/,
  }],
  ["a T beside a space", { ...table("2025-10-02T10:00,2025-10-02 11:00"), ...BEFORE }, { refused: /their form/ }],
  ["a fraction before a Z", { ...table("2025-10-02T10:00:00Z,2025-10-02T10:00:00.5Z"), ...BEFORE }, {
    refused: /form/,
  }],
  ["a midnight beside its day", against('<= "2025-10-02"', "2025-10-02 00:00:00"), { refused: /write it as date\(/ }],
  ["dates with slashes, and an ISO literal", against('< "2025-10-03"', "2025/10/02"), { refused: /"2025\/10\/02"/ }],
  ["a literal that is not ISO", against('< "10/3/2025"', "2025-10-02"), { refused: /with the text "10\/3\/2025"/ }],
  ["times with no zero", against('< "10:00"', "9:05"), { refused: /"9:05" is a time/ }],
  ["a word among dates", against('< "2026"', "2025-10-02", "TBD"), { refused: /^line 3.*--null-marker TBD/ }],
  ["the greatest of a group", {
    ...table("x,9/28/2025", "x,10/2/2025"),
    ...counting("group:", "    key a = t.a", "    aggregate last = max(t.b)"),
  }, { refused: /not in ISO/ }],
  ["a default's other side", { ...table("9/28/2025,x"), ...counting('where or_else(t.a, "") < "2025-01-01"') }, {
    refused: /not in ISO/,
  }],
  ["equality with an ISO day", against('== "2025-10-02"', "10/2/2025"), { refused: /not in ISO/ }],
]);

testCases("text orders rightly for", [
  ["words, and codes", { ...table("ann,bob", "A12,A9", "March Ltd,Zeta"), ...BEFORE }, { value: 3, notes: "" }],
  ["codes of one width", { ...table("007,010"), ...BEFORE }, { value: 1 }],
  ["ISO days and instants", { ...table("2025-10-02,2025-10-02T10:00:00Z", "2025-10-03,2025-10-02"), ...BEFORE }, {
    value: 1,
  }],
  ["instants in one offset, against a day", against('>= "2025-10-02"', "2025-10-02T00:00:00-05:00"), { value: 1 }],
  ["year-first dates of one shape", { ...table("2025/09/28,2025/10/02"), ...BEFORE }, { value: 1 }],
  ["times of one shape", against('< "10:00"', "09:05"), { value: 1 }],
  ["equality between like dates", { ...table("9/28/2025,9/28/2025"), ...counting("where t.a == t.b") }, { value: 1 }],
  ["a word that the measure sets aside", {
    "t.csv": "a\n2025-10-02\nTBD\n",
    ...counting('where t.a != "TBD"', 'where t.a < "2026"'),
  }, { value: 1 }],
  ["a declared text, with a note", { ...table("$9,$10"), ...BEFORE, ...declaring("a: text", "b: text") }, {
    value: 0,
    notes: /is an amount/,
  }],
  ["a document's text, with a note", { "t.json": '[{"a": "9/28/2025", "b": "10/2/2025"}]', ...BEFORE }, {
    value: 0,
    notes: /not in ISO/,
  }],
  ["what a function converts", { ...table("$9.00,$100.00"), ...counting("where number(t.a) < number(t.b)") }, {
    value: 1,
  }],
]);

const one = (field, ...cells) => ({
  "t.tsv": `id\ta\n${cells.map((cell) => `x\t${cell}\n`).join("")}`,
  ...declaring(`a: ${field}`),
});
const values = (...each) => ({ t: `[${each.map((value) => `{"id": "x", "a": ${value}}`).join(", ")}]` });

testCases("a declaration gives", [
  ["days by a pattern", one('date "M/D/YYYY"', "9/28/2025", "2025-10-02"), values('"2025-09-28"', '"2025-10-02"')],
  ["days from serials", one('date "excel"', "45932"), values('"2025-10-02"')],
  ["instants in UTC", one("instant", "2025-10-02T10:00:00-05:00"), values('"2025-10-02T15:00:00"')],
  ["money", one("money USD", '"$1,234.50"', "($9)", "12"), values("1234.5", "-9.0", "12.0")],
  ["money with a decimal mark", one('money EUR ","', "1.234 €"), values("1234.0")],
  ["numbers with their unit", one("number kg", "1 200 kg", "7"), values("1200", "7")],
  ["percentages", one("number unitless", "0.07%", "5 %"), values("0.0007", "0.05")],
  ["no guess at a mark", one("money ARS", "$1.234"), { refused: /ambiguous/ }],
  ["no sum of currencies", one("money USD", "$1", "€2"), { refused: /^line 3.*amounts in \$/ }],
  ["no day that is not", one('date "D/M/YYYY"', "9/28/2025"), { refused: /^line 2.*not a date in the form D\/M/ }],
  ["no day with a time", one("date", "2025-10-02 10:00"), { refused: /a: instant/ }],
  ["no pattern without a year", one('date "D/M"', "1/1"), { refused: /^line 2.*"D\/M"/ }],
  ["a document's nested dates", {
    "t.json": '[{"a": "28/9/2025", "m": {"b": "2/10/2025"}}, {"a": "1/1/2020", "m": {"b": "1/1/2020"}}]',
    ...declaring('a: date "D/M/YYYY"', 'm.b: date "D/M/YYYY"'),
    ...counting("where t.a < t.m.b"),
  }, { value: 1, notes: "" }],
]);

testCases("a green", [
  ["over no rows says so", { "t.csv": "a,b\n", ...BEFORE }, { value: 0, notes: /"t" has no rows.*t.rule.*requires t/ }],
]);

testCases("a cell that only looks different", [
  [
    "equals the text that it is compared with",
    against('== "São Paulo"', "Sa\u0303o Paulo", "São\u00a0Paulo", "Sao Paulo"),
    { value: 2 },
  ],
  ["is itself to a measure that looks for it", against('== "a\\u00a0b"', "a b", "a\u00a0b"), { value: 1 }],
]);
