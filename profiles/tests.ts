/** The tests that Python, JavaScript, TypeScript, Go and Rust files declare. The code is only parsed. */
import type { CodeSource, SensedFile } from "./profile.ts";
import { declaredIn, groupsOf } from "./tests/discovery.ts";
import { readModules } from "./tests/read.ts";

export interface SensedTest {
  /** Its own, without its groups; for a computed name, its text. */
  readonly name: string;
  /** The classes, suites, modules and tests that hold it, outermost first. */
  readonly groups: readonly string[];
  /** Of its first decorator. */
  readonly line: number;
  readonly endLine: number;
}

export interface TestsOfFile {
  readonly file: string;
  /** Why it does not parse, or that its language is not read. */
  readonly error?: SensedFile["error"];
  /** In source order. A subtest follows the test that holds it. */
  readonly tests: readonly SensedTest[];
}

/** One result for each source, in order. */
export async function testsIn(sources: readonly CodeSource[]): Promise<TestsOfFile[]> {
  return (await readModules(sources)).map(({ module, error }, i) => {
    const { file } = sources[i];
    if (!module) return { file, error, tests: [] };
    const tests = declaredIn(module).filter(({ isGroup }) => !isGroup).map((test) => ({
      name: test.name,
      groups: groupsOf(test),
      line: module.lineAt(test.node.start),
      endLine: module.lineAt(test.node.end - 1),
    }));
    return { file, tests };
  });
}
