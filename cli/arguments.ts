/** The only module that knows the argument parser. */
import { Command, CommanderError, Option } from "commander";
import { Refusal } from "../app/refusal.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { didYouMean } from "../core/suggest.ts";
import { type Flag, FLAGS } from "./flags.ts";
import { usageOf } from "./help.ts";
import { messages } from "./messages.ts";
import type { Verb } from "./verb.ts";

export interface Arguments {
  readonly operands: readonly string[];
  /** Each time that a flag was given: its value, or "" for a switch. */
  readonly flags: ReadonlyMap<Flag, readonly string[]>;
}

export function misuse(diagnostic: Diagnostic): never {
  throw new Refusal("uso_invalido", diagnostic);
}

export function parseArguments(verb: Verb, words: readonly string[]): Arguments {
  const command = new Command().exitOverride().configureOutput({ outputError: () => {} });
  const flags = new Map<Flag, string[]>(), spellings: string[] = [];
  for (const flag of [...verb.flags, FLAGS.lang as Flag]) {
    for (const name of new Set(Object.values(flag.name))) {
      spellings.push(`--${name}`);
      const short = flag.short && name === flag.name.es ? `-${flag.short}, ` : "";
      command.addOption(new Option(`${short}--${name}${flag.value ? " <value>" : ""}`)).on(
        `option:${name}`,
        (value = "") => {
          if (flag.value && /^--[a-z]/.test(value)) misuse(messages.flagNeedsValue(`--${name}`));
          if (flag.value && !flag.repeats && flags.has(flag)) misuse(messages.flagTwice(`--${name}`));
          flags.set(flag, [...flags.get(flag) ?? [], value]);
        },
      );
    }
  }
  try {
    const { operands, unknown: [unknown] } = command.parseOptions([...words]);
    if (unknown) {
      misuse(messages.unknownFlag(unknown, didYouMean(unknown, spellings) ?? messages.seeHelp(`${verb.name.es} `)));
    }
    checkOperands(verb, operands);
    return { operands, flags };
  } catch (error) {
    throw error instanceof CommanderError ? misuse(messages.flagNeedsValue(words.at(-1)!)) : error;
  }
}

function checkOperands(verb: Verb, operands: readonly string[]): void {
  const [es, en] = [verb.operands?.es.split(" ") ?? [], verb.operands?.en.split(" ") ?? []];
  const next = operands.length;
  if (next < es.length && !es[next].startsWith("[")) {
    misuse(messages.missing({ es: es[next], en: en[next] }, usageOf(verb)));
  }
  if (next > es.length && !es.at(-1)?.includes("...")) {
    misuse(messages.extraOperand(operands[es.length], usageOf(verb)));
  }
}
