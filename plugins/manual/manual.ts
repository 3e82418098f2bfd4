import { join } from "node:path";
import { commandsOf } from "../../app/plugin/help.ts";
import { messages } from "../../app/plugin/messages.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { Fault, type Lang } from "../../core/diagnostic.ts";
import { manPage, manualLines, manualPage, type Topic } from "../../report/formats/manual.ts";
import type { Report } from "../../report/model.ts";
import { NAMES_POINTER, namesTopic } from "./names.ts";
import { manualTopics } from "./topics.ts";
import { EXIT_STATUS, verbTopics } from "./verbs.ts";

interface Input {
  readonly topic?: string;
  readonly html: boolean;
  readonly man: boolean;
  readonly manFolder?: string;
}

export function showManual({ topic: asked, html, man, manFolder }: Input, { lang, toolchain }: Context): Report {
  const isWholeText = asked === undefined && !html && !man && manFolder === undefined;
  const jobs = verbTopics(commandsOf(toolchain));
  const all = [
    ...manualTopics(jobs.flatMap(({ entries }) => entries)),
    isWholeText ? NAMES_POINTER : namesTopic(),
  ];
  const topics = asked === undefined ? all : all.filter(({ name }) => Object.values(name).includes(asked));
  if (topics.length === 0) {
    throw new Fault(messages.badValue("manual", asked!, all.map(({ name }) => name[lang]).join(", ")));
  }
  if (manFolder !== undefined) return install(manFolder, jobs, all, lang);
  if (html) return { kind: "notice", exitCode: 0, data: manualPage(topics, lang) };
  if (man) return { kind: "notice", exitCode: 0, data: manPage("oracle", 1, messages.tagline, topics, lang) };
  return { kind: "notice", exitCode: 0, lines: manualLines(topics) };
}

/** These pages are ours, so installing again replaces them. */
function install(folder: string, jobs: readonly Topic[], topics: readonly Topic[], lang: Lang): Report {
  const pages = [
    { name: "oracle", section: 1, about: messages.tagline, held: [...jobs, EXIT_STATUS] },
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
