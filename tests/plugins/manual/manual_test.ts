import assert from "node:assert/strict";
import { Folder, isInstalled, run } from "../../support/command.ts";
import { testAnswers } from "../../support/verbs.ts";

testAnswers([
  ["manual by --lang en", 0, /^by\n {2}measurement\n/],
  ["manual measures --lang en", 0, /^(?![^]*join_commutes)[^]*\n {2}process.every_module_is_reachable\n {6}.*does NOT/],
  ["manual macros --lang en", 0, /\n {2}none\n {6}from \$relation \$alias \/ where \$predicate \/ .* by \$basis/],
  ["manual relations --lang en", 0, /\n {2}meta_measure_use\n {6}id, cases, mutants, surviving_mutants,/],
  [
    "manual names --lang en",
    0,
    /\n {2}diff.los_tests_pasan = diff.tests_pass\n[^]*\n {2}mutante = mutation_mutant\n {6}relation, with id, apunta_a = target[^]*codigo = code[^]*quitar_requiere = drop_requires/,
  ],
  ["manual --html", 0, /<h2>verbos<\/h2>[^]*oracle caso observar ID/],
  [
    "manual nada",
    1,
    /ambito, aritmetica, casos, como_se_detecto, espera, etiqueta, macros, medidas, operadores, procedencia, relaciones, segun, verbos, nombres/,
  ],
  ["manual --instalar-man", 2, /le falta su valor/],
]);

Deno.test(
  "installed man pages are found and read by man",
  { ignore: !await isInstalled("man", "--version") },
  async () => {
    using folder = new Folder();
    await folder.oracle("manual --instalar-man m");
    const page = async (name) =>
      (await run(["man", "-M", folder.at("m"), name], { env: { LC_ALL: "C.UTF-8" } })).output;
    assert.match(await page("oracle-etiqueta"), /deuda_de_diseño/);
    assert.match(await page("oracle"), /JUZGAR DATOS[^]*Ejemplo:\s+oracle\s+juzgar[^]*ESTADO DE SALIDA/);
  },
);

for (
  const [shell, ask] of Object.entries({
    bash: (line) =>
      `source c; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _oracle; echo "\${COMPREPLY[@]}"`,
    zsh: (line) =>
      `autoload -U compinit; compinit -D -u; source c; emulate sh; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _oracle; echo "\${COMPREPLY[@]}"`,
    fish: (line) => `function oracle; end; source c; complete -C '${line}'`,
  })
) {
  Deno.test(`${shell} completes verbs and flags`, { ignore: !await isInstalled(shell, "--version") }, async () => {
    using folder = new Folder();
    folder.write({ c: (await folder.oracle(`completar ${shell}`)).stdout });
    const offered = async (line) =>
      (await run([shell, "-c", ask(line).replace("source c", "source ./c")], { cwd: folder.path })).stdout;
    assert.match(await offered("oracle caso obs"), /observar/);
    assert.match(await offered("oracle judge --with x --par"), /--partial/);
    assert.match(await offered("oracle hook ins"), /install/);
    assert.match(await offered("oracle gate github com"), /comment/);
    assert.match(await offered("oracle check accept x --rea"), /--reason/);
    assert.match(await offered("oracle hook install --agent cod"), /codex/);
    assert.match(await offered("oracle help da"), /data/);
    assert.doesNotMatch(await offered("oracle init --par"), /--par/);
  });
}
