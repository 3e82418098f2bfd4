import assert from "node:assert/strict";
import { worseComplexity } from "../../../plugins/check/sensors/complexity.ts";
import { isInstalled } from "../../support/command.ts";
import { Repository } from "./repository.ts";
import { sensed } from "./sensed.ts";

const range = (count) => Array.from({ length: count }, (_, i) => i);
/** Its cyclomatic complexity is `paths`. */
const ts = (name, paths, x = "x") =>
  `function ${name}(${x}) {\n${range(paths - 1).map((i) => `  if (${x} === ${i}) return ${i};\n`).join("")}}\n`;
const py = (name, paths, x = "x") =>
  `def ${name}(${x}):\n${range(paths - 1).map((i) => `    if ${x} == ${i}: return ${i}\n`).join("")}`;
const hasPython = await isInstalled("python3", "--version");

for (const [ending, write, ignore] of [["ts", ts, false], ["py", py, !hasPython]]) {
  const [a, b] = [`a.${ending}`, `b.${ending}`];
  const CASES = [
    ["a new function in the band", {}, { [a]: write("f", 21) }, `complexity ${a}:1 0 21`],
    ["one that reaches it", { [a]: write("f", 20) }, { [a]: write("f", 21) }, `complexity ${a}:1 20 21`],
    ["one that stays under it", { [a]: write("f", 3) }, { [a]: write("f", 20) }],
    ["legacy that grew", { [a]: write("f", 25) }, { [a]: write("f", 26) }, `more-complexity ${a}:1 25 26`],
    ["legacy that shrank", { [a]: write("f", 25) }, { [a]: write("f", 24) }],
    ["legacy rewritten in place", { [a]: write("f", 25) }, { [a]: write("f", 24, "y") }],
    ["legacy renamed", { [a]: write("f", 25) }, { [a]: write("g", 25) }],
    ["legacy moved and renamed whole", { [a]: write("f", 25) }, { [a]: null, [b]: write("g", 25, "y") }],
    ["legacy extracted", { [a]: write("f", 30) }, { [a]: write("f", 3, "y") + write("helper", 27) }],
    ["a copy of legacy", { [a]: write("f", 25) }, { [a]: write("g", 25) + write("f", 25) }, `complexity ${a}:1 0 25`],
    [
      "a namesake of legacy",
      { [a]: write("f", 25) },
      { [a]: write("f", 22, "y") + write("f", 25) },
      `complexity ${a}:1 0 22`,
    ],
    ["a test", {}, { [`tests/${a}`]: write("f", 21) }],
    ["vendored code", {}, { [`vendor/${a}`]: write("f", 21) }],
    ["a file that no longer parses", { [a]: write("f", 2) }, { [a]: "f(]\n" }, `unreadable ${a}:1`],
    ["legacy that parses at last", { [a]: `f(]\n${write("f", 25)}` }, { [a]: write("f", 25) }],
  ];
  for (const [name, before, after, ...expected] of CASES) {
    Deno.test(`${ending}: ${name}`, { ignore }, async () => {
      using repository = await Repository.changed(before, after);
      assert.deepEqual(await sensed(repository, worseComplexity, "antes", "ahora"), expected);
    });
  }
}

Deno.test("legacy inside a function of the same name is still legacy", async () => {
  const wrapped = (paths) => ({ "a.ts": `function f(options) {\n  check(options);\n  return ${ts("f", paths)}}\n` });
  using repository = await Repository.changed(wrapped(25), wrapped(26));
  const found = await sensed(repository, worseComplexity, "antes", "ahora");
  assert.ok(
    found.includes("more-complexity a.ts:3 25 26") && !found.some((each) => /^complexity/.test(each)),
    found.join(),
  );
});

Deno.test("the base's replacement or shadow of the band holds, and the change's does not", async () => {
  const replacement = (least) => ({
    "catalogos/complejidad.critica.oracle": `ninguno complejidad.critica:
    de metrica_de_funcion m
    donde m.metric == "cyclomatic" y m.value >= ${least}
    umbral <= 0 segun convencion porque "ours"
    ambito universal
    alcance "NO ve el resto"
`,
  });
  const sombra = { "complejidad.critica": { desde: "2026-01-01", porque: "later" } };
  const shadow = { "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }) };
  const isRed = async (before, after) => {
    using repository = await Repository.changed(before, after);
    return (await repository.check("--quick")).reds.includes("diff.sin_complejidad_nueva a.ts:1");
  };
  assert.equal(await isRed(replacement(5), { "a.ts": ts("f", 5) }), true);
  assert.equal(await isRed(replacement(30), { "a.ts": ts("f", 25) }), false);
  assert.equal(await isRed(shadow, { "a.ts": ts("f", 25) }), false);
  assert.equal(await isRed({}, { ...shadow, ...replacement(30), "a.ts": ts("f", 25) }), true);
});

Deno.test("c: a function that parses is judged though another does not", async () => {
  const c = (depth) => `int bad() { return +* ; }\nint API f(int a) { ${"if (a) ".repeat(depth)}g(); }\n`;
  using repository = await Repository.changed({ "a.c": c(4) }, { "a.c": c(5) });
  assert.ok((await sensed(repository, worseComplexity, "antes", "ahora")).includes("complexity a.c:2 4 5"));
});
