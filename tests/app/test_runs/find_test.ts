import assert from "node:assert/strict";
import { basename } from "node:path";
import { findSuites } from "../../../app/test_runs/mod.ts";
import { filesOf } from "./project.ts";

async function found(texts, command) {
  return (await findSuites(filesOf(texts), command)).map(({ folder, env = {}, words: [program, ...args] }) =>
    [
      folder && `${folder}:`,
      ...Object.entries(env).map((pair) => pair.join("=")),
      basename(program).replace(/^python.*/, "python"),
      ...args,
    ]
      .filter(Boolean).join(" ")
  );
}

const scripts = (scripts) => JSON.stringify({ scripts });

Deno.test("a test script gives only its runner's own command", async () => {
  const others = { lint: "eslint .", fast: "jest -i", loop: "npm test" };
  for (
    const [test, expected] of Object.entries({
      "pnpm lint && vitest run --typecheck": ["vitest run --typecheck"],
      "node --test --test-only || true": ["node --test --test-only"],
      "cross-env TZ=UTC c8 --reporter lcov mocha -R dot --watch 'test/**/*.js' > log 2>&1": [
        "TZ=UTC mocha test/**/*.js",
      ],
      "npm run fast -- --coverage --reporters a b --silent": ["jest -i --silent"],
      "run-s lint fast": ["jest -i"],
      "yarn vitest watch --reporter=dot": ["vitest run"],
      "cd web && node --no-warnings node_modules/jest/bin/jest.js": ["web: NODE_OPTIONS=--no-warnings jest"],
      "npm run loop": [],
      "echo 'jest && mocha'": [],
    })
  ) assert.deepEqual(await found({ "package.json": scripts({ test, ...others }) }), expected, test);
});

Deno.test("a command is its runner, or else runs in the shell", async () => {
  for (
    const [command, expected] of Object.entries({
      "uv run --frozen python -m pytest -x --cov=a -k 'a or b' | tail": "python -m pytest -k a or b",
      "coverage run -m unittest discover -s t": "python -m unittest discover -s t",
      "npx --yes jest src": "jest src",
      "npm test -- a.js": "mocha a.js",
      "go test -cover -race ./...": "go test -race ./...",
      "make test": "sh -c make test",
      "pytest $FILES": "sh -c pytest $FILES",
      "if false; then\npytest\nfi": "sh -c if false; then\npytest\nfi",
    })
  ) assert.deepEqual(await found({ "package.json": scripts({ test: "mocha" }) }, command), [expected]);
});

Deno.test("each language's suites are listed once, and examples and fixtures never", async () => {
  const tree = {
    "package.json": scripts({ test: "vitest" }),
    "packages/a/package.json": scripts({ test: "vitest" }),
    "packages/a/a.test.ts": "",
    "api/pyproject.toml": "[tool.pytest.ini_options]",
    "api/tests/test_a.py": "def test_a(): pass",
    "api/inner/pyproject.toml": "",
    "api/inner/test_b.py": "def test_b(): pass",
    "go/go.mod": "",
    "go/a/a_test.go": "",
    "rs/Cargo.toml": "[workspace]",
    "rs/a/Cargo.toml": "[package]",
    "examples/x/Cargo.toml": "[package]",
    "tests/broken/Cargo.toml": "[package]",
  };
  const rest = ["go: go test ./...", "rs: cargo test --workspace"];
  assert.deepEqual(await found(tree), ["api: python -m pytest", "vitest run", ...rest]);
  assert.deepEqual(
    await found({
      ...tree,
      "package.json": scripts({ test: "pnpm -r test" }),
      "api/pyproject.toml": '[tool.pytest]\ntestpaths = ["tests"]',
    }),
    ["api: python -m pytest", "api/inner: python -m pytest", "packages/a: vitest run", ...rest],
  );
  const narrowed = await found({ ...tree, "vitest.config.ts": 'export default { test: { include: ["src/*.ts"] } }' });
  assert.deepEqual(narrowed.slice(1, 3), ["vitest run", "packages/a: vitest run"]);
});

Deno.test("a parent's settings are read as often for many packages as for one", async () => {
  const readsFor = async (count) => {
    const packages = Array.from(
      { length: count },
      (_, at) => [`packages/p${at}/package.json`, scripts({ test: "jest" })],
    );
    const files = filesOf({ "package.json": scripts({ test: "mocha" }), ...Object.fromEntries(packages) });
    let reads = 0;
    const read = (path) => {
      if (path === "package.json") reads++;
      return files.read(path);
    };
    assert.equal((await findSuites({ ...files, read })).length, count + 1);
    return reads;
  };
  assert.equal(await readsFor(200), await readsFor(1));
});
