import assert from "node:assert/strict";
import { patternCovering } from "../../../app/contracts/kdd.ts";
import { decide } from "../../../app/verdict/decide.ts";
import { observeKnowledge } from "../../../plugins/kdd/observe.ts";
import { Folder } from "../../support/command.ts";
import { BODY, CONTRACT, contract, node, OLDER, REPOSITORY, TESTS } from "./base.ts";

const SUMS = REPOSITORY["knowledge/sums.md"];
const linking = (text) => node({}, `${text}\n`);
const section = (from, to) => contract({}, BODY.replace(from, to));

/** The files that differ from the repository, and the rules that they break. */
const CASES = [
  [{}, ""],
  [{ "knowledge/sums.md": "# Sums\n" }, "FM"],
  [{ "knowledge/sums.md": "---\ntype: Concept\n" }, "FM"],
  [node({ tags: "[a, b" }), "FM"],
  [{ "knowledge/sums.md": `\uFEFF\n${SUMS}`.replaceAll("\n", "\r\n") }, ""],
  [{ "knowledge/sums.md": SUMS.replace("title: ", "title:") }, ""],
  ...["Sums: why", "'it's'", '"C:\\dir"', "`add` first", "[draft] sums", "#1", "*new*", ">\n  folded", "'a\n  b'", "3"]
    .map((title) => [node({ title }), ""]),
  [node({ title: undefined, description: "" }), "FM_KEY FM_KEY"],
  [node({ type: "concept" }), "TYPE"],
  ...["math", "[]", "[Math]", "[a, '']"].map((tags) => [node({ tags }), "TAGS"]),
  ...["[1, yes]", "\n  - math", "[@a, b]"].map((tags) => [node({ tags }), ""]),
  ...["[a](gone.md#x)", "![a](figure.png)", "[a](gone/)", "[a](no such.md)", "[a](INDEX.md)", "[a]\n\n[a]: gone.md"]
    .map((text) => [linking(text), "LINK"]),
  [linking("[a](index.md#x) [b](../gone.md) [c](/gone.md) [d](https://x.invalid) `[e](gone.md)` [f](contracts)"), ""],
  [linking('~~~\n[a](gone.md)\n~~~\n<!-- [b](gone.md) -->\n\n<img src="figure.png">'), ""],
  [{ "knowledge/index.md": "[c](contracts)" }, "ORPHAN"],
  [{ "knowledge/index.md": "[all](.) [c](contracts)", "knowledge/contracts/old/a.md": SUMS }, "ORPHAN"],
  [{ "knowledge/my sums.md": SUMS, "knowledge/index.md": "[a](sums.md) [b](my sums.md) [c](contracts)" }, ""],
  [{ "knowledge/more/a.md": SUMS, ...linking("[a](more/a.md)") }, "ORPHAN"],
  [{ [CONTRACT]: BODY }, "FM FM_PARSE"],
  [contract({ type: "Concept", task: undefined, deps_allowed: "" }), "FM_KEY_deps_allowed FM_KEY_task FM_KEY_type"],
  [contract({ forbids: "[]" }), "warning:FM_KEY_forbids"],
  [contract({ target: "src/gone.py", tests: "tests" }), "FM_PATH_target FM_PATH_tests"],
  [contract({ target: "../../src/add.py" }), "FM_PATH_target FM_TOUCH_TARGET"],
  [contract({ tests_sha256: undefined, touch_only: undefined }), "FM_KEY_touch_only FM_TESTS_FROZEN"],
  [{ "tests/check_add.py": `${TESTS}# one more line\n` }, "FM_TESTS_FROZEN"],
  ...["\r\n", "\r"].map((end) => [{ "tests/check_add.py": TESTS.replaceAll("\n", end) }, ""]),
  [contract({ budget: "{ max_lines: 3, lines_max: 0, nesting_max: '2' }" }), "FM_BUDGET_KEY FM_BUDGET_VALUE"],
  [contract({ budget: "3" }), "FM_BUDGET_KEY"],
  [contract({ touch_only: "src/add.py" }), "FM_TOUCH_ONLY"],
  [contract({ touch_only: "[src]" }), "FM_TOUCH_TARGET"],
  [contract({ touch_only: "[*.py]" }), "FM_TOUCH_TESTS"],
  [contract({ target: "tests/check_add.py", touch_only: "['tests/*']" }), ""],
  [section("## Do / Don't", "### Do / Don't"), "SEC_Do / Don't"],
  [section("Don't", "Don’t"), ""],
  [section("- add(0, 0) is 0", ""), "SEC_Examples"],
  [section("## Examples", "## Examples\n```\n## a comment\n```"), ""],
  [section("PARAR y reportar si", "PARAR si"), "SEC_Constraints"],
  [OLDER, "warning:FM_TESTS_FROZEN"],
];

