/** Source text that a tool's caller sends, in place of a file. */
import { argument } from "../app/plugin/params.ts";
import { TEXT } from "../app/plugin/values.ts";
import { Fault, problem } from "../core/diagnostic.ts";
import { languageNamed, languageOfFile } from "./mod.ts";
import type { CodeSource } from "./profile.ts";

export const SNIPPET_LANGUAGE = {
  language: argument(TEXT, "Else that of filename; else python"),
  filename: argument(TEXT),
};

export function snippetOf(text: string, given: { language?: string; filename?: string }): CodeSource {
  const { filename, language: written } = given;
  const fromFile = filename ? languageOfFile(filename) : "python";
  const language = written ? languageNamed(written) : fromFile;
  const asked = written ?? filename;
  if (!language) throw new Fault(problem(`no hay perfil para «${asked}»`, `there is no profile for "${asked}"`));
  return { file: filename ?? (language === "python" ? "snippet.py" : "snippet"), language, text };
}
