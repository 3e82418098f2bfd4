/** Given to Jest's `--runner`. It runs what it is asked for in this process, each file in a new context as usual. */
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { board, serve, watchUncaught } from "./board.mjs";

const way = ["@jest/core", "jest-runner"];
const path = way.reduce((from, name) => createRequire(from).resolve(name), realpathSync(process.argv[1]));
const { default: JestRunner } = createRequire(path)(path);
const FRAMEWORK = fileURLToPath(new URL("jest_framework.mjs", import.meta.url));

export default class extends JestRunner {
  /** Jest's own listeners would keep every result. */
  on() {
    return () => {};
  }

  async runTests(tests, watcher) {
    let current;
    super.on("test-file-failure", ([, error]) => current.troubled(error));
    super.on("test-file-success", ([, { testExecError }]) => void (testExecError && current.troubled(testExecError)));
    watchUncaught();
    await serve(async (run) => {
      current = run;
      run.hasOwnGlobals = true;
      const [test, ...others] = tests.filter(({ path }) => path === run.file);
      if (others.length > 0) throw new Error("several projects run the file");
      const { config } = test.context;
      globalThis.__oracleJest = { run, board, framework: config.testRunner };
      const context = {
        ...test.context,
        config: { ...config, transform: config.transform.map(unchecked), testRunner: FRAMEWORK },
      };
      await super.runTests([{ ...test, context }], watcher, { serial: true });
    });
    process.exit();
  }
}

/** A mutant need not be well typed, and they are all in the file. */
function unchecked([pattern, path, options]) {
  return [pattern, path, path.includes("ts-jest") ? { ...options, diagnostics: false } : options];
}
