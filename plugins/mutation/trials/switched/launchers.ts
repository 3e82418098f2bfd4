/** How each runner is started so that it loads our host, with the project's own options. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { optionsIn } from "../../../../app/test_runs/arguments.ts";
import type { RunnerName } from "../../../../app/test_runs/model.ts";
import { RUNNERS } from "../../../../app/test_runs/runners/mod.ts";

export interface Launch {
  /** The suite's words. */
  readonly words: readonly string[];
  /** The folder with the files of `hosts/`. */
  readonly scripts: string;
  /** The copy's root. */
  readonly root: string;
  /** The files of tests, absolute. */
  readonly files: readonly string[];
}

const DENO_MAY_READ = /^(-[A-Z]*[AR][A-Z]*|--allow-(all|read))(=|$)/;

export const LAUNCHERS: Partial<Record<RunnerName, (launch: Launch) => string[]>> = {
  vitest: ({ words, scripts }) => [
    ...["node", join(scripts, "vitest.mjs")],
    ...optionsIn(words.slice(2), RUNNERS.vitest.options),
  ],
  jest: ({ words: [program, ...args], scripts, files }) => [
    ...[program, "--runTestsByPath", ...files, ...optionsIn(args, RUNNERS.jest.options)],
    ...[`--runner=${join(scripts, "jest.mjs")}`, "--ci", "--coverage=false", "--reporters=summary"],
  ],
  mocha: ({ words, scripts }) => [...words, "--require", join(scripts, "mocha.mjs"), "--no-parallel", "--no-watch"],
  node: ({ words: [program, ...args], scripts }) => [
    ...[program, ...optionsIn(args, RUNNERS.node.options).filter((word) => word !== "--test")],
    ...[`--test-reporter=${pathToFileURL(join(scripts, "node_reporter.mjs"))}`, join(scripts, "node.mjs")],
  ],
  deno: ({ words: [program, verb, ...args], scripts, root }) => [
    ...[program, verb, `--preload=${join(scripts, "deno.mjs")}`],
    ...["--no-check", "--cached-only"].filter((flag) => !args.some((word) => word.startsWith(flag))),
    // Deno asks for leave to read a module that is imported by a computed name.
    ...args.some((word) => DENO_MAY_READ.test(word)) ? [] : [`--allow-read=${root}`],
    ...args.filter((word) => !/^--(parallel|shuffle|check|doc)\b/.test(word)),
  ],
};
