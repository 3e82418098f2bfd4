/** The only module that knows the argument parser. */
import { Command as Parser, CommanderError, Option } from "commander";
import { flagsOf, operandsOf, synopsisOf } from "../app/plugin/help.ts";
import { messages as inputMessages } from "../app/plugin/messages.ts";
import { type Given, missingFlag, misuse, nameOf, type Param, placeholderOf, usageOf } from "../app/plugin/params.ts";
import type { Command } from "../app/plugin/plugin.ts";
import { LANG } from "../app/plugin/shared_params.ts";
import { allowedValues } from "../app/plugin/values.ts";
import type { Lang } from "../core/diagnostic.ts";
import { didYouMean } from "../core/suggest.ts";
import { messages } from "./messages.ts";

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
  const spellings: string[] = [];
  for (const flag of [...flagsOf(command), LANG]) {
    for (const name of new Set(Object.values(nameOf(flag)))) {
      spellings.push(`--${name}`);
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
    misuse(messages.unknownFlag(unknown, didYouMean(unknown, spellings) ?? messages.seeHelp(command.name)));
  } catch (error) {
    throw error instanceof CommanderError ? misuse(messages.flagNeedsValue(words.at(-1)!)) : error;
  }
}

function placeOperands(command: Command, words: string[], typed: Typed): void {
  for (const operand of operandsOf(command)) {
    const taken = words.splice(0, operand.repeats ? words.length : 1);
    if (taken.length > 0) typed.set(operand, taken);
    else if (operand.isRequired) misuse(inputMessages.missing(usageOf(operand), synopsisOf(command)));
  }
  if (words.length > 0) misuse(inputMessages.extraOperand(words[0], synopsisOf(command)));
}

function valueOf(command: Command, param: Param, word: string, lang: Lang): unknown {
  const value = param.type.fromWord(word);
  if (value !== undefined) return value;
  const taker = param.place === "flag" ? `--${nameOf(param)[lang]}` : command.name[lang];
  misuse(inputMessages.badValue(taker, word, allowedValues(param.type, placeholderOf(param))[lang]));
}
