import { join } from "node:path";
import { commandsOf, flagsOf, synopsisOf } from "../../app/plugin/help.ts";
import { messages } from "../../app/plugin/messages.ts";
import { usageOf } from "../../app/plugin/params.ts";
import type { Command, Context } from "../../app/plugin/plugin.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { Fault, type Lang, type Message } from "../../core/diagnostic.ts";
import { manPage, manualLines, manualPage, type Topic } from "../../report/formats/manual.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Report } from "../../report/model.ts";
import { NAMES_POINTER, namesTopic } from "./names.ts";
import { manualTopics } from "./topics.ts";

interface Input {
  readonly topic?: string;
  readonly html: boolean;
  readonly man: boolean;
  readonly manFolder?: string;
}

export function showManual({ topic: asked, html, man, manFolder }: Input, { lang, toolchain }: Context): Report {
  const isWholeText = asked === undefined && !html && !man && manFolder === undefined;
  const all = [
    ...manualTopics(commandsOf(toolchain).map((command) => [wholeUsageOf(command), command.about])),
    isWholeText ? NAMES_POINTER : namesTopic(),
  ];
  const topics = asked === undefined ? all : all.filter(({ name }) => Object.values(name).includes(asked));
  if (topics.length === 0) {
    throw new Fault(messages.badValue("manual", asked!, all.map(({ name }) => name[lang]).join(", ")));
  }
  if (manFolder !== undefined) return install(manFolder, all, lang);
  if (html) return { kind: "notice", exitCode: 0, data: manualPage(topics, lang) };
  if (man) return { kind: "notice", exitCode: 0, data: manPage("oracle", 1, messages.tagline, topics, lang) };
  return { kind: "notice", exitCode: 0, lines: manualLines(topics) };
}

function wholeUsageOf(command: Command): Message {
  return listed([synopsisOf(command), ...flagsOf(command).map((flag) => joined("[", usageOf(flag), "]"))], " ");
}

/** These pages are ours, so installing again replaces them. */
function install(folder: string, topics: readonly Topic[], lang: Lang): Report {
  const pages = [
    { name: "oracle", section: 1, about: messages.tagline, held: topics.filter(({ name }) => name.es === "verbos") },
    ...topics.map((topic) => ({ name: `oracle-${topic.name[lang]}`, section: 7, about: topic.name, held: [topic] })),
  ];
  const lines = pages.map(({ name, section, about, held }) => {
    const path = join(folder, `man${section}`, `${name}.${section}`);
    makeFolder(join(folder, `man${section}`));
    replaceFile(path, manPage(name, section, about, held, lang));
    return `+ ${path}`;
  });
  return { kind: "notice", exitCode: 0, lines };
}
