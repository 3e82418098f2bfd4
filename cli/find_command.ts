/** Which command, or which page of the help, some words ask for. */
import { ALL, type Group, GROUPS, groupSpellings } from "../app/plugin/groups.ts";
import { spellingsOf, verbsUnder } from "../app/plugin/help.ts";
import type { HelpTopic } from "../app/plugin/help_pages.ts";
import { nameOf, type Param } from "../app/plugin/params.ts";
import type { Command } from "../app/plugin/plugin.ts";
import { LANG, PROJECT, TRUST } from "../app/plugin/shared_params.ts";
import { takesValue } from "./arguments.ts";

const HELP = ["help", "ayuda", "-h", "--help", "--ayuda"];
const MAY_COME_FIRST = [LANG, PROJECT, TRUST];

export type Request =
  | { readonly kind: "run"; readonly command: Command; readonly rest: readonly string[] }
  | { readonly kind: "help"; readonly topic: HelpTopic }
  | { readonly kind: "unknown"; readonly words: readonly string[] };

export function findCommand(commands: readonly Command[], typed: readonly string[]): Request {
  const words = [...typed];
  const leadingFlags = takeLeadingFlags(words);
  const startsWithHelp = HELP.includes(words[0]);
  if (startsWithHelp) words.shift();
  leadingFlags.push(...takeLeadingFlags(words));
  if (words[0] === "proyecto" || words[0] === "project") words.shift();
  if (words.length === 0 || HELP.includes(words[0])) return { kind: "help", topic: { kind: "start" } };

  const found = byName(commands, words) ?? byShortForm(commands, words);
  const asksHelp = startsWithHelp || found?.rest.some((word) => word[0] === "-" && HELP.includes(word));
  if (found && !asksHelp) return { kind: "run", command: found.command, rest: [...found.rest, ...leadingFlags] };
  const phrase = leadingWords(words).filter((word) => !HELP.includes(word)).join(" ");
  const topic = (startsWithHelp ? groupTopic(commands, phrase) : undefined) ?? verbTopic(commands, phrase, found);
  return topic ? { kind: "help", topic } : { kind: "unknown", words };
}

/** Those before the first flag. */
export function leadingWords(words: readonly string[]): readonly string[] {
  const firstFlag = words.findIndex((word) => word.startsWith("-"));
  return firstFlag < 0 ? words : words.slice(0, firstFlag);
}

function groupTopic(commands: readonly Command[], phrase: string): HelpTopic | undefined {
  if (Object.values(ALL).includes(phrase)) return { kind: "all" };
  const isNamed = (group: Group): boolean => groupSpellings(group).includes(phrase.toLowerCase());
  const group = GROUPS.find(isNamed);
  if (!group) return undefined;
  const command = commands.find((each) => spellingsOf(each).includes(phrase));
  return command ? { kind: "verb", command, group } : { kind: "group", group };
}

function verbTopic(commands: readonly Command[], phrase: string, found?: Found): HelpTopic | undefined {
  if (found) return { kind: "verb", command: found.command };
  const under = verbsUnder(commands, phrase);
  return under.length > 0 ? { kind: "list", commands: under } : undefined;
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
