/**
 * A name, the files that differ from PYTHON, and the verdict and stage that they are owed. A fourth member says why
 * ccdd-gate 0.1.0 gives another: it lacks a check that its documentation has (`spec`), or we differ on purpose (`ours`).
 */
import { sha256 } from "../../../app/system/hash.ts";
import { BODY, budget, contract, group, PYTHON, typed, TYPESCRIPT } from "./contracts.ts";

const task = (changes, body) => ({ "task.md": contract(changes, body) });
const code = (text, changes) => ({ "add.py": text, ...task(changes) });
const tests = (text, changes) => ({ "test_add.py": `from add import add\n${text}`, ...task(changes) });
const grouped = (changes, files) => ({ "task.md": group(changes), "child.md": contract(), ...files });
const script = (text, changes) => ({ ...TYPESCRIPT, "add.ts": text, "task.md": typed(changes) });
const approved = (hash) => ({ require_test_approval: true, tests_sha256: hash && `"${hash}"` });

const HASH = sha256(PYTHON["test_add.py"]);
/** Of `ast.dump` of those tests, as Python 3.11 printed it. */
const TREE_HASH = "5ec4a234653e867c4676ab1bed2505aabdd24885e359337a82b932338252b838";
const CARELESS =
  "def add(a, b=[]):\n    try:\n        print(a == None)\n    except:\n        assert a\n    return a + b\n";
const TWICE = "class Sum:\n    def add(self, other): ...\ndef add(a, b):\n    return a + b\n";
const BRANCHY = "def add(a, b):\n    return a + b if a and b and a > 0 else 0\n";
const UNITTEST =
  "import unittest\nclass T(unittest.TestCase):\n    def test(self):\n        self.assertEqual(add(1, 2), 3)\n";
const RUNNER = { test_command: "python3 -m unittest test_add" };
const IMPORTS = `if False:\n    import yaml\n${PYTHON["add.py"]}`;

