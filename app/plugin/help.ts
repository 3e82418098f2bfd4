import { type Lang, type Message, say } from "../../core/diagnostic.ts";
import { joined, listed } from "../../report/messages.ts";
import type { TextLine } from "../../report/model.ts";
import { messages } from "./messages.ts";
import { type Param, usageOf } from "./params.ts";
import type { Command, Toolchain } from "./plugin.ts";
import { LANG } from "./shared_params.ts";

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

export function generalHelp(commands: readonly Command[]): TextLine[] {
  const rows = commands.map((command) => [synopsisOf(command), command.about] as const);
  return [messages.tagline, "", messages.verbs, ...aligned(rows), "", messages.moreHelp];
}

export function commandHelp(command: Command): TextLine[] {
  const rows = [...flagsOf(command), LANG].map((flag) => [usageOf(flag), flag.about!] as const);
  return [joined(messages.usage, " ", synopsisOf(command)), command.about, "", messages.options, ...aligned(rows)];
}

function aligned(rows: ReadonlyArray<readonly [Message, Message]>): TextLine[] {
  const line = (row: readonly [Message, Message], lang: Lang): string =>
    `  ${row[0][lang].padEnd(Math.max(...rows.map(([term]) => term[lang].length)))}  ${row[1][lang]}`;
  return rows.map((row) => say(line(row, "es"), line(row, "en")));
}
