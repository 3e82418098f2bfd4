/** The outcome of tests in output that has no summary of a known runner: other runners, and scripts written by hand. */

export interface Tally {
  /** `summary` speaks of the whole run; `cases` is of lines that each speak of one test. */
  readonly basis: "summary" | "cases";
  /** Missing where the output does not say. */
  readonly passed?: number;
  readonly failed: number;
  /** The line that shows it, from 0. */
  readonly at: number;
}

type Counts = Partial<Record<"passed" | "failed" | "total", number>>;

const PASSED = "pass(?:ed|es|ing)?|succeeded|successful|ok|pasan?|pasaron|pasad[oa]s?|superad[oa]s?|correct[oa]s?";
const FAILED = "fail(?:ed|ing|ures?|s)?|fallan?|fallaron|fallos?|fallid[oa]s?";
const TESTS = "tests?|specs?|examples?|runs?|checks?|cases?|scenarios?|pruebas?|casos?";
/** A count is of tests only on a line with no other words than these. */
const FILLER = new RegExp(
  `\\b(?:${PASSED}|${FAILED}|${TESTS}|errors?|errore?s|skip(?:s|ped)?|pending|ignored|todo|deselected|warnings?|flaky|` +
    "assertions?|expectations?|total|results?|resultados?|summary|resumen|completed|executed|ran|with|unexpected|" +
    "incomplete|risky|doctests?|info|and|out|of|in|y|de|en|m?s|seconds?|pytest|unit|after|before|fix|final|rerun)\\b",
  "g",
);
const LONGEST_LINE = 300;

const ALL_PASS =
  /^\W*(?:all (?:\d+ )?(?:(?:unit )?(?:tests?|checks|assertions|cases) )?(?:have |are )?(?:pass(?:ed|ing)?|successful|ok|green)|tests? (?:passed|ok)|tod[oa]s l[oa]s (?:\d+ )?(?:tests|pruebas|casos) (?:han )?(?:pasa\w+|ok)|result: pass|ok \(\d+ tests?.*)(?: successfully| correctamente)?\W*$|^[.sx]*\.[.sx]* +\[100%\]$/;
const SOME_FAIL =
  /^error: could not compile .*\btest\b|^ *test (?:suites:|files) +\d+ failed|^\W*(?:(?:some |there were )?(?:tests? (?:run |suite )?failed|failing tests)|result: fail|failures!|failed \((?:failures|errors)=.*|(?:algun[oa]s )?(?:tests|pruebas) fall\w+)\W*$|^[.sxfe]*f[.sxfe]* +\[100%\]$|^> task \S*test\w* failed$/;

/** Capitals matter: "download failed" is a log's line. */
const FAILING_CASE = [
  /^\W*(?:FAIL(?:ED)?|FALL[AOÓ])\b(?! to\b| TO\b)|^not ok\b(?!.*# (?:TODO|SKIP))|^\s*\(fail\) /,
  /(?:\b[Tt]est|[Cc]ase|[Cc]aso|[Pp]rueba|::|\.\.\.|->|=>|\d:).*\b(?:FAIL(?:ED)?|FALL[AOÓ])(?!\w)/,
  /^\W*(?:test|prueba)[\w ()]{0,60}(?::| ) ?(?:failed|fall[aoó])(?:$|[:.!]| with| -)/i,
  /^\s*(?:E\s+|error: |Uncaught |\(in promise\) )*(?:[\w.]+\.)?Assertion(?:Failed)?Error\b|\b[Aa]ssertion (?:`.*['`] )?failed\b/,
  /^\s*[✗✘✖❌×] .*\b(?:[Tt]est|[Pp]rueba|expected|esperad)|^ERROR:? (?:\S*\/)?test\w*[ .]/,
  /^\s*File "(?:[^"]*\/)?(?:test_\w+|\w+_test)\.py", line \d/,
];
const PASSING_CASE =
  /^\W*(?:PASS(?:ED)?|OK|ok)\b|\b(?:PASS(?:ED)?|OK|ok|passed)\W*(?:\d+%\])?$|^\s*(?:[✓✔✅]|\(pass\))/;
const OUTCOME_WORD = /\b(?:not ok|ok|pass(?:ed)?|fail(?:ed)?)\b|\W/gi;

