import { pathToFileURL } from "node:url";
import { optionsIn, pathsIn, withGlobsExpanded } from "../arguments.ts";
import { runReporting, writeReporter } from "../own_report.ts";
import { SCRIPT } from "../reporters/node.cjs.ts";
import { SCRIPT as PRELOAD } from "../reporters/node_preload.cjs.ts";
import type { Options, Runner } from "../runner.ts";
import { writeScriptReporter } from "./javascript.ts";

const options: Options = {
  valued:
    /^(-[rC]|--(require|import|(experimental-)?loader|conditions|env-file|disable-warning|tsconfig|watch-path|test-(reporter(-destination)?|(name|skip)-pattern|concurrency|timeout|shard|isolation|global-setup|coverage-.*)))$/,
  dropped: /^--(watch.*|test-reporter.*|(experimental-)?test-coverage.*|test-update-snapshots)$/,
};

export const node: Runner = {
  options,
  run(job) {
    const [program, ...args] = job.words;
    const reporter = pathToFileURL(writeScriptReporter(job, "node.cjs", SCRIPT));
    const ours = [`--require=${writeReporter(job, "preload.cjs", PRELOAD)}`, `--test-reporter=${reporter}`];
    const paths = job.only?.keys() ?? withGlobsExpanded(pathsIn(args, options), options, job.cwd);
    const NODE_OPTIONS = job.variable("NODE_OPTIONS")?.replace(/--test-reporter\S*?[= ]\S+/g, "");
    return runReporting(
      job,
      [program, ...optionsIn(args, options), ...ours, ...paths],
      NODE_OPTIONS === undefined ? {} : { NODE_OPTIONS },
    );
  },
  // A pattern would have to match each test above a subtest too, and differently in each version of Node.
  wordsFor: ([program, ...args], tests) => [program, ...optionsIn(args, options), ...tests.keys()],
};
