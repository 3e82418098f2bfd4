/** What a terminal or a CI runner would obey never leaves as it came. */
import assert from "node:assert/strict";
import { harmless, harmlessData } from "../../report/text/terminal.ts";
import { Folder, inParallel } from "../support/command.ts";

// deno-lint-ignore no-control-regex -- They are what it looks for.
const OBEYED = /^\s*::(?!error (file|title)=)[\w-]+.*::|##\w*\[|[\x00-\x08\x0b-\x1f\x7f-\x9f]/m;
const HOSTILE = "::error::A\n \u3000::stop-commands::B\n##[group]C ##vso[task.complete]D \u001b[31m \u009b2J \rE";

Deno.test("a model's text starts no workflow command, on either stream", async () => {
  const script = [{ json: { subtasks: [HOSTILE] } }, HOSTILE, { json: { verdict: "done" } }, {
    json: { report: HOSTILE },
    repeat: true,
  }];
  using folder = new Folder({ "s.json": JSON.stringify(script) });
  const args = ["agent", HOSTILE, "--provider", "scripted", "--script", "s.json", "--no-transcript"];
  const { stdout, stderr } = await folder.oracle(args, {
    env: { XDG_CONFIG_HOME: folder.path, XDG_DATA_HOME: folder.path },
  });
  for (const stream of [stdout, stderr]) {
    assert.match(stream, /stop-commands/);
    assert.doesNotMatch(stream, OBEYED);
  }
});

Deno.test("a witness starts none in any format, and JSON keeps its value", async () => {
  using folder = new Folder({
    "catalogs/a.b.oracle":
      'measure a.b:\n    from r x\n    summary count(1)\n    threshold <= 0 by contract\n    blind_spot "##[group] all"\n',
    "rows.json": JSON.stringify({ r: [{ text: HOSTILE }] }),
  });
  await inParallel(["text", "json", "sarif", "junit", "github", "markdown", "html"], async (format) => {
    const { code, stdout, output } = await folder.oracle(`judge --with rows.json --format ${format}`);
    assert.equal(code, 1, output);
    assert.match(stdout, /stop-commands/, format);
    assert.doesNotMatch(output, OBEYED, format);
    if (format === "json") assert.ok(JSON.stringify(JSON.parse(stdout)).includes(JSON.stringify(HOSTILE)));
  });
});

Deno.test("a report that a verb hands back carries no control into a pipe", async () => {
  using folder = new Folder();
  const given = JSON.stringify({ report: `${HOSTILE}\tb\r\n`, judgments: ["b"] });
  const { stdout } = await folder.oracle(["flag_unverified_judgments", given]);
  assert.match(stdout, /\\u001b\[31m.*\tb/);
  assert.doesNotMatch(stdout.replaceAll("\r\n", "\n"), OBEYED);
});

Deno.test("a command is escaped whatever its line holds, and a line full of lookalikes is soon done", () => {
  assert.equal(harmlessData("a\n ::error title=\u2028::b"), "a\n \\u003a:error title=\u2028::b");
  const long = `a ${"::a ".repeat(500_000)}`;
  assert.ok(harmlessData(long) === long);
});

Deno.test("text that only looks like a command is left as it is", () => {
  for (const text of ["tests/a.py::Suite::test_b", "::1", "  ::before {", "## [1.2.0]", "a ::error::b", "#[test]"]) {
    assert.deepEqual([harmless(text), harmlessData(text)], [text, text]);
  }
});