/** The last outcome that these lines show. */
export function tallyOf(lines: readonly string[]): Tally | undefined {
  let summary: Tally | undefined;
  const cases = new Map<string, { at: number; hasFailed: boolean }>();
  for (const [at, whole] of lines.entries()) {
    const line = whole.slice(0, LONGEST_LINE).trimEnd();
    const counts = countsOn(line.toLowerCase());
    if (counts) {
      summary = summaryOf(counts, at, summary && isSameSummary(lines, summary.at, at) ? summary : undefined);
      cases.clear();
      continue;
    }
    const hasFailed = FAILING_CASE.some((each) => each.test(line));
    // A test that is run again takes the place of its earlier line.
    if (hasFailed || PASSING_CASE.test(line)) cases.set(line.replace(OUTCOME_WORD, "") || `${at}`, { at, hasFailed });
  }
  const failing = [...cases.values()].filter(({ hasFailed }) => hasFailed);
  if (failing.length > 0 && !summary?.failed) return { basis: "cases", failed: failing.length, at: failing[0].at };
  const [passing] = cases.values();
  return summary ?? (passing && { basis: "cases", failed: 0, at: passing.at });
}

function summaryOf({ passed, failed, total }: Counts, at: number, begun?: Tally): Tally {
  // Each half may have a line of its own.
  const isOtherHalf = passed === undefined || (failed === undefined && begun?.passed === undefined);
  const earlier = isOtherHalf ? begun : undefined;
  const failures = Math.max(failed ?? (total && passed !== undefined ? total - passed : 0), earlier?.failed ?? 0);
  return {
    basis: "summary",
    passed: passed ?? (total === undefined ? earlier?.passed : Math.max(0, total - failures)),
    failed: failures,
    at: earlier?.failed ? earlier.at : at,
  };
}

/** The next line, or one at the same depth with only deeper ones between. */
function isSameSummary(lines: readonly string[], first: number, second: number): boolean {
  const depthOf = (line: string): number => line.search(/\S|$/);
  const depth = depthOf(lines[first]);
  return depthOf(lines[second]) === depth && lines.slice(first + 1, second).every((line) => depthOf(line) > depth);
}

function countsOn(line: string): Counts | undefined {
  if (ALL_PASS.test(line)) return { failed: 0 };
  if (SOME_FAIL.test(line)) return { failed: 1 };
  // What follows is a time, or the name of a class or an assembly.
  const text = line.replace(/, (?:time elapsed|duration):.*|\d+%|\([\d.]+ ?m?s\)|\bin [\d.]+ ?m?s\w*/g, "");
  if (!/\d/.test(text) || /\p{L}/u.test(text.replace(FILLER, "")) || /^(?:not )?ok \d+(?:$| [^p])/.test(text)) return;
  const isLabelled =
    new RegExp(`\\b(?:${PASSED}|${FAILED})(?: ?[:=] *| +)\\d+(?! (?:${PASSED}|${FAILED}))`).test(text) &&
    !new RegExp(`\\d (?:(?:${TESTS}) )?(?:${PASSED}|${FAILED})(?:,|$)`).test(text);
  const count = (words: string): number | undefined => {
    const form = isLabelled
      ? `\\b(?:${words})(?: ?[:=] *| +)(\\d+)`
      : `(\\d+)(?: ?(?:/|of|out of|de) ?\\d+)?(?: (?:${TESTS}))? (?:${words})\\b`;
    const found = new RegExp(form).exec(text);
    return found ? Number(found[1]) : undefined;
  };
  const passed = count(PASSED);
  const failed = count(FAILED);
  if (passed === undefined && failed === undefined) return;
  const errors = count("errors?|errores");
  const [, whole] = /(?:\d ?\/|\bof|\d de) ?(\d+)/.exec(text) ?? [];
  const total = whole ? Number(whole) : passed === undefined ? count(TESTS + "|tests run") : undefined;
  return {
    passed,
    failed: failed === undefined && errors === undefined ? undefined : (failed ?? 0) + (errors ?? 0),
    // In "2 tests failed", the one number is no total.
    total: /\d\D+\d/.test(text) ? total : undefined,
  };
}
