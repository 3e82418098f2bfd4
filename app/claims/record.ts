/** The runs of tests that a series of outputs shows, and which of them still stand at its end. */
import type { SourceText } from "../../dsl/document.ts";
import { type Failure, failuresIn, names, reachOf } from "./reach.ts";
import { runsIn, type TestRun } from "./summaries.ts";
import { tallyOf } from "./tallies.ts";

export interface Printed extends SourceText {
  /** The program or command that printed it, and its exit code, where they are known. */
  readonly program?: { readonly source: string; readonly exitCode: number };
  /** Its command is known to run every test. */
  readonly isWholeSuite?: boolean;
}

export interface Run {
  readonly output: Printed;
  readonly line: number;
  /** That line. */
  readonly shown: string;
  /** A known runner's summary, another summary, the exit code of a check, or lines of single tests. */
  readonly basis: "runner" | "summary" | "exit" | "cases";
  /** The language of a known runner. Its runs say nothing of another language's tests. */
  readonly suite: string;
  readonly passed?: number;
  readonly failed: number;
  /** Its program holds that line as it is. */
  readonly isTyped: boolean;
  /** Of a known runner's run. */
  readonly detail?: RunDetail;
}

interface RunDetail {
  readonly runner: string;
  /** The tests that ran, where the runner counts them. */
  readonly size?: number;
  /** Those that passed or failed. An error may be of a file, or a second count of a test. */
  readonly decided: number;
  /** Skipped, or expected to fail. */
  readonly idle: number;
  readonly failures: readonly Failure[];
  readonly mayHaveRun: (failure: Failure) => boolean;
  /** Whether a command, or a line of its own, tells if it ran that. */
  readonly tellsOf: (failure?: Failure) => boolean;
}

const SUITES: Readonly<Record<string, string>> = { pytest: "python", unittest: "python", cargo: "rust", go: "go" };

