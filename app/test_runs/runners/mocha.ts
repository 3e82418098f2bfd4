import { byTitle, optionsIn } from "../arguments.ts";
import { runReporting } from "../own_report.ts";
import { SCRIPT } from "../reporters/mocha.cjs.ts";
import type { Options, Runner } from "../runner.ts";
import { writeScriptReporter } from "./javascript.ts";

const options: Options = {
  valued:
    /^(-[rRtsugfjnO]|--(require|import|loader|reporter(-options?)?|timeouts?|slow|ui|f?grep|config|package|file|ignore|exclude|extension|retries|jobs|node-option|globals?|watch-(files|ignore)))$/,
  dropped: /^(-[ROwbp]|--(reporter(-options?)?|watch.*|bail|parallel|forbid-(only|pending)))$/,
};

export const mocha: Runner = {
  options,
  run(job) {
    const [program, ...args] = job.words;
    return runReporting(job, [
      ...[program, ...job.only ? [...job.only.keys(), ...optionsIn(args, options)] : args],
      ...["--reporter", writeScriptReporter(job, "mocha.cjs", SCRIPT)],
      ...["--no-parallel", "--no-watch", "--no-dry-run", "--exit"],
      ...job.keepsSettings ? [] : ["--no-forbid-only", "--no-forbid-pending"],
      job.stopsAtFailure ? "--bail" : "--no-bail",
    ]);
  },
  wordsFor: (
    [program, ...args],
    tests,
  ) => [program, ...tests.keys(), ...optionsIn(args, options), ...byTitle("-g", tests)],
};
