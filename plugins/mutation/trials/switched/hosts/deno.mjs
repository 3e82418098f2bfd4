/** Given to `deno test --preload`. It declares the first test, which never ends, and runs the project's as its steps. */
import process from "node:process";
import { forgetModules, importFile, watchImports } from "./anew.mjs";
import { serve, SUBTESTS, watchUncaught } from "./board.mjs";

const HOOKS = ["beforeAll", "beforeEach", "afterEach", "afterAll"];
const realTest = Deno.test;
let declared = nothingDeclared();

function nothingDeclared() {
  return { tests: [], ...Object.fromEntries(HOOKS.map((kind) => [kind, []])) };
}

function definitionOf(args) {
  const options = args.find((arg) => typeof arg === "object") ?? {};
  const fn = args.find((arg) => typeof arg === "function") ?? options.fn;
  return { ...options, name: typeof args[0] === "string" ? args[0] : options.name ?? fn.name, fn };
}

const declaring = (more) => (...args) => void declared.tests.push({ ...definitionOf(args), ...more });
Deno.test = Object.assign(declaring({}), { ignore: declaring({ ignore: true }), only: declaring({}) });
for (const kind of HOOKS) Deno.test[kind] = (hook) => void declared[kind].push(hook);

realTest("oracle", async (context) => {
  watchImports();
  watchUncaught();
  await serve((run) => runFile(run, context));
  process.exit();
});

async function runFile(run, context) {
  declared = nothingDeclared();
  forgetModules();
  await importFile(run.file);
  const { tests, beforeAll, beforeEach, afterEach, afterAll } = declared;
  for (const hook of beforeAll) await hook();
  for (const [index, test] of tests.entries()) {
    if (test.ignore || !run.wants(index)) continue;
    if (test.permissions || test.sanitizeOps || test.sanitizeResources) throw new Error("a step cannot do as it asks");
    run.beginTest();
    for (const hook of beforeEach) await hook();
    const results = [];
    await step(context, test, [], results);
    for (const hook of afterEach.toReversed()) await hook();
    const reached = run.leaveTest();
    results.forEach(({ error, ...result }, i) =>
      run.report({ index: index + i / SUBTESTS, ...result, ...reached }, error)
    );
  }
  for (const hook of afterAll.toReversed()) await hook();
}

/** Adds the results of its steps, and then its own. */
async function step(parent, definition, above, results) {
  if (definition.ignore) return false;
  const titles = [...above, definition.name];
  let error = "a step failed";
  const fn = async (context) => {
    try {
      await definition.fn({ ...context, step: (...args) => step(context, definitionOf(args), titles, results) });
    } catch (thrown) {
      error = thrown;
      throw thrown;
    }
  };
  const hasPassed = await parent.step({ ...definition, fn });
  results.push({ titles, outcome: hasPassed ? "passed" : "failed", error });
  return hasPassed;
}
