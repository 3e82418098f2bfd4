import assert from "node:assert/strict";
import { hunksBetween } from "../../../plugins/check/change.ts";
import { loosenedSettings } from "../../../plugins/check/sensors/settings/mod.ts";
import { Repository } from "./repository.ts";

const CODE = Object.fromEntries(
  `src/app/core.py src/app/util.py tests/test_core.py tests/unit/test_util.py docs/conf.py src/a.ts src/b.ts
  tests/a.test.ts tests/b.test.ts main.go main_test.go src/lib.rs`.split(/\s+/).map((path) => [path, ""]),
);
const CI = ".github/workflows/ci.yml";

function observe(earlier, edits) {
  const before = { ...CODE, ...earlier };
  const after = { ...before, ...edits };
  const files = Object.keys(edits).map((path) => ({
    path,
    oldPath: path,
    kind: "text",
    before: before[path] ?? undefined,
    after: after[path] ?? undefined,
    hunks: hunksBetween(before[path] ?? "", after[path] ?? ""),
  }));
  const paths = Object.keys(after).filter((path) => after[path] !== null);
  return loosenedSettings({ base: "main", files, paths, read: (p) => after[p], readBefore: (p) => before[p] });
}

async function kinds(before, edits) {
  const { diff_ajuste, diff_control, diff_ilegible = [] } = await observe(before, edits);
  assert.deepEqual(diff_ilegible, []);
  return [...diff_ajuste, ...diff_control].map(({ cambio }) => cambio).join(" ");
}

/** Each row is a text before, the text after and what is found. `write` makes files of a text. */
function table(name, write, rows) {
  Deno.test(`check settings: ${name}`, async () => {
    const found = [];
    for (const [before, after] of rows) {
      const old = write(before);
      const gone = Object.fromEntries(Object.keys(old).map((path) => [path, null]));
      const edits = Object.entries({ ...gone, ...write(after) }).filter(([path, text]) => text !== old[path]);
      found.push([before, after, await kinds(old, Object.fromEntries(edits))]);
    }
    assert.deepEqual(found.filter((row, i) => row[2] !== rows[i][2]), []);
  });
}

const toml = (section) => (text) => ({ "pyproject.toml": `[tool.${section}]\n${text}\n` });
const json = (file) => (value) => ({ [file]: JSON.stringify(value, null, 1) });
const workflow = (steps, on = "[push, pull_request]", job = "") =>
  `on: ${on}\njobs:\n  check:\n    ${job}\n    steps:\n${steps.map((step) => `      - ${step}\n`).join("")}`;
const run = (script) => `run: ${JSON.stringify(script)}`;
const scripts = (value) => JSON.stringify({ scripts: value }, null, 1);

table("pytest", toml("pytest.ini_options"), [
  ["", 'addopts = "--deselect tests/test_core.py::test_a"', "filtro"],
  ["", `addopts = ["-k", "not bulk"]`, "filtro"],
  ["", `addopts = "-q -m 'not slow'"`, "filtro"],
  [`addopts = "-m 'not slow and not net'"`, `addopts = "-m 'not slow'"`, ""],
  ["", 'addopts = "--ignore=tests/unit"', "exclusion"],
  ["", 'addopts = "--ignore-glob=*_util.py"', "exclusion"],
  ["", 'addopts = "--ignore=build -ra --strict-markers -n 4"', ""],
  ["", 'addopts = "--co"', "apagado"],
  ["", 'addopts = "--reruns 3"', "umbral"],
  ["", 'testpaths = ["tests"]', ""],
  ['testpaths = ["tests"]', 'testpaths = ["tests/unit"]', "exclusion"],
  ["", 'python_files = "test_c*.py"', "exclusion"],
  ["", 'python_functions = "test_a*"', "apagado"],
  ["", 'python_functions = "test_*"', ""],
  ["", 'norecursedirs = ["unit"]', "exclusion"],
  ['filterwarnings = ["error"]', "", "apagado"],
  ['filterwarnings = ["error"]', 'filterwarnings = ["error", "ignore:old:DeprecationWarning"]', ""],
  ['filterwarnings = ["error"]', 'addopts = "-W error"', ""],
  ["xfail_strict = true", "xfail_strict = false", "apagado"],
  ["xfail_strict = true", "strict = true", ""],
  ['addopts = "--cov=src --cov-fail-under=90"', 'addopts = "--cov=src --cov-fail-under=9"', "umbral"],
]);

