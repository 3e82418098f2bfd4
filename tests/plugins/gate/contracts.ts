/** Contracts for the tests and for the parity run: one that passes, and ways to vary it. */
export const BODY = `
## Intent
The total.
## Interface
Two numbers in, one out.
## Invariants
Order does not matter.
## Examples
- add(1, 2) -> 3
- add(0, 0) -> 0
## Do / Don't
No rounding.
## Tests
Worked cases.
## Constraints
PARAR si no entra.
`;

const page = (keys, body) =>
  `---\n${
    Object.entries(keys).filter(([, value]) => value !== undefined).map(([key, value]) => `${key}: ${value}\n`).join("")
  }---\n${body}`;

export const budget = (cyclomatic = 3, nesting = 1, params = 2, lines = 10) =>
  `{cyclomatic_max: ${cyclomatic}, nesting_max: ${nesting}, params_max: ${params}, lines_max: ${lines}}`;

/** Values are YAML; undefined drops the key. */
export const contract = (changes = {}, body = BODY) =>
  page({
    task: "add",
    intent: "Add two numbers",
    target: "add.py",
    signature: "def add(a, b)",
    budget: budget(),
    tests: "test_add.py",
    test_command: "python3 test_add.py",
    deps_allowed: "[]",
    forbids: "[io]",
    ...changes,
  }, body);

export const group = (changes = {}) =>
  page({
    kind: "group",
    task: "sums",
    intent: "Compose the sums",
    children: "[child.md]",
    integration_test_command: "python3 test_add.py",
    ...changes,
  }, "");

export const PYTHON = {
  "task.md": contract(),
  "add.py": "def add(a, b):\n    return a + b\n",
  "test_add.py": "from add import add\n\nassert add(1, 2) == 3\n",
};

export const typed = (changes = {}, body = BODY) =>
  contract({
    language: "typescript",
    target: "add.ts",
    signature: '"function add(a: number, b: number): number"',
    tests: "add_test.ts",
    test_command: JSON.stringify(`'${Deno.execPath()}' test --no-check --no-config add_test.ts`),
    ...changes,
  }, body);

export const TYPESCRIPT = {
  "task.md": typed(),
  "add.ts": "export function add(a: number, b: number): number {\n  return a + b;\n}\n",
  "add_test.ts":
    'import assert from "node:assert";\nimport { add } from "./add.ts";\nDeno.test("adds", () => assert.equal(add(1, 2), 3));\n',
};

/** Where the command is not what is under test. */
export const passing = () => Promise.resolve({ ending: "exit", code: 0, stdout: "1 passed", stderr: "" });

export const NO_PROJECT = { lang: "es", projectIfAny: () => undefined };