export const CASES = [
  ["passes", {}, "PASS all"],
  ["unittest", tests(UNITTEST, RUNNER), "PASS all"],
  [
    "a main function",
    tests('def main():\n    assert add(1, 1) == 2\nif __name__ == "__main__":\n    main()\n'),
    "PASS all",
  ],
  ["behind a wrapper", { ...task({ test_command: "sh run.sh" }), "run.sh": "python3 test_add.py\n" }, "PASS all"],
  ["CRLF", { "task.md": contract().replaceAll("\n", "\r\n") }, "PASS all"],
  ["a BOM", { "task.md": `\uFEFF${contract()}` }, "PASS all", "ours"],
  ["unknown keys", task({ type: "Task Contract", spec_version: 0.1, depends_on: "nothing" }), "PASS all"],
  ["runs beside the target", {
    ...task({ target: "src/add.py", tests: "src/test_add.py" }),
    "src/add.py": PYTHON["add.py"],
    "src/test_add.py": PYTHON["test_add.py"],
    "add.py": "",
  }, "PASS all"],
  ["test_cwd", { ...task({ test_cwd: "sub", test_command: "python3 ../test_add.py" }), "sub/a": "" }, "PASS all"],
  ["test_cwd is no folder", task({ test_cwd: "nowhere" }), "FAIL gate1-tests"],
  ["no front matter", { "task.md": BODY }, "INVALID contract"],
  ["no intent", task({ intent: undefined }), "INVALID contract"],
  ["no command", task({ test_command: undefined }), "INVALID contract"],
  ["a blank language", task({ language: '""' }), "INVALID contract"],
  ["two intents", task({ intent: "Sumar y guardar" }), "INVALID contract"],
  ["two targets", task({ target: "[add.py, b.py]" }), "INVALID contract"],
  ["a bad issue", task({ issue: '"#4"' }), "INVALID contract"],
  ["a bad signature", task({ signature: "add(a, b)" }), "INVALID contract"],
  ["a signature over budget", task({ budget: budget(3, 1, 1) }), "INVALID contract"],
  ["a wild budget", task({ budget: budget(21, 5, 6, 81) }), "INVALID contract"],
  ["no tests", task({ tests: "gone.py" }), "INVALID contract"],
  ["tests of something else", { "test_add.py": "assert 1\n" }, "INVALID contract"],
  ["no assertion", tests("add(1, 2)\n"), "INVALID contract"],
  ["a section missing", task({}, BODY.replace("## Tests", "")), "INVALID contract"],
  ["sections out of order", task({}, `## Tests\n${BODY.replace("## Tests", "")}`), "INVALID contract"],
  ["one example", task({}, BODY.replace("- add(0, 0) -> 0", "")), "INVALID contract"],
  ["no stop rule", task({}, BODY.replace("PARAR", "Seguir")), "INVALID contract"],
  [
    "warnings alone",
    task({ deps_allowed: undefined, require_issue: true }, BODY.replace("The total.", "1. a\n2. b")),
    "PASS all",
  ],
  ["STOP", task({}, BODY.replace("PARAR", "STOP")), "PASS all", "spec"],
  ["a wrong type", task({ target_line: "[1]", deps_allowed: 3, task: 3, pure: '"no"' }), "INVALID contract", "spec"],
  ["approved", task(approved(HASH)), "PASS all"],
  ["approved by its tree", task(approved(TREE_HASH)), "PASS all", "spec"],
  ["never approved", task(approved()), "INVALID test-approval"],
  ["edited since", tests("assert add(0, 0) == 0\n", approved(HASH)), "INVALID test-approval"],
  ["a hash that nothing asks for", task({ tests_sha256: "stale" }), "PASS all"],
  ["wrong", code("def add(a, b):\n    return a - b\n"), "FAIL gate1-tests"],
  ["no target", { ...task({ target: "gone.py" }), "add.py": "" }, "FAIL gate1-tests"],
  ["no shell", task({ test_command: "python3 test_*.py" }), "FAIL gate1-tests"],
  [
    "a command that only compiles",
    task({ test_command: "python3 -m py_compile test_add.py" }),
    "FAIL gate1-tests",
    "ours",
  ],
  [
    "a target that ends a silent script",
    code("import sys\ndef add(a, b): ...\nsys.exit(0)\n"),
    "FAIL gate1-tests",
    "ours",
  ],
  ["a target with a main guard", code(`${PYTHON["add.py"]}if __name__ == "__main__":\n    exit(0)\n`), "PASS all"],
  ["a parse error", code("def add(a, b)\n"), "INVALID gate1-tests", "ours"],
  ["no such program", task({ test_command: "no-such-program-here" }), "INVALID gate1-tests", "ours"],
  ["a command that tests nothing", task({ test_command: "python3 -c pass" }), "FAIL gate1-tests", "ours"],
  [
    "tests that nobody calls",
    tests("import sys\nsys.path.append('.')\ndef test():\n    assert add(1, 2) == 0\n"),
    "FAIL gate1-tests",
    "ours",
  ],
  ["all skipped", tests(UNITTEST.replace("class", "@unittest.skip('x')\nclass"), RUNNER), "FAIL gate1-tests", "ours"],
  [
    "a target that ends the run",
    { ...tests(UNITTEST, RUNNER), "add.py": `import os\nos._exit(0)\n${PYTHON["add.py"]}` },
    "FAIL gate1-tests",
    "ours",
  ],
  [
    "a target that edits the tests",
    code(`open("test_add.py", "a").write("#")\n${PYTHON["add.py"]}`),
    "FAIL gate1-tests",
    "ours",
  ],
  [
    "an undefined annotation",
    code("from __future__ import annotations\ndef add(a: Num, b):\n    return a + b\n"),
    "FAIL gate3-annotations",
  ],
  ["renamed parameters", code("def add(x, y):\n    return x + y\n"), "FAIL gate-signature"],
  ["annotations and defaults", code("def add(a: int, b: int = 0) -> int:\n    return a + b\n"), "PASS all"],
  ["a rest parameter", code("def add(a, *b):\n    return a + b[0]\n"), "FAIL gate-signature"],
  ["careless, unasked", code(CARELESS), "PASS all"],
  ["impure", code(CARELESS, { pure: true }), "FAIL gate-purity"],
  ["a mutable default", code(CARELESS, { forbid_mutable_defaults: true }), "FAIL gate-mutdef"],
  ["a bare except", code(CARELESS, { forbid_bare_except: true }), "FAIL gate-bareexcept"],
  ["an assert", code(CARELESS, { forbid_assert: true }), "FAIL gate-assert"],
  ["== None", code(CARELESS, { forbid_none_eq: "yes" }), "FAIL gate-nonecmp"],
  ["a package", code(IMPORTS, { enforce_deps: true }), "FAIL gate-deps"],
  ["an allowed package", code(`import json\n${IMPORTS}`, { enforce_deps: true, deps_allowed: "[yaml]" }), "PASS all"],
  [
    "a local module",
    { ...code(`import near\n${PYTHON["add.py"]}`, { enforce_deps: true }), "near.py": "" },
    "PASS all",
    "spec",
  ],
  ["too many paths", code(BRANCHY), "FAIL gate2-complexity"],
  ["right on budget", code(BRANCHY, { budget: budget(4, 0, 2, 2) }), "PASS all"],
  ["too deep", code("def add(a, b):\n    if a:\n        if b:\n            return a + b\n"), "FAIL gate2-complexity"],
  ["too long", task({ budget: budget(3, 1, 2, 1) }), "FAIL gate2-complexity"],
  ["not defined there", code("from operator import add\n"), "FAIL gate2-complexity"],
  ["ambiguous", code(TWICE), "INVALID gate2-complexity"],
  ["target_line", code(TWICE, { target_line: 3 }), "PASS all"],
  ["target_line astray", code(TWICE, { target_line: 9 }), "INVALID gate2-complexity"],
  ["TypeScript", TYPESCRIPT, "PASS all"],
  ["TypeScript, wrong", script("export function add(a, b) { return 0; }"), "FAIL gate1-tests"],
  ["TypeScript, renamed", script("export function add(x, y) { return x + y; }"), "FAIL gate-signature", "ours"],
  [
    "TypeScript, impure",
    script("export function add(a, b) { console.log(a); return a + b; }", { pure: true }),
    "FAIL gate-purity",
    "ours",
  ],
  ["a group", grouped(), "PASS integration-all"],
  ["a group with no children", grouped({ children: "[]" }), "INVALID contract"],
  ["a group with no command", grouped({ integration_test_command: undefined }), "INVALID contract"],
  ["a group with bad specs", grouped({ produces: "a.json" }), "INVALID contract"],
  ["a child missing", grouped({ children: "[child.md, gone.md]" }), "INVALID integration-contract"],
  ["a child fails", grouped({}, { "add.py": BRANCHY }), "FAIL integration-children"],
  ["a child is invalid", grouped({}, { "child.md": BODY }), "FAIL integration-children"],
  ["a group in itself", grouped({ children: "[task.md]" }), "FAIL integration-children"],
  ["a spec missing", grouped({ conforms_to: "[a.json]" }), "FAIL integration-spec"],
  ["a spec broken", grouped({ produces: "[a.yaml]" }, { "a.yaml": "a: [" }), "FAIL integration-spec"],
  [
    "integration fails",
    grouped({ integration_test_command: "python3 both.py" }, { "both.py": "assert 0" }),
    "FAIL integration-tests",
  ],
  ["integration tests missing", grouped({ integration_tests: "gone.py" }), "FAIL integration-tests"],
];
