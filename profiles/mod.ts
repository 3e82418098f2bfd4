/** The profiles, by name. Each loads its parser when it is first asked to sense something. */
import { extname } from "node:path";
import {
  type CodeLanguage,
  type CodeSource,
  EXTENSIONS,
  LANGUAGES,
  type Mutator,
  type Profile,
  type SensedFile,
} from "./profile.ts";

export const PROFILES: readonly Profile[] = [
  {
    name: "typescript",
    languages: ["typescript", "tsx", "javascript"],
    sense: async (sources) => sources.map((await import("./typescript/sense.ts")).sense),
    modulesOf: async (paths) => (await import("./typescript/modules.ts")).modulesOf(paths),
  },
  {
    name: "python",
    languages: ["python"],
    sense: async (sources) => (await import("./python/sense.ts")).sense(sources),
    modulesOf: async (paths) => (await import("./python/modules.ts")).modulesOf(paths),
  },
  {
    name: "treesitter",
    languages: ["rust", "go", "java", "csharp", "php", "ruby", "kotlin", "c", "swift", "cpp"],
    sense: async (sources) => (await import("./treesitter/sense.ts")).sense(sources),
  },
];

/** The languages whose code can be mutated. */
export const MUTATORS: ReadonlyArray<Pick<Profile, "languages"> & { load(): Promise<Mutator> }> = [
  {
    languages: ["typescript", "tsx", "javascript"],
    load: async () => (await import("./typescript/sites.ts")).TYPESCRIPT_MUTATOR,
  },
  { languages: ["python"], load: async () => (await import("./python/sites.ts")).PYTHON_MUTATOR },
  { languages: ["go"], load: async () => (await import("./treesitter/sites/go.ts")).GO_MUTATOR },
  { languages: ["rust"], load: async () => (await import("./treesitter/sites/rust.ts")).RUST_MUTATOR },
  { languages: ["java"], load: async () => (await import("./treesitter/sites/java.ts")).JAVA_MUTATOR },
];

const OTHER_NAMES: Readonly<Record<string, CodeLanguage>> = {
  "c#": "csharp",
  "c_sharp": "csharp",
  "c++": "cpp",
  "golang": "go",
};

export function languageOfFile(
  path: string,
  profiles: readonly Pick<Profile, "languages">[] = PROFILES,
): CodeLanguage | undefined {
  const extension = extname(path).toLowerCase();
  return profiles.flatMap(({ languages }) => languages).find((language) => EXTENSIONS[language].includes(extension));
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
    const own = sources.filter(({ language }) => profile.languages.includes(language));
    const sensed = own.length > 0 ? await profile.sense(own.map(withLineFeeds)) : [];
    sensed.forEach((result, i) => results.set(own[i], result));
  }));
  return sources.map((source) => results.get(source)!);
}

/** To most parsers a lone carriage return ends no line, and so no comment. */
function withLineFeeds(source: CodeSource): CodeSource {
  return { ...source, text: source.text.replace(/\r(?!\n)/g, "\n") };
}
