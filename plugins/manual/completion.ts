import { ALL, GROUPS, HELP_VERB } from "../../app/plugin/groups.ts";
import { commandsOf, flagsOf, spellingsOf } from "../../app/plugin/help.ts";
import { nameOf, type Param, placeholderOf } from "../../app/plugin/params.ts";
import type { Command, Context } from "../../app/plugin/plugin.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import type { Lang } from "../../core/diagnostic.ts";
import type { Report } from "../../report/model.ts";

/** What to offer when the words so far, each with a space after it, match a glob. */
type Offer = readonly [glob: string, words: readonly string[]];

/** In each list, the first that matches counts. */
interface Offers {
  /** For a word that starts with a dash. */
  readonly flags: readonly Offer[];
  readonly others: readonly Offer[];
}

/** A verb as it may be typed. Its flags are offered in the language of that spelling. */
interface Spelling {
  readonly name: string;
  readonly lang: Lang;
  readonly flags: readonly Param[];
}

const SCRIPTS: Readonly<Record<string, (offers: Offers) => string>> = {
  bash,
  zsh: (offers) => `autoload -U +X bashcompinit && bashcompinit\n${bash(offers)}`,
  fish,
};

export function completionScript({ shell }: { shell: string }, { toolchain, lang }: Context): Report {
  const commands = commandsOf(toolchain);
  // So that `check accept` is tried before `check`.
  const longestFirst = commands.flatMap((command) => spellingsIn(command, lang))
    .sort((a, b) => b.name.length - a.name.length);
  const flags = longestFirst.map(({ name, lang, flags }): Offer => [
    `${name} *`,
    flags.map((flag) => `--${nameOf(flag)[lang]}`),
  ]);
  const others = [...longestFirst.flatMap(choiceOffers), ...nameOffers(commands, lang)];
  return { kind: "notice", exitCode: 0, data: SCRIPTS[shell]({ flags, others }) };
}

function spellingsIn(command: Command, usual: Lang): Spelling[] {
  return [...new Set(spellingsOf(command))].filter((name) => !name.startsWith("-")).map((name) => ({
    name,
    lang: ([usual, "en", "es"] as const).find((each) => command.name[each] === name) ?? usual,
    flags: [...flagsOf(command), LANG],
  }));
}

/** The values of each flag that takes one of a few words. */
function choiceOffers({ name, lang, flags }: Spelling): Offer[] {
  return flags.flatMap((flag): Offer[] => {
    const choices = placeholderOf(flag)[lang];
    return /^[a-z_-]+(\|[a-z_-]+)+$/.test(choices) ? [[`${name} *--${nameOf(flag)[lang]} `, choices.split("|")]] : [];
  });
}

/** The next word of a verb, or of what `help` takes. Spanish offers both languages, since any piped script gets it. */
function nameOffers(commands: readonly Command[], lang: Lang): Offer[] {
  const languages: readonly Lang[] = lang === "en" ? ["en"] : ["es", "en"];
  const topics = [...GROUPS, { name: ALL }, ...commands];
  const names = [
    ...commands.flatMap((command) => lang === "en" ? command.name.en : spellingsOf(command)),
    ...languages.flatMap((each) => topics.map(({ name }) => `${HELP_VERB[each]} ${name[each]}`)),
  ];
  const steps = names.filter((name) => !name.startsWith("-")).flatMap((name) =>
    name.split(" ").map((word, i, words) => ({ typed: [...words.slice(0, i), ""].join(" "), word }))
  );
  return [...Map.groupBy(steps, ({ typed }) => typed)].map(([typed, next]) => [
    typed,
    [...new Set(next.map(({ word }) => word))],
  ]);
}

function bash({ flags, others }: Offers): string {
  const arm = ([glob, words]: Offer): string =>
    `      ${`"${glob.replace("*", '"*"')}"`.replace(/\*""$/, "*")}) offered="${words.join(" ")}" ;;\n`;
  return `_oracle() {
  local typed="" offered="" i
  for ((i = 1; i < COMP_CWORD; i++)); do typed+="\${COMP_WORDS[i]} "; done
  if [[ \${COMP_WORDS[COMP_CWORD]} == -* ]]; then
    case "$typed" in
${flags.map(arm).join("")}    esac
  else
    case "$typed" in
${others.map(arm).join("")}    esac
  fi
  COMPREPLY=($(compgen -W "$offered" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _oracle oracle
`;
}

function fish({ flags, others }: Offers): string {
  const arm = ([glob, words]: Offer): string => `      case '${glob}'; printf '%s\\n' ${words.join(" ")}\n`;
  return `function __oracle_offers
  set -l typed (string join " " -- (commandline -opc)[2..-1] "")
  if string match -q -- '-*' (commandline -ct)
    switch "$typed"
${flags.map(arm).join("")}    end
  else
    switch "$typed"
${others.map(arm).join("")}    end
  end
end
complete -c oracle -a '(__oracle_offers)'
`;
}
