import { delimiter } from "node:path";
import { optionsIn, withGlobsExpanded } from "../arguments.ts";
import { runReporting, writeReporter } from "../own_report.ts";
import { SCRIPT } from "../reporters/oracle_pytest.py.ts";
import type { Options, Runner } from "../runner.ts";

const options: Options = {
  valued:
    /^(-[kmpocnrW]|--(cov(-report|-config|-fail-under)?|junit-?xml|maxfail|ignore(-glob)?|deselect|rootdir|confcutdir|tb|dist|numprocesses|timeout|durations|import-mode|basetemp|override-ini|color|html))$/,
  dropped:
    /^(-[xf]|-n(\d*|auto)|--(cov(-.*)?|no-cov|junit-?xml|html|maxfail|exitfirst|looponfail|numprocesses|dist|snapshot-update))$/,
};

/** How many words start pytest: one, or a Python up to its `-m pytest`. */
function leadOf(words: readonly string[]): number {
  return /py\.?test$/.test(words[0]) ? 1 : words.indexOf("pytest") + 1;
}

export const pytest: Runner = {
  options,
  run(job) {
    writeReporter(job, "oracle_pytest.py", SCRIPT);
    const lead = leadOf(job.words);
    const args = withGlobsExpanded(job.words.slice(lead), options, job.cwd);
    const PYTHONPATH = [job.variable("PYTHONPATH") || [], job.scratch].flat().join(delimiter);
    return runReporting(job, [...job.words.slice(0, lead), "-p", "oracle_pytest", ...args], { PYTHONPATH });
  },
  wordsFor(words, tests) {
    const ids = [...tests].flatMap(([file, names]) =>
      names.includes("") ? file : names.map((name) => `${file}::${name}`)
    );
    return [...words.slice(0, leadOf(words)), ...optionsIn(words.slice(leadOf(words)), options), ...ids];
  },
};
