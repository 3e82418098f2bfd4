/** Which language a run speaks. docs/install.md states the order. */
import { commandsOf } from "../app/plugin/help.ts";
import type { Toolchain } from "../app/plugin/plugin.ts";
import { readConfig } from "../app/project/config.ts";
import { namedProject, projectAround } from "../app/project/locate.ts";
import { environmentVariable } from "../app/system/environment.ts";
import type { Lang } from "../core/diagnostic.ts";
import { findCommand } from "./find_command.ts";

const LOCALE_VARIABLES = ["LC_ALL", "LC_MESSAGES", "LANG"];
const PLAIN_LOCALE = /^(C|POSIX)([.@]|$)/;

/** `flag` and `project` are as they were typed, since the arguments have not been parsed yet. */
export async function chooseLanguage(
  flag: string | undefined,
  project: string | undefined,
  whenPiped: () => Promise<Lang | undefined>,
): Promise<Lang> {
  const chosen = languageNamed(flag) ?? languageNamed(environmentVariable("ORACLE_LANG")) ??
    await projectLanguage(project);
  if (chosen) return chosen;
  // Programs parse the Spanish output, and must get it on any machine.
  if (!Deno.stdout.isTerminal()) return await whenPiped() ?? "es";
  return localeLanguage(environmentVariable, () => navigator.language);
}

/** What a plugin asks for the command that `words` name. */
export async function pluginLanguage(
  toolchain: Toolchain,
  words: readonly string[],
  project: string | undefined,
): Promise<Lang | undefined> {
  try {
    const request = findCommand(commandsOf(toolchain), words);
    if (request.kind !== "run") return undefined;
    const folder = namedProject(project) ?? ".";
    const asked = await Promise.all(toolchain.plugins.map((each) => each.pipedLanguage?.(request.command, folder)));
    return asked.find(Boolean);
  } catch {
    return undefined; // The command will meet the same fault, and say what it is.
  }
}

/** The value of `ORACLE_LANG`, if it names neither language. */
export function unknownLanguageVariable(): string | undefined {
  const value = environmentVariable("ORACLE_LANG");
  return languageNamed(value) ? undefined : value;
}

/** As gettext chooses: the list in `LANGUAGE` goes before the locale, unless that is C or POSIX. */
export function localeLanguage(variable: (name: string) => string | undefined, systemLocale: () => string): Lang {
  const locale = LOCALE_VARIABLES.map(variable).find(Boolean);
  if (locale && PLAIN_LOCALE.test(locale)) return "en";
  const listed = variable("LANGUAGE")?.split(":").map(languageNamed).find(Boolean);
  return listed ?? languageNamed(locale || systemLocale()) ?? "en";
}

/** From a tag such as `es`, `es-419` or `en_GB.UTF-8`, or the language's name. */
export function languageNamed(tag = ""): Lang | undefined {
  if (/^\s*(es|spa|spanish|espa[nñ]ol|castellano)(?![a-z])/i.test(tag)) return "es";
  return /^\s*(en|ingl[eé]s)/i.test(tag) ? "en" : undefined;
}

async function projectLanguage(project: string | undefined): Promise<Lang | undefined> {
  try {
    return (await readConfig(namedProject(project) ?? projectAround("."))).lang;
  } catch {
    return undefined; // The command will load the project again, and say what is wrong with it.
  }
}
