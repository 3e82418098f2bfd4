/** Which command some words ask for. */
import { spellingsOf } from "../app/plugin/help.ts";
import { misuse, nameOf, type Param } from "../app/plugin/params.ts";
import type { Command } from "../app/plugin/plugin.ts";
import { LANG, PROJECT, TRUST } from "../app/plugin/shared_params.ts";
import { didYouMean } from "../core/suggest.ts";
import { takesValue } from "./arguments.ts";
import { messages } from "./messages.ts";

const HELP = ["help", "ayuda", "-h", "--help", "--ayuda"];
const MAY_COME_FIRST = [LANG, PROJECT, TRUST];

export type Request =
  | { readonly kind: "run" | "help"; readonly command: Command; readonly rest: readonly string[] }
  | { readonly kind: "list"; readonly commands: readonly Command[] };

export function findCommand(commands: readonly Command[], typed: readonly string[]): Request {
  const startsWithHelp = HELP.includes(typed[0]);
  const words = typed.slice(startsWithHelp ? 1 : 0);
  const leadingFlags = takeLeadingFlags(words);
  if (words[0] === "proyecto" || words[0] === "project") words.shift();
  if (words.length === 0 || HELP.includes(words[0])) return { kind: "list", commands };

  const found = byName(commands, words) ?? byShortForm(commands, words);
  if (found) {
    const asksHelp = startsWithHelp || found.rest.some((word) => word[0] === "-" && HELP.includes(word));
    return { kind: asksHelp ? "help" : "run", command: found.command, rest: [...found.rest, ...leadingFlags] };
  }

  const spellings = commands.flatMap(spellingsOf);
  const startsACommand = (length: number): boolean =>
    spellings.some((name) => name.startsWith(`${words.slice(0, length).join(" ")} `));
  const groupWords = Math.min([2, 1].find(startsACommand) ?? 0, words.length);
  if (groupWords > 0 && (words.length === groupWords || HELP.includes(words[groupWords]))) {
    const isOfGroup = ({ name }: Command): boolean =>
      [name.es, name.en].some((each) => each.startsWith(`${words[0]} `));
    return { kind: "list", commands: commands.filter(isOfGroup) };
  }
  const unknown = words.slice(0, groupWords + 1).join(" ");
  misuse(messages.unknownVerb(unknown, didYouMean(unknown, spellings) ?? messages.seeGeneralHelp));
}

export function isFlag(word: string, flag: Param): boolean {
  return Object.values(nameOf(flag)).some((name) => word.split("=")[0] === `--${name}`);
}

function takeLeadingFlags(words: string[]): string[] {
  const flag = MAY_COME_FIRST.find((each) => isFlag(words[0] ?? "", each));
  if (!flag) return [];
  const taken = words.splice(0, takesValue(flag) && !words[0].includes("=") ? 2 : 1);
  return [...taken, ...takeLeadingFlags(words)];
}

interface Found {
  readonly command: Command;
  readonly rest: readonly string[];
}

function byName(commands: readonly Command[], words: readonly string[]): Found | undefined {
  for (const length of [3, 2, 1]) {
    const name = words.slice(0, length).join(" ").replace(/^--/, "");
    const command = commands.find((each) => spellingsOf(each).includes(name));
    if (command) return { command, rest: words.slice(length) };
  }
}

function byShortForm(commands: readonly Command[], words: readonly string[]): Found | undefined {
  for (const command of commands) {
    const rest = command.shortForm?.(words);
    if (rest) return { command, rest };
  }
}
