import assert from "node:assert/strict";
import { findSuites } from "../../../app/test_runs/mod.ts";
import { isInstalled } from "../../support/command.ts";
import { assertRows, filesOf, Project } from "./project.ts";

const ignore = !await isInstalled("npm", "--version");
const OTHERS = { build: "tsc", lint: "eslint .", all: "npm ci && eslint . && rollup -c", unit: "jest" };

async function prepareOf(scripts, command) {
  const files = filesOf({ "package.json": JSON.stringify({ scripts: { ...OTHERS, ...scripts } }) });
  return (await findSuites(files, command)).at(-1).prepare;
}

Deno.test("a script's earlier steps are kept if they build, and not if they check or install", async () => {
  for (
    const [scripts, expected] of [
      [{ test: "npm run lint && npm run build && jest && make docs" }, "npm run build"],
      [{ test: "tsc --noEmit && prettier -c . && npm install && yarn && jest" }, undefined],
      [{ test: "npm run all && jest" }, "rollup -c"],
      [{ test: "jest", pretest: "npm run lint && node gen.js > a.js" }, "node gen.js > a.js"],
      [{ test: "run-s lint build unit" }, "tsc"],
      [{ test: "node server.js & jest" }, undefined],
    ]
  ) assert.equal(await prepareOf(scripts), expected, scripts.test);
});

Deno.test("every step of a user's command before the runner is kept, unless it installs", async () => {
  for (
    const [command, expected] of [
      ["make && ./anything && pytest", "make && ./anything"],
      ["cd /nowhere/api && make && pytest", "( cd api && make )"],
      ["cd api && export A=1 && pytest", undefined],
      ["pytest a && yes | pytest b", undefined],
      ["pip install -e . && pytest", undefined],
      [".venv/bin/python -m pip -q install -e . && make && uv sync && pytest", "make"],
      ["npm ci || npm install; yarn --frozen-lockfile && ./anything && jest", "./anything"],
      ["yarn build && jest", "yarn build"],
      ["make && npm test", "make && npm run build"],
    ]
  ) assert.equal(await prepareOf({ test: "npm run build && jest" }, command), expected, command);
});

Deno.test("tests run on a new build, and a build that fails gives no report", { ignore }, async () => {
  using project = new Project({
    "package.json": JSON.stringify({
      scripts: { build: "cp src/a.js dist/a.js", test: "npm run build && node --test" },
    }),
    "src/a.js": "module.exports = 2;",
    "dist/a.js": "module.exports = 1;",
    "a.test.js": 'require("node:test")("one", () => require("node:assert").equal(require("./dist/a.js"), 1));',
  });
  assertRows(await project.run(), { "a.test.js::one": "failed" });
  Deno.writeTextFileSync(project.at("src/a.js"), "module.exports = 1;");
  assert.equal((await project.reproduce("a.test.js::one")).code, 0);
  Deno.removeSync(project.at("src/a.js"));
  const broken = await project.run();
  assertRows(broken, {}, "no_report");
  assert.match(broken.output, /cp: .*src\/a\.js/);
});