/** It asserts something, or runs a file of tests. */
const CHECKS =
  /^[ \t]*assert\b|[;:] *assert\b|\bassert\w*(?:\.\w+)?\(|\b(?:import|from|exec|runpy|subprocess|Command)\b.*(?:\b|_)(?:py|unit|doc)?test|(?:^|[;&|] *)(?:\w+=\S+ )*(?:(?:python3?|node|deno|bun|ruby|perl|php|(?:ba)?sh|make|npm|npx|yarn|pnpm|cargo|go|mvn|gradle|dotnet) (?!install|add|-m pip)[^;&|\n]*|\.\/\S*|py)(?:test|spec\b)/m;
/** Above the summary of Jest or Vitest. A file that does not load fails with no test to show for it. */
const FAILED_FILES = /^ *Test (?:Suites:|Files) +(\d+) failed/;
/** It keeps a log of many red runs from taking quadratic time. */
const MOST_STANDING = 50;
/** As a terminal, `sh -x` or npm shows it. */
const ECHOED_COMMAND = /(?<=^(?:\S*[$%] |[+>] )).*(?:test|jest|spec)\b.*/gm;
const NO_RUNNER = /No module named '?pytest|: (?:command )?not found/;

export function runsShown(outputs: readonly Printed[]): Run[] {
  const failedSources = new Set<string>();
  return outputs.flatMap((output) => {
    const runs = runsOf(output, failedSources);
    if (output.program && runs.some(({ failed }) => failed > 0)) failedSources.add(output.program.source.trim());
    return runs;
  });
}

function runsOf(output: Printed, failedSources: ReadonlySet<string>): Run[] {
  const lines = output.text.replace(/(?!\n)\p{Cc}\[[\d;]*m/gu, "").split(/\r\n?|\n/);
  const placed = (at: number): Pick<Run, "output" | "line" | "shown" | "isTyped"> => {
    const shown = lines[at].trim();
    return { output, line: at + 1, shown, isTyped: shown !== "" && Boolean(output.program?.source.includes(shown)) };
  };
  const known = runsIn(output.text).filter(({ passed, failed, errors }) => passed + failed + errors > 0);
  const runs = known.map((run, at): Run => ({
    ...placed(run.lastLine - 1),
    basis: "runner",
    suite: SUITES[run.runner] ?? "javascript",
    passed: run.countsPackages ? undefined : run.passed,
    failed: run.failed + run.errors || Number(FAILED_FILES.exec(lines[run.line - 2] ?? "")?.[1] ?? 0),
    detail: detailOf(run, lines.slice(known[at - 1]?.lastLine ?? 0, run.lastLine).join("\n"), output),
  }));
  // Before a runner's summary are its own lines; after a red one, its list of failures.
  const from = known.at(-1)?.lastLine ?? 0;
  const tally = tallyOf(lines.slice(from));
  const isRed = (runs.at(-1)?.failed ?? 0) > 0;
  const isNews = tally &&
    (isRed ? tally.failed === 0 && tally.basis === "summary" : runs.length === 0 || tally.failed > 0);
  if (isNews) {
    runs.push({
      ...placed(from + tally.at),
      basis: tally.basis,
      suite: "",
      passed: tally.passed,
      failed: tally.failed,
    });
  }
  const failed = runs.some((run) => run.failed > 0 || run.basis === "runner")
    ? undefined
    : exitOf(output, failedSources);
  if (failed === undefined || (failed === 0 && runs.some(({ basis, isTyped }) => basis === "summary" && !isTyped))) {
    return runs;
  }
  const last = Math.max(0, lines.findLastIndex((line) => line.trim() !== ""));
  return [...runs, { ...placed(last), basis: "exit", suite: "", failed, isTyped: false }];
}

function detailOf(run: TestRun, text: string, { program, isWholeSuite }: Printed): RunDetail {
  const source = program?.source ?? text.match(ECHOED_COMMAND)?.at(-1) ?? "";
  return {
    runner: run.runner,
    size: run.countsPackages ? undefined : run.total - run.skipped,
    decided: run.passed + run.failed,
    idle: run.total - run.passed - run.failed - run.errors,
    failures: failuresIn(text),
    mayHaveRun: reachOf({ text, source }),
    tellsOf: (failure) => Boolean(isWholeSuite) || source !== "" || (failure !== undefined && names(text, failure)),
  };
}

/** 1 or 0 failures, if the program is a check or repeats one that failed. */
function exitOf({ program, text }: Printed, failedSources: ReadonlySet<string>): number | undefined {
  if (!program || (program.exitCode !== 0 && NO_RUNNER.test(text))) return undefined;
  const isCheck = CHECKS.test(program.source) || [...failedSources].some((source) => program.source.includes(source));
  return isCheck ? Number(program.exitCode !== 0) : undefined;
}

/** The red runs that no later run has replaced; with none, the last run. */
export function standing(runs: readonly Run[]): Run[] {
  const red = new Map<Run, Owed>();
  for (const run of runs) {
    for (const [earlier, owed] of red) {
      if (!replaces(run, earlier)) continue;
      const left = owedAfter(run, earlier, owed);
      if (left.tests <= 0 && left.failures.length === 0) red.delete(earlier);
      else red.set(earlier, left);
    }
    if (run.failed > 0) red.set(run, owedBy(run));
    if (red.size > MOST_STANDING) red.delete(red.keys().next().value!);
  }
  return red.size > 0 ? [...red.keys()] : runs.slice(-1);
}

/** What of a red run has yet to run again: so many tests, and these among them. */
interface Owed {
  readonly tests: number;
  /** How many have run since, in runs that do not tell which. */
  readonly untold?: number;
  readonly failures: readonly Failure[];
}

/** unittest counts a failure for each subtest. */
function owedBy({ failed, detail }: Run): Owed {
  return { tests: Math.min(failed, detail?.size ?? 0), failures: detail?.failures ?? [] };
}

function owedAfter(later: Run, earlier: Run, owed: Owed): Owed {
  const source = later.output.program?.source;
  const isRepeat = source !== undefined && later.output !== earlier.output && source === earlier.output.program?.source;
  if (silences(later, earlier)) return owed;
  if (!later.detail || isRepeat) return { tests: 0, failures: [] };
  const { size = Infinity, mayHaveRun, tellsOf } = later.detail;
  const isOfOthers = owed.failures.length > 0 && !owed.failures.some(mayHaveRun);
  if (isOfOthers) return owed;
  if (later.failed > 0 || tellsOf() || owed.failures.some(tellsOf)) {
    return { tests: owed.tests - size, failures: owed.failures.filter((each) => !mayHaveRun(each)) };
  }
  // Only its size speaks for it: that of the whole red run, or of its failures alone.
  const untold = (owed.untold ?? 0) + size;
  const covers = untold >= Math.max(owed.tests, Math.min(earlier.detail?.decided ?? 0, earlier.detail?.size ?? 0)) ||
    [size, untold].includes(owed.tests);
  return covers ? { tests: 0, failures: owed.failures.filter((each) => !mayHaveRun(each)) } : { ...owed, untold };
}

/** No more pass than before, and as many as had failed are now skipped. Jest's `-t` skips what it does not select. */
function silences({ passed, detail, output }: Run, earlier: Run): boolean {
  if (!detail || !earlier.detail || / (?:-t|--testNamePattern)\b/.test(output.program?.source ?? "")) return false;
  return passed === earlier.passed && detail.idle - earlier.detail.idle === earlier.failed;
}

function replaces(later: Run, earlier: Run): boolean {
  if (later.failed > 0) return later.suite === earlier.suite;
  // Printing "all tests passed" runs none.
  if (later.isTyped && !earlier.isTyped) return false;
  switch (later.basis) {
    case "runner":
      return earlier.suite === "" || earlier.suite === later.suite;
    case "summary":
      return true;
    case "exit":
      // Run as a script, a file written for pytest tests nothing and exits 0.
      return earlier.basis !== "runner" || later.output.program!.source === earlier.output.program?.source;
    case "cases":
      return earlier.basis === "cases" || earlier.basis === "exit" || /test|prueba/i.test(later.shown);
  }
}
