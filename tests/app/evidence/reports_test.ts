/** JUnit, lcov, Cobertura and SARIF as ready relations. */
import assert from "node:assert/strict";
import { rowsIn } from "../../support/sources.ts";

const JUNIT = `<?xml version="1.0"?>
<testsuites>
<testsuite name="s" file="a.py">
<testcase classname="c" name="ok" time="0.5" line="3"/>
<testcase classname="c" name="bad"><failure message="\x1b[31mno">trace</failure></testcase>
<testcase classname="c" name="later"><skipped/></testcase>
</testsuite>
<testsuite name="unloaded" errors="1"/>
</testsuites>
`;

const LCOV =
  "TN:a\nSF:a.py\nFN:1,f\nFNDA:0,f\nDA:1,1\nDA:2,0\nDA:3,0\nDA:4,0\nBRDA:1,0,0,1\nBRDA:1,0,1,-\nend_of_record\n" +
  "TN:b\nSF:a.py\nDA:2,3\nend_of_record\n";

const COBERTURA = `<coverage line-rate="0.5">
<packages><package><classes><class name="A" filename="a.py">
<methods><method name="f"><lines><line number="3" hits="0"/></lines></method></methods>
<lines><line number="1" hits="1" condition-coverage="50% (1/2)"/><line number="3" hits="0"/></lines></class>
<class name="B" filename="a.py"><lines><line number="2" hits="3"/><line number="4" hits="0"/></lines></class>
</classes></package></packages></coverage>`;

const sarif = (run) =>
  JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "lint", rules: [RULE] } }, ...run }] }, null, 1);
const RULE = {
  id: "X1",
  defaultConfiguration: { level: "error" },
  messageStrings: { m: { text: "no {0}" } },
  properties: { "security-severity": "7.5" },
};
const RESULTS = [
  {
    ruleIndex: 0,
    message: { id: "m", arguments: ["eval"] },
    locations: [{ physicalLocation: { artifactLocation: { uri: "a%20b.py" }, region: { startLine: 4 } } }],
  },
  { ruleId: "Y", message: { text: "t" }, suppressions: [{ kind: "inSource" }] },
];

Deno.test("JUnit is a row for each test, and for a suite that broke before any", async () => {
  const test = { suite: "s", classname: "c", file: "a.py", seconds: 0 };
  assert.deepEqual(await rowsIn("report.xml", JUNIT), [
    { ...test, name: "ok", outcome: "passed", seconds: 0.5, line: 3, at: 4 },
    { ...test, name: "bad", outcome: "failed", failure: "no", at: 5 },
    { ...test, name: "later", outcome: "skipped", skipped: "", at: 6 },
    { suite: "unloaded", classname: "", name: "", outcome: "error", seconds: 0, error: "", at: 8 },
  ]);
  assert.deepEqual(await rowsIn("r.xml", '<testsuite tests="2"/>', "$.testsuite"), [{ tests: "2", at: 1 }]);
});

Deno.test("JUnit's count of failures is a row where no test shows one, and its times are read as written", async () => {
  const read = async (inside) =>
    (await rowsIn("r.xml", `<testsuite failures="1">${inside}</testsuite>`)).map((row) => [row.outcome, row.seconds]);
  assert.deepEqual(await read('<testcase name="a" time="1,234.5"/>'), [["passed", 1234.5], ["error", 0]]);
  assert.deepEqual(await read('<testcase name="a" time="2,5"><flakyFailure/></testcase>'), [["passed", 2.5]]);
});

Deno.test("lcov and Cobertura give the same rows, with a file's records added up", async () => {
  const file = {
    file: "a.py",
    ...{ lines: 4, lines_hit: 2, lines_percent: 50 },
    ...{ branches: 2, branches_hit: 1, branches_percent: 50 },
    ...{ functions: 1, functions_hit: 0, functions_percent: 0 },
    at: 2,
  };
  for (const [name, text] of [["lcov.info", LCOV], ["out.dat", LCOV], ["coverage.xml", COBERTURA]]) {
    assert.deepEqual(await rowsIn(name, text), [file]);
    const lines = await rowsIn(name, text, "lines");
    assert.deepEqual(lines.map(({ line, hits }) => [line, hits]).sort(), [[1, 1], [2, 3], [3, 0], [4, 0]]);
  }
  const [totalsOnly] = await rowsIn("lcov.info", "SF:a\nLF:2\nLH:0\nend_of_record\n");
  assert.deepEqual([totalsOnly.lines_percent, totalsOnly.branches_percent], [0, 100]);
});

Deno.test("SARIF is a row for each result, with what its rule says by default", async () => {
  const text = sarif({ results: RESULTS });
  const [first, second] = ['"ruleIndex"', '"ruleId"'].map((key) =>
    text.slice(0, text.indexOf(key)).split("\n").length - 1
  );
  const result = { tool: "lint", kind: "fail" };
  assert.deepEqual(await rowsIn("results.json", text), [
    {
      ...result,
      rule: "X1",
      level: "error",
      message: "no eval",
      file: "a b.py",
      line: 4,
      is_suppressed: false,
      security_severity: 7.5,
      at: first,
    },
    { ...result, rule: "Y", level: "warning", message: "t", is_suppressed: true, at: second },
  ]);
  assert.deepEqual(await rowsIn("a.sarif", sarif({ results: [] })), []);
  assert.equal((await rowsIn("a.sarif", text, "$.runs[*].results[*]"))[1].ruleId, "Y");
});

Deno.test("a report that is cut short, or whose tool did not finish, is refused", async () => {
  for (
    const [name, text, said, part] of [
      ["a.xml", JUNIT.replace("</testsuites>", ""), /invalid XML/],
      ["lcov.info", LCOV.slice(0, -14), /:14 the lcov report ends inside a record/],
      ["lcov.info", "SF:a\nDA:1\nend_of_record\n", /:2 this line is not valid lcov/],
      ["lcov.info", "TN:\n", /empty/],
      ["lcov.info", LCOV, /no part "line".*"lines"/, "line"],
      ["a.xml", COBERTURA.replace('hits="3"', 'hits="many"'), /:5 invalid Cobertura/],
      ["a.sarif", sarif({}), /lint did not finish/],
      ["a.sarif", sarif({ results: [], invocations: [{ executionSuccessful: false }] }), /lint did not finish/],
      [
        "a.sarif",
        sarif({
          results: [],
          invocations: [{ executionSuccessful: true, toolExecutionNotifications: [{ level: "error" }] }],
        }),
        /lint did not finish/,
      ],
      ["a.sarif", '{"version": "2.1.0", "runs": []}', /holds no run/],
      ["a.sarif", '{"error": "unauthorized"}', /no SARIF/],
    ]
  ) assert.match(await rowsIn(name, text, part), said);
});
