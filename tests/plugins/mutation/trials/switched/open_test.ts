import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { readTree } from "../../../../../app/copies/tree.ts";
import { entryAt } from "../../../../../app/system/files.ts";
import { runSuite } from "../../../../../app/test_runs/mod.ts";
import { mutantsOf, openTrials, readTargets } from "../../../../../plugins/mutation/mod.ts";
import { FreshRuns } from "../../../../../plugins/mutation/trials/fresh_runs.ts";
import { openSwitched } from "../../../../../plugins/mutation/trials/switched/open.ts";
import { Folder } from "../../../../support/command.ts";
import { keyOf } from "../support.ts";

const onPath = (name) =>
  Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)).find((path) => entryAt(path, true));

const ASSERT = 'import assert from "node:assert/strict";\n';
const RUNNERS = {
  vitest: { words: ["vitest", "run"], header: `${ASSERT}import { describe, it } from "vitest";` },
  jest: { words: ["jest"], header: ASSERT, isCommonJs: true },
  mocha: { words: ["mocha", "*.test.js"], header: ASSERT },
  node: { words: ["node", "--test"], header: `${ASSERT}import { describe, it } from "node:test";` },
  deno: {
    words: ["deno", "test", "--no-check"],
    header: `${ASSERT}const it = Deno.test, describe = (_, declare) => declare();`,
  },
};

const SHOP = `let last;
const FREE = 20;
function shipping(kg) {
  if (kg > FREE) return "paid";
}
function remember(name) {
  last = name;
}
function unused(a, b) {
  a.push(b);
}
function drain(queue) {
  while (queue.length) queue.pop();
}
export { shipping, remember, last, drain };
`;
const TESTS = `
import * as shop from "./shop.js";
describe("shop", () => {
  it("ships", () => assert.equal(shop.shipping(1), undefined));
  it("ships", () => assert.equal(shop.shipping(21), "paid"));
  it("remembers", () => shop.remember("ana"));
  it("recalls", () => assert.equal(shop.last, "ana"));
  it("drains", () => shop.drain([1]));
});
`;

function commonJs(text) {
  return text.replace(/import (?:\* as )?(.+) from (".+");/g, "const $1 = require($2);")
    .replace("export {", "module.exports = {").replace(" last,", " get last() { return last; },");
}

/** `work` gets the plan for `shop.js` in a project of these files, and the mutants' trials in the fast way. */
async function withProject(runner, files, work, isCommonJs = RUNNERS[runner].isCommonJs) {
  const { words, header } = RUNNERS[runner];
  using folder = new Folder({ "package.json": JSON.stringify({ type: isCommonJs ? "commonjs" : "module" }) });
  using scratch = new Folder({});
  for (const [name, text] of Object.entries(files)) {
    const whole = name.includes(".test.") ? header + text : text;
    folder.write({ [name]: isCommonJs ? commonJs(whole) : whole });
  }
  if (runner === "vitest") {
    // Else Vitest would write its caches among the installed packages.
    Deno.mkdirSync(folder.at("node_modules"));
    Deno.symlinkSync(dirname(Deno.realPathSync(onPath("vitest"))), folder.at("node_modules/vitest"));
  }
  const root = Deno.realPathSync(folder.path);
  const tree = readTree(root);
  const suite = { runner, folder: "", words };
  const plain = await runSuite(suite, { root, seconds: 120 });
  assert.equal(plain.code, 0, plain.output);
  const tests = plain.tests.filter(({ outcome }) => outcome === "passed");
  const targets = await readTargets(root, ["shop.js"]);
  const mutants = targets.flatMap((target) => mutantsOf(target));
  const plan = { tree, original: tree, suite, targets, mutants, tests, jobs: 1, scratch: scratch.path };
  const handedOver = new Set();
  const runs = new class extends FreshRuns {
    attempt(mutant, how) {
      handedOver.add(mutant.id);
      return super.attempt(mutant, how);
    }
  }(plan);
  await using fast = await openSwitched(plan, runs);
  await work(plan, fast && Object.assign(fast, { handedOver }));
}

