/** What somebody meant by words that name no verb. */
import { ALL, GROUPS, groupSpellings, HELP_VERB } from "../app/plugin/groups.ts";
import { spellingsOf, verbsUnder } from "../app/plugin/help.ts";
import { misuse } from "../app/plugin/params.ts";
import type { Command } from "../app/plugin/plugin.ts";
import { type Diagnostic, type Message, say } from "../core/diagnostic.ts";
import { fold, nearest } from "../core/suggest.ts";
import { joined } from "../report/messages.ts";
import { SHORTEST_START } from "./arguments.ts";
import { leadingWords } from "./find_command.ts";
import { type Guess, messages } from "./messages.ts";

const MOST_GUESSES = 4;

/** One way to write a verb, a family of verbs such as `gate`, or a page of the help. */
interface Candidate extends Guess {
  readonly words: readonly string[];
}

export function unknownVerb(commands: readonly Command[], typed: readonly string[]): Diagnostic {
  const given = typed[0].startsWith("-") ? typed.slice(0, 1) : leadingWords(typed);
  const familyLength = [2, 1].find((length) => verbsUnder(commands, given.slice(0, length).join(" ")).length > 0) ?? 0;
  const words = wordsOf(given.join(" "));
  const whole = byWords(candidatesOf(commands), words, Math.max(2, familyLength + 1));
  const shown = given.slice(0, Math.max(familyLength + 1, whole[0]?.words.length ?? 0)).join(" ");
  const family = given.slice(0, familyLength).join(" ");
  const guesses = whole.length > 0 ? whole : byOneWord(commands, words[familyLength] ?? "", family);
  if (guesses.length > 0) return messages.unknownVerb(shown, didYouMean(guesses));
  if (family) return messages.unknownVerb(shown, messages.seeHelp(say(family, family)));
  const isFlagFirst = typed[0].startsWith("-") && typed.length > 1;
  return messages.unknownVerb(shown, isFlagFirst ? messages.flagsGoAfter : messages.seeGeneralHelp);
}

/** `hook instal` would else be told that `hook` takes no argument. */
export function refuseMistypedSubVerb(commands: readonly Command[], typed: readonly string[], extra: string): void {
  const given = leadingWords(typed);
  const phrase = given.slice(0, given.indexOf(extra) + 1).join(" ");
  const words = wordsOf(phrase);
  const guesses = byWords(candidatesOf(commands), words, Math.max(2, words.length));
  if (guesses.length > 0) misuse(messages.unknownVerb(phrase, didYouMean(guesses)));
}

function didYouMean(guesses: readonly Guess[]): Message {
  const distinct = [...Map.groupBy(guesses, ({ name }) => name.en).values()].map(([first]) => first);
  return messages.didYouMean(distinct.slice(0, MOST_GUESSES));
}

/** `mutate_code`, `Mutate code` and `mutate-code` are the same two words. */
function wordsOf(text: string): string[] {
  return fold(text).split(/[-_:\s]+/).filter(Boolean);
}

function candidatesFor(name: Message, spellings: readonly string[]): Candidate[] {
  return spellings.map((spelling) => ({ name, spelling, words: wordsOf(spelling) }));
}

function candidatesOf(commands: readonly Command[]): Candidate[] {
  const verbs = commands.flatMap((command) =>
    candidatesFor(command.name, [...spellingsOf(command), ...command.soughtAs ?? []])
  );
  const families = commands.filter(({ name }) => name.en.includes(" ")).flatMap(({ name }) => {
    const family = say(name.es.replace(/ \S+$/, ""), name.en.replace(/ \S+$/, ""));
    return candidatesFor(family, [family.es, family.en]);
  });
  return [...verbs, ...families];
}

function helpCandidates(): Candidate[] {
  return [
    ...candidatesFor(HELP_VERB, Object.values(HELP_VERB)),
    ...GROUPS.flatMap((group) => candidatesFor(joined(HELP_VERB, " ", group.name), groupSpellings(group))),
    ...candidatesFor(joined(HELP_VERB, " ", ALL), [...Object.values(ALL), "commands", "comandos", "verbs", "verbos"]),
  ];
}

function resembles(typed: string | undefined, word: string): boolean {
  if (typed === undefined) return false;
  const isStart = typed.length >= SHORTEST_START && word.startsWith(typed);
  return typed === word || isStart || nearest(typed, [word]) !== undefined;
}

/** The longest candidates, of `fewest` words or more, that resemble `typed` word by word; or with two words swapped. */
function byWords(candidates: readonly Candidate[], typed: readonly string[], fewest: number): Candidate[] {
  const orders = [typed, [typed[1], typed[0], ...typed.slice(2)]];
  for (const order of orders) {
    const alike = candidates.filter(({ words }) =>
      words.length >= fewest && words.every((word, i) => resembles(order[i], word))
    );
    const length = Math.max(0, ...alike.map(({ words }) => words.length));
    const longest = alike.filter(({ words }) => words.length === length);
    if (length > 0) return closest(order.slice(0, length).join(" "), longest, ({ words }) => words.join(" "));
  }
  return [];
}

/** Of candidates that all resemble `typed`: the same, or else those that it starts, and then the nearest. */
function closest(typed: string, candidates: Candidate[], textOf: (candidate: Candidate) => string): Candidate[] {
  const same = candidates.filter((candidate) => textOf(candidate) === typed);
  if (same.length > 0) return same;
  const best = nearest(typed, candidates.map(textOf));
  const started = candidates.filter((candidate) => textOf(candidate).startsWith(typed));
  return best === undefined ? candidates : [...started, ...candidates.filter((each) => textOf(each) === best)];
}

const lastWord = ({ spelling }: Candidate): string => wordsOf(spelling.split(" ").at(-1)!).join("");
const runTogether = ({ words }: Candidate): string => words.join("");

/** A word alone, or after a family that lacks it: a verb, the last word of some, or what other tools call them. */
function byOneWord(commands: readonly Command[], word: string, family: string): Candidate[] {
  const mainFirst = commands.toSorted((a, b) =>
    Number(!a.headline) - Number(!b.headline) || a.name.en.length - b.name.en.length
  );
  const all = [...candidatesOf(verbsUnder(commands, family)), ...candidatesOf(mainFirst), ...helpCandidates()];
  const exact = all.filter((candidate) => [lastWord(candidate), runTogether(candidate)].includes(word));
  // After a family, a loose likeness to some other family's verb would mislead.
  if (family) return exact;
  const miscased = exact.filter(({ name, spelling }) => spelling === word && Object.values(name).includes(word));
  if (miscased.length > 0) return miscased;
  const alike = all.filter((candidate) => resembles(word, lastWord(candidate)));
  const wholeVerbs = alike.filter(({ name, spelling }) =>
    !spelling.includes(" ") && (spelling === name.es || spelling === name.en)
  );
  const likely = [...closest(word, wholeVerbs, lastWord), ...exact];
  return likely.length > 0 ? likely : closest(word, alike, lastWord);
}
