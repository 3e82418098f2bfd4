import assert from "node:assert/strict";
import { languageOfFile } from "../../profiles/mod.ts";
import { testsIn } from "../../profiles/tests.ts";
import { isInstalled } from "../support/command.ts";

const hasPython = await isInstalled("python3", "--version");

async function found(file, text) {
  const [{ tests, error }] = await testsIn([{ file, language: languageOfFile(file), text }]);
  return error?.line ??
    tests.map(({ groups, name, line, endLine }) => `${[...groups, name].join("/")} ${line}-${endLine}`);
}

Deno.test("testsIn() finds Python's tests, from their first decorator", { ignore: !hasPython }, async () => {
  const text = `# 😀é
@mark
@other
def test_a():
    def test_inner(): pass
class TestB:
    async def test_c(self): pass
    def helper(self): pass
class Plain:
    def test_d(self): pass
@pytest.fixture
def test_data(): pass
`;
  assert.deepEqual(await found("test_a.py", text), ["test_a 2-5", "TestB/test_c 7-7"]);
  assert.equal(await found("test_a.py", "\ndef ("), 2);
});

Deno.test("testsIn() finds a script's tests under any alias", async () => {
  const text = `import check, { describe as group } from "node:test";
group("g", () => {
  check.skip("a", async (t) => {
    await t.test("b", () => pattern.test("text"));
  });
  it.each([1])(\`c \${n}\`, () => {});
});
Deno.test({ name: "d", fn() {} });
Deno.test(function e() {});
test.beforeEach(() => {});
const { it: should } = require("node:test");
should("f", shared);`;
  assert.deepEqual(await found("a.test.ts", text), [
    "g/a 3-5",
    "g/a/b 4-4",
    "g/`c ${n}` 6-6",
    "d 8-8",
    "e 9-9",
    "f 12-12",
  ]);
});

Deno.test("testsIn() finds Go's tests and Rust's inline ones", async () => {
  const go = 'package a\nfunc TestA(t *testing.T) {\n t.Run("b", func(t *testing.T) {})\n}\nfunc TestMain(m *M) {}';
  assert.deepEqual(await found("a_test.go", go), ["TestA 2-4", "TestA/b 3-3"]);
  const rust =
    "fn f() {}\n#[cfg(test)]\nmod tests {\n #[tokio::test]\n #[ignore]\n async fn a() {\n assert!(f());\n }\n}";
  assert.deepEqual(await found("lib.rs", rust), ["tests/a 4-8"]);
});
