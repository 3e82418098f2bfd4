/** What a language should not do: `eval`, and the patterns of a `guardrails_lang.yaml`. */
import * as v from "valibot";
import { checked, through } from "../../app/settings/check.ts";
import { messages as settingsMessages } from "../../app/settings/messages.ts";
import { mapOf, wordOf } from "../../app/settings/schemas.ts";
import { readSource } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { compilePattern } from "../../core/scalars/pattern.ts";
import type { InspectedFile } from "../../profiles/inspection.ts";
import { languageNamed } from "../../profiles/mod.ts";
import { type CodeLanguage, LANGUAGES } from "../../profiles/profile.ts";
import { messages } from "./messages.ts";
import { entriesOf, policyIn, trimmed } from "./settings.ts";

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

const EXAMPLE = "python: [{ id: no-pickle, pattern: 'pickle\\.loads' }]";
const SECTIONS = mapOf(
  entriesOf({
    id: trimmed,
    type: v.optional(wordOf(["regex_deny"])),
    pattern: v.pipe(trimmed, through((source: string) => compilePattern(source))),
    on_fail: v.optional(trimmed, "abort"),
  }, EXAMPLE),
  messages.entries(EXAMPLE),
);

function readPatterns(path: string): Pattern[] {
  const written = policyIn(readSource(path));
  return [...checked(SECTIONS, written)].flatMap(([section, entries]) =>
    entries.flatMap(({ id, pattern, on_fail }): Pattern[] => {
      const language = languageNamed(section);
      if (!language) {
        throw new Fault(written.locate([section], settingsMessages.notOneOf("language", section, LANGUAGES)));
      }
      const found = { id, language, onFail: on_fail, ...byLine(pattern) };
      return language === "typescript" ? [found, { ...found, language: "tsx" }] : [found];
    })
  );
}