async function results(trials, mutants) {
  const all = {};
  for (const mutant of mutants) {
    const { fate, by } = await trials.attempt(mutant);
    all[keyOf(mutant, mutants)] = by ? `${fate} by ${by.name.replace("shop > ", "")}` : fate;
  }
  return all;
}

async function freshResults(plan, mutants) {
  await using fresh = await openTrials({ ...plan, isFresh: true, scratch: join(plan.scratch, "yardstick") });
  return await results(fresh, mutants);
}

for (const [runner, isCommonJs] of [...Object.keys(RUNNERS).map((name) => [name]), ["mocha", true], ["node", true]]) {
  Deno.test(`${runner}${isCommonJs ? " with require" : ""}: each switched mutant gets the result of a fresh process`, {
    ignore: !onPath(runner),
  }, () =>
    withProject(runner, { "shop.js": SHOP, "shop.test.js": TESTS }, async (plan, fast) => {
      const [endless] = plan.mutants.filter(({ line }) => line === 13);
      assert.equal((await fast.attempt(endless)).fate, "timeout");
      const others = plan.mutants.filter(({ line }) => line < 13);
      const found = await results(fast, others);
      assert.deepEqual(found, {
        "2:constante": "killed by ships (#2)",
        "4:comparador": "survived",
        "4:retorno": "killed by ships (#2)",
        "7:sentencia": "killed by recalls",
        "10:sentencia": "unreached",
      });
      assert.deepEqual(found, await freshResults(plan, others));
      assert.deepEqual([...fast.handedOver], ["shop.js:2:13:constante"]);
      assert.deepEqual(others.map((mutant) => fast.testsReaching(mutant).length), [5, 2, 1, 1, 0]);
    }, isCommonJs));
}

const withNode = { ignore: !onPath("node") };
const DOUBLE = "export function double(n) {\n  return n + n;\n}\n";
const IMPORT = 'import { double } from "./shop.js";\n';

Deno.test("a suite that does not pass a second time is not run warm", withNode, () =>
  withProject("node", {
    "shop.js": DOUBLE,
    "shop.test.js": `${IMPORT}it("counts", () => assert.equal(globalThis.total = double(globalThis.total ?? 1), 2));`,
  }, (_, fast) => assert.equal(fast, undefined)));

Deno.test(
  "an arm that no test takes survives if its statement runs, as in a fresh process",
  withNode,
  () =>
    withProject("node", {
      "shop.js": "export const double = (n) => n ? n : -1;\n",
      "shop.test.js": `${IMPORT}it("keeps", () => assert.equal(double(2), 2));`,
    }, async (plan, fast) => {
      assert.deepEqual(await results(fast, plan.mutants), { "1:constante": "survived" });
      assert.deepEqual(await freshResults(plan, plan.mutants), { "1:constante": "survived" });
    }),
);

Deno.test(
  "a test named after the folder that it runs in is the same test in the copy",
  withNode,
  () =>
    withProject("node", {
      "shop.js": DOUBLE,
      "shop.test.js": `${IMPORT}it("in " + process.cwd(), () => assert.equal(double(2), 4));`,
    }, async (plan, fast) => {
      assert.deepEqual(Object.values(await results(fast, plan.mutants)), ["killed by in .", "killed by in ."]);
    }),
);

Deno.test("what one mutant leaves behind kills no other", withNode, () =>
  withProject("node", {
    "shop.js": `${DOUBLE}export function weak(n) {\n  return n;\n}\n`,
    "shop.test.js": `import { double, weak } from "./shop.js";
      it("spoils", () => { globalThis.isSpoilt ||= double(2) !== 4; double(2); });
      it("minds", () => { weak(1); assert.ok(!globalThis.isSpoilt); });`,
  }, async (plan, fast) => {
    const found = await results(fast, plan.mutants);
    assert.equal(found["5:retorno"], "survived");
    assert.deepEqual(found, await freshResults(plan, plan.mutants));
  }));

