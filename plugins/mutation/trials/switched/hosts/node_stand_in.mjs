/** What the tests get as `node:test`: the real one, but a file's declarations wait until they can go in one group. */
import real from "node:test";

export * from "node:test";

/** Of the file that is running. */
let file;

/** Gives the tests that ran, in order, with what each reached. */
export async function runDeclared(run, load) {
  file = { run, waiting: [], started: [], count: 0, isInTest: false };
  const { waiting, started } = file;
  await load();
  file.waiting = undefined;
  real.describe("file", () => waiting.forEach((declare) => declare()));
  return started;
}

function deferred(declare) {
  return (...args) => file.waiting ? Promise.resolve(void file.waiting.push(() => declare(...args))) : declare(...args);
}

function withVariants(declare) {
  const variant = (more) =>
    deferred((...args) => {
      const body = args.find((arg) => typeof arg === "function");
      const options = args.find((arg) => typeof arg === "object");
      const name = (typeof args[0] === "string" ? args[0] : options?.name) || body?.name || "<anonymous>";
      return declare(name, { ...options, ...more }, body);
    });
  const variants = ["skip", "todo", "only"].map((name) => [name, variant({ [name]: true })]);
  return Object.assign(variant({}), Object.fromEntries(variants));
}

function declareTest(name, options, body = () => {}) {
  if (file.isInTest) return real.test(name, options, body);
  const own = file;
  const { run } = own;
  const index = own.count++;
  if (options.skip || options.todo || !run.wants(index)) return Promise.resolve();
  return real.test(name, options, async function (context) {
    const entry = { index, name, hits: [], seconds: 0 };
    own.started.push(entry);
    if (run.hasFailed) return context.skip();
    own.isInTest = true;
    run.beginTest();
    try {
      if (body.length < 2) return await body.call(this, context);
      await new Promise((resolve, reject) => body.call(this, context, (error) => error ? reject(error) : resolve()));
    } catch (error) {
      run.stop();
      throw error;
    } finally {
      own.isInTest = false;
      Object.assign(entry, run.leaveTest());
    }
  });
}

export const test = withVariants(declareTest);
// Tests that run at once cannot be told apart by what they reach.
export const describe = withVariants((name, options, body) =>
  real.describe(name, { ...options, concurrency: 1 }, body)
);
export const before = deferred(real.before);
export const after = deferred(real.after);
export const beforeEach = deferred(real.beforeEach);
export const afterEach = deferred(real.afterEach);
export const { skip, todo, only } = test;
export { describe as suite, test as it };

Object.assign(test, { test, it: test, describe, suite: describe, before, after, beforeEach, afterEach });
export default Object.setPrototypeOf(test, real);
