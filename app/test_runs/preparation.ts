/** What must run before a runner, so that its tests see a build of the tree that they are in. */
import { basename, isAbsolute, join, posix } from "node:path";
import { entryAt, relativePath } from "../system/files.ts";
import { pathLead, shellLead } from "../system/quote.ts";
import { asObject, denoTask, manifestAt, packageScript, scriptNames } from "./manifests.ts";
import type { Files } from "./model.ts";
import { upFrom } from "./programs.ts";
import { type Step, stepsOf } from "./shell.ts";

/** Where a line starts. */
export interface Origin {
  readonly files: Files;
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
  /** The scripts that led here, which may call each other in a circle. With none, the line is the user's. */
  readonly scripts: readonly string[];
}

/** `isWhole` says that `line` leaves nothing out. */
interface Kept {
  readonly line: string;
  readonly isWhole: boolean;
}

const NOTHING: Kept = { line: "", isWhole: false };
const SETS_SHELL = /^(cd|export|set|unset|source|\.)$/;
const LEADS_PROGRAM = /^(\w+=.*|-.*|env|cross-env|time|npx|pnpx|bunx)$/s;
const SAYS_BUILD = /build|compile|bundle|transpile|codegen|generate|(^|[^a-z])gen([^a-z]|$)/;
const BUILDER =
  /^(tsc|tsup|tsdown|rollup|rolldown|webpack|rspack|babel|swc|microbundle|bunchee|tshy|ncc|gulp|grunt|c?make|protoc|peggy|pegjs|nearleyc|sass|svelte-kit|nux[it]|node|tsx|ts-node|python3?|(ba)?sh|.*\.(sh|[cm]?js)|cp[xy]?|copyfiles|mv|mkdirp?|rm|rimraf|del(-cli)?|shx|chmod|touch)$/;
const CHECKER = /^(\w*lint|prettier|biome|dprint|xo|standard|tsd|attw|flow|knip|jest|vitest|_?mocha|ava|tap)$/;
const SAYS_CHECK = /(^|[:/_-])(lint|fmt|format|prettier|(type-?)?check)([:._-]|$)/;
const INSTALLS =
  /^((uv pip|pip[\d.]*|pipx|pipenv|poetry|pdm|conda|(micro)?mamba|flit|bundle|composer|deno) (install|sync)|uv (sync|add)|(maturin|setup\.py) develop|setup\.py install|(npm|pnpm|yarn|bun) (ci|i|install|clean-install|add|link))( |$)|^yarn$/;
const CHECKS_OR_INSTALLS = /^(--noEmit|--test|--watch|test|install|ci|i|add)$/;

/**
 * A line, to run at the root, for the `steps` that come before `runner`; or "". No step that installs is kept. A user's
 * others are, but those that `runsTests`. Of those, and of a script's, only what builds or generates is.
 */
export function preparationFor(
  steps: readonly Step[],
  runner: Step,
  origin: Origin,
  runsTests: (step: Step) => boolean,
): string {
  // What feeds the runner, or is meant to run beside it, need never end.
  const all = [...steps, runner];
  const isAlongside = (at: number): boolean => {
    const next = all[at + 1]?.after ?? "";
    return at === steps.length || next === "&" || /^\|&?$/.test(next) && isAlongside(at + 1);
  };
  const isWanted = (step: Step): boolean => origin.scripts.length === 0 && !runsTests(step);
  return fromRoot(keptOf(steps.filter((_, at) => !isAlongside(at)), origin, isWanted).line, origin);
}

/** The same for whole scripts, such as `pretest`. */
export function preparationInScripts(names: readonly string[], origin: Origin): string {
  return fromRoot(allOf(names.map((name) => inScript(name, packageScript, origin).line)), origin);
}

export function allOf(lines: readonly string[]): string {
  return lines.filter(Boolean).join(" && ");
}

function fromRoot(line: string, { folder, env }: Origin): string {
  if (line === "") return "";
  const lead = shellLead(folder, env);
  return grouped(allOf([...lead, lead.length > 0 ? grouped(line) : line]));
}

/** So that its operators and its changes to the shell end with it. */
function grouped(line: string): string {
  return /[;|\n]|\b(cd|export) /.test(line) ? `( ${line} )` : line;
}

/** In a copy, an install would point the user's environment at a folder that is about to go. */
function installs({ words }: Step): boolean {
  const isLead = (word: string): boolean => LEADS_PROGRAM.test(word) || /^(sudo|python[\d.]*|py)$/.test(basename(word));
  const [program = "", ...args] = words.slice(words.findIndex((word) => !isLead(word)));
  return INSTALLS.test([basename(program), ...args.filter((word) => !word.startsWith("-"))].join(" "));
}

function joined(line: string, operator: string, next: string): string {
  return line === "" ? next : `${line} ${/^[\n&]?$/.test(operator) ? ";" : operator} ${next}`;
}