Deno.test(
  "what the survey left in the globals hides no mutant, and costs no other a process",
  withNode,
  () =>
    withProject("node", {
      "shop.js": `export function install() {
      globalThis.answer = "yes";
      Array.prototype.last = String;
      process.on("answer", String);
      String();
    }`,
      "shop.test.js": `import { install } from "./shop.js";
      it("installs", () => { install(); assert.ok(globalThis.answer && [].last && process.listenerCount("answer")); });`,
    }, async (plan, fast) => {
      const found = Object.values(await results(fast, plan.mutants));
      assert.deepEqual([found, fast.handedOver.size], [[...Array(3).fill("killed by installs"), "survived"], 3]);
    }),
);

Deno.test(
  "a test that runs into its own time limit kills nothing",
  { ignore: !onPath("mocha") },
  () =>
    withProject("mocha", {
      "shop.js": "export function end(done) {\n  done();\n}\n",
      "shop.test.js": 'import { end } from "./shop.js";\nit("ends", (done) => { end(done); }).timeout(500);',
    }, async (plan, fast) => assert.deepEqual(await results(fast, plan.mutants), { "2:sentencia": "timeout" })),
);

Deno.test(
  "a target that the tests run in another process is left to the fresh way",
  withNode,
  () =>
    withProject("node", {
      "shop.js": DOUBLE,
      "cli.js": `${IMPORT}process.stdout.write(String(double(2)));`,
      "shop.test.js": `${IMPORT}import { execFileSync } from "node:child_process";
      it("prints", () => assert.equal(String(execFileSync(process.execPath, ["cli.js"])), "4"));`,
    }, async (plan, fast) => {
      assert.deepEqual(Object.values(await results(fast, plan.mutants)), ["killed by prints", "killed by prints"]);
      assert.equal(fast.handedOver.size, 2);
    }),
);

Deno.test(
  "a mutant that ends the runner is no kill, and the next is tried as usual",
  withNode,
  () =>
    withProject("node", {
      "shop.js": `${DOUBLE}export function half(n) {\n  return n >> n;\n}\n`,
      "shop.test.js": `import { double, half } from "./shop.js";
      it("exits", () => { if (double(2) !== 4) process.kill(process.pid, "SIGKILL"); });
      it("halves", () => assert.equal(half(0), 0));`,
    }, async (plan, fast) => {
      const found = await results(fast, plan.mutants);
      assert.doesNotMatch(found["2:retorno"], /killed|survived/);
      assert.equal(found["5:retorno"], "killed by halves");
      assert.equal(fast.handedOver.size, 2);
    }),
);

Deno.test("subtests, hooks and tests with a callback are switched too", withNode, () =>
  withProject("node", {
    "shop.js": DOUBLE,
    "shop.test.js": `${IMPORT}import { beforeEach } from "node:test";
      let ready;
      beforeEach(() => { ready = true; });
      it("calls back", (t, done) => setImmediate(() => done(ready ? undefined : new Error("no hook"))));
      it.skip("skipped", () => {});
      it("outer", async (t) => {
        await t.test("loose", () => double(1));
        await t.test("strict", () => assert.equal(double(2), 4));
      });`,
  }, async (plan, fast) => {
    assert.deepEqual(new Set(Object.values(await results(fast, plan.mutants))), new Set(["killed by outer > strict"]));
    assert.equal(fast.handedOver.size, 0);
  }));

Deno.test(
  "vitest: one file's mock does not hide a mutant from the next file",
  { ignore: !onPath("vitest") },
  () =>
    withProject("vitest", {
      "shop.js": DOUBLE,
      "a.test.js": `${IMPORT}import { vi } from "vitest";
      vi.mock("./shop.js", () => ({ double: () => 7 }));
      it("mocks", () => { vi.useFakeTimers(); assert.equal(double(2), 7); });`,
      "b.test.js": `${IMPORT}import { expect } from "vitest";
      it("doubles", () => expect(double(2)).toMatchInlineSnapshot(\`4\`));`,
    }, async (plan, fast) => {
      assert.deepEqual(Object.values(await results(fast, plan.mutants)), ["killed by doubles", "killed by doubles"]);
      assert.equal(fast.handedOver.size, 0);
    }),
);
