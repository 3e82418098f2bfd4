/** The changed files of code and of tests, with the functions and tests that they hold on each side. */
import type { Suite } from "../../../app/test_runs/model.ts";
import { languageOfFile, senseSources } from "../../../profiles/mod.ts";
import { type CodeLanguage, type CodeSource, LANGUAGES, type SensedFunction } from "../../../profiles/profile.ts";
import { testsIn, type TestsOfFile } from "../../../profiles/tests.ts";
import type { Change, ChangedFile } from "../model.ts";

export interface SourceFile extends ChangedFile {
  readonly functionsBefore: readonly SensedFunction[];
  readonly functions: readonly SensedFunction[];
}

export interface TestFile extends ChangedFile {
  readonly testsBefore: TestsOfFile["tests"];
  readonly tests: TestsOfFile["tests"];
}

const WITH_TESTS = ["python", "typescript", "tsx", "javascript", "go", "rust"];
/** Code that no suite is expected to hold. */
const NOT_PRODUCT =
  /(^|\/)(\.[^/]+|docs?|examples?|samples?|demos?|playground|scripts?|tools|bench(es|marks?)?|migrations|vendor|dist|build)\/|(^|\/)(\.[^/]*|setup\.py|noxfile\.py|build\.rs)$|\.(config|d|min|bench|stories)\.\w+$|\.pyi$/;

export function isProduct(path: string): boolean {
  return !NOT_PRODUCT.test(path);
}

function bothSides(files: readonly ChangedFile[]): CodeSource[] {
  return files.flatMap(({ path, language, before = "", after = "" }) =>
    [before, after].map((text) => ({ file: path, language: language!, text }))
  );
}

export async function sourceFiles({ files }: Change): Promise<SourceFile[]> {
  const code = files.filter(({ language, isOfTests }) => language && !isOfTests);
  const sensed = await senseSources(bothSides(code));
  return code.map((file, i) => ({
    ...file,
    functionsBefore: sensed[2 * i].functions,
    functions: sensed[2 * i + 1].functions,
  }));
}

/** Helpers and golden files too, with no tests. */
export async function testFiles({ files }: Change): Promise<TestFile[]> {
  const all = files.filter(({ isOfTests }) => isOfTests);
  const code = all.filter(({ language = "" }) => WITH_TESTS.includes(language));
  const found = await testsIn(bothSides(code));
  return all.map((file) => {
    const at = 2 * code.indexOf(file);
    return { ...file, testsBefore: found[at]?.tests ?? [], tests: found[at + 1]?.tests ?? [] };
  });
}

const SCRIPTS: readonly CodeLanguage[] = ["typescript", "tsx", "javascript"];
export const RUNNER_LANGUAGES: Readonly<Record<Suite["runner"], readonly CodeLanguage[]>> = {
  pytest: ["python"],
  unittest: ["python"],
  vitest: SCRIPTS,
  jest: SCRIPTS,
  mocha: SCRIPTS,
  node: SCRIPTS,
  deno: SCRIPTS,
  go: ["go"],
  cargo: ["rust"],
  command: LANGUAGES,
};

/** Whether it is code that the suite could run. */
export function isOfSuite(path: string, { runner, folder }: Suite): boolean {
  const language = languageOfFile(path);
  return language !== undefined && RUNNER_LANGUAGES[runner].includes(language) &&
    (folder === "" || path.startsWith(`${folder}/`));
}
