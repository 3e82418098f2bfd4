/** A source that gives fewer rows is a loosened rule, and one that gives the same or more is not. */
import assert from "node:assert/strict";
import { sourceChanges } from "../../../app/changes/sources.ts";
import { parseConfig } from "../../../app/project/config.ts";
import { Folder } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { config } from "../../support/project.ts";
import { needsShell, PROJECT, Tree } from "../../plugins/guard/tree.ts";

const NARROWER = ["deja_pasar"];
const NOTED = ["sin_prueba"];

const sourcesOf = async (t) =>
  (await parseConfig({ file: "oracle.json", text: config({ sources: { t } })["oracle.json"] })).sources;

Deno.test("each change to a source is narrower, noted, or harmless", async () => {
  using folder = new Folder({ "k/a.yml": "", "k/b.yml": "", "k/in/c.yaml": "", "new/a.yml": "" });
  for (
    const [before, after, kinds] of [
      ["k/*.yml", undefined, NARROWER],
      ["k/*.yml", "k/a.yml", NARROWER],
      ["k/*.yml", "k/{a,b}.yml", NARROWER],
      ["k/*.yml", "k/?.yml", NARROWER],
      ["k/*.yml", "k/??*.yml", NARROWER],
      ["k/*.yml", "k/[!b]*.yml", NARROWER],
      ["k/*.yml", "new/*.yml", NARROWER],
      ["k/**/*.yml", "k/*/*.yml", NARROWER],
      ["k/*.{yml,yaml}", "k/*.yml", NARROWER],
      ["k", "k/*", NARROWER],
      ["k", "k/in", NARROWER],
      ["k/*", "k", NARROWER],
      ["out/*.xml", "out/unit/*.xml", NARROWER],
      [{ paths: ["gone.yml", "k/a.yml"] }, "k/a.yml", NARROWER],
      ["k", { paths: "k", exclude: "**/b.yml" }, NARROWER],
      ["k#$.a[*]", "k#$.a[0]", NARROWER],
      ["k#$.a[*]", "k#$.a[?@.ok]", NARROWER],
      ["k#$..a", "k#$.*.a", NARROWER],
      ["k#$[?@.a || @.b]", "k#$[?@.a]", NARROWER],
      ["k#$[?@.a]", "k#$[?@.a && @.b]", NARROWER],
      ["k#$[?!(@.a && @.b)]", "k#$[?!@.a && @.b]", NARROWER],
      ["k", "k#$.a", NARROWER],
      ["k#$.a", "k#$.a[", NARROWER],
      ["k", { paths: "k", empty_rows: "skip" }, NARROWER],
      [{ paths: "k", null_markers: "-999" }, "k", NARROWER],
      ["k", { paths: "k", null_markers: "status=failed" }, NARROWER],
      ["k", { paths: "k", null_markers: ["NA", "kg=NULL"] }, NOTED],
      ["k", { paths: "k", decimal: "comma" }, NOTED],
      ["old/*.yml", "new/*.yml", NOTED],
      [undefined, "k", []],
      ["k/*.yml#$.a", { rutas: ["./k/*.yml"], selector: "$['a']" }, []],
      ["k/a.yml", "k/*.yml", []],
      ["k/*.yml", "**/*.{yml,yaml}", []],
      ["k/*.{yml,yaml}", ["k/*.yml", "k/*.yaml"], []],
      ["k/*.yml", "k/", []],
      ["k", "k/**", []],
      [{ paths: "k", exclude: "k/in" }, "k", []],
      ["k", { paths: ["k", "new"], exclude: "new/a.yml" }, []],
      ["k#$.a.b[0]", "k#$..b[*]", []],
      ["k#$.a", "k#$['a','b']", []],
      ["k#$[?@.a && @.b]", "k#$[?@.c || @.a]", []],
    ]
  ) {
    const changes = await sourceChanges(await sourcesOf(before), await sourcesOf(after), folder.path);
    assert.deepEqual(changes.map(({ kind }) => kind), kinds, JSON.stringify([before, after]));
  }
});

Deno.test("changes, check and the guard all stop a narrowed source", needsShell, async () => {
  using tree = new Tree({
    ...PROJECT,
    ...config({ sources: { order: "*.csv" } }),
    "a.csv": "kg\n1\n",
    "b.csv": "kg\n999\n",
  });
  await commitAll(tree.path);
  await tree.start("feature", "true");
  tree.write(config({ sources: { order: "a.csv" } }));
  for (const verb of ["changes", "check --quick --base HEAD"]) {
    const { code, output } = await tree.oracle(`${verb} --lang en`);
    assert.match(output, /its source no longer covers "\*.csv"/);
    assert.equal(code, 1);
  }
  await tree.check();
  assert.match(JSON.stringify(await tree.findings()), /oracle.json.*no longer covers/);
  assert.notDeepEqual(await tree.rules(), []);
});