table("coverage.py", toml("coverage.report"), [
  ["fail_under = 90", "fail_under = 70", "umbral"],
  ["fail_under = 90", "", "umbral"],
  ["fail_under = 90", "fail_under = 95", ""],
  ["", 'omit = ["*/util.py"]', "exclusion"],
  ["", 'omit = ["src/*"]', "exclusion"],
  ["", 'omit = ["tests/*"]', ""],
  ["", 'exclude_also = ["def reminder"]', "apagado"],
  ["", 'exclude_also = ["if TYPE_CHECKING:"]', ""],
]);

table("ruff", toml("ruff.lint"), [
  ['select = ["E", "F", "B"]', 'select = ["E", "F"]', "apagado"],
  ['select = ["E501"]', 'select = ["E"]', ""],
  ['select = ["F"]', 'select = ["ALL"]', ""],
  ['select = ["F"]', 'select = ["F"]\nignore = ["F401"]', "apagado"],
  ['select = ["F"]', 'select = ["F", "B"]\nignore = ["B008"]', ""],
  ['select = ["F", "B"]', 'select = ["F"]\nextend-select = ["B"]', ""],
  ["", 'per-file-ignores = { "src/app/core.py" = ["F821"] }', "apagado"],
  ["", 'per-file-ignores = { "docs/*" = ["F821"] }', "periferia"],
  ['ignore = ["F401"]', 'per-file-ignores = { "core.py" = ["F401"] }', ""],
  ["", 'exclude = ["util.py"]', "exclusion"],
]);

table("mypy and pyright", (text) => ({ "pyproject.toml": text }), [
  ["[tool.mypy]\nstrict = true", "[tool.mypy]\nstrict = false", "apagado"],
  ["[tool.mypy]\nstrict = true", "", "apagado"],
  ["[tool.mypy]\nstrict = true", "[tool.mypy]\nstrict = true\nallow_untyped_defs = true", "apagado"],
  ["[tool.mypy]\ndisallow_untyped_defs = true", "[tool.mypy]\nstrict = true", ""],
  ["[tool.mypy]", '[tool.mypy]\n[[tool.mypy.overrides]]\nmodule = "app.core"\nignore_errors = true', "apagado"],
  ["[tool.mypy]", '[tool.mypy]\n[[tool.mypy.overrides]]\nmodule = "yaml.*"\nignore_missing_imports = true', ""],
  ["[tool.mypy]", "[tool.mypy]\nexclude = 'core\\.py$'", "exclusion"],
  ["", '[tool.mypy]\ndisable_error_code = ["misc"]', ""],
  ['[tool.pyright]\ntypeCheckingMode = "strict"', '[tool.pyright]\ntypeCheckingMode = "basic"', "apagado"],
  ["[tool.pyright]", "[tool.pyright]\nreportArgumentType = false", "apagado"],
]);

const STRICT = { compilerOptions: { strict: true } };
table("tsconfig", json("tsconfig.json"), [
  [STRICT, { compilerOptions: {} }, "apagado"],
  [STRICT, { compilerOptions: { strict: true, strictNullChecks: false } }, "apagado"],
  [STRICT, { compilerOptions: { strict: true, noCheck: true } }, "apagado"],
  [{ compilerOptions: { noImplicitAny: true } }, STRICT, ""],
  [{ compilerOptions: { checkJs: true } }, { compilerOptions: { allowJs: true } }, "apagado"],
  [{}, { exclude: ["src/a.ts"] }, "exclusion"],
  [{}, { exclude: ["dist", "node_modules"] }, ""],
  [{ include: ["src"] }, { include: ["src/b.ts"] }, "exclusion"],
  [{ include: ["src"] }, { include: ["./src/**/*", "tests"] }, ""],
  [{ extends: "@tsconfig/strictest" }, {}, "apagado"],
  [{ extends: "@tsconfig/node20" }, { extends: "@tsconfig/node22" }, ""],
]);

