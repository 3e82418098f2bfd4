/** The only module that knows the argument parser. */
import { Command as Parser, CommanderError, Option } from "commander";
import { HELP_VERB } from "../app/plugin/groups.ts";
import { flagsOf, operandsOf, synopsisOf } from "../app/plugin/help.ts";
import { messages as inputMessages } from "../app/plugin/messages.ts";
import { type Given, missingFlag, misuse, nameOf, type Param, placeholderOf, usageOf } from "../app/plugin/params.ts";
import type { Command } from "../app/plugin/plugin.ts";
import { LANG } from "../app/plugin/shared_params.ts";
import { allowedValues } from "../app/plugin/values.ts";
import { quoted } from "../app/system/quote.ts";
import { type Lang, type Message, say } from "../core/diagnostic.ts";
import { nearest } from "../core/suggest.ts";
import { listed } from "../report/messages.ts";
import { messages } from "./messages.ts";

/** Fewer letters are the start of too many names. */
export const SHORTEST_START = 3;

/** The words that were typed for each flag and operand. */
type Typed = Map<Param, string[]>;

export function parseArguments(command: Command, words: readonly string[], lang: Lang): Given {
  const typed: Typed = new Map();
  placeOperands(command, readFlags(command, words, typed), typed);
  for (const flag of flagsOf(command)) {
    if (flag.isRequired && !typed.has(flag)) missingFlag(flag);
  }
  return new Map([...typed].map(([param, written]) => {
    const values = written.map((word) => valueOf(command, param, word, lang));
    return [param, param.repeats ? values : values[0]];
  }));
}

export function takesValue(flag: Param): boolean {
  return placeholderOf(flag).es !== "";
}

/** Returns the words that are no flag's. */
function readFlags(command: Command, words: readonly string[], typed: Typed): string[] {
  const parser = new Parser().exitOverride().configureOutput({ outputError: () => {} });
  for (const flag of [...flagsOf(command), LANG]) {
    for (const name of new Set(Object.values(nameOf(flag)))) {
      const short = flag.short && name === nameOf(flag).es ? `-${flag.short}, ` : "";
      const value = flag.takesMany ? " <value...>" : " <value>";
      parser.addOption(new Option(`${short}--${name}${takesValue(flag) ? value : ""}`));
      parser.on(`option:${name}`, (word = "") => {
        if (/^--[a-z]/.test(word)) misuse(messages.flagNeedsValue(`--${name}`));
        if (takesValue(flag) && !flag.repeats && typed.has(flag)) misuse(messages.flagTwice(`--${name}`));
        typed.set(flag, [...typed.get(flag) ?? [], word]);
      });
    }
  }
  try {
    const { operands, unknown: [unknown] } = parser.parseOptions([...words]);
    if (!unknown) return operands;
    misuse(messages.unknownFlag(unknown, flagMeant(command, unknown) ?? messages.seeHelp(command.name)));
  } catch (error) {
    throw error instanceof CommanderError ? misuse(messages.flagNeedsValue(words.at(-1)!)) : error;
  }
}

/** By a misspelling of its name in either language, by the start of it, or by one dash in place of two. */
function flagMeant(command: Command, unknown: string): Message | undefined {
  const typed = unknown.replace(/^-+|=.*/gs, "");
  const names = [...[...flagsOf(command), LANG].map(nameOf), HELP_VERB];
  const spellings = names.flatMap(({ es, en }) => [es, en]);
  const starts = (spelling: string): boolean => typed.length >= SHORTEST_START && spelling.startsWith(typed);
  const meant = spellings.includes(typed) ? typed : nearest(typed, spellings) ?? spellings.find(starts);
  const name = names.find(({ es, en }) => es === meant || en === meant);
  // `--quick=yes` is refused for its value, and its name would be no help.
  if (!name || unknown.startsWith(`--${meant}=`)) return undefined;
  return messages.didYouMean([{ name: say(`--${name.es}`, `--${name.en}`), spelling: `--${meant}` }]);
}

function placeOperands(command: Command, words: string[], typed: Typed): void {
  for (const operand of operandsOf(command)) {
    const taken = words.splice(0, operand.repeats ? words.length : 1);
    if (taken.length > 0) typed.set(operand, taken);
    else if (operand.isRequired) misuse(inputMessages.missing(usageOf(operand), synopsisOf(command)));
  }
  if (words.length > 0) misuse(inputMessages.extraOperand(words[0], usageWith(command, words, typed)));
}

/** `judge orders.csv` lacks only the flag that takes the file. */
function usageWith(command: Command, extra: readonly string[], typed: Typed): Message {
  const flag = flagsOf(command).find(({ type, repeats }) => repeats && type.pathOf);
  if (!flag || !extra.every((word) => /\.\w+$/.test(word))) return synopsisOf(command);
  const operands = operandsOf(command).flatMap((operand) => typed.get(operand) ?? []).map(quoted);
  const { es, en } = nameOf(flag);
  const files = extra.flatMap((word) => [say(`--${es}`, `--${en}`), quoted(word)]);
  return listed(["oracle", command.name, ...operands, ...files], " ");
}

function valueOf(command: Command, param: Param, word: string, lang: Lang): unknown {
  const value = param.type.fromWord(word);
  if (value !== undefined) return value;
  const taker = param.place === "flag" ? `--${nameOf(param)[lang]}` : command.name[lang];
  misuse(inputMessages.badValue(taker, word, allowedValues(param.type, placeholderOf(param))[lang]));
}
