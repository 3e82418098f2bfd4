import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";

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
      /measured(\n|<\/code><\/div>\n.*) {2}HIGH high\/a\.ts:1/,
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

const ifs = (depth) => `${"if (a) ".repeat(depth)}g();`;

Deno.test("the functions that parse are judged, and the rest is listed as not looked at", async () => {
  using folder = new Folder({
    "box.h": "#pragma once\nnamespace shop { class Box { public: int fee(int kg) { return kg > 20 ? 5 : 0; } }; }\n",
    "part.c": `int ZEXPORT fine(int a) { ${ifs(4)} }\nint bad(int a) {\n  return a +* ;\n}\n`,
  });
  assert.deepEqual(await verdict(folder, "box.h"), [0]);
  const judged = await folder.oracle("gate complexity . --json");
  const { findings, not_looked_at } = JSON.parse(judged.stdout);
  assert.deepEqual([judged.code, findings.map((each) => each.function)], [2, ["fine"]]);
  assert.deepEqual(not_looked_at, [{ file: "part.c", line: 2, last_line: 4, function: "bad" }]);
  const { code, stdout } = await folder.oracle("gate metrics part.c --lang en");
  assert.equal(code, 2);
  assert.match(stdout, /fine {2}part\.c:1\n.*not looked at: part\.c:2-4 bad/);
});

Deno.test("a baseline of the first edition bears what that did not measure, and nothing that grew", async () => {
  const java = (depth) => `class A { static { ${ifs(5)} } void f() { ${ifs(depth)} } }`;
  const metricas = [{ file: "A.java", function: "f", metric: "nesting_depth", value: 5, rank: 1 }];
  using folder = new Folder({
    "A.java": java(5),
    "box.h": `template <class T> struct Box { Box(T a) : n(a) { ${ifs(5)} } };`,
    "base.json": JSON.stringify({ esquema: "oracle.complejidad/v1", metricas, sin_leer: ["box.h"] }),
  });
  const old = await folder.oracle("gate complexity . --baseline base.json --lang en");
  assert.deepEqual([old.code, /--write-baseline/.test(old.output)], [0, true]);
  folder.write({ "A.java": java(6) });
  const critical = async () => (await verdict(folder, ". --baseline base.json")).filter((it) => !/^INFO/.test(it));
  assert.deepEqual(await critical(), [1, "CRÍTICA f nesting_depth"]);
  await folder.oracle("gate complexity . --write-baseline base.json");
  folder.write({ "A.java": java(6).replace("static {", "static { if (a)") });
  assert.deepEqual(await critical(), [1, "CRÍTICA <static> nesting_depth"]);
});

Deno.test("a baseline of the first edition bears no code that its edition would have stopped", async () => {
  const looping = (depth) => `int f(int a) {\n  list_for_each(a, b) { ${ifs(depth)} }\n}\nint API g() {}\n`;
  const row = (file) => ({ file, function: "f", metric: "nesting_depth", value: 5, rank: 1 });
  using folder = new Folder({
    "same.c": looping(5),
    "grown.c": looping(7),
    "new.c": `static char *API f(int a) { ${ifs(5)} }\nDECLARE(int)\ng(char FAR *a) { ${ifs(5)} }\n`,
    "stray.c": "int f() {}\n{ g(); }\n",
    "base.json": JSON.stringify({
      esquema: "oracle.complejidad/v1",
      metricas: [row("same.c"), row("grown.c")],
      sin_leer: ["same.c", "grown.c"],
    }),
  });
  const { code, stdout } = await folder.oracle("gate complexity . --baseline base.json --json");
  const critical = JSON.parse(stdout).findings.filter(({ severity }) => severity === "CRÍTICA");
  assert.deepEqual([code, ...critical.map((each) => `${each.file} ${each.function}`)], [
    1,
    "grown.c f",
    "new.c f",
    "new.c g",
  ]);
});

const hasPython = await isInstalled("python3", "--version");

Deno.test("an interpreter that is too old, or is no Python, is named", { ignore: !hasPython }, async () => {
  using folder = new Folder({ "a.py": "def first[T](xs: list[T]) -> T | None:\n    return xs[0] if xs else None\n" });
  const isRecent = await isInstalled("python3", "-c", "type A = int");
  const { code, output } = await folder.oracle("gate complexity a.py");
  assert.deepEqual([code, /Python 3\.12.*ORACLE_PYTHON/.test(output)], isRecent ? [0, false] : [2, true]);
  const silent = await folder.oracle("gate complexity a.py --lang en", { env: { ORACLE_PYTHON: "true" } });
  assert.equal(silent.code, 2);
  assert.match(silent.output, /"true" ended without answering as Python would[^]*ORACLE_PYTHON/);
});