Deno.test("each fault of a knowledge base is found under KDD's name for it, and nothing else is", () => {
  for (const [files, expected] of CASES) {
    using folder = new Folder({ ...REPOSITORY, ...files });
    const { exitCode, sensed } = decide(observeKnowledge({ folder: folder.at("knowledge") }, { lang: "en" }));
    const rules = sensed.json.findings.map(({ level, rule }) => level === "ERROR" ? rule : `warning:${rule}`);
    const code = expected === "" || expected.startsWith("warning") ? 0 : 1;
    assert.deepEqual([rules.sort().join(" "), exitCode], [expected, code], JSON.stringify(files));
  }
});

Deno.test("the command finds the base, prints KDD's lines, and is not green on nothing", async () => {
  using folder = new Folder({ ...REPOSITORY, ...linking("\n[a](gone.md)"), "empty/a.txt": "" });
  for (const operand of ["", "."]) {
    const { code, stdout } = await folder.oracle(`kdd ${operand}`);
    assert.match(
      stdout,
      /^ERROR \[LINK\] knowledge\/sums.md:8: .*gone.md\)\nResumen: 1 error\(es\), 0 warning\(s\) en 4 /,
    );
    assert.equal(code, 1);
  }
  const inner = await folder.oracle("kdd . --json", { cwd: folder.at("knowledge/contracts") });
  assert.deepEqual(JSON.parse(inner.stdout).findings.map(({ rule }) => rule), ["LINK"]);
  for (
    const [args, said] of [["empty", /\[INDEX\]/], ["gone", /does not exist/], ["--contracts empty", /no contract/]]
  ) {
    const { code, output } = await folder.oracle(`kdd ${args} --lang en`);
    assert.match(output, said);
    assert.equal(code, 1);
  }
});

Deno.test("touch_only is read as Python's fnmatch reads it", () => {
  const covers = (pattern) => patternCovering("src/lib/a+b.py", [pattern]) !== "";
  const covering = ["*", "src/*", "*.py", "s?c/lib/[a-c]+[!a].py", "src/**/*.py", "./src/lib/a+b.py", "src\\lib\\*"];
  assert.deepEqual(covering.filter((pattern) => !covers(pattern)), []);
  assert.deepEqual(["src", "src/", "SRC/*", "*.{py,js}", "*[z-a].py", "*[^a].py", "src/[", "*/a+b"].filter(covers), []);
});

Deno.test("contracts are read where they are kept, and under an index of their own", () => {
  const rulesIn = (files, operand) => {
    using folder = new Folder({ ...files, "tests/check_add.py": `${TESTS}# edited\n` });
    const { sensed } = decide(observeKnowledge({ folder: folder.at(operand) }, { lang: "en" }));
    return sensed.json.findings.map(({ rule }) => rule);
  };
  const moved = Object.entries(REPOSITORY).map((pair) => pair.map((text) => text.replace("contracts/", "tasks/")));
  assert.deepEqual(rulesIn(Object.fromEntries(moved), "knowledge"), ["FM_TESTS_FROZEN"]);
  const indexed = { ...REPOSITORY, "knowledge/contracts/index.md": "[all](.)" };
  assert.deepEqual(rulesIn(indexed, "knowledge/contracts"), ["FM_TESTS_FROZEN", "FM_PARSE"]);
});
