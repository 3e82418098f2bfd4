/** The pages of `oracle help`, made of what each command declares. */
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { TextLine } from "../../report/model.ts";
import { type Row, twoColumns, wrap, wrapWords } from "../../report/text/layout.ts";
import { ALL, type Group, GROUPS, HELP_VERB } from "./groups.ts";
import { commandsOf, examplesOf, flagsOf, operandsOf, synopsisOf, verbsUnder } from "./help.ts";
import { INTRODUCTIONS, words } from "./help_messages.ts";
import { nameOf, type Param, usageOf } from "./params.ts";
import type { Command, Toolchain } from "./plugin.ts";
import { LANG, OBSERVING } from "./shared_params.ts";

export type HelpTopic =
  | { readonly kind: "start" | "all" }
  | { readonly kind: "group"; readonly group: Group }
  | { readonly kind: "list"; readonly commands: readonly Command[] }
  /** With `group` when the same word names both. */
  | { readonly kind: "verb"; readonly command: Command; readonly group?: Group };

export const FULL_WIDTH = 80;

const SHARED: readonly Param[] = [...Object.values(OBSERVING), LANG];
/** A flag that more verbs take belongs to a family, such as the ways to read a table, and is listed later. */
const MOST_OWNERS = 3;
const SHELL_WORD = /(?:--\S+ (?!-)|[<>] )?(?:"[^"]*"|'[^']*'|\S)+/g;
const CONTINUED = "    ";

/** Lines with no blank one between them. */
type Paragraph = TextLine[];

export class HelpPages {
  readonly #commands: readonly Command[];

  constructor(private readonly toolchain: Toolchain, private readonly lang: Lang, private readonly width = FULL_WIDTH) {
    this.#commands = commandsOf(toolchain);
  }

  page(topic: HelpTopic): TextLine[] {
    const paragraphs = this.#paragraphsOf(topic).filter((paragraph) => paragraph.length > 0);
    return paragraphs.flatMap((paragraph) => ["", ...paragraph]).slice(1);
  }

