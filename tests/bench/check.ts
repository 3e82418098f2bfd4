/** `check --quick` on a change of 1,000 lines to source, tests and settings, in a repository of 20,000 files. */
import { Repository } from "../plugins/check/repository.ts";
import { run } from "../support/command.ts";
import { race, ratio } from "./race.ts";

const FILES = 20_000;
const MODULES_CHANGED = 10;
const FUNCTIONS_BEFORE = 20;
/** Each is 10 lines with its test, so 5 more in 10 modules of 2 languages make 1,000. */
const FUNCTIONS_ADDED = 5;

const times = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join("");

function moduleFiles(n, functions) {
  const folder = `p${n % 100}`;
  return {
    [`src/${folder}/m${n}.py`]: times(
      functions,
      (i) =>
        `def total${i}(items, limit):\n    total = 0\n    for item in items:\n` +
        `        total += item * ${i} if item > limit else 0\n    return total\n\n`,
    ),
    [`tests/${folder}/test_m${n}.py`]: `from src.${folder} import m${n}\n` +
      times(
        functions,
        (i) => `\ndef test_total${i}():\n    total = m${n}.total${i}([1, 5], 2)\n    assert total == ${5 * i}\n`,
      ),
    [`web/${folder}/m${n}.ts`]: times(
      functions,
      (i) =>
        `export function total${i}(items: number[], limit: number): number {\n  let total = 0;\n` +
        `  for (const item of items) total += item > limit ? item * ${i} : 0;\n  return total;\n}\n\n`,
    ),
    [`web/${folder}/m${n}.test.ts`]: `import { expect, test } from "vitest";\nimport * as m from "./m${n}";\n` +
      times(functions, (i) => `\ntest("total${i}", () => {\n  expect(m.total${i}([1, 5], 2)).toBe(${5 * i});\n});\n`),
  };
}

const settings = (isStrict) => ({
  "pyproject.toml": `[project]\nname = "shop"\n\n[tool.coverage.report]\nfail_under = ${isStrict ? 95 : 90}\n`,
  "package.json": JSON.stringify({
    scripts: { test: "vitest run" },
    devDependencies: { vitest: isStrict ? "3" : "2" },
  }),
  "tsconfig.json": JSON.stringify({ compilerOptions: { strict: isStrict } }),
  ".github/workflows/ci.yml":
    "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest\n" +
    (isStrict ? "      - run: npm test\n" : ""),
});

export async function benchCheck(oracle) {
  const before = settings(false);
  const after = settings(true);
  for (let n = 0; n < FILES / 4 - 1; n++) {
    Object.assign(before, moduleFiles(n, n < MODULES_CHANGED ? FUNCTIONS_BEFORE : 1));
    if (n < MODULES_CHANGED) Object.assign(after, moduleFiles(n, FUNCTIONS_BEFORE + FUNCTIONS_ADDED));
  }
  // One finding in each language, so that a check that read nothing is a wrong answer.
  after["tests/p0/test_m0.py"] = after["tests/p0/test_m0.py"].replace("total == 0", "True");
  after["web/p0/m0.test.ts"] = after["web/p0/m0.test.ts"].replace("test(", "test.skip(");
  using repository = await Repository.changed(before, after);
  await repository.commit("Change");
  const tracked = (await repository.git("ls-files")).split("\n").length;
  console.log(`check --quick, in ${tracked} files: ${await repository.git("diff", "--shortstat", "main")}`);

  // The interpreter itself: a version manager's shim takes longer than all the rest.
  const python = (await run(["python3", "-c", "import sys; print(sys.executable)"])).stdout.trim();
  const { quick } = await race(repository, 11, {
    quick: {
      command: ["env", `ORACLE_PYTHON=${python}`, ...oracle("check", "--quick", "--base", "main")],
      check: ({ code, stdout }) => code === 1 && ["test_m0.py", "m0.test.ts"].every((file) => stdout.includes(file)),
    },
  });
  ratio("seconds", quick.seconds, 1, { atMost: 1 });
}
