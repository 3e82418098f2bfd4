/** Every run of tests that a log shows, by its runner's own summary. */

interface Counts {
  readonly passed: number;
  readonly failed: number;
  /** Tests that broke before they could pass or fail, where the runner tells them from failures. */
  readonly errors: number;
  readonly skipped: number;
  /** With those of any other outcome, such as an expected failure. */
  readonly total: number;
}

export interface TestRun extends Counts {
  readonly runner: string;
  /** The first and last lines of the summary, from 1. */
  readonly line: number;
  readonly lastLine: number;
  /** `go test` without `-v` names no test that passes, so `passed` is then the packages that did. */
  readonly countsPackages?: boolean;
}

/** A run, placed by offsets. */
type Found = Omit<TestRun, "line" | "lastLine"> & { readonly start: number; readonly end: number };

function sum(text: string, pattern: RegExp): number {
  return [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);
}

function totalled(counts: Omit<Counts, "total">, others = 0): Counts {
  return { ...counts, total: counts.passed + counts.failed + counts.errors + counts.skipped + others };
}

/** `3 failed, 29 passed` */
function countFirst(text: string): Counts {
  return totalled({
    passed: sum(text, /(\d+) pass/g),
    failed: sum(text, /(\d+) fail/g),
    errors: sum(text, /(\d+) error/g),
    skipped: sum(text, /(\d+) (?:skipped|ignored|pending)/g),
  }, sum(text, /(\d+) (?:xfailed|xpassed|todo|expected fail)/g));
}

function nodeCounts(text: string): Counts {
  return totalled({
    passed: sum(text, /pass (\d+)/g),
    failed: sum(text, /fail (\d+)/g),
    errors: sum(text, /cancelled (\d+)/g),
    skipped: sum(text, /skipped (\d+)/g),
  }, sum(text, /todo (\d+)/g));
}

function unittestCounts(text: string): Counts {
  const total = sum(text, /Ran (\d+)/g);
  return {
    passed: Math.max(0, total - sum(text, /=(\d+)/g)),
    failed: sum(text, /(?<!expected )failures=(\d+)/g),
    errors: sum(text, /errors=(\d+)/g),
    skipped: sum(text, /skipped=(\d+)/g),
    total,
  };
}

const SUMMARIES: ReadonlyArray<readonly [runner: string, summary: RegExp, read: (summary: string) => Counts]> = [
  ["pytest", /^=* ?\d+ (?:passed|failed|errors?|skipped|xfailed)\b.* in [\d.]+ ?s/gm, countFirst],
  ["jest", /^ *Tests: +\d+ (?:passed|failed|skipped|todo)\b.*/gm, countFirst],
  ["vitest", /^ *Tests +\d+ (?:passed|failed|skipped|todo)\b.*/gm, countFirst],
  ["deno", /^(?:ok|FAILED) \| \d+ passed.*/gm, countFirst],
  ["mocha", /^ *\d+ passing\b.*(?:\n *\d+ (?:pending|failing))*/gm, countFirst],
  [
    "node",
    /^(?:[#ℹ] (?:tests|suites) \d+\n){0,2}[#ℹ] pass \d+\n[#ℹ] fail \d+(?:\n[#ℹ] (?:cancelled|skipped|todo) \d+)*/gm,
    nodeCounts,
  ],
  ["unittest", /^Ran \d+ tests? in .*\n\n(?:OK|FAILED).*/gm, unittestCounts],
];

/** Cargo prints a result for each target of a run, and begins a run with `Finished`. A quiet one that fails ends with an error. */
function cargoRuns(text: string): Found[] {
  const runs: RegExpExecArray[][] = [[]];
  for (
    const match of text.matchAll(
      /^test result: .*|^ +Finished |^error: test failed(?![^]{0,40}\n +(?:Running|Doc-tests) )/gm,
    )
  ) {
    if (match[0].startsWith("test")) runs.at(-1)!.push(match);
    else runs.push([]);
  }
  return runs.filter((targets) => targets.length > 0).map((targets) => ({
    runner: "cargo",
    ...extentOf(targets),
    ...countFirst(targets.join("\n")),
  }));
}

/** A test's outcome, or a package's. Subtests are indented, and count with their parent. */
const GO_RESULT =
  /^--- (?:PASS|FAIL|SKIP): .*|^(?:ok|FAIL)[ \t]+(\S+)[ \t]+(?:[\d.]+s\b|\(cached\)|\[\w+ failed\]).*/gm;

/** Go prints no total. A package that reports for a second time begins another run. */
function goRuns(text: string): Found[] {
  const runs: RegExpExecArray[][] = [[]];
  const packages = new Set<string>();
  let pending: RegExpExecArray[] = [];
  for (const match of text.matchAll(GO_RESULT)) {
    pending.push(match);
    const [, name] = match;
    if (name === undefined) continue;
    if (packages.has(name)) {
      runs.push([]);
      packages.clear();
    }
    packages.add(name);
    for (const result of pending) runs.at(-1)!.push(result);
    pending = [];
  }
  return runs.filter((results) => results.length > 0).map(goRun);
}

function goRun(results: readonly RegExpExecArray[]): Found {
  const count = (opening: string): number => results.filter(([line]) => line.startsWith(opening)).length;
  const countsPackages = count("--- PASS") + count("--- SKIP") === 0;
  const failed = count("--- FAIL");
  const counts = totalled({
    passed: count(countsPackages ? "ok" : "--- PASS"),
    failed,
    // A package that does not build fails with no test to show for it.
    errors: failed === 0 ? count("FAIL") : 0,
    skipped: count("--- SKIP"),
  });
  return { runner: "go", countsPackages, ...extentOf(results), ...counts };
}

function extentOf(matches: readonly RegExpExecArray[]): { start: number; end: number } {
  const last = matches.at(-1)!;
  return { start: matches[0].index, end: last.index + last[0].length };
}

/** In the order in which they ended. */
export function runsIn(log: string): TestRun[] {
  const text = log.replace(/(?!\n)\p{Cc}\[[\d;]*m/gu, "").replace(/\r\n?/g, "\n");
  const summarised = SUMMARIES.flatMap(([runner, summary, read]) =>
    Array.from(text.matchAll(summary), (match): Found => ({ runner, ...extentOf([match]), ...read(match[0]) }))
  );
  const found = [...summarised, ...cargoRuns(text), ...goRuns(text)].sort((a, b) => a.end - b.end);
  let lastLine = 1;
  let counted = 0;
  return found.map(({ start, end, ...run }) => {
    lastLine += breaksIn(text.slice(counted, end));
    counted = end;
    return { ...run, line: lastLine - breaksIn(text.slice(start, end)), lastLine };
  });
}

function breaksIn(text: string): number {
  return text.split("\n").length - 1;
}