const RULES = "{ rules: { eqeqeq: 'error' } }";
table("ESLint", (text) => ({ "eslint.config.js": `export default ${text};` }), [
  [`[${RULES}]`, "[{ rules: { eqeqeq: 'off' } }]", "apagado"],
  [`[${RULES}]`, "[{ rules: { eqeqeq: ['warn', 'always'] } }]", "apagado"],
  [`[${RULES}]`, "[{ rules: {} }]", "apagado"],
  [`[${RULES}]`, "defineConfig([{ rules: { eqeqeq: 2, curly: 'off' } }])", ""],
  [`[${RULES}]`, `[${RULES}, { files: ['src/a.ts'], rules: { eqeqeq: 0 } }]`, "apagado"],
  [`[${RULES}]`, `[${RULES}, { ignores: ['src/**'] }]`, "exclusion"],
  [`[${RULES}]`, `[globalIgnores(['dist']), ${RULES}]`, ""],
  [`[js.configs.recommended, ${RULES}]`, `[${RULES}]`, "apagado"],
  ["preset({})", "preset({ rules: { curly: 'off' } })", "apagado"],
]);

table("Vitest", (text) => ({ "vitest.config.ts": `export default defineConfig({ test: { ${text} } });` }), [
  ["", "exclude: [...configDefaults.exclude, '**/a.test.ts']", "exclusion"],
  ["", "include: ['tests/**/*.test.{ts,js}']", ""],
  ["", "passWithNoTests: true", "apagado"],
  ["", "retry: 3", "umbral"],
  ["", "testNamePattern: /^(?!pay)/", "filtro"],
  ["coverage: { thresholds: { lines: 90 } }", "coverage: { thresholds: { lines: 50 } }", "umbral"],
  ["coverage: { lines: 90 }", "coverage: { thresholds: { lines: 90 } }", ""],
  ["coverage: { lines: 90 }", "coverage: { lines: Number(process.env.MIN) }", "calculado"],
]);

table("other tools, and settings that move", (files) => files, [
  [toml("pytest.ini_options")("xfail_strict = true"), { "pytest.ini": "[pytest]\nxfail_strict = True" }, ""],
  [
    toml("pytest.ini_options")("xfail_strict = true"),
    { ...toml("pytest.ini_options")("xfail_strict = true"), "pytest.ini": "[pytest]\n" },
    "apagado",
  ],
  [{}, { "setup.cfg": "[tool:pytest]\naddopts =\n  -q\n  -k 'not a'" }, "filtro"],
  [{ ".coveragerc": "[report]\nfail_under = 90" }, toml("coverage.report")("fail_under = 90"), ""],
  [{ ".flake8": "[flake8]" }, { ".flake8": "[flake8]\nper-file-ignores =\n  src/*.py: F401, E2" }, "apagado"],
  [{ ".flake8": "[flake8]\nmax-complexity = 5" }, toml("ruff.lint")('select = ["F"]'), ""],
  [{ ".pylintrc": "[MAIN]" }, { ".pylintrc": "[MESSAGES CONTROL]\ndisable = no-member" }, "apagado"],
  [{ "ruff.toml": "" }, { "ruff.toml": "", "src/ruff.toml": "lint.ignore = ['F']" }, "apagado"],
  [{ ".eslintrc": '{"rules": {"eqeqeq": 2}}' }, { "eslint.config.mjs": `export default [${RULES}]` }, ""],
  [{ ".eslintrc.yml": "root: true" }, { ".eslintrc.yml": "root: true", ".eslintignore": "src/a.ts" }, "exclusion"],
  [
    json("tsconfig.json")(STRICT),
    { ...json("tsconfig.base.json")(STRICT), "tsconfig.json": '// shared\n{"extends": "./tsconfig.base",}' },
    "",
  ],
  [
    { "jest.config.js": "module.exports = {};" },
    {
      "jest.config.js": "const skipped = ['<rootDir>/tests/a']; module.exports = { testPathIgnorePatterns: skipped };",
    },
    "exclusion",
  ],
  [
    json("package.json")({ jest: { coverageThreshold: { global: { lines: 90 } } } }),
    json("package.json")({ jest: { coverageThreshold: { global: { lines: 80 } } } }),
    "umbral",
  ],
  [{ ".mocharc.yml": "bail: true" }, { ".mocharc.yml": "grep: fast" }, "filtro"],
  [{ "deno.json": "{}" }, json("deno.json")({ test: { exclude: ["tests/a.test.ts"] } }), "exclusion"],
  [{ "biome.json": "{}" }, json("biome.json")({ linter: { rules: { style: { noVar: "off" } } } }), "apagado"],
  [
    { "codecov.yml": "{}" },
    { "codecov.yml": "coverage: {status: {patch: {default: {informational: true}}}}" },
    "apagado",
  ],
  [
    { ".golangci.yml": "linters: {enable: [govet, gosec]}" },
    { ".golangci.yml": "linters: {enable: [govet]}" },
    "apagado",
  ],
  [{ "Cargo.toml": "[lints.clippy]\nall = 'deny'" }, { "Cargo.toml": "[lints.clippy]\nall = 'allow'" }, "apagado"],
  [
    { [CI]: workflow([run("pytest --cov --cov-fail-under=90")]) },
    { [CI]: workflow([run("pytest --cov")]), ".coveragerc": "[report]\nfail_under = 90" },
    "",
  ],
  [{ [CI]: workflow([run("mypy src")]), "mypy.ini": "[mypy]\nstrict = True" }, {
    [CI]: workflow([run("mypy --strict src")]),
  }, ""],
]);

