import assert from "node:assert/strict";
import { assertRows, Project } from "./project.ts";

const XML = `<?xml version="1.0"?><testsuites><testsuite name="s">
<testcase classname="A" name="a &amp; b" file="a.rb"/>
<testcase classname="A" name="c"><failure type="Oops" message="1 is not 2">\x1b[31mtrace</failure></testcase>
<testcase classname="A" name="c"><skipped message="why"/></testcase>
</testsuite></testsuites>`;

Deno.test("JUnit XML is read wherever the command writes it, but not from an earlier run", async () => {
  for (
    const command of ["echo start; cat old.xml", 'cp old.xml "$ORACLE_JUNIT"', "mkdir out; cp old.xml out/new.xml"]
  ) {
    using project = new Project({ "old.xml": XML }, command);
    assertRows(await project.run(), {
      "a.rb::A > a & b": "passed",
      "::A > c": ["failed", /^Oops: 1 is not 2$/],
      "::A > c (#2)": ["skipped", /^why$/],
    });
  }
  using project = new Project({ "old.xml": XML }, "echo 3 passed");
  const ran = await project.run();
  assertRows(ran, {}, "no_report");
  assert.match(ran.output, /ORACLE_JUNIT/);
});

Deno.test("TAP is read with its subtests, and is cut short if it falls short of its plan", async () => {
  const tap = "# Subtest: g\n    not ok 1 - a\n      ---\n      expected: 1\n      actual: 2\n      ...\n    1..1\n" +
    "not ok 1 - g\nok 2 - b # SKIP why\nnot ok 3 - c # TODO\n";
  const rows = {
    "::g > a": ["failed", /expected: 1\nactual: 2/],
    "::g": "failed",
    "::b": "skipped",
    "::c": "expected_failure",
  };
  for (const [plan, ending] of [["1..3\n", "reported"], ["1..4\n", "cut_short"], ["", "cut_short"]]) {
    using project = new Project({ tap: plan + tap }, "cat tap");
    assertRows(await project.run(), rows, ending);
  }
});

Deno.test("a command that fails with no failed row is cut short", async () => {
  const xml = '<testsuite name="s"><testcase classname="A" name="a"/></testsuite>';
  for (const [code, ending] of [[0, "reported"], [1, "cut_short"]]) {
    using project = new Project({ xml }, `cp xml first.xml; exit ${code}`);
    assertRows(await project.run(), { "::A > a": "passed" }, ending);
  }
  using project = new Project({ xml: XML }, "cat xml; exit 1");
  assert.equal((await project.run()).ending, "reported");
});
