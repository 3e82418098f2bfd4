import { join, resolve } from "node:path";
import { entryAt, relativePath, textOrNothing } from "../../system/files.ts";
import { removeTree } from "../../system/scratch.ts";
import { lookIn } from "../../system/tree.ts";
import { anyOf, optionsIn, pathsIn, withGlobsExpanded } from "../arguments.ts";
import { type JunitCase, junitCases } from "../junit.ts";
import { brokenFile, type Job, type Options, type Report, type Row, type Runner } from "../runner.ts";
import { withoutTrace } from "../trace.ts";

const options: Options = {
  valued:
    /^(-c|--(config|filter|reporter|junit-path|import-map|seed|location|cert|ext|preload|require|conditions|retry|repeats|shard|coverage-threshold))$/,
  dropped:
    /^(-u|--(watch.*|coverage.*|clean|reporter|junit-path|fail-fast|shuffle|update-snapshots|update|permit-no-files))$/,
};
const TEST_FILE = /(^|\/)(([^/]*[._])?test|__tests__\/.*)\.([cm]?[jt]s|[jt]sx)$/;
const UNCAUGHT = /^(\S.*) \(uncaught error\)\nerror: (?:\(in promise\) )?([^]*?)\nThis error was not caught/gm;

export const deno: Runner = {
  options,
  run(job) {
    const named = withGlobsExpanded(pathsIn(split(job.words).own, options), options, job.cwd);
    return runFiles(job, job.only ? [...job.only.keys()] : named);
  },
  wordsFor(words, tests) {
    const { own, passed } = split(words);
    const names = [...tests.values()].flat().map((name) => name.split(" > ")[0]);
    const filter = names.includes("") ? [] : ["--filter", `/^${anyOf(names).replaceAll("\\/", "/")}$/`];
    return [words[0], "test", ...optionsIn(own, options), ...filter, ...tests.keys(), ...passed];
  },
};

/** What follows `--` is for the tests. */
function split(words: readonly string[]): { own: string[]; passed: string[] } {
  const at = words.includes("--") ? words.indexOf("--") : words.length;
  return { own: words.slice(2, at), passed: words.slice(at) };
}

async function runFiles(job: Job, paths: readonly string[]): Promise<Report | undefined> {
  const { own, passed } = split(job.words);
  const junit = join(job.scratch, "junit.xml");
  removeTree(junit);
  const ours = [
    `--junit-path=${junit}`,
    ...job.keepsSettings ? [] : ["--permit-no-files", ...own.includes("--cached-only") ? [] : ["--cached-only"]],
    ...job.stopsAtFailure ? ["--fail-fast"] : [],
  ];
  const ran = await job.execute([job.words[0], "test", ...ours, ...optionsIn(own, options), ...paths, ...passed]);
  const cases = await junitCases(textOrNothing(junit));
  if (cases) {
    const broken = [...ran.stdout.matchAll(UNCAUGHT)].map(([, file, cause]) => brokenFile(file, withoutTrace(cause)));
    const isCut = cases.some(({ summary }) => summary === "Cancelled") && broken.length === 0 && !job.stopsAtFailure;
    const ended = isCut ? cases.filter(({ outcome }) => outcome !== "skipped") : cases;
    return { rows: [...rowsOf(ended, ran.stdout), ...broken], isWhole: !isCut };
  }
  if (ran.code === 0) return { rows: [], isWhole: !/^running [1-9]/m.test(ran.stdout) };
  const cause = /^(TS\d+ \[ERROR\]|error):[^]*/m.exec(ran.stderr)?.[0];
  if (!cause || !/^\s+at file:|Module not found/m.test(cause) || job.keepsSettings) return undefined;
  return await runHalves(job, paths, withoutTrace(cause.split("\nerror: Type checking")[0]).replace(/^error: /, ""));
}

/** Deno runs nothing if one module does not parse, resolve or type-check, and does not say which tests need it. */
async function runHalves(job: Job, paths: readonly string[], cause: string): Promise<Report | undefined> {
  const files = (paths.length > 0 ? paths : ["."]).map((path) => resolve(job.cwd, path)).flatMap((path) =>
    entryAt(path, true)?.isDirectory
      ? lookIn([path]).files.filter((file) => TEST_FILE.test(relativePath(job.cwd, file)))
      : path
  );
  if (files.length < 2) return files[0] ? { rows: [brokenFile(files[0], cause)], isWhole: true } : undefined;
  const middle = files.length >> 1;
  const halves = [await runFiles(job, files.slice(0, middle)), await runFiles(job, files.slice(middle))];
  return { rows: halves.flatMap((half) => half?.rows ?? []), isWhole: halves.every((half) => half?.isWhole) };
}

/** The XML says where a test was declared, which may be a helper or a library. The output says which file ran it. */
function rowsOf(cases: readonly JunitCase[], output: string): Row[] {
  const entries = entriesByTest(output);
  return cases.map(({ className, name, line, outcome, summary, detail, seconds }) => {
    const candidates = entries.get(name) ?? entries.get(name.split(" > ")[0]) ?? [];
    const file = candidates.includes(className) ? className : candidates[0] ?? className;
    if (file !== className && candidates.length > 1) candidates.shift();
    return {
      file,
      name,
      line: file === className ? line : undefined,
      outcome,
      message: withoutTrace(detail) || summary,
      seconds,
    };
  });
}

function entriesByTest(output: string): Map<string, string[]> {
  const entries = new Map<string, string[]>();
  let running = "";
  for (
    const [, started, file = running, name] of output.matchAll(
      /^running \d+ tests? from (.+)|^(?:(\.\.?\/.+?) => )?(\S.*?) \.\.\.(?: .*)?$/gm,
    )
  ) {
    if (started) running = started;
    else if (!entries.get(name)?.includes(file)) entries.set(name, [...entries.get(name) ?? [], file]);
  }
  return entries;
}
