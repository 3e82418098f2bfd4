/** A small KDD repository that passes, and ways to vary it. */
import { sha256 } from "../../../app/system/hash.ts";

export const TESTS = "from src.add import add\n\nassert add(1, 2) == 3\n";
export const BODY = `
## Interface
Two numbers.
## Intent
The total.
## Invariants
Order does not matter.
## Examples
- add(1, 2) is 3
- add(0, 0) is 0
## Do / Don't
No rounding.
## Tests
Worked cases.
## Constraints
- PARAR y reportar si no entra.
`;

const NODE = { type: "'Concept'", title: "Sums", description: "What a sum is", tags: "['math']" };
const TERMS = {
  ...NODE,
  type: "'Task Contract'",
  task: "add",
  intent: "Add two numbers and return the total",
  target: "src/add.py",
  signature: '"def add(a, b):"',
  test_command: "python3 -m tests.check_add",
  budget: "\n  cyclomatic_max: 30",
  tests: "tests/check_add.py",
  tests_sha256: `"${sha256(TESTS)}"`,
  touch_only: "['src/*']",
  deps_allowed: "[]",
  forbids: "['network']",
};

function page(keys, body) {
  const lines = Object.entries(keys).filter(([, value]) => value !== undefined);
  return `---\n${lines.map(([key, value]) => `${key}: ${value}\n`).join("")}---\n${body}`;
}

export const CONTRACT = "knowledge/contracts/add.md";

/** Values are as typed; undefined drops the key. */
export const node = (changes = {}, body = "") => ({ "knowledge/sums.md": page({ ...NODE, ...changes }, body) });
export const contract = (changes = {}, body = BODY) => ({ [CONTRACT]: page({ ...TERMS, ...changes }, body) });

export const REPOSITORY = {
  ...node(),
  ...contract(),
  "knowledge/contracts/TEMPLATE-task.md": contract({ target: "<file>", tests_sha256: "<hash>" })[CONTRACT],
  "knowledge/index.md": "- [Sums](sums.md)\n- [Contracts](./contracts/)\n",
  "knowledge/figure.png": "",
  "src/add.py": "def add(a, b):\n    return a + b\n",
  "tests/check_add.py": TESTS,
};

/** As ccdd-gate's own repository has them. */
export const OLDER = contract({
  intent: "Add two numbers",
  target: "../../src/add.py",
  tests: "../../tests/check_add.py",
  test_cwd: "../..",
  budget: "{ cyclomatic_max: 3 }",
  tests_sha256: undefined,
  touch_only: undefined,
}, BODY.replace("## Interface\nTwo numbers.\n## Intent", "## Intent\nTwo numbers.\n## Interface"));