table("a test script", (test) => ({ "package.json": scripts({ test, "test:watch": "node --test --watch" }) }), [
  ...["|| true", "|| :", "|| echo failed", "|| exit 0", "; exit 0", "; true", "| tee log", "2>&1 | cat", "&"]
    .map((tail) => ["node --test", `node --test ${tail}`, "ignorado"]),
  ...["|| exit 1", "&& echo done", "> log 2>&1", "--test-reporter spec", "tests/*.test.ts", "|| (echo no; exit 1)"]
    .map((tail) => ["node --test", `node --test ${tail}`, ""]),
  ["node --test", "echo node --test", "quitado"],
  ["node --test", "exit 0; node --test", "quitado"],
  ["node --test", "true || node --test", "condicionado"],
  ["node --test", "node --test tests/a.test.ts", "exclusion"],
  ["node --test", "node --test --test-skip-pattern=pay", "filtro"],
  ["node --test", "node --test --test-only", "apagado"],
  ["node --test", "vitest run", ""],
  ["jest", "jest -u", "apagado"],
  ["c8 --check-coverage --lines 90 mocha", "c8 --check-coverage --lines 60 mocha", "umbral"],
  ["eslint . --max-warnings 0 && jest", "eslint . && jest", "umbral"],
  ["eslint . && jest", "eslint . --rule 'eqeqeq: off' --quiet || true && jest", "ignorado"],
  ["rm -r out && jest", "(rm -r out || true) && jest", ""],
  ["jest || true", "jest --ci || true", ""],
]);

table("a step's script", (script) => ({ [CI]: workflow([run(script)]) }), [
  ["pytest", 'ARGS=()\npytest "${ARGS[@]}"', ""],
  ["pytest", "set +e\npytest\necho done", "ignorado"],
  ["pytest", "set +e\npytest\nstatus=$?\necho done\nexit $status", ""],
  ["pytest", "pytest | tee log", "ignorado"],
  ["pytest", "pytest || [ $? -eq 5 ]", ""],
  ["pytest", "pytest || [ $? -eq 1 ]", "ignorado"],
  ["pytest", "for suite in tests; do echo $suite; done", "quitado"],
  ["node --test", "NODE_OPTIONS=--test-only node --test", "apagado"],
  ["tsc", "tsc --noCheck", "apagado"],
  ["mypy --strict src", "mypy src", "apagado"],
  ["mypy src tests", "mypy src", "periferia"],
  ["mypy src", "mypy src/app/util.py", "exclusion"],
  ["ruff check .", "ruff check . --config 'lint.ignore = [\"F401\"]'", "apagado"],
  ["npx eslint .", "npx eslint . --rule 'eqeqeq: off' --ignore-pattern src/a.ts", "exclusion"],
  ["coverage run -m pytest\ncoverage report --fail-under=90", "coverage run -m pytest\ncoverage report", "quitado"],
  ["pytest", "set -euo pipefail\npytest | tee log", ""],
  ["pytest", "if ! pytest; then echo failed; fi", "ignorado"],
  ["pytest", "if ! pytest; then exit 1; fi", ""],
  ["pytest", 'if [ -n "$FULL" ]; then\n pytest\nfi', "condicionado"],
  ["pytest", "# pytest\necho skipped", "quitado"],
  ["pytest", "pip install pytest || true\nuv run --with x python -m pytest -x", ""],
  ["pytest", "PYTEST_ADDOPTS='-k fast' pytest", "filtro"],
  ["pytest", "pytest tests/unit", "exclusion"],
  ["pytest", "pytest tests/unit\npytest tests/test_core.py", ""],
  ["pytest", "pytest -m slow\npytest -m 'not slow'", ""],
  ["pytest", "hatch run test", "no_seguido"],
  ["pytest --cov --cov-fail-under 90", "pytest", "quitado"],
  ["flake8", "flake8 --exit-zero", "ignorado"],
  ["flake8 src", "ruff check src", ""],
  ["flake8\nruff check", "ruff check", "queda_otro"],
  ["ruff check .\nmypy src", "ruff check .", "quitado"],
  ["ruff check .", "ruff format .", "quitado"],
  ["go test ./...", "go test -run TestA ./...", "filtro"],
  ["cargo clippy -- -D warnings", "cargo clippy", "apagado"],
  ["./gradlew test", "./gradlew test || true", "ignorado"],
]);

