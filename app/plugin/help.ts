/** What a command says of itself. `help_pages.ts` lays it out, and is loaded on use. */
import { type Message, say } from "../../core/diagnostic.ts";
import { listed } from "../../report/messages.ts";
import { type Param, usageOf } from "./params.ts";
import type { Command, Toolchain } from "./plugin.ts";

export function commandsOf({ plugins }: Toolchain): Command[] {
  return plugins.flatMap(({ commands }) => commands);
}

export function spellingsOf({ name, aliases = [] }: Command): string[] {
  return [name.es, name.en, ...aliases];
}

export function operandsOf({ input }: Command): Param[] {
  return Object.values(input).filter(({ place }) => place === "operand");
}

/** Without `--lang`, which every command takes. */
export function flagsOf({ input }: Command): Param[] {
  return Object.values(input).filter(({ place }) => place === "flag");
}

export function synopsisOf(command: Command): Message {
  return listed(["oracle", command.name, ...operandsOf(command).map(usageOf)], " ");
}

/** Whole command lines. */
export function examplesOf({ name, examples }: Command): Message[] {
  return examples.map(({ es, en }) => say(`oracle ${name.es} ${es}`.trim(), `oracle ${name.en} ${en}`.trim()));
}

/** Those whose name goes on from these words, as `gate run` does from `gate`. */
export function verbsUnder(commands: readonly Command[], words: string): Command[] {
  return commands.filter((command) => spellingsOf(command).some((name) => name.startsWith(`${words} `)));
}
