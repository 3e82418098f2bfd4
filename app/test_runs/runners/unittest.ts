import { withGlobsExpanded } from "../arguments.ts";
import { runReporting, writeReporter } from "../own_report.ts";
import { SCRIPT } from "../reporters/oracle_unittest.py.ts";
import type { Options, Runner } from "../runner.ts";

const options: Options = {
  valued: /^(-[sptk]|--(start-directory|pattern|top-level-directory|durations))$/,
  dropped: /^(-f|--failfast)$/,
};

export const unittest: Runner = {
  options,
  run(job) {
    const at = job.words.indexOf("unittest");
    const python = job.words.slice(0, at - 1);
    const args = job.words.slice(at + 1);
    const expanded = args[0] === "discover" ? args : withGlobsExpanded(args, options, job.cwd);
    return runReporting(job, [...python, writeReporter(job, "oracle_unittest.py", SCRIPT), ...expanded]);
  },
  wordsFor(words, tests) {
    const patterns = [...tests].flatMap(([file, names]) => {
      const module = file.replace(/^.*\/|\.py$/g, "");
      return names.map((name) => name ? `*${module}.${name.replace("::", ".")}` : `*${module}.*`);
    });
    return [...words, ...patterns.flatMap((pattern) => ["-k", pattern])];
  },
};
