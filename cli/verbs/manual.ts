import { join } from "node:path";
import { manualTopics } from "../../app/manual/topics.ts";
import { makeFolder, replaceFile } from "../../app/system/files.ts";
import { Fault, type Lang } from "../../core/diagnostic.ts";
import { manPage, manualLines, manualPage, type Topic } from "../../report/formats/manual.ts";
import { joined, listed } from "../../report/messages.ts";
import type { Report } from "../../report/model.ts";
import { FLAGS } from "../flags.ts";
import { flagUsage, usageOf } from "../help.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../messages.ts";

export function run(invocation: Invocation): Report {
  const { lang, operands: [asked], toolchain } = invocation;
  const all = manualTopics(
    toolchain.verbs.map((verb) => [
      listed([
        usageOf(verb),
        ...verb.flags.map((flag) => joined("[", flagUsage(flag), "]")),
      ], " "),
      verb.about,
    ]),
  );
  const topics = asked === undefined ? all : all.filter(({ name }) => Object.values(name).includes(asked));
  if (topics.length === 0) {
    throw new Fault(messages.badValue("manual", asked, all.map(({ name }) => name[lang]).join(", ")));
  }
  if (invocation.has(FLAGS.installMan)) return install(invocation.value(FLAGS.installMan)!, all, lang);
  if (invocation.has(FLAGS.html)) return { kind: "notice", exitCode: 0, data: manualPage(topics, lang) };
  if (invocation.has(FLAGS.man)) {
    return { kind: "notice", exitCode: 0, data: manPage("oracle", 1, messages.tagline, topics, lang) };
  }
  return { kind: "notice", exitCode: 0, lines: manualLines(topics) };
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
