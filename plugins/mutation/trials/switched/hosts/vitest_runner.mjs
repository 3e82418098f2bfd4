/** A Vitest runner that never finishes its first file: it runs whichever it is asked for, on modules loaded anew. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { serve, watchUncaught } from "./board.mjs";

const manifest = process.env.ORACLE_VITEST;
const load = (path) => import(pathToFileURL(path));
const { vi } = await load(join(dirname(manifest), "dist/index.js"));
const { VitestTestRunner } = await load(join(dirname(manifest), "dist/runners.js"));
const { startTests } = await load(createRequire(manifest).resolve("@vitest/runner"));
const OUTCOMES = { pass: "passed", fail: "failed" };

export default class extends VitestTestRunner {
  #run;
  #indexes = new Map();

  async onBeforeCollect() {
    if (this.#run) return;
    // Vitest has wrapped these to report to its main process, which has no use for it.
    this.onTaskUpdate = this.onCollectStart = () => Promise.resolve();
    this.onCollected = ([file]) => this.#choose(file);
    watchUncaught();
    const socket = connect(JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8")).socket);
    await serve((run) => this.#runFile(run), socket, (text) => socket.write(text));
  }

  async #runFile(run) {
    this.#run = run;
    const worker = globalThis.__vitest_worker__;
    const path = run.file.replaceAll("\\", "/");
    forgetModules(worker);
    worker.filepath = path;
    const [file] = await startTests([path], this);
    for (const { result } of suitesIn(file)) if (result?.errors?.length) run.troubled(result.errors[0]);
    run.isUnloaded = file.tasks.length === 0 && !run.trouble.includes("No test");
    vi.useRealTimers();
    vi.resetConfig();
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
    vi.unstubAllEnvs();
  }

  #choose(file) {
    const tests = testsIn(file);
    this.#indexes = new Map(tests.map((test, index) => [test, index]));
    for (const [test, index] of this.#indexes) {
      // Tests that run at once cannot be told apart by what they reach.
      test.concurrent = false;
      if (!this.#run.wants(index)) test.mode = "skip";
    }
    for (const suite of suitesIn(file)) {
      suite.concurrent = false;
      if (suite !== file && testsIn(suite).every(({ mode }) => mode !== "run")) suite.mode = "skip";
    }
  }

  onBeforeRunTask(test) {
    if (this.#run.hasFailed) test.mode = "skip";
    if (test.mode === "run") this.#run.beginTest();
    return super.onBeforeRunTask(test);
  }

  onAfterRunTask(test) {
    const { state, errors } = test.result;
    const project = this.config.name ? [`[${this.config.name}]`] : [];
    this.#run.endTest(
      this.#indexes.get(test),
      [...project, ...titlesOf(test)],
      OUTCOMES[state] ?? "skipped",
      errors?.[0],
    );
    return super.onAfterRunTask(test);
  }
}

/** As Vitest does between the files of one worker. */
function forgetModules({ mockMap, moduleCache, evaluatedModules }) {
  mockMap?.clear();
  globalThis.__vitest_mocker__.reset?.();
  vi.resetModules();
  for (const [id, module] of [...evaluatedModules?.idToModuleMap ?? moduleCache]) {
    if (!id.startsWith("mock:")) continue;
    if (evaluatedModules) evaluatedModules.invalidateModule(module);
    else moduleCache.delete(id);
  }
}

function testsIn(task) {
  return task.tasks ? task.tasks.flatMap(testsIn) : [task];
}

function suitesIn(task) {
  return task.tasks ? [task, ...task.tasks.flatMap(suitesIn)] : [];
}

function titlesOf(task) {
  return task.suite?.name && !task.suite.filepath ? [...titlesOf(task.suite), task.name] : [task.name];
}
