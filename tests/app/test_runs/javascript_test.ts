import assert from "node:assert/strict";
import { isInstalled } from "../../support/command.ts";
import { assertRows, chosen, Project } from "./project.ts";

const TESTS = `const assert = require("node:assert");
it("twice", () => {});
it("twice", () => assert.strictEqual(41, 42));
describe("group", () => {
  it("throws (a)", () => { throw new TypeError("bad"); });
  it.skip("skips", () => {});
});
`;
const RUNNERS = {
  node: ["node --test", 'const { it, describe } = require("node:test");'],
  vitest: ["vitest --globals --coverage", ""],
  jest: ["jest --coverage --bail", ""],
  mocha: ["mocha --bail -R dot", ""],
};

for (const [runner, [test, prelude]] of Object.entries(RUNNERS)) {
  const ignore = !await isInstalled(runner, "--version");
  const manifest = { "package.json": JSON.stringify({ scripts: { test } }) };

  Deno.test(`${runner} gives a row for each test and each file that does not load`, { ignore }, async () => {
    const snapshot = 'it("snapshot", () => expect(1).toMatchSnapshot());';
    const hasSnapshots = runner === "vitest" || runner === "jest";
    using project = new Project({
      ...manifest,
      "test/a.test.js": prelude + TESTS + (hasSnapshots ? snapshot : ""),
      "test/0.test.js": 'require("./nope");',
    });
    const before = project.listing;
    const broken = { "test/0.test.js::": ["error", /Cannot find module '\.\/nope'/] };
    assertRows(await project.run(), {
      "test/a.test.js::twice": "passed",
      "test/a.test.js::twice (#2)": ["failed", /41[^]*42|42[^]*41/],
      "test/a.test.js::group > throws (a)": ["failed", /^TypeError: bad$/],
      "test/a.test.js::group > skips": "skipped",
      ...hasSnapshots && { "test/a.test.js::snapshot": "failed" },
      ...broken,
    });
    assert.deepEqual(project.listing, before);
    assertRows(await project.run({ only: chosen("test/0.test.js::", "test/gone.test.js::a") }), broken);
    assert.match((await project.reproduce("test/a.test.js::group > throws (a)")).output, /TypeError/);
  });

  Deno.test(`${runner} does not take a test that ends the process for a pass`, { ignore }, async () => {
    using project = new Project({ ...manifest, "test/a.test.js": `${prelude}it("exits", () => process.exit(0));` });
    const { ending, tests } = await project.run();
    // Vitest turns the call into an error.
    const expected = runner === "vitest" ? ["reported", ["failed"]] : ["cut_short", []];
    assert.deepEqual([ending, tests.map(({ outcome }) => outcome)], expected);
  });
}

Deno.test("deno test runs the files that compile, and gives a helper's test to the file that ran it", async () => {
  using project = new Project({
    "a_test.js": `import { declare } from "./helper.js";
declare("helped");
Deno.test("steps", async (t) => { await t.step("one", () => { throw new RangeError("far"); }); });
Deno.test.ignore("skips", () => {});`,
    "helper.js": "export const declare = (name) => Deno.test(name, () => {});",
    "b_test.js": 'throw new TypeError("early");',
    "c_test.js": "f(",
  }, `${Deno.execPath()} test`);
  assertRows(await project.run(), {
    "a_test.js::helped": "passed",
    "a_test.js::steps": "failed",
    "a_test.js::steps > one": ["failed", /^RangeError: far$/],
    "a_test.js::skips": "skipped",
    "b_test.js::": ["error", /^TypeError: early$/],
    "c_test.js::": ["error", /SyntaxError/],
  });
});

Deno.test("a runner that is not installed gives no report, and says so", async () => {
  using project = new Project({}, "./missing/jest");
  const { ending, output } = await project.run();
  assert.deepEqual([ending, output], ["no_report", "./missing/jest is not installed, or cannot be run"]);
});
