import { byTitle, optionsIn, withGlobsExpanded } from "../arguments.ts";
import { runReporting } from "../own_report.ts";
import { SCRIPT } from "../reporters/vitest.mjs.ts";
import type { Options, Runner } from "../runner.ts";
import { writeScriptReporter } from "./javascript.ts";

const options: Options = {
  valued:
    /^(-[crt]|--(config|root|dir|project|workspace|mode|environment|pool|exclude|reporter|outputFile.*|testNamePattern|(test|hook)Timeout|(max|min)Workers|retry|bail|shard|typecheck\.(tsconfig|checker)|coverage\.(provider|reporter|include|exclude|reportsDirectory)))$/,
  dropped:
    /^(-[uw]|--((no-)?(watch|coverage.*|cache)|run|ui|open|update|reporter|outputFile.*|bail|allowOnly|passWithNoTests))$/,
};

export const vitest: Runner = {
  options,
  run(job) {
    const [program, verb, ...args] = job.words;
    const chosen = job.only
      ? [...job.only.keys(), ...optionsIn(args, options)]
      : withGlobsExpanded(args, options, job.cwd);
    return runReporting(job, [
      ...[program, verb, ...chosen],
      ...["--reporter=default", `--reporter=${writeScriptReporter(job, "vitest.mjs", SCRIPT)}`],
      ...job.keepsSettings ? [] : [
        "--coverage.enabled=false",
        "--no-cache",
        "--allowOnly",
        "--passWithNoTests",
        `--bail=${Number(job.stopsAtFailure)}`,
      ],
    ]);
  },
  wordsFor: (
    [program, verb, ...args],
    tests,
  ) => [program, verb, ...tests.keys(), ...optionsIn(args, options), ...byTitle("-t", tests)],
};
