import { delimiter, dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Fault } from "../../core/diagnostic.ts";
import { environmentVariable } from "../system/environment.ts";
import { entryAt, relativePath } from "../system/files.ts";
import { Scratch } from "../system/scratch.ts";
import { inShell, supervise, type Supervised } from "../system/supervise.ts";
import { messages } from "./messages.ts";
import type { RunOptions, Suite, TestResult, TestRun } from "./model.ts";
import { chosenByFile, withSuffix } from "./names.ts";
import type { Job, Row } from "./runner.ts";
import { RUNNERS } from "./runners/mod.ts";

/** Some runners' reports are their output. */
const OUTPUT_READ = 256 << 20;
const OUTPUT_KEPT = 1 << 20;
const MESSAGE_KEPT = 4000;
const NOT_STARTED: Supervised = { ending: "exit", code: 127, stdout: "", stderr: "", isTruncated: false, seconds: 0 };
// Python dates bytecode to the second, so what one run left could stand in for the next edit.
const ENV = { NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1" };

export async function runSuite(suite: Suite, options: RunOptions): Promise<TestRun> {
  const root = Deno.realPathSync(options.root);
  const cwd = join(root, suite.folder);
  const only = options.only && chosenByFile(options.only.filter(({ file }) => entryAt(join(root, file))), root);
  // A command's tests need not name a file.
  const hasNothingToRun = only?.size === 0 && suite.runner !== "command" || !entryAt(cwd, true);
  if (hasNothingToRun) return { tests: [], ending: "reported", code: 0, output: "", seconds: 0 };

  const { confined } = options;
  const start = confined ?? supervise;
  using scratch = confined ? new Scratch(".oracle-tests-", root) : new Scratch("oracle-tests-");
  const shared = environmentOf(suite, options, root);
  const printed: string[] = [];
  const ended: Supervised[] = [];
  const spent = (): number => ended.reduce((sum, { seconds }) => sum + seconds, 0);
  if (suite.prepare) {
    const { seconds, memoryLimit } = options;
    // The runner's own variables, such as `NODE_ENV=test`, are not the build's.
    const env = environmentOf({ ...suite, env: {} }, options, root);
    const ran = await start(inShell(suite.prepare), { cwd: root, env, seconds, memoryLimit });
    ended.push(ran);
    printed.push(ran.stdout, ran.stderr, ran.code === 0 ? "" : messages.notPrepared(suite.prepare).en);
  }
  const job: Job = {
    words: suite.words,
    cwd,
    scratch: scratch.path,
    only,
    stopsAtFailure: options.stopsAtFailure ?? false,
    keepsSettings: options.keepsSettings ?? false,
    variable: (name) => shared[name] ?? (confined ? undefined : environmentVariable(name)),
    print: (text) => void printed.push(text),
    async execute([program, ...args], { env, quiet } = {}) {
      const seconds = options.seconds - spent();
      if (seconds <= 0) return { ...NOT_STARTED, ending: "timeout", code: -1 };
      const words = [program.includes("/") ? resolve(cwd, program) : program, ...args];
      const ran = await start(words, {
        cwd,
        env: { ...shared, ...env },
        seconds,
        outputLimit: OUTPUT_READ,
        memoryLimit: options.memoryLimit,
      })
        .catch((error) => {
          if (!(error instanceof Fault)) throw error;
          return { ...NOT_STARTED, stderr: messages.notInstalled(program).en };
        });
      ended.push(ran);
      printed.push(quiet ? "" : ran.stdout, ran.stderr);
      return ran;
    },
  };
  const isPrepared = ended.every(({ code }) => code === 0);
  const report = isPrepared ? await RUNNERS[suite.runner].run(job) : undefined;
  const isLate = ended.some(({ ending }) => ending === "timeout") || spent() >= options.seconds;
  const output = printed.map((text) => text.trimEnd()).filter(Boolean).join("\n").slice(-OUTPUT_KEPT);
  return {
    tests: identified(report?.rows ?? [], root, cwd),
    ending: isLate ? "timeout" : !report ? "no_report" : report.isWhole ? "reported" : "cut_short",
    code: ended.findLast(({ code }) => code !== 0)?.code ?? 0,
    output: stripVTControlCharacters(output).toWellFormed(),
    ...ended.some(({ isOverMemory }) => isOverMemory) && { isOverMemory: true },
    seconds: spent(),
  };
}

export function environmentOf(
  suite: Suite,
  { env, confined }: Pick<RunOptions, "env" | "confined">,
  root: string,
): Record<string, string> {
  const merged: Record<string, string> = { ...ENV, ...env, ...suite.env };
  for (const name of ["PYTHONPATH", "NODE_PATH"]) {
    if (suite.env?.[name] && env?.[name]) merged[name] = [suite.env[name], env[name]].join(delimiter);
  }
  // A sandbox has a PATH of its own.
  if (confined) return merged;
  // As a package manager does for its scripts.
  const programs: string[] = [];
  for (let folder = join(root, suite.folder); folder.length >= root.length; folder = dirname(folder)) {
    programs.push(join(folder, "node_modules/.bin"));
    if (folder === root) break;
  }
  const path = [...programs.filter((folder) => entryAt(folder, true)), merged.PATH ?? environmentVariable("PATH")];
  return { ...merged, PATH: path.join(delimiter) };
}

export function identified(rows: readonly Row[], root: string, cwd: string): TestResult[] {
  const portable = (text: string): string =>
    text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "").replaceAll(root, ".");
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return rows.flatMap(({ line, outcome, seconds, ...row }) => {
    const file = row.file && relativePath(root, resolve(cwd, row.file));
    const given = portable(row.name);
    const key = `${file}::${given}`;
    if (given === "" && taken.has(key)) return [];
    let name = given;
    while (taken.has(`${file}::${name}`)) {
      repeats.set(key, (repeats.get(key) ?? 1) + 1);
      name = withSuffix(given, repeats.get(key)!);
    }
    const id = `${file}::${name}`;
    taken.add(id);
    const message = portable(stripVTControlCharacters(row.message)).trim().slice(0, MESSAGE_KEPT).toWellFormed();
    return [{ id, file, name, ...line ? { line } : {}, outcome, message, seconds }];
  });
}
