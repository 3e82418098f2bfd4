import assert from "node:assert/strict";
import { isInstalled } from "../../support/command.ts";
import { assertRows, chosen, Project } from "./project.ts";

const ignore = !await isInstalled("python3", "-m", "pytest", "--version");
const CLASSES = `import unittest
class T(unittest.TestCase):
    def test_sub(self):
        for i in (1, 2):
            with self.subTest(i=i): self.assertEqual(i, 2)
    def test_ok(self): pass
    @unittest.expectedFailure
    def test_known(self): self.fail()
class U(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise ValueError("boom")
    def test_u(self): pass
@unittest.skip("why")
class V(unittest.TestCase):
    def test_v(self): pass
`;
const SHARED = {
  "tests/test_a.py": CLASSES,
  "tests/test_b.py": "import nope",
  "tests/test_c.py": "raise SystemExit(0)",
};
const ROWS = {
  "tests/test_a.py::T::test_sub": ["failed", /^AssertionError: 1 != 2/],
  "tests/test_a.py::T::test_ok": "passed",
  "tests/test_a.py::T::test_known": "expected_failure",
  "tests/test_a.py::U::test_u": ["error", /^ValueError: boom$/],
  "tests/test_a.py::V::test_v": ["skipped", /^why$/],
  "tests/test_b.py::": ["error", /^ModuleNotFoundError: No module named 'nope'$/],
  "tests/test_c.py::": ["error", /^SystemExit: 0$/],
};

Deno.test("pytest gives every row despite the project's settings, and leaves nothing behind", { ignore }, async () => {
  using project = new Project({
    ...SHARED,
    "pytest.ini": "[pytest]\naddopts = -x -qq --doctest-modules --junitxml=out.xml --ignore tests/test_c.py",
    "lib.py": '"""\n>>> 1 + 1\n3\n"""',
    "tests/test_p.py":
      `import pytest\n@pytest.mark.parametrize("x", ["a 'b'", "::]"])\ndef test_p(x): assert x == "::]"`,
  });
  const before = project.listing;
  const { "tests/test_c.py::": _, ...rows } = ROWS;
  assertRows(await project.run(), {
    ...rows,
    "lib.py::lib": ["failed", /expected: 3\nactual: 2/],
    "tests/test_p.py::test_p[a 'b']": ["failed", /^AssertionError: assert "a 'b'" == '::]'/],
    "tests/test_p.py::test_p[::]]": "passed",
  });
  assert.deepEqual(project.listing, before);
  const gone = Array.from({ length: 20000 }, (_, i) => `tests/test_p.py::test_gone[${i}]`);
  const only = chosen("tests/test_p.py::test_p[::]]", "tests/gone.py::test_a", ...gone);
  assertRows(await project.run({ only }), { "tests/test_p.py::test_p[::]]": "passed" });
  assert.match((await project.reproduce("tests/test_p.py::test_p[a 'b']")).stdout, /^F\n/);
});

Deno.test("unittest gives the same rows, and runs only those asked for", { ignore }, async () => {
  using project = new Project(SHARED, "python3 -m unittest discover -s tests -f");
  assertRows(await project.run(), ROWS);
  const id = "tests/test_a.py::T::test_ok";
  assertRows(await project.run({ only: chosen(id, "tests/test_a.py::T::gone") }), { [id]: "passed" });
  assert.match((await project.reproduce(id)).stderr, /test_b/);
});

Deno.test("a Python test that ends the process, or never ends, keeps the rows before it", { ignore }, async () => {
  const tests = (body) => ({
    "test_a.py":
      `import os, time, unittest\nclass T(unittest.TestCase):\n def test_1(self): pass\n def test_2(self): ${body}`,
  });
  for (const runner of ["pytest", "unittest"]) {
    using project = new Project(tests("os._exit(0)"), `python3 -m ${runner}`);
    assertRows(await project.run(), { "test_a.py::T::test_1": "passed" }, "cut_short");
  }
  using project = new Project(tests("time.sleep(600)"), "python3 -m unittest");
  assert.equal((await project.run({ seconds: 0.5 })).ending, "timeout");
});