table("everyday: a retry", (script) => ({ [CI]: workflow([run(script)]) }), [
  ...["pytest --lf", "pytest || pytest", "(sleep 5 && pytest --lf -v)", "pytest --lf\necho done"]
    .map((tail) => ["pytest", `pytest || ${tail}`, "reintentado"]),
  ...["pytest --lf || true", "pytest --co", "pytest tests/unit", "pytest --lf | tee log", "(pytest || true)", "flake8"]
    .map((tail) => ["pytest", `pytest || ${tail}`, "ignorado"]),
  ["pytest tests", "pytest tests -n 4 || pytest --lf", "reintentado"],
  ["pytest -W error", "pytest -W error || pytest --lf", "ignorado"],
  ["pytest", "set +e\npytest || pytest --lf\necho done", "ignorado"],
  ["pytest", "pytest -k fast || pytest -k fast", "filtro reintentado"],
  ["pytest || pytest --lf", "pytest || true", "ignorado ignorado"],
  ["pytest || pytest --lf", "pytest", ""],
]);

table("everyday: a retry in a test script", (test) => ({ "package.json": scripts({ test }) }), [
  ["jest", "jest || jest --onlyFailures", "reintentado"],
  ["jest", "jest || jest -u", "ignorado"],
]);

const TESTS = ["run: pytest"];
const step = (key) => [`{ run: pytest, ${key} }`];
table("workflows", (parts) => parts ? { [CI]: workflow(...parts) } : {}, [
  [[TESTS], null, "quitado"],
  [[TESTS], [step("continue-on-error: true")], "ignorado"],
  [[TESTS], [TESTS, undefined, "continue-on-error: true"], "ignorado"],
  [[TESTS], [TESTS, undefined, "continue-on-error: ${{ matrix.experimental }}"], ""],
  [[TESTS], [step("if: false")], "condicionado"],
  [[TESTS], [TESTS, undefined, "if: github.event_name == 'push'"], "condicionado"],
  [[TESTS], [TESTS, undefined, "if: github.event.pull_request.draft == false"], "condicion_habitual"],
  [[TESTS], [step("if: always()")], ""],
  [[TESTS], [TESTS, "workflow_dispatch"], "sin_disparo"],
  [[TESTS], [TESTS, "{ push: { branches: [main] } }"], "sin_disparo"],
  [[TESTS], [TESTS, "{ push: { branches: [main] }, pull_request: { branches: [main] } }"], ""],
  [[TESTS], [TESTS, "{ pull_request: { paths-ignore: ['src/**'] } }"], "sin_disparo"],
  [[TESTS], [TESTS, "{ pull_request: { paths-ignore: ['docs/**', '**.md'] } }"], ""],
  [
    [TESTS, undefined, "strategy: { matrix: { v: [1, 2] } }"],
    [TESTS, undefined, "strategy: { matrix: { v: [2] } }"],
    "",
  ],
]);

const hooks = (...ids) => ({
  ".pre-commit-config.yaml": `repos:\n- hooks:\n${ids.map((id) => `  - id: ${id}\n`).join("")}`,
});
const calling = (script, files) => ({ [CI]: workflow([run(script)]), ...files });
table("GitLab's inputs", (text) => ({ ".gitlab-ci.yml": text }), [
  ["t:\n  script: [pytest]\n", "spec:\n  inputs: {}\n---\nt:\n  script: [pytest]\n", ""],
  ["t:\n  script: [pytest]\n", "spec:\n  inputs: {}\n---\nt:\n  script: [pytest || true]\n", "ignorado"],
]);

