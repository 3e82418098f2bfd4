import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { patternsWith } from "../../../plugins/policy/patterns.ts";
import { scan, scanSources } from "../../../plugins/policy/scan.ts";
import { Folder, inParallel, isInstalled } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";

const noise = (length) => "Qz7Kp2Wm9R".repeat(9).slice(0, length);
const AWS = `AK${"IA"}${noise(16).toUpperCase()}`;
const exitOf = (observation) => decide(observation).exitCode;
const places = (rows, field) => rows.map((row) => `${row.archivo.split("/").at(-1)}:${row.linea} ${row[field]}`);

Deno.test("no format echoes a secret, be it in a file, its name, a function's name or a parse error", async () => {
  using folder = new Folder({
    ".env": `# settings\r\nAPI_KEY=${noise(20)}\r\n`,
    "named.js": `function ${AWS}() { if (a) if (b) if (c) if (d) if (e) eval("${AWS}"); }`,
    "twice.js": `let ${AWS}, ${AWS};`,
    [`${AWS}.bin`]: new Uint8Array([0, 0, 255, ...new TextEncoder().encode(` ${AWS} `)]),
    "allowed.txt": `${AWS} # oracle:allow`,
    ".gitignore": "local.txt",
    "local.txt": AWS,
  });
  const formats = ["text", "json", "sarif", "junit", "github", "markdown", "html"].map((it) => `--format ${it}`);
  const runs = await inParallel([...formats, "--hechos"], (flag) => folder.oracle(`gate scan ${flag}`));
  for (const { output } of runs) {
    assert.match(output, /named\.js/);
    assert.doesNotMatch(output, new RegExp(noise(6), "i"));
  }
  assert.deepEqual(runs.map(({ code }) => code), [...formats.map(() => 2), 0]);
  assert.deepEqual(places(JSON.parse(runs.at(-1).stdout).politica_secreto, "permitido"), [
    ".env:2 false",
    "[…].bin:1 false",
    "allowed.txt:1 true",
    "named.js:1 false",
    "twice.js:1 false",
  ]);
  assert.match(runs[0].stdout, /✗ politica.anidamiento_acotado +1/);
  const piped = await folder.oracle("gate scan - --language js", { stdin: "eval(a)" });
  assert.deepEqual([piped.code, /-:1 +patron=no-eval/.test(piped.stdout)], [1, true]);
});

Deno.test("patterns go by language, and a project adds and softens them", async () => {
  using folder = new Folder({
    "more.yaml": `javascript:\n  - { id: no-eval, type: regex_deny, pattern: '\\beval\\(', on_fail: warn }
TypeScript:\n  - { id: no-debugger, pattern: debugger }\n`,
    "bad.yaml": "python:\n  - { id: a, pattern: '(' }",
  });
  const scanned = (language, text, patterns) => scanSources([{ file: "a", language, text }], patternsWith(patterns));
  const found = async (...args) => places((await scanned(...args)).facts.politica_patron, "patron");
  assert.deepEqual(await found("typescript", "// eval(a)\nm.eval();\nnew Function(a);"), ["a:3 no-eval"]);
  assert.deepEqual(await found("php", "<?php\n$m->eval(1);\neval($a);"), ["a:3 no-eval"]);
  assert.deepEqual(await found("ruby", "# eval(a)\neval a"), ["a:2 no-eval"]);
  assert.deepEqual(await found("tsx", "debugger;", folder.at("more.yaml")), ["a:1 no-debugger"]);
  assert.equal(exitOf(await scanned("javascript", "eval(a)")), 1);
  const softened = decide(await scanned("javascript", "eval(a)", folder.at("more.yaml")));
  assert.deepEqual([softened.exitCode, softened.sensed.lines.at(-1).text.en], [0, "warning: a:1 no-eval"]);
  await assert.rejects(found("python", "", folder.at("bad.yaml")), ({ diagnostics }) => diagnostics[0].span.line === 2);
  assert.equal(exitOf(await scanSources([])), 1);
});

Deno.test("drift is any change from the commit", { ignore: !await isInstalled("git", "--version") }, async () => {
  using folder = new Folder({ "a.txt": "1\n2\n3\n", "gone.txt": "x", "same.txt": "x", ".gitignore": "local.txt" });
  await commitAll(folder.path);
  const drift = (path) => scan({ paths: [folder.at(path)], drift: true });
  assert.equal(exitOf(await drift(".")), 0);
  folder.write({ "a.txt": "1\ntwo\n3\n", "new.txt": "x", "local.txt": "x" });
  folder.remove("gone.txt");
  const changed = await drift(".");
  assert.deepEqual(places(changed.facts.politica_deriva, "cambio"), [
    "a.txt:2 editado",
    "gone.txt:1 borrado",
    "new.txt:1 nuevo",
  ]);
  assert.equal(exitOf(changed), 1);
  assert.deepEqual([exitOf(await drift("same.txt")), exitOf(await drift("local.txt"))], [0, 1]);
});
