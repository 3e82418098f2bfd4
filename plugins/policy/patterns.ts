/** What a language should not do: `eval`, and the patterns of a `guardrails_lang.yaml`. */
import { readSource } from "../../app/system/files.ts";
import { diagnosticsOf } from "../../core/diagnostic.ts";
import { compilePattern } from "../../core/scalars/pattern.ts";
import type { InspectedFile } from "../../profiles/inspection.ts";
import { languageNamed } from "../../profiles/mod.ts";
import { type CodeLanguage, LANGUAGES } from "../../profiles/profile.ts";
import { messages } from "./messages.ts";
import { readEntries } from "./settings.ts";

export interface Pattern {
  readonly id: string;
  readonly language: CodeLanguage;
  readonly onFail: string;
  readonly method: "regex" | "backend";
  /** The numbers of the lines that it finds. */
  find(lines: readonly string[], inspected?: InspectedFile): number[];
}

function byLine(matches: (line: string) => boolean): Pick<Pattern, "method" | "find"> {
  return { method: "regex", find: (lines) => lines.flatMap((line, at) => matches(line) ? [at + 1] : []) };
}

/** From the syntax tree, so that neither a comment nor `model.eval()` counts. */
function byCall(callee: RegExp): Pick<Pattern, "method" | "find"> {
  return {
    method: "backend",
    find: (_, inspected) => [...new Set(inspected?.calls.filter(({ name }) => callee.test(name)).map((it) => it.line))],
  };
}

const SCRIPT_EVAL = byCall(/^(eval|Function)$/);
const EVAL = {
  python: byCall(/^(builtins\.)?(eval|exec)$/),
  typescript: SCRIPT_EVAL,
  tsx: SCRIPT_EVAL,
  javascript: SCRIPT_EVAL,
  php: byLine((line) => /(?<![\w$>:])eval\s*\(/i.test(line) && !/^\s*(\/[/*]|[#*])/.test(line)),
  ruby: byLine((line) => /(?<![\w.:@$]|def )eval[( ]/.test(line) && !/^\s*#/.test(line)),
};

/** The built-in patterns, with those of the file at `path`. One of the same id and language replaces ours. */
export function patternsWith(path?: string): Pattern[] {
  const own = path === undefined ? [] : readPatterns(path);
  const builtIn = Object.entries(EVAL)
    .map(([language, finder]) => ({ id: "no-eval", language: language as CodeLanguage, onFail: "abort", ...finder }));
  return [...builtIn.filter((it) => !own.some(({ id, language }) => id === it.id && language === it.language)), ...own];
}

function readPatterns(path: string): Pattern[] {
  const shape = "python: [{ id: no-pickle, pattern: 'pickle\\.loads' }]";
  return readEntries(readSource(path), shape, (entry, section): Pattern[] => {
    entry.refuseNearMisses(["id", "type", "pattern", "on_fail"]);
    entry.choice("type", ["regex_deny"], "regex_deny");
    const language = languageNamed(section) ?? entry.fail(messages.badChoice("language", section, LANGUAGES));
    const id = entry.text("id"), onFail = entry.text("on_fail", "abort"), source = entry.text("pattern");
    try {
      const pattern = { id, language, onFail, ...byLine(compilePattern(source)) };
      return language === "typescript" ? [pattern, { ...pattern, language: "tsx" }] : [pattern];
    } catch (error) {
      return entry.fail(diagnosticsOf(error)[0]);
    }
  }, true).flat();
}
