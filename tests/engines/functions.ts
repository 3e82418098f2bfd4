/** Each function on texts that engines are known to disagree on. A measure gives, as its witnesses, a result for each text. */
import assert from "node:assert/strict";
import { writeJson } from "../../core/json/write.ts";
import { Folder } from "../support/command.ts";
import { outcomesOf } from "./agreement.ts";
import { project } from "./projects.ts";

const WORDS = [
  ...[
    "",
    " ",
    "a",
    "B",
    "ab ",
    "a\n",
    "\na",
    "a\r",
    "a\tb",
    "a\u00a0b",
    "it's",
    'say "x"',
    "a\\b",
    "50%",
    "a_b",
    "{{x}}",
  ],
  ...[
    "${env:HOME}",
    ":name",
    "ñandú",
    "Ñ",
    "e\u0301",
    "😀",
    "\uffee",
    "İstanbul",
    "ΟΔΟΣ ΟΔΟΣ",
    "Σ",
    "STRAßE",
    "ǅ",
    "٣",
  ],
  ...["ana@example.com", "A-12", "a.b", "]", "\\q\n.quit\n"],
];
const NUMBERS = [
  ...[
    "7",
    "007",
    "-7",
    "+7",
    "- 7",
    "−7",
    "7.",
    ".5",
    "2.50",
    "2,5",
    "1,234",
    "1,234.5",
    "1.234,5",
    "1.234.567",
    "1e3",
  ],
  ...[
    "1.5E-2",
    "12e",
    "1 234",
    "1\u202f234,5",
    "1'234.5",
    "12,34,567.5",
    "1,23",
    "$9.00",
    "-$9",
    "$-9",
    "$ 9",
    "9 €",
    "R$ 5",
  ],
  ...[
    "USD 12",
    "12EUR",
    "12 MIL",
    "$5 USD",
    "(2.5)",
    "( $3 )",
    "(-2)",
    "--2",
    " 12\t",
    "1.2.3",
    ".",
    "123456789012345678901234",
  ],
];
const DATES = [
  ...[
    "2024-02-29",
    "2023-02-29",
    "1900-02-29",
    "2000-02-29",
    "2025-04-31",
    "2025-13-01",
    "1969-12-31T23:59:59.50",
    "0001-01-01",
  ],
  ...[
    "2025-10-02T00:00:00",
    "2025-10-02 15:04",
    "2025-10-02t15:04:05z",
    "2025-10-02T15:04:05,250 UTC",
    "2025-10-02T24:00",
  ],
  ...["2025-10-02T22:00:00-02:00", "2025-10-02T01:00+0530", "2025-10-02T01:00:00 GMT-03", "2025-10-02T01:00+25:00"],
  ...["2016-12-31T23:59:60Z", "9999-12-31T23:00:00-05:00", " 2025-10-02 ", "2025-10-02T10:00:00.000", "1582-10-10"],
  ...[
    "31/01/2025",
    "1/2/2025",
    "31/02/2025",
    "20250131",
    "3 Sept. 68 12:05 am",
    "3  enero 69 1:05 P.M.",
    "3 xyz 25 1:05 pm",
  ],
  ...["1759417445", "1759417445.250", "1759417445250", "45932", "45932.75", "60", "31/01/2025 10:00:00.5 +02:00"],
];
export const TEXTS = [...WORDS, ...NUMBERS, ...DATES];

const converted = (name, form = "") => `if(is_${name}(s.t${form}), ${name}(s.t${form}), "no")`;
const matches = (pattern) => `matches(s.t, ${JSON.stringify(pattern)})`;

const EXPRESSIONS = {
  text: [
    "length(s.t)",
    "lower(s.t)",
    's.t + "\'\\\\${x}{{y}}\\n"',
    "s.t * 2",
    "s.t * -1",
    's.t < "a"',
    's.t >= "\uffee"',
    's.t == "b"',
  ],
  parts: ["", "%", "_", "\\", "a", " "].flatMap((part) =>
    ["contains", "starts_with", "ends_with"].map((name) => `${name}(s.t, ${JSON.stringify(part)})`)
  ),
  patterns: [
    ...[
      "^a$",
      "^.$",
      "a.",
      "\\s",
      "^\\w+$",
      "^\\d+$",
      "\\bb",
      "(?i)^ñ|^b",
      "^\\p{Lu}",
      "^[^a-z]{2,3}?$",
      "[\\]\\\\]",
      "]",
      "a|",
    ],
    ...["^[\\w.]+@\\w+\\.(com|org)$", "[]", "\\$\\{"],
  ].map(matches),
  numbers: ["", ', "."', ', ","'].map((mark) => converted("number", mark)),
  dates: ["", "DD/MM/YYYY", "%Y%m%d", "D MMM YY h:mm a", "DD/MM/YYYY HH:mm:ss.S Z", "unix", "unix_ms", "excel"].map((
    form,
  ) => converted("date", form && `, "${form}"`)),
  spans: [
    'if(is_date(s.t), seconds_between("2025-01-01", s.t), 0)',
    "if(is_date(s.t), hours_between(date(s.t), today()), 0)",
    "if(is_date(s.t), days_between(date(s.t), today()), 0)",
    'if(starts_with(s.t, "2025-10-02T0"), 0, if(matches(s.t, "^(2024|2000|1969)-"), days_between(s.t, "2025-01-01"), 0))',
  ],
};

export function functionsProject() {
  const measures = Object.entries(EXPRESSIONS).map(([name, expressions]) => [
    `each.${name}`,
    ["from sample s", "group:", "key id = s.id", ...expressions.map((each, i) => `key v${i} = ${each}`)].join(" / "),
  ]);
  const lines = TEXTS.map((t, id) => `${JSON.stringify({ id, t })}\n`);
  return new Folder({ ...project(Object.fromEntries(measures)), "sample.jsonl": lines.join("") });
}

/** The SQL for a table `sample` of the texts. */
export function sampleRows(dialect) {
  return `SELECT * FROM (VALUES ${TEXTS.map((text, id) => `(${id}, ${dialect.quoteText(text)})`)}) AS given(id, t)`;
}

export async function assertSameResults(folder, args, env) {
  const ours = await outcomesOf(folder, ["--with", "sample.jsonl"]);
  const theirs = await outcomesOf(folder, [...args, "--witnesses", "1000"], env);
  const differences = [];
  for (const [name, expressions] of Object.entries(EXPRESSIONS)) {
    const [expected, found] = [ours, theirs].map((outcomes) => {
      const { witnesses, reason } = outcomes.get(`each.${name}`);
      assert.equal(witnesses?.length, TEXTS.length, `${name}: ${reason}`);
      return new Map(witnesses.map((row) => [Number(row.get("_").get("id")), row.get("_")]));
    });
    for (const [id, text] of TEXTS.entries()) {
      for (const [i, expression] of expressions.entries()) {
        const [a, b] = [expected, found].map((rows) => writeJson(rows.get(id).get(`v${i}`)));
        if (a !== b) differences.push(`${expression} on ${JSON.stringify(text)}: ours ${a}, theirs ${b}`);
      }
    }
  }
  assert.deepEqual(differences, []);
}
