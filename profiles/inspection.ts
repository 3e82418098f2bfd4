/** Hands each source to its language's inspector, which never runs the code. */
import type { InspectedFile } from "./inspected.ts";
import type { CodeLanguage, CodeSource } from "./profile.ts";

export * from "./inspected.ts";

export const INSPECTED_LANGUAGES: readonly CodeLanguage[] = ["python", "typescript", "tsx", "javascript"];

const NOTHING = {
  functions: [],
  marks: [],
  imports: [],
  undefinedAnnotations: [],
  isPureData: false,
  assertions: [],
  mocks: [],
  calls: [],
} as const;

/** One result for each source, in order. A language that is not inspected gets an `error`; no Python is a `Fault`. */
export async function inspectSources(sources: readonly CodeSource[]): Promise<InspectedFile[]> {
  const python = sources.filter(({ language }) => language === "python");
  const scripts = sources.filter(({ language }) => language !== "python" && INSPECTED_LANGUAGES.includes(language));
  const [ofPython, ofScripts] = await Promise.all([
    python.length > 0 ? import("./python/inspection.ts").then((module) => module.inspectPython(python)) : [],
    scripts.length > 0 ? import("./typescript/inspection.ts").then((module) => scripts.map(module.inspectScript)) : [],
  ]);
  const results = [...ofPython, ...ofScripts];
  const observed = new Map([...python, ...scripts].map((source, at) => [source, results[at]]));
  return sources.map((source) => {
    const { file, language } = source, error = { message: `no inspector for ${language}`, line: 1 };
    return { file, language, ...NOTHING, ...observed.get(source) ?? { error } };
  });
}
