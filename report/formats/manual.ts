/** One manual, in its three views. */
import type { Lang, Message } from "../../core/diagnostic.ts";
import { joined } from "../messages.ts";
import type { TextLine } from "../model.ts";
import { element, page, table } from "./page.ts";

export interface Topic {
  readonly name: Message;
  readonly entries: ReadonlyArray<readonly [term: Message, meaning: Message]>;
}

export function manualLines(topics: readonly Topic[]): TextLine[] {
  return topics.flatMap(({ name, entries }): TextLine[] => [
    { tone: "good", text: name },
    ...entries.flatMap(([term, meaning]) => [joined("  ", term), joined("      ", meaning)]),
    "",
  ]);
}

export function manualPage(topics: readonly Topic[], lang: Lang): string {
  const sections = topics.map(({ name, entries }) => [
    element("h2", name[lang]),
    table([], entries.map(([term, meaning]) => [element('span class="code"', term[lang]), meaning[lang]])),
  ]);
  return page("Oracle", lang, element("h1", "Oracle"), sections);
}

/** A man page, in ASCII so that it reads the same in every locale. */
export function manPage(name: string, section: number, about: Message, topics: readonly Topic[], lang: Lang): string {
  const roff = (text: string): string =>
    `\\&${
      text.replaceAll("\\", "\\e").replaceAll("-", "\\-").replace(/[^ -~]/gu, (wide) =>
        `\\[u${wide.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}]`)
    }`;
  const body = topics.flatMap((topic) => [
    `.SH ${topic.name[lang].toUpperCase()}`,
    ...topic.entries.flatMap(([term, meaning]) => [".TP", `\\fB${roff(term[lang])}\\fR`, roff(meaning[lang])]),
  ]);
  // With no hyphenation or justifying, which would break flags apart.
  const preamble = [`.TH ${name.toUpperCase()} ${section}`, ".nh", ".ad l"];
  return [...preamble, ".SH NAME", roff(`${name} - ${about[lang]}`), ...body, ""].join("\n");
}
