import assert from "node:assert/strict";
import { localeLanguage } from "../../cli/language.ts";
import { Folder, isInstalled, ORACLE, run } from "../support/command.ts";
import { config } from "../support/project.ts";

const HAS_TERMINAL = Deno.build.os === "linux" && await isInstalled("script", "--version");
const NO_LOCALE = { LC_ALL: "", LC_MESSAGES: "", LANG: "", LANGUAGE: "" };
const languageOf = ({ stdout }) => /sintaxis/.test(stdout) ? "es" : /syntax/.test(stdout) && "en";

Deno.test("a locale is read in the order of POSIX and gettext", () => {
  const table = [
    ["es", { LANG: "es_AR.UTF-8" }],
    ["es", { LANG: "es" }],
    ["es", { LANG: "es_ES@euro" }],
    ["es", { LANG: "Spanish_Spain.1252" }],
    ["en", { LANG: "en_US.UTF-8" }],
    ["en", { LANG: "fr_FR.UTF-8" }, "es-MX"],
    ["en", { LANG: "ca_ES.UTF-8" }],
    ["en", { LANG: "estonian" }],
    ["en", { LANG: "C" }, "es-MX"],
    ["es", { LANG: "en_US", LC_MESSAGES: "es_CL" }],
    ["en", { LANG: "es_AR", LC_MESSAGES: "es_CL", LC_ALL: "POSIX" }],
    ["es", { LANG: "es_AR", LC_MESSAGES: "", LC_ALL: "" }],
    ["en", { LANG: "en_US", LC_TIME: "es_AR" }],
    ["es", { LC_ALL: "en_US", LANGUAGE: "gl:es_ES:en" }],
    ["en", { LANG: "es_AR", LANGUAGE: "fr::en_GB:es" }],
    ["es", { LANG: "es_ES", LANGUAGE: "gl" }],
    ["en", { LANG: "C.UTF-8", LANGUAGE: "es" }],
    ["es", { LANGUAGE: "es" }],
    ["es", {}, "es-419"],
    ["en", {}, "de-DE"],
  ];
  for (const [lang, variables, system = "en-US"] of table) {
    assert.equal(localeLanguage((name) => variables[name], () => system), lang, JSON.stringify(variables));
  }
});

Deno.test("a terminal follows the locale, unless a language is set", { ignore: !HAS_TERMINAL }, async () => {
  using folder = new Folder();
  const inTerminal = async (words, env) => {
    const command = `${ORACLE.map((word) => `'${word}'`).join(" ")} version ${words}`;
    const options = { cwd: folder.path, env: { ...NO_LOCALE, ...env } };
    return languageOf(await run(["script", "-qec", command, "/dev/null"], options));
  };
  assert.equal(await inTerminal("", { LANG: "en_GB.UTF-8" }), "en");
  assert.equal(await inTerminal("", { LANG: "es_UY.UTF-8" }), "es");
  assert.equal(await inTerminal("| cat", { LANG: "en_GB.UTF-8" }), "es");
  folder.write(config({ idioma: "es" }));
  assert.equal(await inTerminal("", { LANG: "en_GB.UTF-8" }), "es");
});

Deno.test("a language that there is not is refused in the flag, and warned of in the variable", async () => {
  using folder = new Folder(config({ idioma: "en" }));
  const refused = await folder.oracle("check --lang fr");
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /--lang does not take "fr": it takes es\|en/);
  const warned = await folder.oracle("version", { env: { ORACLE_LANG: "fr" } });
  assert.deepEqual([warned.code, languageOf(warned)], [0, "en"]);
  assert.equal(warned.stderr, "⚠ ORACLE_LANG=fr is ignored: it takes es or en\n");
});
