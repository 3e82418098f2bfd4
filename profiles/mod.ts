/** The profiles, by name. Each loads its parser when it is first asked to sense something. */
import { extname } from "node:path";
import { type CodeLanguage, type CodeSource, LANGUAGES, type Profile, type SensedFile } from "./profile.ts";
import { python } from "./python/mod.ts";
import { treesitter } from "./treesitter/mod.ts";
import { typescript } from "./typescript/mod.ts";

export const PROFILES: readonly Profile[] = [typescript, python, treesitter];

const OTHER_NAMES: Readonly<Record<string, CodeLanguage>> = {
  "c#": "csharp",
  "c_sharp": "csharp",
  "c++": "cpp",
  "golang": "go",
};

export function languageOfFile(path: string, profiles: readonly Profile[] = PROFILES): CodeLanguage | undefined {
  const extension = extname(path).toLowerCase();
  return profiles.find(({ languages }) => Object.hasOwn(languages, extension))?.languages[extension];
}

/** A language as a person writes it: its name, in any case, or one of its extensions. */
export function languageNamed(written: string): CodeLanguage | undefined {
  const name = written.trim().toLowerCase();
  return LANGUAGES.find((each) => each === name) ??
    (Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : languageOfFile(`file.${name.replace(/^\./, "")}`));
}

/** One result for each source, in order. Each profile is asked once. */
export async function senseSources(sources: readonly CodeSource[]): Promise<SensedFile[]> {
  const results = new Map<CodeSource, SensedFile>();
  await Promise.all(PROFILES.map(async (profile) => {
    const languages = Object.values(profile.languages),
      own = sources.filter(({ language }) => languages.includes(language));
    if (own.length > 0) {
      (await profile.sense(own.map(withLineFeeds))).forEach((result, i) => results.set(own[i], result));
    }
  }));
  return sources.map((source) => results.get(source)!);
}

/** To most parsers a lone carriage return ends no line, and so no comment. */
function withLineFeeds(source: CodeSource): CodeSource {
  return { ...source, text: source.text.replace(/\r(?!\n)/g, "\n") };
}
