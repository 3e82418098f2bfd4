/** The test files that name a function, the likeliest to be its own first. */
import { posix } from "node:path";
import { isTestFile } from "../../../app/test_files.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import { isScript, packageOf, type Subject, wordsIn } from "./subject.ts";

/** What a runner would not run: tests of types, benchmarks and helpers. */
const NOT_RUN = /\.(test-d|d|bench)\.\w+$|(^|\/)(conftest\.py$|(fixtures|testdata|__mocks__|benches|node_modules)\/)/;
const IN_A_NAME = "[\\p{L}\\p{N}_$]";
const RUBY_TEST = /_(test|spec)\.rb$|(^|\/)(test|spec)_(?!helper\.)[^/]+$/;
const RUST_TEST = /#\[(\w+::)?(test|rstest)\b|#\[cfg\(test\)\]\s*mod \w+\s*\{/;

export function testsNaming(subject: Subject): string[] {
  const { files, found } = subject;
  const ownName = new RegExp(`(?<!${IN_A_NAME})${RegExp.escape(found.name)}(?!${IN_A_NAME})`, "gu");
  const ranked = files.paths.filter((path) => mayTest(subject, path)).flatMap((path) => {
    const code = testCodeIn(subject, path);
    const mentions = code.match(ownName)?.length ?? 0;
    return mentions === 0 ? [] : [{ path, mentions, kinship: kinshipOf(subject, path, wordsIn(code)) }];
  });
  return ranked.sort((a, b) => b.kinship - a.kinship || b.mentions - a.mentions).map(({ path }) => path);
}

function mayTest(subject: Subject, path: string): boolean {
  const language = languageOfFile(path);
  if (!language || NOT_RUN.test(path)) return false;
  if (isScript(subject) ? !isScript({ language }) : language !== subject.language) return false;
  if (language === "go") return path.endsWith("_test.go") && posix.dirname(path) === posix.dirname(subject.file);
  if (language === "ruby") return RUBY_TEST.test(path);
  if (language !== "rust") return isTestFile(path) && path !== subject.file;
  return /^(src|tests)\//.test(posix.relative(`/${packageOf(subject, ["Cargo.toml"])}`, `/${path}`));
}

/** Rust keeps tests after the code, in the same file. */
export function testCodeIn({ files, language }: Subject, path: string): string {
  const text = files.read(path) ?? "";
  if (language !== "rust") return text;
  const start = text.search(RUST_TEST);
  return start < 0 ? "" : text.slice(/(^|\/)tests\//.test(path) ? 0 : start);
}

/** Another module may have a function of the same name, so what ties a file to this one counts before how often it is named. */
function kinshipOf(subject: Subject, path: string, words: readonly string[]): number {
  const own = topicOf(subject.file);
  const folder = packageOf(subject);
  const topic = topicOf(path);
  const isNamedAfter = topic === own || (topic === topicOf(`${subject.found.name}.x`) && !hasModule(subject, topic));
  const namesModule = words.some((word) => topicOf(`${word}.x`) === own);
  return 4 * Number(folder === "" || path.startsWith(`${folder}/`)) + 2 * Number(isNamedAfter) + Number(namesModule);
}

/** Tests named after a function belong to the module of that name, where there is one. */
function hasModule({ files }: Subject, topic: string): boolean {
  return files.paths.some((path) => topicOf(path) === topic && languageOfFile(path) && !isTestFile(path));
}

/** `tests/test_url_parts.py` and `src/url-parts/index.ts` are both about `urlparts`. */
function topicOf(path: string): string {
  const stem = posix.basename(path).split(".")[0];
  const name = /^(index|mod|__init__)$/.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  return name.toLowerCase().replace(/^tests?|(tests?|spec)$|[-_]/g, "");
}