function keptOf(steps: readonly Step[], start: Origin, isWanted: (step: Step) => boolean, isBuild = false): Kept {
  let origin = start;
  let line = "";
  let isWhole = true;
  let doesWork = false;
  let keptLast = false;
  for (const step of steps) {
    const [program = "", path = ""] = step.words;
    const isJoined = step.after.startsWith("|");
    let kept: Kept = { line: step.text, isWhole: true };
    if (isJoined && !keptLast || installs(step)) kept = NOTHING;
    else if (program === "cd" && !step.isOpaque) {
      // An absolute path would lead out of a copy, into the user's tree.
      const to = isAbsolute(path) ? relativePath(join(origin.files.root, origin.folder), path) : path;
      kept = { line: shellLead(to || ".", {})[0], isWhole: true };
      origin = { ...origin, folder: posix.join(origin.folder, to).replace(/^\.$|\/$/, "") };
    } else if (SETS_SHELL.test(program)) kept = { line: step.text.replace(/^source\b/, "."), isWhole: true };
    else {
      kept = isWanted(step) ? kept : building(step, origin, isBuild || isJoined);
      doesWork ||= kept.line !== "";
    }
    isWhole &&= kept.isWhole;
    keptLast = kept.line !== "";
    if (keptLast) line = joined(line, step.after, kept.line);
  }
  if (!doesWork) return NOTHING;
  const isOwnProgram = start.scripts.length > 0 && !/^(npm|pnpm|yarn) [^;&|]*$/.test(line);
  return { line: isOwnProgram ? withPackagePrograms(line, start) : line, isWhole };
}

/** As a package manager does for its scripts. */
function withPackagePrograms(line: string, { files, folder }: Origin): string {
  const places = upFrom(folder).map((above) => posix.join(above, "node_modules/.bin"))
    .filter((place) => entryAt(join(files.root, place), true))
    .map((place) => posix.relative(`/${folder}`, `/${place}`));
  return places.length > 0 ? `${pathLead(places)} && ${line}` : line;
}

/** In a script that `isBuild`, a program need not be known as a builder. */
function building(step: Step, origin: Origin, isBuild: boolean): Kept {
  const [program = "", ...args] = step.words.slice(step.words.findIndex((word) => !LEADS_PROGRAM.test(word)));
  const name = basename(program);
  const whole = { line: step.text, isWhole: true };
  const called = scriptsCalled(name, args, origin);
  if (called.length > 0) {
    const read = name === "deno" ? denoTask : packageScript;
    const parts = called.map((script) => inScript(script, read, origin));
    const line = allOf(parts.map((part) => part.line));
    return line !== "" && parts.every((part) => part.isWhole) ? whole : { line, isWhole: false };
  }
  const isCheck = CHECKER.test(name) || name === "tsc" && emitsNothing(args, origin) ||
    /^(yarn|pnpm)$/.test(name) && args.every((word) => word.startsWith("-")) ||
    [name, ...args].some((word) => SAYS_CHECK.test(word) && !word.startsWith("-")) ||
    !/^(tsc|babel|swc|esbuild|cp|mv|mkdir|rm|rimraf)$/.test(name) && args.some((word) => CHECKS_OR_INSTALLS.test(word));
  const saysBuild = name !== "echo" && [name, ...args].some((word) => SAYS_BUILD.test(word));
  return !isCheck && (isBuild || saysBuild || BUILDER.test(name)) ? whole : NOTHING;
}

function emitsNothing(args: readonly string[], { files, folder }: Origin): boolean {
  if (args.includes("--noEmit")) return args[args.indexOf("--noEmit") + 1] !== "false";
  if (args.includes("--watch")) return true;
  return args.length === 0 && asObject(manifestAt(files, folder, "tsconfig.json").compilerOptions).noEmit === true;
}

function scriptsCalled(program: string, args: readonly string[], { files, folder }: Origin): string[] {
  if (/^(run-[sp]|npm-run-all2?)$/.test(program)) return args.flatMap((word) => scriptsMatching(word, files, folder));
  const isElsewhere = args.some((word) =>
    /^(-[rwCF]|-ws|--(workspaces?|recursive|filter|prefix|dir|cwd)\b)/.test(word)
  );
  const isCaller = /^(npm|pnpm|yarn|bun)$/.test(program) || /^(deno task|node --run)$/.test(`${program} ${args[0]}`);
  if (!isCaller || isElsewhere) return [];
  const name = args.find((word) => !/^(-.*|run|run-script|task)$/.test(word)) ?? "";
  const read = program === "deno" ? denoTask : packageScript;
  return name === "install" || read(files, folder, name) === undefined ? [] : [name];
}

/** As `run-s` reads a name, which may end in `*`. */
export function scriptsMatching(pattern: string, files: Files, folder: string): string[] {
  return scriptNames(files, folder).filter((name) =>
    pattern.endsWith("*") ? name.startsWith(pattern.replace(/\*+$/, "")) : name === pattern
  );
}

function inScript(name: string, read: typeof packageScript, origin: Origin): Kept {
  const parts = [`pre${name}`, name, `post${name}`].flatMap((each) => {
    const script = read(origin.files, origin.folder, each);
    if (script === undefined) return [];
    if (origin.scripts.includes(script) || SAYS_CHECK.test(name) && !SAYS_BUILD.test(name)) return [NOTHING];
    const inner = { ...origin, scripts: [...origin.scripts, script] };
    return [keptOf(stepsOf(script), inner, () => false, SAYS_BUILD.test(name))];
  });
  return { line: allOf(parts.map(({ line }) => grouped(line))), isWhole: parts.every(({ isWhole }) => isWhole) };
}
