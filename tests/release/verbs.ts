/** The verbs, operands and flags of a build, as its manual lists them and as its parser takes them. */
import assert from "node:assert/strict";
import { inParallel } from "../support/command.ts";
import { Workplace } from "./releases.ts";

export const UNKNOWN_FLAG = "--zzzzzz";
const FLAG = / \[(?:-(\w), )?--([\w-]+)(?: ((?:\[[^\]]*\]|[^\]])+))?\]/g;

/** Each verb of the manual, in one language. */
export async function listedVerbs(place, lang) {
  const manual = await place.expect(0, `manual verbs --lang ${lang}`);
  return [...manual.matchAll(/^\s*oracle (.+)$/gm)].map(([, usage]) => {
    const words = usage.replace(FLAG, "").split(" ");
    // The template's name is the one operand that is written like a word of a name.
    const name = words.filter((word) => /^[a-z_-]+$/.test(word) && !["sensor-prosa", "prose-sensor"].includes(word));
    const flags = [...usage.matchAll(FLAG)].map(([, short, name, value]) => ({ name, short, value }));
    return { name: name.join(" "), operands: words.slice(name.length), flags };
  });
}

export function operandRange(operands) {
  const fewest = operands.filter((operand) => !operand.startsWith("[")).length;
  return { fewest, most: operands.at(-1)?.includes("...") ? Infinity : operands.length };
}

/** The words of a value such as `comma|point`; none for a value such as `FILE`. */
export function choicesOf(value) {
  return /^[a-z-]+(\|[a-z-]+)+$/.test(value ?? "") ? value.split("|") : [];
}

/** With `=`, so that a flag that no longer takes a value is refused. */
export function spelt(flag, lang) {
  if (!flag.value) return `--${flag[lang]}`;
  return `--${flag[lang]}=${choicesOf(flag.value[lang])[0] ?? "1"}`;
}

/** The verb that `words` name, by the usage line of its help. */
export async function usageOf(place, words) {
  const { stdout } = await place.oracle(`${words} --help --lang en`);
  return /oracle (.*)/.exec(stdout)?.[1] ?? "";
}

async function repeats(place, verb, flag) {
  const { output } = await place.oracle(`${verb} ${spelt(flag, "en")} ${spelt(flag, "en")} ${UNKNOWN_FLAG}`);
  return output.includes(UNKNOWN_FLAG);
}

export async function captureVerbs(build) {
  using place = new Workplace(build);
  const spanish = await listedVerbs(place, "es");
  const english = await listedVerbs(place, "en");
  const verbs = await inParallel(english, async ({ name, operands, flags }, i) => {
    const paired = [];
    for (const [j, { name: en, short, value }] of flags.entries()) {
      const other = spanish[i].flags[j];
      const flag = { es: other.name, en, short, value: value && { es: other.value, en: value } };
      paired.push({ ...flag, repeats: (value && await repeats(place, name, flag)) || undefined });
    }
    const { code } = await place.oracle(`${name} ${UNKNOWN_FLAG}`);
    return { es: spanish[i].name, en: name, operands, usageExit: code, aliases: [], flags: paired };
  });
  const completion = await place.expect(0, "completion bash");
  const completed = [...completion.matchAll(/^\s*"(.+) "\*\)/gm)].map(([, spelling]) => spelling);
  const unlisted = ["-V", "--version", "proyecto test", "project test"];
  for (const alias of [...completed, ...unlisted]) {
    if (verbs.some(({ es, en }) => alias === es || alias === en)) continue;
    const usage = await usageOf(place, alias);
    const verb = verbs.find(({ en, operands }) => [en, ...operands].join(" ") === usage);
    assert.ok(verb, alias);
    verb.aliases.push(alias);
  }
  return verbs;
}
