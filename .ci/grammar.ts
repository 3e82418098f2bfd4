/** Writes the TextMate grammar, from the table of keywords that the reader itself uses. */
import { allSpellings, type WordKind } from "../dsl/keywords.ts";

const anyOf = (...kinds: WordKind[]): string =>
  kinds.flatMap(allSpellings).sort((a, b) => b.length - a.length).join("|");
const comment = { name: "comment.line.number-sign.oracle", match: "^\\s*#.*" };

export const GRAMMAR_FILE = new URL("../plugins/lsp/vscode/oracle.tmLanguage.json", import.meta.url);

export const GRAMMAR = {
  name: "Oracle",
  scopeName: "source.oracle",
  patterns: [
    comment,
    {
      begin:
        "^ {4}(sintoma|symptom|leccion|lesson|resuelto|resolved|limite_humano|human_limit|sin_medida_todavia|no_measure_yet):",
      beginCaptures: { 1: { name: "keyword.other.oracle" } },
      while: "^( {8}|\\s*$|(?=\\s*#))",
      contentName: "string.unquoted.oracle",
      patterns: [comment],
    },
    {
      match: "^([a-z][\\w-]*) +([^\\s:(]+)",
      captures: { 1: { name: "storage.type.oracle" }, 2: { name: "entity.name.type.oracle" } },
    },
    { name: "string.quoted.double.oracle", match: '"(?:[^"\\\\]|\\\\.)*"' },
    { name: "variable.other.oracle", match: "`[^`]*`|\\$\\w+|\\b[A-Za-z_]\\w*\\.[A-Za-z_][\\w.]*" },
    { name: "keyword.other.oracle", match: `(?<=^ {4})(?:${anyOf("caseField")})(?=:)` },
    { name: "keyword.control.oracle", match: `(?<=^ {4})(?:${anyOf("parameter")})(?= )` },
    { name: "entity.name.function.oracle", match: "\\b[A-Za-z_]\\w*(?=\\()" },
    { name: "keyword.control.oracle", match: `\\b(?:${anyOf("clause", "operator")})\\b` },
    { name: "constant.language.oracle", match: `\\b(?:true|false|null|universal|${anyOf("value", "unit")})\\b` },
    { name: "constant.numeric.oracle", match: "-?\\b\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?\\b" },
    { name: "keyword.operator.oracle", match: "[=!<>]=|[<>+*-]" },
  ],
};

if (import.meta.main) Deno.writeTextFileSync(GRAMMAR_FILE, `${JSON.stringify(GRAMMAR, null, 2)}\n`);
