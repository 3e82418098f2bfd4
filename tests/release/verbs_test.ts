import assert from "node:assert/strict";
import { inParallel } from "../support/command.ts";
import { config, PINNED } from "../support/project.ts";
import { assertNothingLost, pinned, RELEASES, THIS_BUILD, Workplace } from "./releases.ts";
import { choicesOf, listedVerbs, operandRange, spelt, UNKNOWN_FLAG, usageOf } from "./verbs.ts";

/** Every verb takes it, so the manual lists it under none. */
const LANG_FLAG = { es: "idioma", en: "lang", value: { es: "es|en", en: "en|es" } };

function statementsOf({ name, short, value }) {
  return [
    value ? `--${name} VALUE` : `--${name}`,
    ...short ? [`-${short} for --${name}`] : [],
    ...choicesOf(value).map((choice) => `--${name} ${choice}`),
  ];
}

/** A flag that repeats is given again in the other language, or by its letter. */
function everyFlag(verb, lang) {
  return [...verb.flags, LANG_FLAG].flatMap((flag) => {
    if (flag.repeats) return [spelt(flag, "es"), spelt(flag, "en")];
    return flag.short && lang === "en" ? [`-${flag.short}`, "1"] : [spelt(flag, lang)];
  });
}

for (const release of RELEASES) {
  const verbs = pinned(release, "verbs");

  for (const lang of ["es", "en"]) {
    Deno.test(`the manual (${lang}) lists every verb, operand and flag of ${release}`, async () => {
      using place = new Workplace(THIS_BUILD);
      const today = await listedVerbs(place, lang);
      const inLang = (flag) => ({ name: flag[lang], short: flag.short, value: flag.value?.[lang] });
      assertNothingLost(
        Object.fromEntries(verbs.map((verb) => [verb[lang], verb.flags.map(inLang).flatMap(statementsOf)])),
        Object.fromEntries(today.map((verb) => [verb.name, verb.flags.flatMap(statementsOf)])),
      );
      const narrowed = verbs.filter((verb) => {
        const before = operandRange(verb.operands);
        const now = operandRange(today.find(({ name }) => name === verb[lang]).operands);
        return now.fewest > before.fewest || now.most < before.most;
      });
      assert.deepEqual(narrowed.map((verb) => `${verb[lang]} ${verb.operands.join(" ")}`), []);
    });
  }

  // One process a verb: the parser must get past all of its flags to refuse the last word. Languages take turns.
  Deno.test(`each verb of ${release} takes all of its flags, and exits as it did on a usage error`, async () => {
    using place = new Workplace(THIS_BUILD);
    const faults = await inParallel(verbs, async (verb, i) => {
      const lang = i % 2 === 0 ? "es" : "en";
      const operands = Array(operandRange(verb.operands).fewest).fill("x");
      const words = [...verb[lang].split(" "), ...operands, ...everyFlag(verb, lang), UNKNOWN_FLAG];
      const { code, output } = await place.oracle(words);
      const refused = /(?<![\w-])--?[a-z][\w-]*/.exec(output)?.[0];
      if (refused !== UNKNOWN_FLAG) return [`${verb[lang]}: ${output}`];
      return code === verb.usageExit ? [] : [`${verb[lang]} exits ${code}, and did ${verb.usageExit}`];
    });
    assert.deepEqual(faults.flat(), []);
  });

  Deno.test(`each alias of ${release} names the same verb`, async () => {
    using place = new Workplace(THIS_BUILD);
    const aliases = verbs.flatMap(({ en, aliases }) => aliases.map((alias) => ({ alias, en })));
    assert.notEqual(aliases.length, 0);
    const faults = await inParallel(aliases, async ({ alias, en }) => {
      const usage = await usageOf(place, alias);
      return `${usage} `.startsWith(`${en} `) ? [] : [`${alias} was ${en}, and is "${usage}"`];
    });
    assert.deepEqual(faults.flat(), []);
  });
}

Deno.test("the short forms: a file alone, a case alone, flags before the verb, and help", async () => {
  using place = new Workplace(THIS_BUILD, { ...config(), ...PINNED });
  const file = "catalogos/envio.peso.oracle";
  const review = await place.expect(0, `measure review ${file}`);
  assert.match(review, /envio\.peso/);
  assert.equal(await place.expect(0, file), review);
  const leading = `--idioma en --proyecto tree --confiar-escalares medida listar`;
  assert.match(await place.expect(0, leading, { cwd: place.path }), /envio\.peso/);
  for (const [word, name] of [["caso", "001-uno"], ["case", "002-dos"]]) {
    await place.expect(0, `${word} envio/${name}`);
    assert.match(place.read(`tree/corpus/envio/${name}.caso`), new RegExp(`^cas[oe] ${name}:`, "m"));
  }
  for (const words of ["help judge", "ayuda judge", "judge -h", "judge --ayuda"]) {
    assert.match(await place.expect(0, words), /--null-absent/);
  }
});