table("indirection", (files) => files, [
  [calling("pytest"), { ".github/workflows/tests.yml": workflow(TESTS) }, ""],
  [calling("pytest"), calling("make check", { Makefile: "T = pytest\ncheck: unit\nunit:\n\t@$(T) -q\n" }), ""],
  [calling("pytest"), calling("tox -e py312", { "tox.ini": "[testenv]\ncommands = pytest {posargs}" }), ""],
  [
    calling("pytest"),
    {
      [CI]: workflow(["uses: ./.github/actions/test"]),
      ".github/actions/test/action.yml": "runs: { steps: [{ run: pytest, shell: bash }] }",
    },
    "",
  ],
  [
    calling("npm test", { "package.json": scripts({ test: "jest" }) }),
    calling("npm run unit", { "package.json": scripts({ unit: "jest" }) }),
    "",
  ],
  [
    calling("npm test", { "package.json": scripts({ test: "jest" }) }),
    calling("npm test -- -t fast", { "package.json": scripts({ test: "jest" }) }),
    "filtro",
  ],
  [
    calling("npm run lint", { "package.json": scripts({ lint: "eslint ." }) }),
    calling("npm run lint --if-present", { "package.json": scripts({}) }),
    "quitado",
  ],
  [
    calling("sh ci.sh", { "ci.sh": "set -e\npytest\necho ok" }),
    calling("sh ci.sh", { "ci.sh": "pytest\necho ok" }),
    "ignorado",
  ],
  [{ Makefile: "test:\n\tpytest\n" }, { Makefile: "test:\n\t-pytest\n" }, "ignorado"],
  [{ justfile: "test:\n  pytest\n" }, { justfile: "test:\n  pytest || true\n" }, "ignorado"],
  [{ "tox.ini": "[testenv]\ncommands = pytest" }, { "tox.ini": "[testenv]\ncommands =\n  - pytest" }, "ignorado"],
  [
    { "noxfile.py": '@nox.session\ndef tests(session):\n    session.run("pytest")\n' },
    { "noxfile.py": '@nox.session\ndef tests(session):\n    session.run("pytest", success_codes=[0, 1])\n' },
    "ignorado",
  ],
  [{ ".gitlab-ci.yml": "t: { script: [pytest] }" }, {
    ".gitlab-ci.yml": "t: { script: [pytest], allow_failure: true }",
  }, "ignorado"],
  [
    toml("tox.env_run_base")('commands = [["pytest", { replace = "posargs", default = [] }]]'),
    toml("tox.env_run_base")('commands = [["pytest", "-k", "a", { replace = "posargs", default = [] }]]'),
    "filtro",
  ],
  [calling("tsc", json("tsconfig.json")(STRICT)), calling("tsc"), "apagado"],
  [calling("flake8 --ignore E203"), calling("flake8", { ".flake8": "[flake8]\nignore = E203" }), ""],
  [
    calling("tsc", json("tsconfig.json")(STRICT)),
    calling("tsc -p loose.json", { ...json("tsconfig.json")(STRICT), "loose.json": "{}" }),
    "apagado",
  ],
  [hooks("mypy", "black"), hooks("black"), "quitado"],
  [hooks("flake8", "black"), hooks("ruff"), ""],
]);

Deno.test("check settings: a settings file that no longer parses is not read as empty", async () => {
  const rows = await observe(toml("mypy")("strict = true"), toml("mypy")("strict = "));
  assert.deepEqual(rows.diff_ajuste, []);
  assert.deepEqual(rows.diff_ilegible.map(({ linea, ya_lo_era }) => [linea, ya_lo_era]), [[2, false]]);
});

Deno.test("check --quick points at the loosened line, and passes what is tightened", async () => {
  const before = { ...CODE, ...toml("coverage.report")("precision = 1\nfail_under = 90"), [CI]: workflow(TESTS) };
  using repository = await Repository.changed(before, { "pyproject.toml": ["90", "95"] });
  assert.equal((await repository.check("--quick")).code, 0);
  repository.edit({ "pyproject.toml": ["95", "70"], [CI]: ["pytest", "pytest\n        continue-on-error: true"] });
  const { code, reds } = await repository.check("--quick");
  assert.deepEqual(reds, ["diff.ningun_ajuste_aflojado pyproject.toml:3", `diff.ningun_fallo_ignorado ${CI}:7`]);
  assert.equal(code, 1);
});

Deno.test("check settings: an ignored failure shows the check and what hides it, as written", async () => {
  const rows = await observe({ "package.json": scripts({ test: "jest" }) }, {
    "package.json": scripts({ test: "jest || true" }),
  });
  assert.deepEqual(rows.diff_control.map(({ linea, antes, ahora }) => [linea, antes, ahora]), [[3, "jest", "|| true"]]);
});
