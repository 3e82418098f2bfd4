/** Finds the runners in a shell line, behind scripts and wrappers. */
import { basename, isAbsolute, join, posix } from "node:path";
import { entryAt, relativePath } from "../system/files.ts";
import { quoted } from "../system/quote.ts";
import { withoutDropped } from "./arguments.ts";
import { denoTask, packageScript } from "./manifests.ts";
import type { Files, RunnerName, Suite } from "./model.ts";
import { allOf, type Origin, preparationFor, preparationInScripts, scriptsMatching } from "./preparation.ts";
import { packageProgram, type Program, projectPython, virtualPython } from "./programs.ts";
import { RUNNERS } from "./runners/mod.ts";
import { type Step, stepsOf } from "./shell.ts";

export interface Reading {
  readonly suites: readonly Suite[];
  /** Running its suites does all that the line does. */
  readonly isOnlyRunner: boolean;
  /** It starts a program that is no runner, such as a build that the tests may need. */
  readonly hasOtherSteps: boolean;
  /** The line can succeed though a runner in it failed. */
  readonly hidesFailure: boolean;
}

interface Place extends Origin {
  /** `python` and `pytest` are those of `PATH`, even if the project has an environment. */
  readonly usesPath: boolean;
  readonly seen: { doesMore: boolean; hasOtherSteps: boolean; hidesFailure: boolean };
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const PYTHON = /^(python[\d.]*|pypy3?|py)(\.exe)?$/;
const WRAPPER =
  /^(env|cross-env|time|timeout|exec|c8|nyc|npx|pnpx|bunx|(npm|pnpm|yarn) exec|(uv|poetry|pdm|pipenv|hatch|rye) run)$/;
const STARTS_COMMAND =
  /^(python[\d.]*|pytest|py\.test|coverage|vitest|jest|_?mocha|node|tsx|deno|go|cargo|npm|pnpm|yarn|npx|c8|nyc|cross-env)$/;
const CHANGES_NO_RESULT = /^(-[xq]|--(exitfirst|quiet|run|bail|no-fail-fast)|--?fail-?fast|-count=1)$/;
const COMPOUND = /^(if|for|while|until|case|pushd|\{|\(.*)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;

export function suitesIn(line: string, files: Files, folder = ""): Suite[] {
  const seen = { doesMore: false, hasOtherSteps: false, hidesFailure: false };
  return inLine(line, { files, folder, env: {}, scripts: [], usesPath: false, seen });
}

/** As a shell in `folder` would run it. */
export function readLine(line: string, files: Files, folder = ""): Reading {
  const seen = { doesMore: false, hasOtherSteps: false, hidesFailure: false };
  const suites = inLine(line, { files, folder, env: {}, scripts: [], usesPath: true, seen });
  const { doesMore, hasOtherSteps, hidesFailure } = seen;
  return { suites, isOnlyRunner: !doesMore && !hasOtherSteps && suites.length === 1, hasOtherSteps, hidesFailure };
}

function inLine(line: string, start: Place): Suite[] {
  const suites: Suite[] = [];
  let place = start;
  start.seen.doesMore ||= /<|>(?!&)/.test(line);
  const steps = stepsOf(line);
  // Only running it would tell which steps are taken, and where.
  if (steps.some(({ words: [first], isOpaque }) => COMPOUND.test(first) || isOpaque && first === "cd")) return [];
  const readsResult = /\$\?|\bgrep -\w*q/.test(line);
  const testing = new Set<Step>();
  for (const [at, step] of steps.entries()) {
    const { words, after, isOpaque } = step;
    const found = suites.length;
    if (found > 0 && after !== "&&" && !readsResult) start.seen.hidesFailure = true;
    if (after === "|" && /^(tail|head|cat)$/.test(words[0])) continue;
    start.seen.hasOtherSteps ||= isOpaque || after === "||";
    if (/^(source|\.)$/.test(words[0])) place = { ...place, usesPath: false };
    // What follows `||` is a second try or an excuse.
    if (isOpaque || words.length === 0 || after === "||" && suites.length > 0) continue;
    if (words[0] === "cd" && words[1]) place = movedTo(words[1], place);
    else if (words[0] === "export") place = words.slice(1).reduce(withVariable, place);
    else {
      const prepare = (): string => preparationFor(steps.slice(0, at), step, start, (each) => testing.has(each));
      suites.push(...prepared(inWords(words, place), prepare));
      if (suites.length > found) testing.add(step);
      start.seen.hasOtherSteps ||= suites.length === found;
    }
  }
  return suites;
}

/** `earlier` gives a line to run before any that the suites have. */
function prepared(suites: readonly Suite[], earlier: () => string): Suite[] {
  return suites.map((suite) => {
    const prepare = allOf([earlier(), suite.prepare ?? ""]);
    return prepare ? { ...suite, prepare } : suite;
  });
}

function movedTo(path: string, place: Place): Place {
  const folder = isAbsolute(path) ? relativePath(place.files.root, path) : posix.join(place.folder, path);
  return { ...place, folder: folder.replace(/\/$/, "").replace(/^\.$/, "") };
}

function withVariable(place: Place, word: string): Place {
  const [, name, value] = ASSIGNMENT.exec(word) ?? [];
  return name ? { ...place, env: { ...place.env, [name]: value } } : place;
}

function inWords(words: readonly string[], place: Place): Suite[] {
  if (words.length === 0) return [];
  const [program, ...args] = words;
  const name = basename(program);
  if (ASSIGNMENT.test(program)) return inWords(args, withVariable(place, program));
  if (/^(ba|z|da)?sh$/.test(name) && /^-\w*c$/.test(args[0] ?? "")) return inLine(args[1] ?? "", place);
  if (WRAPPER.test(name) || WRAPPER.test(`${name} ${args[0]}`)) {
    const start = args.findIndex((word) => ASSIGNMENT.test(word) || STARTS_COMMAND.test(basename(word)));
    const isEnvironment = args[0] === "run";
    place.seen.doesMore ||= start > 0 || !/^(env|cross-env|exec|npx)$/.test(name);
    return start < 0 ? [] : inWords(args.slice(start), isEnvironment ? { ...place, usesPath: false } : place);
  }
  if (PACKAGE_MANAGER.test(name)) return behindPackageManager(name, args, place);
  if (/^(run-[sp]|npm-run-all2?)$/.test(name)) return inScripts(args, place);
  if (name === "deno" && args[0] === "task") return inScript(denoTask, args.slice(1), place);
  if (name === "node" && args[0] === "--run") return inScript(packageScript, args.slice(1), place);
  return inPython(program, args, place) ?? inJavaScript(program, args, place) ?? inToolchain(program, args, place);
}

function behindPackageManager(manager: string, args: readonly string[], place: Place): Suite[] {
  const [first = "", ...rest] = args;
  if (/^(-s|--silent|-q|--quiet|--if-present)$/.test(first)) return behindPackageManager(manager, rest, place);
  if (/^(--prefix|-C|--dir|--cwd)$/.test(first) && rest[0]) {
    return behindPackageManager(manager, rest.slice(1), movedTo(rest[0], place));
  }
  if (/^run(-script)?$/.test(first)) return behindPackageManager(manager === "bun" ? "yarn" : manager, rest, place);
  // `bun test` is Bun's own runner, and a workspace's scripts are not this folder's.
  if (manager === "bun" || rest.some((word) => /^(--workspaces?|-ws?|--recursive|--filter)(=|$)/.test(word))) return [];
  const script = first === "t" ? "test" : first;
  if (packageScript(place.files, place.folder, script) === undefined) {
    return manager === "npm" ? [] : inJavaScript(first, rest, place) ?? [];
  }
  // npm keeps for itself the options that come before `--`.
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const passed = rest.filter((word, at) => manager !== "npm" || at >= end || !word.startsWith("-"));
  return inScript(packageScript, [script, ...passed], place);
}

function inScript(read: typeof packageScript, [name = "", ...args]: readonly string[], place: Place): Suite[] {
  const script = read(place.files, place.folder, name);
  if (script === undefined || place.scripts.includes(script)) return [];
  place.seen.hasOtherSteps ||= /\bnpm_/.test(script) ||
    [`pre${name}`, `post${name}`].some((hook) => read(place.files, place.folder, hook));
  const line = [script, ...args.filter((word) => word !== "--").map(quoted)].join(" ");
  const suites = inLine(line, { ...place, scripts: [...place.scripts, script] });
  return prepared(suites, () => preparationInScripts([`pre${name}`], place));
}

function inScripts(patterns: readonly string[], place: Place): Suite[] {
  place.seen.doesMore = true;
  const names = patterns.flatMap((pattern) => scriptsMatching(pattern, place.files, place.folder));
  return names.flatMap((name, at) =>
    prepared(inScript(packageScript, [name], place), () => preparationInScripts(names.slice(0, at), place))
  );
}

function inPython(program: string, args: readonly string[], place: Place): Suite[] | undefined {
  const name = basename(program);
  const own = program === name && !place.usesPath ? virtualPython(place.files, place.folder) : undefined;
  if (/^py\.?test$/.test(name)) {
    return own
      ? suite("pytest", own, ["-m", "pytest"], args, place)
      : suite("pytest", typed(program, place), [], args, place);
  }
  const isCoverage = name === "coverage" && args[0] === "run";
  if (!isCoverage && !PYTHON.test(name)) return undefined;
  const python = isCoverage ? projectPython(place.files, place.folder) : own ?? typed(program, place);
  place.seen.doesMore ||= isCoverage || args.includes("coverage");
  const at = args.indexOf("-m");
  const flags = isCoverage ? [] : args.slice(0, at);
  if (at < 0 || flags.some((word, index) => !word.startsWith("-") && !/^-[WX]$/.test(flags[index - 1]))) return [];
  const [module, ...rest] = args.slice(at + 1);
  // Our plugin is found through `PYTHONPATH`, which these ignore.
  if (module === "pytest" && flags.some((flag) => /^-[a-zA-V]*[IE]/.test(flag))) return [];
  if (module === "coverage" && rest.includes("-m")) return inPython(program, rest.slice(rest.indexOf("-m")), place);
  return module === "pytest" || module === "unittest"
    ? suite(module, python, [...flags, "-m", module], rest, place)
    : [];
}

function inJavaScript(program: string, args: readonly string[], place: Place): Suite[] | undefined {
  const name = basename(program).replace(/^_mocha$/, "mocha");
  const found = program.includes("/") ? typed(program, place) : packageProgram(place.files, place.folder, name);
  if (name === "jest" || name === "mocha") return suite(name, found, [], args, place);
  if (name === "vitest") {
    if (/^(bench|list|init|related)$/.test(args[0])) return [];
    return suite(name, found, ["run"], /^(run|watch|dev)$/.test(args[0]) ? args.slice(1) : args, place);
  }
  if (name !== "node" && name !== "tsx") return undefined;
  if (args.includes("--test")) return suite("node", found, [], args, place);
  const at = args.findIndex((word) => /node_modules\/.*\b(jest|vitest|_?mocha)(\.[cm]?js)?$/.test(word));
  if (at < 0) return [];
  const NODE_OPTIONS = [place.env.NODE_OPTIONS ?? [], args.slice(0, at)].flat().join(" ");
  const inner = NODE_OPTIONS ? { ...place, env: { ...place.env, NODE_OPTIONS } } : place;
  return inJavaScript(basename(args[at]).replace(/\.\w+$/, ""), args.slice(at + 1), inner);
}

function inToolchain(program: string, args: readonly string[], place: Place): Suite[] {
  const name = basename(program);
  const at = args[0]?.startsWith("+") ? 1 : 0;
  if (name !== "deno" && name !== "go" && name !== "cargo" || args[at] !== "test") return [];
  return suite(name, typed(program, place), args.slice(0, at + 1), args.slice(at + 1), place);
}

/** A copy may lack a program that git ignores, so its path leads to the user's tree. */
function typed(program: string, { files, folder }: Place): Program {
  const path = join(files.root, folder, program);
  return program.includes("/") && !isAbsolute(program) && entryAt(path) ? { path, shown: program } : { path: program };
}

function suite(
  runner: RunnerName,
  { path, shown }: Program,
  lead: readonly string[],
  args: readonly string[],
  { folder, env, seen }: Place,
): Suite[] {
  const kept = withoutDropped(args, RUNNERS[runner].options);
  seen.doesMore ||= args.some((word) => !kept.includes(word) && !CHANGES_NO_RESULT.test(word));
  const words = [path, ...lead, ...kept];
  return [{ runner, folder, words, ...shown && { shownProgram: shown }, ...Object.keys(env).length > 0 && { env } }];
}
