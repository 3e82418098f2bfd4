/** Given to Mocha's `--require`. Mocha reads its settings as usual, and then loads and runs what it is asked for. */
import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { forgetModules, importFile, watchImports } from "./anew.mjs";
import { serve, watchUncaught } from "./board.mjs";

const Mocha = createRequire(realpathSync(process.argv[1]))("mocha");
const ROOT_HOOKS = ["_beforeAll", "_beforeEach", "_afterEach", "_afterAll"];
watchImports();

Mocha.prototype.loadFilesAsync = async function () {
  if (this.options.delay) process.exit(1);
  await this.runGlobalSetup();
  watchUncaught();
  const hooks = Object.fromEntries(ROOT_HOOKS.map((kind) => [kind, this.suite[kind]]));
  const paths = new Set(JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8")).files);
  // A file with no test is there for its hooks, or for what it sets up.
  const helpers = this.files.map((file) => resolve(file)).filter((file) => !paths.has(file));
  await serve(async (run) => {
    const root = this.suite;
    Object.assign(root, { suites: [], tests: [], _onlyTests: [], _onlySuites: [], ctx: new Mocha.Context() });
    for (const kind of ROOT_HOOKS) root[kind] = hooks[kind].map((hook) => Object.assign(hook, { ctx: root.ctx }));
    forgetModules();
    for (const file of [...helpers, run.file]) await load(this, file);
    await runSuite(this, run);
  });
  process.exit();
};

async function load(mocha, file) {
  mocha.suite.emit("pre-require", globalThis, file, mocha);
  const loaded = await importFile(file).catch((error) => {
    // A compiler that hooks into `require` alone.
    if (error.code !== "ERR_UNKNOWN_FILE_EXTENSION") throw error;
    return createRequire(import.meta.url)(file);
  });
  mocha.suite.emit("require", loaded, file, mocha);
  mocha.suite.emit("post-require", globalThis, file, mocha);
}

async function runSuite({ suite: root, options }, run) {
  const indexes = new Map();
  const choose = (suite) => {
    for (const test of suite.tests) indexes.set(test, indexes.size);
    suite.tests = suite.tests.filter((test) => run.wants(indexes.get(test)));
    suite.suites.forEach(choose);
  };
  choose(root);
  const runner = new Mocha.Runner(root, { cleanReferencesAfterRun: false });
  runner.checkLeaks = options.checkLeaks === true;
  runner.globals(options.global ?? []);
  const end = (test, outcome, error) => {
    const index = indexes.get(test.retriedTest() ?? test);
    // A test that fails after it has passed did so outside its own time.
    if (run.tests.at(-1)?.index === index) return run.troubled(error);
    run.endTest(index, test.titlePath(), outcome, error);
    if (run.hasFailed) runner.abort();
  };
  runner.on("test", (test) => test.currentRetry() === 0 && run.beginTest());
  runner.on("pass", (test) => end(test, "passed"));
  runner.on("pending", (test) => end(test, "skipped"));
  runner.on("fail", (test, error) => test.type === "test" ? end(test, "failed", error) : run.troubled(error));
  await new Promise((done) => runner.run(done));
  runner.dispose();
}
