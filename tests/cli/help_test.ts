import assert from "node:assert/strict";
import { join } from "node:path";
import { split } from "shlex";
import { GROUPS } from "../../app/plugin/groups.ts";
import { examplesOf, flagsOf } from "../../app/plugin/help.ts";
import { HelpPages } from "../../app/plugin/help_pages.ts";
import { nameOf } from "../../app/plugin/params.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import { parseArguments } from "../../cli/arguments.ts";
import { findCommand } from "../../cli/find_command.ts";
import { wording } from "../../report/text/terminal.ts";
import { Folder, REPO } from "../support/command.ts";
import { COMMANDS, TOOLCHAIN } from "./toolchain.ts";

const LANGUAGES = ["es", "en"];

function help(typed, lang = "en", width = undefined) {
  const { kind, topic } = findCommand(COMMANDS, split(typed));
  assert.equal(kind, "help", typed);
  return new HelpPages(TOOLCHAIN, lang, width).page(topic).map((line) => wording(line, lang)).join("\n");
}

const tooWide = (page, width = 80) => page.split("\n").filter((line) => line.length > width);
const lists = (page, name) => new RegExp(`^  oracle ${name}(  |$)`, "m").test(page);

Deno.test("the help fits a screen, by job, and all that it points to is there", async () => {
  using folder = new Folder();
  for (const lang of LANGUAGES) {
    const { code, stdout } = await folder.oracle(`--help --lang ${lang}`);
    assert.deepEqual([code, tooWide(stdout)], [0, []]);
    assert.ok(stdout.trimEnd().split("\n").length <= 40);
    for (const typed of ["", "help", "ayuda", "-h", "help help"]) assert.equal(`${help(typed, lang)}\n`, stdout);
    const pointers = [...stdout.matchAll(/oracle ((?:help|ayuda) [a-z]+)/g)].map(([, typed]) => help(typed, lang));
    assert.equal(pointers.length, GROUPS.length + 1);
  }
  assert.match(help(""), /first.*oracle check\n[^]*Check a[^]*Guard an[^]*Judge data[^]*Write rules[^]*Run the agent/);
});

Deno.test("a group's page lists every verb of it, by its name in either language", () => {
  assert.ok(COMMANDS.length > 90);
  for (const lang of LANGUAGES) {
    const all = help("help all", lang);
    for (const { name, group } of COMMANDS) {
      assert.ok(lists(all, name[lang]), name[lang]);
      for (const typed of Object.values(GROUPS.find(({ id }) => id === group).name)) {
        assert.ok(lists(help(`help ${typed}`, lang), name[lang]), `${typed}: ${name[lang]}`);
      }
    }
    assert.deepEqual(tooWide(all), []);
  }
});

Deno.test("a word that names a group and a verb, or the start of verbs, gives both", () => {
  assert.match(help("help check"), /^Usage: oracle check\n[^]*--quick[^]*oracle mutate-code/);
  assert.match(help("help agent"), /^Usage: oracle agent \[[^]*--attach[^]*oracle agent serve/);
  assert.match(help("help guard"), /oracle hook install[^]*oracle guard close/);
  assert.match(help("check --help"), /oracle check accept[^]*oracle help check$/);
  assert.match(help("help judge"), /^Usage: oracle judge\n[^]*oracle help data$/);
  assert.equal(help("help judge data"), help("--lang en help datos --lang en"));
  for (const typed of ["gate", "gate --help", "help gate", "gate help", "gate --lang en"]) {
    assert.deepEqual([lists(help(typed), "gate lint"), lists(help(typed), "judge")], [true, false], typed);
  }
  assert.deepEqual(["gate github link", "gate run"].map((name) => lists(help("gate github"), name)), [true, false]);
});

Deno.test("every example is taken by the parser, and is in one language", () => {
  for (const command of COMMANDS) {
    assert.ok(command.examples.length > 0, command.name.en);
    for (const lang of LANGUAGES) {
      const ownFlags = [...flagsOf(command), LANG].map((flag) => `--${nameOf(flag)[lang]}`);
      for (const { [lang]: example } of examplesOf(command)) {
        const request = findCommand(COMMANDS, split(example.replace(/ [<>] \S+$/, "")).slice(1));
        assert.equal(request.command, command, example);
        assert.doesNotThrow(() => parseArguments(command, request.rest, lang), example);
        assert.deepEqual(request.rest.filter((word) => word.startsWith("--") && !ownFlags.includes(word)), []);
      }
    }
  }
});

Deno.test("a verb's page fits the width, and has each flag, examples that can be pasted, and a doc that exists", () => {
  for (const command of COMMANDS) {
    for (const lang of LANGUAGES) {
      const page = help(`${command.name[lang]} --help`, lang);
      assert.deepEqual(tooWide(page), []);
      const pasted = page.replace(/ \\\n +/g, " ");
      for (const example of examplesOf(command)) assert.ok(pasted.includes(`  ${example[lang]}\n`), example[lang]);
      for (const flag of flagsOf(command)) {
        assert.match(page, new RegExp(`^  (-\\w, )?--${nameOf(flag)[lang]}\\b`, "m"));
      }
    }
    if (command.page) assert.ok(Deno.statSync(join(REPO, "docs", `${command.page}.md`)).isFile);
  }
  assert.match(help("judge -h"), /\n {2}--with[^]*\n {2}--partial[^]*\n {2}--encoding[^]*Shared options:[^]*--project/);
  assert.deepEqual(tooWide(help("check -h", "en", 60), 60), []);
});
