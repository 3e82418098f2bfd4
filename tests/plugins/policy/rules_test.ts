import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { observeRules } from "../../../plugins/policy/rules.ts";
import { checkFunction, unauthorizedImports } from "../../../plugins/policy/snippets.ts";
import { generateKey } from "../../../app/system/signing.ts";
import { Folder, isInstalled } from "../../support/command.ts";

const ignore = !await isInstalled("python3", "--version");
const kinds = (report) => report.verdicts.filter(({ kind }) => kind !== "green").map(({ measure }) => measure.id);

Deno.test("gate rules applies each check to its own files, and a shadow forgives one", { ignore }, async () => {
  using folder = new Folder({
    "rules.yaml": `- { check: assert, files: "src/**/*.py" }\n- check: none_eq\n  files: [src, "!**/old.ts"]\n`,
    "src/a.py": "assert 1\ndef f(a=[]):\n    def g():\n        assert a == None\n",
    "src/web/b.ts": "[1].map((a) => a == null);",
    "src/web/old.ts": "function f(a) { return a == null; }",
    "src/notes.md": "assert",
    "top.py": "def f(): assert 1",
  });
  const { code, stdout } = await folder.oracle("gate rules --json"), json = JSON.parse(stdout);
  assert.deepEqual([code, json.verdict], [1, "FAIL"]);
  assert.deepEqual(json.violations, [
    { file: "src/a.py", check: "assert", lines: [4] },
    { file: "src/a.py", check: "none_eq", lines: [4] },
    { file: "src/web/b.ts", check: "none_eq", lines: [1] },
  ]);
  assert.deepEqual(json.medidas.filter(({ valor }) => valor > 0).map(({ valor }) => valor), [1, 2]);
  assert.doesNotMatch(stdout, /funciones_puras/);
  const shadow = { desde: "2026-01-01", porque: "old code" };
  const sombra = { "politica.sin_assert": shadow, "politica.sin_igualdad_con_none": shadow };
  folder.write({ "oracle.json": JSON.stringify({ esquema: "oracle.proyecto/v1", sombra }) });
  assert.equal((await folder.oracle("gate reglas rules.yaml .")).code, 0);
});

Deno.test("rules that reach nothing, or code that cannot be read, are never green", async () => {
  using folder = new Folder({ "ok.ts": "export const a = 1;", "bad.ts": "let (", "a.go": "package a", "a.md": "" });
  const judged = async (text) => {
    folder.write({ "rules.yaml": text });
    return decide(await observeRules({ file: folder.at("rules.yaml"), folder: folder.path }));
  };
  const rule = (files) => `- { check: purity, files: "${files}" }\n`;
  assert.equal((await judged(rule("./ok.ts"))).exitCode, 0);
  assert.equal((await judged("[]")).exitCode, 1);
  for (
    const [files, code, id] of [
      ["nothing/*.ts", 1, "regla_con_archivos"],
      ["*.md", 1, "regla_con_archivos"],
      ["bad.ts", 2, "todo_se_pudo_leer"],
      ["*.go", 2, "todo_se_pudo_leer"],
    ]
  ) {
    const report = await judged(rule("ok.ts") + rule(files));
    assert.deepEqual([report.exitCode, kinds(report)], [code, [`politica.${id}`]], files);
  }
  for (
    const [text, line, cause] of [
      ["", 1, /a list of entries/],
      ["rules: []", 1, /a list of entries/],
      [`${rule("a")}- assert`, 2, /a list of entries/],
      [`${rule("a")}- { check: asert, files: a }`, 2, /cannot be "asert"/],
      ["- { check: assert }", 1, /"files" is missing/],
      ["- { check: assert, file: a }", 1, /unknown key: file$/],
      ["- { check: assert, files: { a: b } }", 1, /list of texts/],
      ["- check: assert\n  files: *.py", 2, /not valid YAML/],
      ["- check: assert\n  files:\n  - !old/a.ts", 3, /not valid YAML/],
    ]
  ) {
    await assert.rejects(judged(text), ({ diagnostics: [{ span, message }] }) => {
      assert.match(message.en, cause);
      return span.line === line;
    }, text);
  }
});

Deno.test("the checks answer on text alone, and refuse what they cannot look at", { ignore }, async () => {
  const python = (text) => ({ file: "a.py", language: "python", text });
  const source = python("def f(b=[], a={}):\n  print(1); print(2)\n  assert a\nclass K:\n  def f(self): open(1)\n");
  assert.deepEqual(await checkFunction("mutable_defaults", source, "f", 1), { mutable_defaults: ["a", "b"] });
  assert.deepEqual(await checkFunction("purity", source, "f", 1), { impurities: ["print"] });
  assert.deepEqual(await checkFunction("assert", source, "f", 5), { assert_lines: [] });
  await assert.rejects(checkFunction("assert", source, "f"), /cuál «f»/);
  await assert.rejects(checkFunction("assert", source, "g"), /ninguna función/);
  await assert.rejects(checkFunction("assert", python("def ("), "f"), /a\.py:1/);
  using folder = new Folder({ "mine.py": "" });
  const imports = python("import os, yaml, mine, b.c\nfrom . import d\ndef f(n):\n  import a; __import__(n)");
  assert.deepEqual(await unauthorizedImports(imports, ["yaml"], [folder.path]), { unauthorized: ["<n>", "a", "b"] });
});

Deno.test("a rubric is the team's only while a trusted key has signed that very text", async () => {
  using folder = new Folder();
  using outside = new Folder();
  for (const name of ["team", "stranger"]) await generateKey(outside.at(name), name, undefined);
  const sign = (name) => folder.oracle(["gate", "rubric", "judge", "--sign", "--key", outside.at(name)]);
  const state = async () => {
    const { code, stdout } = await folder.oracle([
      "gate",
      "rubric",
      "judge",
      "--json",
      "--keys",
      outside.at("team.pub"),
    ]);
    return [code, /"firma": ?"(\w+)"/.exec(stdout)?.[1]];
  };
  const all = JSON.parse((await folder.oracle("gate rubric --json --lang en")).stdout);
  assert.equal(new Set(all.map(({ sha256 }) => sha256)).size, 4);
  assert.deepEqual(await state(), [1, "ausente"]);
  await sign("stranger");
  assert.deepEqual(await state(), [1, "ajena"]);
  await sign("team");
  assert.deepEqual(await state(), [0, undefined]);
  const { stdout } = await folder.oracle("gate rubrica eval-agent");
  assert.ok(stdout.includes(all[3].sha256), "the digest does not change with the language");
  folder.write({ ".oracle/rubrics/eval-agent.md": stdout.replace("4 o más", "1 o más") });
  assert.deepEqual(await state(), [1, "confiable"]);
  folder.write({ ".oracle/rubrics/eval-agent.md": "## system\nAnything goes.\n" });
  assert.deepEqual(await state(), [2, undefined]);
});
