import { byTitle, optionsIn, withGlobsExpanded } from "../arguments.ts";
import { runReporting } from "../own_report.ts";
import { SCRIPT } from "../reporters/jest.cjs.ts";
import type { Options, Runner } from "../runner.ts";
import { writeScriptReporter } from "./javascript.ts";

const options: Options = {
  valued:
    /^(-[ctw]|--(config|env|rootDir|preset|maxWorkers|outputFile|shard|seed|bail|test(NamePattern|Timeout|Environment|Runner)|coverage(Directory|Provider|Threshold)|collectCoverageFrom))$/,
  listed:
    /^--(reporters|coverageReporters|projects|roots|selectProjects|setupFiles.*|test(Match|Regex|PathPatterns?|PathIgnorePatterns))$/,
  dropped:
    /^(-[ub]|--((no-)?(watch(All)?|coverage.*|ci)|collectCoverage.*|reporters|json|outputFile|bail|updateSnapshot|passWithNoTests))$/,
};

export const jest: Runner = {
  options,
  run(job) {
    const [program, ...args] = job.words;
    const chosen = job.only
      ? ["--runTestsByPath", ...job.only.keys(), ...optionsIn(args, options)]
      : withGlobsExpanded(args, options, job.cwd);
    return runReporting(job, [
      ...[program, ...chosen],
      ...["--reporters=default", `--reporters=${writeScriptReporter(job, "jest.cjs", SCRIPT)}`],
      "--testLocationInResults",
      ...job.keepsSettings
        ? []
        : ["--ci", "--coverage=false", "--passWithNoTests", `--bail=${Number(job.stopsAtFailure)}`],
    ]);
  },
  wordsFor: (
    [program, ...args],
    tests,
  ) => [program, ...tests.keys(), ...optionsIn(args, options), ...byTitle("-t", tests)],
};
