import type { Report } from "../../report/model.ts";
import { misuse } from "../arguments.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../messages.ts";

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

export function run({ operands: [shell], toolchain, lang }: Invocation): Report {
  if (!Object.hasOwn(SCRIPTS, shell)) misuse(messages.badValue("completar", shell, Object.keys(SCRIPTS).join(", ")));
  const next = new Map<string, string[]>();
  const add = (typed: string, words: string[]): unknown =>
    next.set(typed, [...new Set([...next.get(typed) ?? [], ...words])]);
  for (const verb of toolchain.verbs) {
    for (const name of [verb.name.es, verb.name.en, ...verb.aliases ?? []].filter((each) => each[0] !== "-")) {
      const [first, second] = name.split(" ");
      add("", [first]);
      if (second) add(first, [second]);
      const inLang = name === verb.name[lang]
        ? lang
        : name === verb.name.en
        ? "en"
        : name === verb.name.es
        ? "es"
        : lang;
      add(name, [...verb.flags, FLAGS.lang].map((flag) => `--${flag.name[inLang]}`));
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
