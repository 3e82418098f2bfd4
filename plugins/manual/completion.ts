import { commandsOf, flagsOf, spellingsOf } from "../../app/plugin/help.ts";
import { nameOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { LANG } from "../../app/plugin/shared_params.ts";
import type { Report } from "../../report/model.ts";

/** What may follow each run of leading words: more words of a verb's name, or its flags. */
type Continuations = ReadonlyMap<string, readonly string[]>;

const SCRIPTS: Readonly<Record<string, (next: Continuations) => string>> = {
  bash,
  zsh: (next) => `autoload -U +X bashcompinit && bashcompinit\n${bash(next)}`,
  fish: (next) =>
    [...next].map(([typed, words]) =>
      `complete -c oracle -n 'string match -qr "^\\S+${typed && ` ${typed}`}${
        words[0][0] === "-" ? "( |\\$)" : "\\$"
      }" -- (commandline -opc | string join " ")' -a '${words.join(" ")}'\n`
    ).join(""),
};

export function completionScript({ shell }: { shell: string }, { toolchain, lang }: Context): Report {
  const next = new Map<string, string[]>();
  const add = (typed: string, words: string[]): void => {
    next.set(typed, [...new Set([...next.get(typed) ?? [], ...words])]);
  };
  for (const command of commandsOf(toolchain)) {
    for (const name of spellingsOf(command).filter((each) => each[0] !== "-")) {
      const words = name.split(" ");
      for (const [i, word] of words.slice(0, 2).entries()) add(words.slice(0, i).join(" "), [word]);
      // Flags are offered in the language in which the command was typed.
      const typedIn = ([lang, "en", "es"] as const).find((each) => command.name[each] === name) ?? lang;
      add(name, [...flagsOf(command), LANG].map((flag) => `--${nameOf(flag)[typedIn]}`));
    }
  }
  return { kind: "notice", exitCode: 0, data: SCRIPTS[shell](next) };
}

function bash(next: Continuations): string {
  const arms = [...next].map(([typed, words]) =>
    `    "${typed && `${typed} `}"${words[0][0] === "-" ? "*" : ""}) offered="${words.join(" ")}" ;;\n`
  );
  return `_oracle() {
  local typed="" offered="" i
  for ((i = 1; i < COMP_CWORD; i++)); do typed+="\${COMP_WORDS[i]} "; done
  case "$typed" in
${arms.join("")}  esac
  [[ $offered == -* && \${COMP_WORDS[COMP_CWORD]} != -* ]] && offered=""
  COMPREPLY=($(compgen -W "$offered" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _oracle oracle
`;
}
