import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { lintContractText } from "../../../plugins/gate/lint.ts";
import { findContracts, parseContract, scaffoldText } from "../../../plugins/gate/mod.ts";
import { compareSignature } from "../../../plugins/gate/signature.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { BODY, budget, contract, group, PYTHON, typed, TYPESCRIPT } from "./contracts.ts";

const hasPython = await isInstalled("python3", "--version");

async function found(text, testCode) {
  const report = decide(await lintContractText(text, testCode, "es"));
  const { findings } = report.sensed.json;
  assert.equal(report.exitCode, Number(findings.some(({ level }) => level === "error")));
  return findings.map(({ level, rule }) => level === "warn" ? `(${rule})` : rule).join(" ");
}

Deno.test("each rule finds its fault, in text that is on no disk", async () => {
  const faults = [
    ["", typed(), TYPESCRIPT["add_test.ts"]],
    ["", typed({}, BODY.replace("Do / Don't", "Do/Don’t").replace("- add(0", "### More\n- add(0"))],
    ...["add(a, b): number;", "export const add = (a, { b }) =>", "export async function add<T>(a: Map<T, T>, b)"]
      .map((signature) => ["", typed({ signature: JSON.stringify(signature) })]),
    ["tc-required", BODY],
    ["tc-required", typed({ intent: "a: b: c" })],
    ["tc-required", typed({ budget: undefined })],
    ["tc-schema tc-schema", typed({ pure: '"no"', budget: budget("'3'") })],
    ["tc-schema", typed({ tests: '""' })],
    ["tc-test-command", typed({ test_command: '" "' })],
    ["tc-issue-ref", typed({ issue: "a#1" })],
    ["", typed({ issue: "https://github.com/a/b/issues/1", intent: "Contar ñandúes" })],
    ["tc-intent-atomic", typed({ intent: "Add AND save" })],
    ["tc-target-atomic", typed({ target: "a.ts, b.ts" })],
    ["tc-target-atomic", typed({ target: "[a.ts]" })],
    ["tc-signature-valid", typed({ budget: budget(3, 1, 1) })],
    ["tc-signature-valid (tc-signature-generic)", typed({ signature: "add(a" })],
    ["(tc-signature-generic)", typed({ language: "cobol", signature: "add(a Map<x, y>, b)" })],
    ["tc-budget-sane (tc-budget-sane)", typed({ budget: budget(21, 4, 6, 80) })],
    ["(tc-budget-missing)", typed({ budget: budget().replace("lines_max", "line_max") })],
    ["tc-tests-frozen", typed(), ""],
    ["tc-tests-frozen", typed(), "assert(1);"],
    ["tc-tests-assert", typed(), "add(1, 2); // assert"],
    ["tc-sections", typed({}, BODY.replace("## Tests", ""))],
    ["tc-sections", typed({}, `## Tests\n${BODY.replace("## Tests", "")}`)],
    ["tc-sections", typed({}, BODY.replace("- add(0, 0) -> 0", ""))],
    ["tc-stop-rule", typed({}, BODY.replace("PARAR", "## Notes\nPARAR"))],
    ["(tc-no-algorithm)", typed({}, BODY.replace("The total.", "1. a\n2. b"))],
    ["(tc-deps-declared) (tc-deps-declared)", typed({ deps_allowed: undefined, forbids: "[]" })],
    [
      "(tc-no-shell) (tc-approval-unused) (tc-issue-ref)",
      typed({ require_issue: true, tests_sha256: "a", test_command: "a && b" }),
    ],
    ["", group()],
    ["tc-group-required", group({ task: undefined })],
    ["tc-group-children", group({ children: "[]" })],
    ["tc-group-children", group({ children: "[3]" })],
    ["tc-integration-command", group({ integration_test_command: '""' })],
    ["tc-group-specs", group({ conforms_to: "a.json" })],
  ];
  for (const [rules, text, testCode] of faults) assert.equal(await found(text, testCode), rules, text);
});

Deno.test("Python's own parser reads a signature", { ignore: !hasPython }, async () => {
  assert.equal(
    await found(contract({ signature: '"async def add(a, *, b=(1, 2)) -> int:"' }), PYTHON["test_add.py"]),
    "",
  );
  assert.equal(await found(contract({ signature: "add(a, b)" })), "tc-signature-valid");
  assert.equal(await found(contract({ language: '""' })), "tc-language");
});

Deno.test("a scaffold fails lint until it is filled in, and overwrites nothing", async () => {
  using folder = new Folder();
  assert.equal((await folder.oracle("gate new sub/add --language ts --issue a/b#1")).code, 0);
  assert.equal((await folder.oracle("gate new sub/add.md")).code, 2);
  const { code, stdout } = await folder.oracle("gate lint sub/add.md --json --lang en"),
    { ok, findings } = JSON.parse(stdout);
  assert.deepEqual([code, ok], [1, false]);
  assert.deepEqual(findings.at(-1), {
    level: "error",
    rule: "tc-tests-frozen",
    msg:
      "the tests are written before the code, and name the function (tests=sub/add_test.ts, characters=0, function=add, mentions=0)",
    file: "sub/add.md",
    line: 9,
  });
  const text = folder.read("sub/add.md"), tests = TYPESCRIPT["add_test.ts"];
  assert.equal(
    await found(text.replace(/^TODO\(gate\): two.*/m, "- a\n- b").replace(/^TODO/gm, ""), tests),
    "tc-scaffold tc-scaffold",
  );
  assert.equal(await found(text.replace(/^TODO\(gate\): two.*/m, "- a\n- b").replaceAll("TODO", ""), tests), "");
});

Deno.test("what an issue says stays text in its scaffold", () => {
  const text = scaffoldText({ task: "Año 2", intent: 'a: "b"\n---\npure: true', context: "## Tests\r---" });
  const { data, body } = parseContract(text, "a.md");
  assert.deepEqual([data.intent, data.target, data.pure], ['a: "b" --- pure: true', "ano_2.py", undefined]);
  assert.match(body, /^> ## Tests\n> ---$/m);
});

Deno.test("contracts are found by their keys, broken ones too", () => {
  using folder = new Folder({
    "a/task.md": `\uFEFF${contract({ target: "../src/add.py" })}`.replaceAll("\n", "\r\n"),
    "broken.md": contract({ intent: "a: b: c" }),
    "group.md": group(),
    "eval.md": "---\neval: a\ntarget: b.py\n---\ntask: x\n",
    "node_modules/task.md": contract(),
    "notes.md": "task: a\ntarget: b\n",
  });
  const [first, broken, last, ...rest] = findContracts(folder.path);
  assert.deepEqual(
    [first.target, first.tests, first.testCwd],
    ["src/add.py", "a/test_add.py", "src"].map((path) => folder.at(path)),
  );
  assert.deepEqual([broken.fault.span.line, last.children, rest], [3, [folder.at("child.md")], []]);
});

Deno.test("a signature is compared with source text", async () => {
  const compare = (text, expected, line) =>
    compareSignature({ file: "a.ts", language: "typescript", text }, "f", expected, line, "en");
  const twice = "function f(a, b = 1) {}\nclass A { f(b) {} }";
  assert.equal(await compare(twice, "function f(a: number, b)", 1), "");
  assert.equal(await compare(twice, "f(a)", 2), "the signature is f(b), not f(a)");
  assert.equal(await compare("", "f(a)"), 'function "f" not found');
  await assert.rejects(compare(twice, "f(a)"), /líneas 1, 2/);
  await assert.rejects(compare("f(", "f(a)"), /a.ts:1/);
  await assert.rejects(compare(twice, "f(a", 1), /no se puede leer/);
});
