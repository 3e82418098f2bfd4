/** Why a test already failed on the base: over what the code gives, or over where and how the test runs. */
import type { TestResult } from "../../../app/test_runs/model.ts";
import type { Hunk } from "../model.ts";
import { complainsOfAName } from "./gone.ts";

export type Cause = "assertion" | "exception" | "setup";

/** What is not installed, not there, not allowed or out of reach. */
const OF_THE_MACHINE = new RegExp(
  [
    /\b(Import|ModuleNotFound|PackageNotFound|FileNotFound|Permission|Connection\w*|CalledProcess|URL|SSL|OS)Error\b/,
    /\b(ENOENT|EACCES|EPERM|EROFS|ENOTFOUND|ECONN\w+|EADDRINUSE|EAI_AGAIN|ERR_REQUIRE_ESM|NotCapable)\b/,
    /\b\w*(Deprecation|Future|Resource)Warning\b|\bPytest\w+Warning\b|not a git repository|command not found/,
    /dial tcp|no such file or directory|executable file not found/,
  ].map(({ source }) => source).join("|"),
);
/** Of an error that is no assertion's: a library or an interpreter that is not the test's own. */
const OF_A_VERSION = /Warning\b|unexpected keyword argument|fetch failed|Command failed|timed out|timeout of/i;
const THROWN = /^(?:[\w.]*(?:Error|Exception)\b|panic\b)/;
const ASSERTED = /^(?:[\w.]*Assertion\w+|Error: (?:expect\(|Snapshot|Expected))/;

/** Code that asks where it runs, or arranges it. */
const SURROUNDINGS = new RegExp(
  [
    /\b(sys\.(version_info|platform|implementation)|os\.(name|environ|gete?uid)|platform\.\w+|shutil\.which)\b/,
    /\b(process\.(platform|versions?|env)|Deno\.(build|env)|runtime\.GOOS|cfg(_attr)?\(\s*(target|windows|unix))/,
    /\b([sS]etenv|delenv|stubEnv|importorskip|find_spec|__version__|metadata\.version|chdir|encoding ?=)/,
    /\b(TZ|tzset|timeZone|setlocale|freeze_time|useFakeTimers|setSystemTime)\b/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const LITERAL = /(["'`])(?:\\.|(?!\1).)*\1|\b(?:\d[\w.]*|[tT]rue|[fF]alse)\b/g;
const CLAIM = /\b(?:assert\w*|expect)\b/g;
const TOLERANCE = /[rR]aises|[tT]hrows?\b|rejects|\b(?:except|catch|suppress|should_panic|recover)\b/g;
const COMMENT = /^\s*(?:#(?!\[)|\/\/).*|\s(?:#|\/\/) .*/gm;

export interface Treatment {
  /** The test's old text, where it is known. */
  readonly source: string;
  /** What the change did to it, or to its helpers, data or settings. */
  readonly hunks: readonly Hunk[];
  readonly passesNow: boolean;
}

/** `onBase` and `onNewCode` are the same old test, failing on each side. */
export function causeOf(onBase: TestResult, onNewCode: TestResult, treatment: Treatment): Cause {
  // A copy has no `.git`.
  if (kindOf(onBase) === "setup" || /["'`]\.?git\b/.test(treatment.source)) return "setup";
  const kind = [onBase, onNewCode].some((each) => kindOf(each) === "assertion") ? "assertion" : "exception";
  const [before, after] = (["removed", "added"] as const).map((side) =>
    treatment.hunks.flatMap((hunk) => hunk[side]).join("\n").replace(COMMENT, "")
  );
  const gained = (pattern: RegExp): number =>
    [...after.matchAll(pattern)].length - [...before.matchAll(pattern)].length;
  const literals = new Set(after.match(LITERAL));
  const expectsTheSame = gained(CLAIM) >= 0 && (before.match(LITERAL) ?? []).every((each) => literals.has(each));
  const isRepaired = kind === "exception" && treatment.passesNow && gained(TOLERANCE) <= 0 && before.trim() !== "" &&
    after.trim() !== "";
  return expectsTheSame && (gained(SURROUNDINGS) > 0 || isRepaired) ? "setup" : kind;
}

function kindOf({ name, outcome, message }: TestResult): Cause {
  if (name === "" || outcome === "error" || OF_THE_MACHINE.test(message)) return "setup";
  if (ASSERTED.test(message) || !THROWN.test(message)) return /^Test timed out/i.test(message) ? "setup" : "assertion";
  return complainsOfAName(message) || OF_A_VERSION.test(message) ? "setup" : "exception";
}
