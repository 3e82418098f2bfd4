/** The test files that name a function, the likeliest to be its own first. */
import { posix } from "node:path";
import { isTestFile } from "../../../app/test_files.ts";
import { languageOfFile } from "../../../profiles/mod.ts";
import { isScript, packageOf, type Subject, wordsIn } from "./subject.ts";

/** What a runner would not run: tests of types, benchmarks and helpers. */
const NOT_RUN = /\.(test-d|d|bench)\.\w+$|(^|\/)(conftest\.py$|(fixtures|testdata|__mocks__|benches|node_modules)\/)/;
const RUST_TEST = /#\[(\w+::)?(test|rstest)\b|#\[cfg\(test\)\]\s*mod \w+\s*\{/;

export function testsNaming(subject: Subject): string[] {
  const { files, found } = subject;
  const ranked = files.paths.filter((path) => mayTest(subject, path)).flatMap((path) => {
    const words = wordsIn(testCodeIn(subject, path));
    const mentions = words.filter((word) => word === found.name).length;
    return mentions === 0 ? [] : [{ path, mentions, kinship: kinshipOf(subject, path, words) }];
  });
  return ranked.sort((a, b) => b.kinship - a.kinship || b.mentions - a.mentions).map(({ path }) => path);
}

function mayTest(subject: Subject, path: string): boolean {
  const language = languageOfFile(path);
  if (!language || NOT_RUN.test(path)) return false;
  if (isScript(subject) ? !isScript({ language }) : language !== subject.language) return false;
  if (language === "go") return path.endsWith("_test.go") && posix.dirname(path) === posix.dirname(subject.file);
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
  const isNamedAfter = [own, topicOf(`${subject.found.name}.x`)].includes(topicOf(path));
  const namesModule = words.some((word) => topicOf(`${word}.x`) === own);
  return 4 * Number(folder === "" || path.startsWith(`${folder}/`)) + 2 * Number(isNamedAfter) + Number(namesModule);
}

/** `tests/test_url_parts.py` and `src/url-parts/index.ts` are both about `urlparts`. */
function topicOf(path: string): string {
  const stem = posix.basename(path).split(".")[0];
  const name = /^(index|mod|__init__)$/.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  return name.toLowerCase().replace(/^tests?|(tests?|spec)$|[-_]/g, "");
}
