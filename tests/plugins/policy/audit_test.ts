import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { observeAudits } from "../../../plugins/policy/audit.ts";
import { Folder, isInstalled } from "../../support/command.ts";

const ignore = !await isInstalled("python3", "--version");
const contract = (name, target, tests, command = `python3 -B ${tests}`) =>
  `---\ntask: ${name}\ntarget: ${target}\nsignature: "def ${name}(a)"\ntests: ${tests}\ntest_command: ${command}\ntest_cwd: .\n---\n`;
const group = (...children) => `---\nkind: group\ntask: g\nchildren: [${children}]\nintegration_test_command: a\n---\n`;

async function audited(folder, ...audits) {
  const report = decide(await observeAudits(folder.path, { audits }));
  return { code: report.exitCode, ...report.sensed.json };
}

Deno.test("composition needs a group, or tests with no mocks", { ignore }, async () => {
  const importing = {
    real: "from pkg.leaf import leaf",
    mocked: "from pkg import leaf",
    untested: "from .pkg import leaf",
  };
  using folder = new Folder({
    "leaf.md": contract("leaf", "pkg/leaf.py", "test_leaf.py"),
    "pkg/leaf.py": "def leaf(a): return a",
    ...Object.fromEntries(
      Object.entries({ ...importing, other: "import pkg.leafy" }).flatMap(([name, line]) => [
        [`${name}.md`, contract(name, `${name}.py`, `test_${name}.py`)],
        [`${name}.py`, `${line}\ndef ${name}(a): pass`],
      ]),
    ),
    "test_real.py": "# no mock here\nassert 1",
    "test_mocked.py": "from unittest import mock",
  });
  const { code, composition } = await audited(folder, "composition");
  assert.equal(code, 1);
  assert.deepEqual(composition.ungated_composition, [
    { contract: "mocked.md", composes: ["leaf"], behavior_verified: false },
    { contract: "real.md", composes: ["leaf"], behavior_verified: true },
    { contract: "untested.md", composes: ["leaf"], behavior_verified: false },
  ]);
  folder.write({ "group.md": group("mocked.md", "untested.md", "leaf.md") });
  assert.equal((await audited(folder, "composition")).code, 0);
});

Deno.test("composition, orphans and annotations in TypeScript, and what cannot be audited", async () => {
  using folder = new Folder();
  const all = () => audited(folder, "composition", "orphans", "annotations");
  assert.equal((await all()).code, 1, "no contract is nothing measured");
  folder.write({
    ...Object.fromEntries(
      ["a", "b", "c"].map((name) => [`${name}.md`, contract(name, `src/${name}.ts`, `${name}.ts`)]),
    ),
    "src/a.ts": "export function a(x: Gone) {}",
    "src/b.ts": `import { a } from "./a.js";`,
    "src/c.ts": `import type { a } from "./a.ts";`,
    "b.ts": `vi.mock("./src/a.js");`,
    "src/glue.js": "run();",
    "src/data.ts": "export const N = 1;",
    "src/d.test.ts": "run();",
    "tool.py": "run()",
  });
  const { code, composition, orphans, annotations } = await all();
  assert.equal(code, 1);
  assert.deepEqual(composition.behavior_unverified.map((each) => each.contract), ["b.md"]);
  assert.deepEqual(orphans.orphans, ["src/glue.js"]);
  assert.deepEqual(annotations, { checked: 3, failures: [{ target: "src/a.ts", detail: "Gone" }] });
  folder.write({ "src/a.ts": "export function a() {}", "b.ts": "", "src/glue.js": "" });
  assert.equal((await all()).code, 0);
  for (const [name, text] of [["src/c.ts", "let ("], ["c.md", "---\ntask: [\ntarget: a\n---\n"]]) {
    folder.write({ [name]: text });
    assert.equal((await all()).verdict, "INVALID");
  }
});

Deno.test("gate audit mutates each contract's own function under its own tests", { ignore }, async () => {
  const code = "def big(a):\n    return a > 2\n\ndef twice(a):\n    return a + a\n";
  using folder = new Folder({
    "work/big.md": contract("big", "both.py", "test_big.py"),
    "work/twice.md": contract("twice", "both.py", "test_twice.py"),
    "work/both.py": code,
    "work/test_big.py": "from both import big\nassert big(9)",
    "work/test_twice.py": "from both import twice\nassert twice(3) == 6",
  });
  const weak = await folder.oracle("gate audit work --json"), [big, twice] = JSON.parse(weak.stdout).mutation.contracts;
  assert.equal(weak.code, 1, weak.output);
  assert.ok(big.survived.length > 0 && big.survived.every((each) => each.endsWith("@L2")));
  assert.deepEqual([twice.survived, twice.mutation_score], [[], 1]);
  assert.match(weak.stdout, /"archivo": ?"work\/both.py"/);
  assert.equal((await folder.oracle("gate auditar work/twice.md")).code, 0);
  folder.write({ "work/test_twice.py": "assert False" });
  const red = await folder.oracle("gate audit work/twice.md --only mutation --lang en");
  assert.deepEqual([red.code, /do not pass even with no mutation/.test(red.stdout)], [2, true]);
  assert.equal(folder.read("work/both.py"), code);
});
