import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";

const nested = (depth, name = "f") => `function ${name}(a) { ${"if (a) ".repeat(depth)}g(); }\n`;
const verdict = async (folder, args) => {
  const { code, stdout } = await folder.oracle(`gate complexity ${args} --json`);
  return [code, ...JSON.parse(stdout).findings.map((each) => `${each.severity} ${each.function} ${each.metric}`)];
};

Deno.test("gate metrics lists the function rows, and refuses what it cannot measure", async () => {
  using folder = new Folder({ "a.ts": nested(2), "script": nested(1), "bad.ts": "\nfunction (" });
  assert.deepEqual(JSON.parse((await folder.oracle("gate metrics a.ts --json")).stdout), [
    { function: "f", line: 1, cyclomatic: 3, nesting_depth: 2, parameter_count: 1, function_length: 1, file: "a.ts" },
  ]);
  assert.match((await folder.oracle("gate metrics script --language JS")).stdout, /2 +1 +1 +1 {2}f {2}script:1/);
  const { code, stderr } = await folder.oracle("gate metrics script bad.ts");
  assert.equal(code, 2);
  assert.match(stderr, /bad\.ts:2[^]*no hay perfil para «script»/);
});

Deno.test("the bands are a verdict, and nothing unmeasured is green", async () => {
  using folder = new Folder({ "high/a.ts": nested(4), "a.ts": nested(5), "none/a.md": "", "bad/a.ts": "(" });
  assert.deepEqual(await verdict(folder, "high"), [0, "ALTA f nesting_depth"]);
  assert.deepEqual(await verdict(folder, "high --fail-at high"), [1, "ALTA f nesting_depth"]);
  assert.deepEqual(await verdict(folder, "a.ts"), [1, "CRÍTICA f nesting_depth", "INFO f cyclomatic"]);
  assert.deepEqual([await verdict(folder, "none"), await verdict(folder, "bad"), await verdict(folder, "none/a.md")], [
    [1],
    [2],
    [2],
  ]);
  for (const format of ["markdown", "html"]) {
    assert.match(
      (await folder.oracle(`gate complexity high --formato ${format} --lang en`)).stdout,
      /measured(\n|<\/div>\n.*) {2}ALTA high\/a\.ts:1/,
    );
  }
  const { runs } = JSON.parse((await folder.oracle("gate complexity a.ts --formato sarif")).stdout);
  assert.equal(runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri, "a.ts");
  assert.match(runs[0].results[0].message.text, /function=f +metric=nesting_depth +value=5/);
});

Deno.test("a baseline bears what was there, wherever it moves in its file, and nothing more", async () => {
  using folder = new Folder({ "src/a.ts": nested(5), "notes.json": "[NaN]" });
  assert.equal((await folder.oracle("gate complexity src --write-baseline base.json")).code, 0);
  const after = async (text) => {
    folder.write({ "src/a.ts": text });
    return (await folder.oracle("gate complexity . --baseline ../base.json", { cwd: folder.at("src") })).code;
  };
  assert.deepEqual([
    await after(`\n\n${nested(5)}`),
    await after(nested(6)),
    await after(`{${nested(5)}}{${nested(5)}}`),
  ], [0, 1, 1]);
  assert.match((await folder.oracle("gate complexity src --write-baseline notes.json")).stderr, /no es una línea base/);
  assert.equal(folder.read("notes.json"), "[NaN]");
});
