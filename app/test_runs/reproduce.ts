import { posix } from "node:path";
import { quoted } from "../system/quote.ts";
import type { Suite, TestResult } from "./model.ts";
import { chosenByFile } from "./names.ts";
import { RUNNERS } from "./runners/mod.ts";

/** Past this many, their files are named instead. */
const TESTS_NAMED = 5;

/** A line to paste in a shell at the root. With no tests, it runs the whole suite. */
export function commandToRun(suite: Suite, tests: ReadonlyArray<Pick<TestResult, "file" | "name">>): string {
  const inFolder = tests.map(({ file, name }) => ({
    file: posix.relative(`/${suite.folder}`, `/${file}`),
    name: tests.length > TESTS_NAMED ? "" : name,
  }));
  const own = [suite.shownProgram ?? suite.words[0], ...suite.words.slice(1)];
  const words = tests.length === 0 ? own : RUNNERS[suite.runner].wordsFor(own, chosenByFile(inFolder, ""));
  const variables = Object.entries(suite.env ?? {}).map(([name, value]) => `${name}=${quoted(value)}`);
  const line = suite.runner === "command" ? suite.words.at(-1)! : [...variables, ...words.map(quoted)].join(" ");
  const runner = suite.folder ? `(cd ${quoted(suite.folder)} && ${line})` : line;
  return suite.prepare ? `${suite.prepare} && ${runner}` : runner;
}
