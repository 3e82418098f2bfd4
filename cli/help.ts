import { FULL_WIDTH, HelpPages, type HelpTopic } from "../app/plugin/help_pages.ts";
import { messages } from "../app/plugin/messages.ts";
import { misuse, nameOf, placeholderOf } from "../app/plugin/params.ts";
import type { Toolchain } from "../app/plugin/plugin.ts";
import { LANG } from "../app/plugin/shared_params.ts";
import type { Lang } from "../core/diagnostic.ts";
import type { Notice } from "../report/model.ts";
import { languageNamed } from "./language.ts";

/** A terminal that gives less does not know its size, or has no room for two columns. */
const LEAST_WIDTH = 40;

/** `askedLang` is the value of `--lang`, which no parser has checked. */
export function showHelp(toolchain: Toolchain, topic: HelpTopic, lang: Lang, askedLang?: string): Notice {
  if (askedLang !== undefined && !languageNamed(askedLang)) {
    misuse(messages.badValue(`--${nameOf(LANG)[lang]}`, askedLang, placeholderOf(LANG)[lang]));
  }
  const columns = Deno.stdout.isTerminal() ? Deno.consoleSize().columns : FULL_WIDTH;
  const width = columns < LEAST_WIDTH ? FULL_WIDTH : Math.min(columns, FULL_WIDTH);
  return { kind: "notice", exitCode: 0, lines: new HelpPages(toolchain, lang, width).page(topic) };
}
