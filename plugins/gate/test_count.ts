/** How many tests a command ran, where no runner's report says: exit code 0 is also what running none gives. */
import { basename, join, resolve } from "node:path";
import { collecting } from "../../core/diagnostic.ts";
import { entryAt } from "../../app/system/files.ts";
import type { Tested } from "../../app/test_runs/mod.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Contract } from "./contract.ts";
import { isFile, textAt } from "./files.ts";
import { checksOnLoad } from "./test_file.ts";

/** What tests were judged by, beside the exit code: a runner's own report, a summary that was printed, or nothing. */
export type Basis = "report" | "summary" | "exit_code";

/** How many passed, if anything says. */
export function countedTests({ passed }: Tested, output: string): { count?: number; by: Basis } {
  const count = passed ?? reportedTests(output);
  return { count, by: passed !== undefined ? "report" : count !== undefined ? "summary" : "exit_code" };
}

type Reading = readonly [summary: RegExp, count: (found: RegExpMatchArray) => number];

const first = (found: RegExpMatchArray): number => Number(found[1]);
const sumOf = (text: string, pattern: RegExp): number =>
  [...text.matchAll(pattern)].reduce((sum, found) => sum + Number(found[1] ?? 1), 0);
const lessSkipped = (found: RegExpMatchArray): number =>
  first(found) - sumOf(found[0], /(?:skipped|pending|expected failures)[=:] ?(\d+)/gi) -
  sumOf(found[0], /(?<!: )\b(\d+) (?:skip|pending|omission)/g);

/** unittest counts each subtest that skips, so its skips can outnumber its tests. */
const ofUnittest = (found: RegExpMatchArray): number => lessSkipped(found) < 0 ? first(found) : lessSkipped(found);

/** The first kind of summary that the output holds decides. */
const READINGS: readonly Reading[] = [
  [/^Ran (\d+) tests? in .*\s+(?:OK|FAILED|NO TESTS RAN).*/gm, ofUnittest], // unittest
  [/^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/gm, lessSkipped], // Maven
  [/^\[INFO\] --- (?:maven-)?surefire\b/gm, () => 0], // Maven, with its tests skipped or none found
  [/^ *\d+\/\d+ Test +#\d+: .*|^No tests were found!!!/gm, ([line]) => Number(/ Passed +[\d.]+ sec$/.test(line))], // CTest
  [/^\[ {2}PASSED {2}\] (\d+) tests?\./gm, first], // GoogleTest
  [/^(?:#|ℹ) pass +(\d+)|^ *(\d+) pass$/gm, (found) => Number(found[1] ?? found[2])], // Node, TAP, Bun
  [/^ *Tests:? +\d+ (?:passed|failed|skipped|todo).*/gm, ([line]) => sumOf(line, /(\d+) passed/g)], // Jest, Vitest
  [/\b(\d+) (?:tests? )?(?:passed|passing)\b|\bPassed: +(\d+)/g, (found) => Number(found[1] ?? found[2])], // pytest, Deno, cargo, Mocha, dotnet
  [/^(?:Tests run: |Tests: |OK \(|\s*Executed )(\d+).*/gm, lessSkipped], // JUnit, PHPUnit, XCTest
  [/^(\d+) (?:examples?|runs|specs?|tests(?=, \d+ assertions)),.*/gm, lessSkipped], // RSpec, Minitest, test-unit, Jasmine
  [/^ *--- (PASS|SKIP): |^testing: warning: no tests to run/gm, (found) => Number(found[1] === "PASS")], // go -v
  [/^ok\s+\S+\s+(?:[\d.]+s|\(cached\)).*/gm, ([line]) => Number(!line.includes("no tests to run"))], // go
  [/^(?:\S+ )?([.sxXFE]+) +\[ *\d+%\]$/gm, (found) => sumOf(found[1], /\./g)], // pytest -qq
  [/^(?:1\.\.\d+|ok \d+.*)$/gm, ([line]) => Number(/^ok(?!.*# (skip|todo))/i.test(line))], // TAP with no totals
  [
    /no tests? (?:ran|found|files|executed)|\d+ (?:skipped|deselected|xfailed)\b.* in [\d.]+s|tests? collected/gi,
    () => 0,
  ],
];

/** Undefined if no runner's summary is there. */
export function reportedTests(output: string): number | undefined {
  // Node counts a file that declares no test as one that passed.
  if (/^(ok 1 - |✔ )\S+\.[cm]?[jt]s( \(.*)?$/m.test(output) && /^[#ℹ] tests 1$/m.test(output)) return undefined;
  for (const [summary, count] of READINGS) {
    const found = [...output.matchAll(summary)];
    if (found.length > 0) return Math.max(0, found.reduce((sum, each) => sum + count(each), 0));
  }
}

const ONLY_READS =
  /^(echo|printf|true|cat|ls|test|ruff|mypy|tsc|deno (check|lint|fmt)|node (-c|--check)) | -m (py_compile|compileall)\b/;
/** Silence proves nothing where the target can end the script itself, as if all had gone well. */
const EXITS_WELL =
  /(?<![\w.])((sys|os|Deno|process)\.)?(_?exit|quit|SystemExit)\(\s*(0|None)?\s*\)|raise SystemExit\s*$/m;

const TASK_FILES = new Map([
  ["make", ["Makefile", "makefile", "GNUmakefile"]],
  ["just", ["justfile"]],
  ["deno", ["deno.json", "deno.jsonc"]],
  ...["npm", "pnpm", "yarn", "bun"].map((tool): [string, string[]] => [tool, ["package.json"]]),
]);

/**
 * With no summary, the tests are a silent script: the assertions that it reaches count, if the command names it, or
 * names a file that does. A group may leave `tests` unsaid, and then any script that the command names will do.
 */
export async function silentTests(
  words: readonly string[],
  { testCwd: cwd, tests, target }: Contract,
): Promise<number> {
  const onImport = textAt(target).split(/^if \(?(__name__|import\.meta\.main|require\.main)/m)[0];
  if (ONLY_READS.test(words.join(" ")) || EXITS_WELL.test(onImport)) return 0;
  const named = words.map((word) => resolve(cwd, word)).filter(isSmallFile);
  const taskFiles = words.includes("run") && words[0] === "deno" ? [] : TASK_FILES.get(basename(words[0])) ?? [];
  const wrappers = [...named, ...taskFiles.map((name) => join(cwd, name)).filter(isSmallFile)];
  const said = [...words, ...wrappers.map((path) => collecting([], () => textAt(path)) ?? "")].join(" ");
  if (tests !== undefined) return said.includes(basename(tests).replace(/\.\w+$/, "")) ? await checksOnLoad(tests) : 0;
  const script = named.findLast((path) => languageOfFile(path)) ?? wrappers.at(-1);
  return script ? await checksOnLoad(script) : sumOf(words.join(" "), /\bassert\b/g);
}

/** Which leaves out the interpreter, when the command names it by its path. */
function isSmallFile(path: string): boolean {
  return isFile(path) && entryAt(path, true)!.size < 1 << 20 && !/^(python[\d.]*|true)$/.test(basename(path));
}
