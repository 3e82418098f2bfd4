import { dirname, join } from "node:path";
import { textOrNothing } from "../../system/files.ts";
import { anyOf, grouped, optionsIn, pathsIn } from "../arguments.ts";
import { hasFailed } from "../model.ts";
import { brokenFile, type Chosen, type Job, type Options, type Report, type Row, type Runner } from "../runner.ts";

interface Event {
  readonly Action: string;
  readonly Package?: string;
  readonly ImportPath?: string;
  readonly FailedBuild?: string;
  readonly Test?: string;
  readonly Output?: string;
  readonly Elapsed?: number;
}

const options: Options = {
  valued:
    /^--?(run|skip|tags|timeout|count|cpu|p|parallel|mod|modfile|vet|exec|(ld|gc|asm)flags|bench(time)?|shuffle|cover(profile|mode|pkg))$/,
  dropped: /^--?(cover.*|json|failfast|shuffle|count|update)$/,
};
const OFFLINE = { GOPROXY: "off", GOTOOLCHAIN: "local" };
const OUTCOMES: Readonly<Record<string, Row["outcome"]>> = { pass: "passed", fail: "failed", skip: "skipped" };
/** A longer argument is refused by Linux at 128 KiB, and by Windows sooner. */
const LONGEST_PATTERN = 20_000;

export const go: Runner = {
  options,
  async run(job) {
    const [program, , ...args] = job.words;
    const env = job.keepsSettings ? {} : OFFLINE;
    const packages = job.only ? [...new Set([...job.only.keys()].map(dirname))] : pathsIn(args, options);
    const building = grouped(args, options).filter(([word]) => /^--?(tags|mod|modfile|race)\b/.test(word)).flat();
    const format = "{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}";
    const listed = await job.execute([program, "list", "-e", "-f", format, ...building, ...packages], {
      env,
      quiet: true,
    });
    if (listed.code !== 0) return undefined;
    const files = new Map(
      listed.stdout.split("\n").map((line) => line.split("\t")).map((
        [name, folder, ...tests],
      ) => [name, tests.map((test) => join(folder, test))]),
    );
    const ours = ["-json", "-count=1", ...job.stopsAtFailure ? ["-failfast"] : [], ...job.only ? byName(job.only) : []];
    const ran = await job.execute([program, "test", ...ours, ...packages, ...optionsIn(args, options)], {
      env,
      quiet: true,
    });
    const events: Event[] = ran.stdout.split("\n").filter((line) => /^\{".*\}$/.test(line)).map((line) =>
      JSON.parse(line)
    );
    // Before Go 1.24, a package that did not build has a line of text and no events.
    for (const [, Package] of ran.stdout.matchAll(/^FAIL\s+(\S+) \[(?:build|setup) failed\]/gm)) {
      events.push({ Action: "fail", Package });
    }
    job.print(outputOf(events));
    return events.length === 0 ? undefined : reportOf(job, events, files, ran.stderr);
  },
  wordsFor([program, , ...args], tests) {
    const packages = new Set([...tests.keys()].map((file) => dirname(file) === "." ? "." : `./${dirname(file)}`));
    return [program, "test", ...packages, ...optionsIn(args, options), ...byName(tests)];
  },
};

function byName(tests: Chosen): string[] {
  const names = [...tests.values()].flat().map((name) => name.split("/")[0]);
  const pattern = `^${anyOf(names)}$`;
  return names.includes("") || pattern.length > LONGEST_PATTERN ? [] : ["-run", pattern];
}

function outputOf(events: readonly Event[]): string {
  return events.map(({ Output }) => Output ?? "").join("");
}

function messageIn(output: string): string {
  return output.replace(/^goroutine \d+ \[[^]*/m, "").replace(
    /^\s*(=== [A-Z]+|--- [A-Z]+:|FAIL\b|PASS$|exit status|# ).*\n?/gm,
    "",
  )
    .replace(/^\s+(\S+\.go:\d+: ?)?/gm, "");
}

function declarationsIn(files: readonly string[]): Map<string, { file: string; line: number }> {
  return new Map(files.flatMap((file) =>
    textOrNothing(file).split("\n").flatMap((text, at) => {
      const name = /^func ((?:Test|Example|Fuzz)[^\s(]*)\(/.exec(text)?.[1];
      return name ? [[name, { file, line: at + 1 }] as const] : [];
    })
  ));
}

function reportOf(job: Job, all: readonly Event[], files: ReadonlyMap<string, string[]>, stderr: string): Report {
  const packages = Map.groupBy(all.filter((event) => event.Package), (event) => event.Package!);
  const reports = [...packages.keys()].sort().map((name): Report => {
    const events = packages.get(name)!;
    const own = files.get(name) ?? [];
    const { rows, isWhole } = testsOf(events, own);
    const outside = events.filter(({ Test }) => !Test);
    const last = outside.findLast(({ Action }) => Action in OUTCOMES);
    if (last?.Action !== "fail" || rows.some(hasFailed)) {
      // `TestMain` can exit with 0 before it runs anything.
      const hasEnded = last?.Action !== "pass" || /^PASS$/m.test(outputOf(outside));
      return { rows, isWhole: isWhole && last !== undefined && hasEnded };
    }
    const built = all.filter(({ ImportPath }) => ImportPath && ImportPath === last.FailedBuild);
    const cause = messageIn(outputOf(built) || outputOf(outside)).trim() || stderr;
    const places = own.length > 0 ? own : [join(job.cwd, "go.mod")];
    return { rows: [...rows, ...places.map((file) => brokenFile(file, cause))], isWhole };
  });
  return { rows: reports.flatMap(({ rows }) => rows), isWhole: reports.every(({ isWhole }) => isWhole) };
}

function testsOf(events: readonly Event[], files: readonly string[]): Report {
  const declared = declarationsIn(files);
  const tests = Map.groupBy(events.filter(({ Test }) => Test && !Test.startsWith("Benchmark")), ({ Test }) => Test!);
  let isWhole = true;
  const rows = [...tests].map(([name, own]): Row => {
    const output = outputOf(own);
    // Go gives a test that ended the process its package's result, with no line of its own.
    const last = /--- (PASS|FAIL|SKIP): /.test(output) ? own.findLast(({ Action }) => Action in OUTCOMES) : undefined;
    const outcome = last ? OUTCOMES[last.Action] : "error";
    // A panic ends its package's run, like an exit.
    if (!last || outcome === "failed" && /^panic: /m.test(output)) isWhole = false;
    const place = declared.get(name.split("/")[0]) ?? { file: files[0] ?? "" };
    return {
      ...place,
      name,
      outcome,
      message: outcome === "passed" ? "" : messageIn(output),
      seconds: last?.Elapsed ?? 0,
    };
  });
  return { rows, isWhole };
}
