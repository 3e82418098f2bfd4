/** A command with no runner that we know: its JUnit XML, wherever it wrote it, or else its TAP. */
import { join, resolve } from "node:path";
import { entriesIn, entryAt, textOrNothing } from "../../system/files.ts";
import { type JunitCase, junitCases } from "../junit.ts";
import { messages } from "../messages.ts";
import { hasFailed } from "../model.ts";
import type { Row, Runner } from "../runner.ts";
import { tapReport } from "../tap.ts";
import { withoutTrace } from "../trace.ts";

const NOT_SEARCHED = [".git", "node_modules", ".venv", "venv", "__pycache__"];

export const command: Runner = {
  options: { valued: /(?!)/, dropped: /(?!)/ },
  async run(job) {
    const offered = join(job.scratch, "junit.xml");
    const before = new Map(xmlStamps(job.cwd));
    const { stdout, code } = await job.execute(job.words, { env: { ORACLE_JUNIT: offered } });
    // A failure that no row explains may be that of tests which never reported.
    const explainsExit = (rows: readonly Row[]): boolean => code === 0 || rows.some(hasFailed);
    const written = [...xmlStamps(job.cwd)].filter(([path, stamp]) => before.get(path) !== stamp).map(([path]) => path);
    for (const texts of [[textOrNothing(offered)], [stdout], written.map(textOrNothing)]) {
      const reports = await Promise.all(texts.map(junitCases));
      if (!reports.some(Boolean)) continue;
      const isWhole = texts.every((text, at) => reports[at] || !text.includes("<testsuite"));
      const rows = reports.flatMap((cases) => cases ?? []).map((each) => rowOf(each, job.cwd));
      return { rows, isWhole: isWhole && explainsExit(rows) };
    }
    const report = await tapReport(stdout);
    if (!report) job.print(messages.noReport.en);
    return report && { ...report, isWhole: report.isWhole && explainsExit(report.rows) };
  },
  wordsFor: (words) => [...words],
};

/** Reports are usually written where git does not look, so this reads no `.gitignore`. */
function* xmlStamps(folder: string): Generator<[string, string]> {
  for (const { name, isDirectory } of entriesIn(folder)) {
    const path = join(folder, name);
    if (isDirectory && !NOT_SEARCHED.includes(name)) yield* xmlStamps(path);
    else if (name.endsWith(".xml")) {
      const { mtime, size, ino } = entryAt(path) ?? {};
      yield [path, JSON.stringify([mtime, size, ino])];
    }
  }
}

function rowOf({ className, suites, summary, detail, ...test }: JunitCase, cwd: string): Row {
  const isFile = (name: string): boolean => entryAt(resolve(cwd, name))?.isFile ?? false;
  const file = test.file ?? [className, ...suites].find(isFile) ?? "";
  const groups = [...suites.length > 1 || !className ? suites : [], className];
  const name = [...new Set(groups.filter((group) => group && group !== file)), test.name].join(" > ");
  return { ...test, file, name, message: summary || withoutTrace(detail) };
}