  #paragraphsOf(topic: HelpTopic): Paragraph[] {
    const eachVerb = this.#pointer(words.eachVerb, words.verb);
    switch (topic.kind) {
      case "start":
        return this.#firstScreen();
      case "all":
        return [...GROUPS.flatMap((group) => this.#group(group)), eachVerb];
      case "group":
        return [...this.#group(topic.group), eachVerb];
      case "list":
        return [...this.#list(topic.commands), eachVerb];
      case "verb":
        return topic.group
          ? [...this.#verb(topic.command), this.#docs(topic.command), ...this.#group(topic.group), eachVerb]
          : [...this.#verb(topic.command), ...this.#furtherReading(topic.command)];
    }
  }

  #firstScreen(): Paragraph[] {
    const { lang } = this;
    const sections = GROUPS.map((group) => {
      const rows = byRank(this.#commands).flatMap(({ group: id, name, headline }): Row[] =>
        headline && id === group.id ? [[`oracle ${name[lang]}`, headline.text[lang]]] : []
      );
      return { group, rows };
    }).filter(({ rows }) => rows.length > 0);
    const more: Row[] = [
      [this.#helpOn(words.verb), words.ofAVerb[lang]],
      [this.#helpOn(GROUPS.at(-1)!.name), words.ofTools[lang]],
      [this.#helpOn(ALL), words.ofAll[lang]],
      [words.otherLanguage[lang], words.ofOtherLanguage[lang]],
    ];
    const layOut = twoColumns([...sections.flatMap(({ rows }) => rows), ...more], this.width);
    const [firstCommand] = sections[0].rows[0];
    return [
      this.#prose(words.introduction[lang]),
      this.#prose(`${words.tryFirst[lang]} ${firstCommand}`),
      ...sections.map(({ group, rows }) => [
        heading(`${group.title[lang]} (${words.theRest[lang]} ${this.#helpOn(group.name)})`),
        ...rows.flatMap(layOut),
      ]),
      [heading(words.more[lang]), ...more.flatMap(layOut)],
      this.#prose(words.exitCodes[lang]),
    ];
  }

  #group({ id, title }: Group): Paragraph[] {
    const introduction = [heading(title[this.lang]), ...this.#prose(INTRODUCTIONS[id][this.lang])];
    return [introduction, ...this.#list(this.#commands.filter(({ group }) => group === id))];
  }

  /** Those of a plugin with a heading go under it, after the others. */
  #list(commands: readonly Command[]): Paragraph[] {
    const headingOf = (command: Command): Message | undefined =>
      this.toolchain.plugins.find((plugin) => plugin.commands.includes(command))?.heading;
    const rowOf = ({ name, about }: Command): Row => [`oracle ${name[this.lang]}`, firstClause(about[this.lang])];
    const layOut = twoColumns(commands.map(rowOf), this.width);
    const sections = [...Map.groupBy(commands, headingOf)].sort(([a], [b]) => Number(!!a) - Number(!!b));
    return sections.map(([title, held]) => [
      ...title ? [`${title[this.lang]}:`] : [],
      ...byRank(held).map(rowOf).flatMap(layOut),
    ]);
  }

  #verb(command: Command): Paragraph[] {
    const { lang } = this;
    const required = flagsOf(command).filter(({ isRequired }) => isRequired).map((flag) => usageOf(flag)[lang]);
    const about = command.about[lang];
    const examples = examplesOf(command).flatMap((example) => this.#shellLines(example[lang]));
    const rowOf = (param: Param): Row => [usageOf(param)[lang], param.about![lang]];
    const flags = [...flagsOf(command), LANG];
    const tables: Array<[Message, Row[]]> = [
      [words.operands, operandsOf(command).filter((operand) => operand.about).map(rowOf)],
      [words.options, this.#ownFirst(command, flags.filter((flag) => !SHARED.includes(flag))).map(rowOf)],
      [words.sharedOptions, flags.filter((flag) => SHARED.includes(flag)).map(rowOf)],
    ];
    const layOut = twoColumns(tables.flatMap(([, rows]) => rows), this.width);
    return [
      this.#prose([words.usage[lang], synopsisOf(command)[lang], ...required].join(" ")),
      this.#prose(`${about[0].toUpperCase()}${about.slice(1)}.`),
      [heading((command.examples.length > 1 ? words.examples : words.example)[lang]), ...examples],
      ...tables.filter(([, rows]) => rows.length > 0).map(([title, rows]) => [
        heading(title[lang]),
        ...rows.flatMap(layOut),
      ]),
    ];
  }

  #ownFirst(command: Command, flags: readonly Param[]): Param[] {
    const exampleWords = command.examples.flatMap(({ en }) => en.split(" "));
    const isOwn = (flag: Param): boolean =>
      exampleWords.includes(`--${nameOf(flag).en}`) ||
      this.#commands.filter((other) => flagsOf(other).includes(flag)).length <= MOST_OWNERS;
    return [...flags.filter(isOwn), ...flags.filter((flag) => !isOwn(flag))];
  }

  #furtherReading(command: Command): Paragraph[] {
    const subVerbs = this.#list(verbsUnder(this.#commands, command.name.en)).flat();
    const { name } = GROUPS.find(({ id }) => id === command.group)!;
    return [
      subVerbs.length > 0 ? [heading(words.subVerbs[this.lang]), ...subVerbs] : [],
      [...this.#docs(command), ...this.#pointer(words.related, name)],
    ];
  }

  #docs({ page }: Command): Paragraph {
    return page ? this.#prose(words.page(`docs/${page}.md`)[this.lang]) : [];
  }

  /** Broken with backslashes, and never inside quotes, so that it can be pasted. */
  #shellLines(line: string): string[] {
    if (line.length + 2 <= this.width) return [`  ${line}`];
    const lines = wrapWords(line.match(SHELL_WORD)!, this.width - `${CONTINUED} \\`.length);
    return `  ${lines.join(` \\\n${CONTINUED}`)}`.split("\n");
  }

  #pointer(text: Message, topic: Message): Paragraph {
    return this.#prose(`${text[this.lang]} ${this.#helpOn(topic)}`);
  }

  #helpOn(topic: Message): string {
    return `oracle ${HELP_VERB[this.lang]} ${topic[this.lang]}`;
  }

  #prose(text: string): Paragraph {
    return wrap(text, this.width);
  }
}

function heading(text: string): TextLine {
  return { tone: "good", text };
}

/** Those of the first screen go first, and the others stay as they were. */
function byRank(commands: readonly Command[]): Command[] {
  const rankOf = ({ headline }: Command): number => headline?.rank ?? Number.MAX_SAFE_INTEGER;
  return commands.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Enough to tell a verb from the others in a list. */
function firstClause(text: string): string {
  return text.split(/[:;] /)[0];
}
