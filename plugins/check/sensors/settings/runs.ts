/** The checks that a command comes to run, through wrappers, tasks and scripts. */
import { addedOptions } from "./effective.ts";
import { matcher } from "./patterns.ts";
import { checkNamed, kindNamed, NO_CHECK, programOf, WRAPPER, WRAPPER_VALUE } from "./programs.ts";
import { optionsSetBy, type ShellCommand, shellCommands, type ShellOptions, shellWords } from "./shell.ts";
import { ARGUMENTS, commandLine, tasksIn } from "./tasks.ts";
import { type Kind, toolNamed } from "./tools.ts";
import { folderOf, listOf, pathIn, textsOf, type Tree, valueAt } from "./tree.ts";

export interface Place {
  readonly file: string;
  readonly text: string;
}

/** When a pipeline starts by itself. */
export interface Trigger extends Place {
  /** 2 for every pull request, 1 for pushes to some branches, 0 for neither. */
  readonly reach: number;
  /** Whether a change to this file alone starts it. */
  readonly watches?: (path: string) => boolean;
}

/** How a command was reached. */
export interface Route {
  /** The job or task where it starts. */
  readonly origin: string;
  /** The commands that led here, outermost first. */
  readonly via: readonly Place[];
  readonly folder: string;
  readonly variables: Readonly<Record<string, string>>;
  readonly hiddenBy?: Place;
  readonly retriedBy?: Place;
  readonly conditions: readonly Place[];
  readonly trigger?: Trigger;
}

export interface Run extends Route {
  readonly tool: string;
  /** Missing for a command that may run any check. */
  readonly kind?: Kind;
  /** Its kind was guessed from its name. */
  readonly isGuess?: boolean;
  readonly args: readonly string[];
}

export const PLAIN_SHELL: ShellOptions = { errexit: false, pipefail: false };
export const HOOKS = ".pre-commit-config.yaml";
const DEEPEST = 12;
/** Tasks that call each other could otherwise multiply without end. */
const MOST_COMMANDS = 20_000;

/** The value of a flag, and the words without either. */
function takeFlag(words: readonly string[], flag: RegExp): [string | undefined, string[]] {
  const at = words.findIndex((word) => flag.test(word.split("=")[0]));
  if (at < 0) return [undefined, [...words]];
  const attached = words[at].split(/=(.*)/)[1];
  return [attached ?? words[at + 1], words.toSpliced(at, attached === undefined ? 2 : 1)];
}

/** What becomes of a command's failure, when its script is given `args`. */
function rescuesOf(
  command: ShellCommand,
  file: string,
  outer: Route,
  args: readonly string[],
): Pick<Route, "hiddenBy" | "retriedBy"> {
  const { words, hiddenBy, retriedBy } = command;
  const placed = (text?: string): Place | undefined =>
    text ? { file, text: text.replace(` ${ARGUMENTS}`, "") } : undefined;
  // Arguments that only the second try gets make another check of it.
  const isAltered = args.length > 0 && retriedBy?.includes(ARGUMENTS) && !words.includes(ARGUMENTS);
  return {
    hiddenBy: outer.hiddenBy ?? placed(hiddenBy ?? (isAltered ? retriedBy : undefined)),
    retriedBy: outer.retriedBy ?? placed(retriedBy),
  };
}

export class RunFinder {
  readonly runs: Run[] = [];
  readonly #tree: Tree;
  #budget = MOST_COMMANDS;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  script(script: string, file: string, outer: Route, options = PLAIN_SHELL, args: readonly string[] = []): void {
    let { folder, variables } = outer;
    for (const command of shellCommands(script, options)) {
      const { words: written, conditions } = command;
      const words = written.flatMap((word) => {
        if (word === ARGUMENTS) return args;
        const expanded = word.replace(
          /\$\{(\w+)\}|\$(\w+)/g,
          (whole, braced, bare) => textsOf(valueAt(variables, braced ?? bare))[0] ?? whole,
        );
        return /^\$\{?\w+\}?$/.test(word) ? shellWords(expanded) : expanded.replace(/^\$\{\w+\}(?=\w)/, "");
      });
      const start = words.findIndex((word) => !/^(\w+=|(export|env|cross-env)$)/.test(word));
      const assigned = words.slice(0, start < 0 ? undefined : start).map((word) => word.split(/=([^]*)/, 2));
      const own = { ...variables, ...Object.fromEntries(assigned) };
      const text = written.filter((word) => word !== ARGUMENTS).join(" ");
      if (start < 0) variables = own;
      else if (words[start] === "cd") folder = this.folderAt(folder, words[start + 1]);
      else {
        this.command(words.slice(start), {
          ...outer,
          folder,
          variables: own,
          via: [...outer.via, { file, text }],
          ...rescuesOf(command, file, outer, args),
          conditions: [...outer.conditions, ...conditions.map((text) => ({ file, text }))],
        });
      }
    }
  }

  /** A folder that the repository does not have is made while the job runs, and is taken for the one before. */
  folderAt(folder: string, path = ""): string {
    return this.#tree.hasFolder(pathIn(folder, path)) ? pathIn(folder, path) : folder;
  }

  /** Whether the file has that task. */
  task(file: string | undefined, name: string, outer: Route, args: readonly string[] = []): boolean {
    const task = file === undefined ? undefined : tasksIn(this.#tree, file)?.byName.get(name);
    if (!file || !task) return false;
    if (outer.via.some((place) => place.file === file && place.text === `${name}:`)) return true;
    const route = { ...outer, folder: folderOf(file), via: [...outer.via, { file, text: `${name}:` }] };
    for (const other of task.needs) this.task(file, other, route);
    for (const { script, hiddenBy } of task.steps) {
      const hidden = hiddenBy === undefined
        ? route
        : { ...route, hiddenBy: route.hiddenBy ?? { file, text: hiddenBy } };
      this.script(script, file, hidden, PLAIN_SHELL, args);
    }
    return true;
  }

  shellFile(file: string, route: Route, flags = "", args: readonly string[] = []): void {
    const text = this.#tree.text(file) ?? "";
    const options = { ...PLAIN_SHELL, ...optionsSetBy(`${text.match(/^#!.*/)?.[0] ?? ""} ${flags}`) };
    this.script(text, file, route, options, args);
  }

  hooks(file: string, outer: Route, only?: string): void {
    const config = this.#tree.data(file);
    for (const hook of listOf(valueAt(config, "repos")).flatMap((repo) => listOf(valueAt(repo, "hooks")))) {
      const id = String(valueAt(hook, "id"));
      if ((only && only !== id) || outer.variables.SKIP?.split(",").includes(id)) continue;
      const isManual = textsOf(valueAt(hook, "stages")).join() === "manual";
      const excluded = [config, hook].flatMap((owner) => textsOf(valueAt(owner, "exclude")));
      const [isExcluded, isIncluded] = [excluded, textsOf(valueAt(hook, "files") ?? valueAt(config, "files") ?? "")]
        .map((patterns) => matcher(patterns, "", "regex"));
      const text = [...excluded, ...textsOf(valueAt(hook, "files"))].join(" ");
      const route = {
        ...outer,
        via: [...outer.via, { file, text: `id: ${id}` }],
        conditions: [...outer.conditions, ...isManual ? [{ file, text: "stages: [manual]" }] : []],
        trigger: outer.trigger ??
          { file, text, reach: 2, watches: (path: string) => isIncluded(path) && !isExcluded(path) },
      };
      const entry = valueAt(hook, "entry") ?? id.replace(/^(biome|golangci-lint)-.*/, "$1 check");
      this.script(`${entry} ${commandLine(textsOf(valueAt(hook, "args")))}`, file, route);
    }
  }

  guess(name: string, route: Route): void {
    const kind = kindNamed(name);
    if (kind || /(^|[\W_])(ci|checks?|verify|validate|qa|tox|nox)($|[\W_])/.test(name)) {
      this.runs.push({ ...route, tool: name, kind, isGuess: true, args: [] });
    }
  }

  command(words: readonly string[], route: Route): void {
    if (words.length === 0 || route.via.length > DEEPEST || this.#budget-- <= 0) return;
    const program = programOf(words[0]);
    const wrapper = [3, 2, 1].find((length) => WRAPPER.test([program, ...words.slice(1, length)].join(" ")));
    if (wrapper) return this.#unwrap(program, words.slice(wrapper), route);
    if (this.#check(program, words.slice(1), route) || this.#follow(program, words, route)) return;
    const named = [program, ...words.slice(1).filter((word) => /^\w[\w:-]*$/.test(word)).slice(0, 2)].join(" ");
    if (!NO_CHECK.test(program) && !/\b(install|add|publish|upload|clean|setup|build)\b/.test(named)) {
      this.guess(named, route);
    }
  }

  #unwrap(program: string, rest: readonly string[], route: Route): void {
    const start = rest.findIndex((word, i) => !/^(-|\w+=)/.test(word) && !WRAPPER_VALUE.test(rest[i - 1] ?? ""));
    const flags = start < 0 ? rest : rest.slice(0, start);
    if (program === "c8" || program === "nyc") {
      this.#add(program, flags.concat(rest[start] === "check-coverage" ? ["--check-coverage", ...rest] : []), route);
    }
    if (start < 0 || /^(report|check-coverage)$/.test(rest[start]) || flags.includes("-c")) return;
    if (rest[start] === "test") return this.guess(`${program} test`, route);
    const warnings = rest[start] === "pytest" ? takeFlag(flags, /^-W$/)[0] : undefined;
    this.command([...rest.slice(start), ...warnings ? ["-W", warnings] : []], route);
  }

  #add(tool: string, args: readonly string[], route: Route, kind = toolNamed(tool)?.kind): void {
    const flag = args.find((word) => /^--(exit-zero|fix-only|add-noqa)$/.test(word));
    const hiddenBy = route.hiddenBy ?? (flag ? { file: route.via.at(-1)!.file, text: flag } : undefined);
    if (!args.includes("--version")) this.runs.push({ ...route, tool, kind, args, hiddenBy });
  }

  #check(program: string, rest: readonly string[], route: Route): boolean {
    const pair = `${program} ${rest[0]}`;
    const isNodeTest = /^(node|tsx)$/.test(program) && rest.includes("--test");
    const check = checkNamed(isNodeTest ? "node --test" : pair) ?? checkNamed(program);
    if (!check) return false;
    const { tool, kind } = check;
    if (/^(ruff format|biome format|vitest (bench|list))$/.test(pair)) return true;
    const args = !isNodeTest && checkNamed(pair) ? rest.slice(1) : [...rest];
    if (isNodeTest) args.push(...shellWords(route.variables.NODE_OPTIONS ?? ""));
    if (tool === "pytest") args.push(...shellWords(route.variables.PYTEST_ADDOPTS ?? ""));
    this.#add(tool, args, route, kind);
    const all = tool === "pytest" ? [...addedOptions(this.#tree, route.folder).args, ...args] : args;
    if (tool === "pytest" && all.some((word) => /^--cov(=|$)/.test(word))) this.#add("coverage.py", args, route);
    if (tool === "jest" || tool === "vitest") this.#add(`${tool} --coverage`, args, route);
    if (args.includes("--experimental-test-coverage")) this.#add("node --experimental-test-coverage", args, route);
    return true;
  }

  /** Whether the command is one that runs others, which were then read. */
  #follow(program: string, words: readonly string[], route: Route): boolean {
    const rest = words.slice(1);
    const find = (...names: string[]): string | undefined => this.#tree.find(route.folder, ...names);
    if (/^(npm|pnpm|yarn|bun)$/.test(program)) return this.#packageScript(program, rest, route);
    if (program === "deno" && rest[0] === "task" || program === "node" && rest[0] === "--run") {
      const [name = "", ...args] = rest.slice(1).filter((word) => !/^(-q|--quiet|--)$/.test(word));
      return [find("deno.json", "deno.jsonc"), find("package.json")].some((file) => this.task(file, name, route, args));
    }
    if (/^(run-[sp]|npm-run-all\d?|concurrently)$/.test(program)) return this.#severalScripts(rest, route);
    if (/^(make|just)$/.test(program)) return this.#targets(program, rest, route);
    if (program === "tox" || program === "nox") return this.#environments(program, rest, route);
    if (/^(pre-commit|prek)$/.test(program)) {
      const file = find(HOOKS);
      if (file && rest[0] === "run") this.hooks(file, route, rest[1]?.startsWith("-") ? undefined : rest[1]);
      return file !== undefined;
    }
    if (program === "node" && /node_modules/.test(rest.join())) {
      this.command(rest.slice(rest.findIndex((word) => word.includes("node_modules"))), route);
      return true;
    }
    return this.#shell(program, words, route);
  }

  #severalScripts(rest: readonly string[], route: Route): boolean {
    const file = this.#tree.find(route.folder, "package.json");
    for (const word of rest.filter((word) => !word.startsWith("-"))) {
      const matches = matcher([`/${word.replace(/^p?npm:/, "")}`], "");
      const names = [...(file && tasksIn(this.#tree, file)?.byName.keys()) ?? []].filter(matches);
      for (const name of names) this.task(file, name, route);
      if (names.length === 0) this.script(word, route.via.at(-1)!.file, route);
    }
    return true;
  }

  #targets(program: string, rest: readonly string[], route: Route): boolean {
    const [folder = "", others] = takeFlag(rest, /^(-C|--directory)$/);
    const [named, targets] = takeFlag(others, /^(-f|--file|--justfile)$/);
    const usual = program === "make" ? ["GNUmakefile", "makefile", "Makefile"] : ["justfile", "Justfile", ".justfile"];
    const file = this.#tree.find(pathIn(route.folder, folder), ...named ? [named] : usual);
    const flag = targets.find((word) => /^(-[in]|--(ignore-errors|dry-run))$/.test(word));
    const hiddenBy = route.hiddenBy ?? (flag ? { file: route.via.at(-1)!.file, text: flag } : undefined);
    return this.#tasks(file, targets.filter((word) => /^[a-z][^=]*$/i.test(word)), { ...route, hiddenBy });
  }

  #environments(program: string, rest: readonly string[], route: Route): boolean {
    const [own, args] = rest.includes("--")
      ? [rest.slice(0, rest.indexOf("--")), rest.slice(rest.indexOf("--") + 1)]
      : [rest, []];
    if (own.some((word) => /^(--notest|--install-only|--version|-l|--list)$/.test(word))) return true;
    const named = takeFlag(own, /^(-[es]|--sessions?)$/)[0] ?? route.variables.TOXENV;
    const file = program === "nox"
      ? this.#tree.find(route.folder, "noxfile.py")
      : this.#tree.find(route.folder, "tox.ini", "tox.toml", "pyproject.toml");
    return this.#tasks(file, named?.split(",") ?? [], route, args);
  }

  #shell(program: string, words: readonly string[], route: Route): boolean {
    const isShell = /^((ba|z|da)?sh|source|\.)$/.test(program);
    const at = isShell ? words.findIndex((word, i) => i > 0 && !/^(-|pipefail$)/.test(word)) : 0;
    const flags = words.slice(0, at).join(" ");
    if (isShell && / -\w*c\b/.test(flags)) {
      this.script(words[at], route.via.at(-1)!.file, route, { ...PLAIN_SHELL, ...optionsSetBy(flags) });
      return true;
    }
    const file = at < 0 ? undefined : this.#tree.find(route.folder, words[at]);
    if (!file || !(isShell || isShellScript(this.#tree, file))) return false;
    this.shellFile(file, route, flags, words.slice(at + 1));
    return true;
  }

  #tasks(file: string | undefined, named: readonly string[], route: Route, args: readonly string[] = []): boolean {
    const tasks = file === undefined ? undefined : tasksIn(this.#tree, file);
    if (!tasks) return false;
    const isAny = named.some((name) => name.includes("$"));
    for (const name of isAny ? tasks.byName.keys() : named.length > 0 ? named : tasks.usual) {
      const isFound = [name, name.replace(/-[\d.]+$/, ""), ""].some((each) => this.task(file, each, route, args));
      if (!isFound) this.guess(name, route);
    }
    return true;
  }

  #packageScript(program: string, rest: readonly string[], outer: Route): boolean {
    const [folder, others] = takeFlag(rest, /^(--prefix|-C|--dir|--cwd)$/);
    const [filter, words] = takeFlag(others, /^(--filter|-F|--workspace)$/);
    const route = { ...outer, folder: this.folderAt(outer.folder, folder) };
    const at = words.findIndex((word) => !/^(-|run(-script)?$)/.test(word));
    const name = /^(t|tst)$/.test(words[at]) ? "test" : words[at];
    if (at < 0 || (/^(ci|i|install|add)$/.test(name) && !words.includes("run"))) return true;
    const after = words.slice(at + 1);
    const args = program === "npm" && !after.includes("--") ? after.filter((word) => !word.startsWith("-")) : after;
    if (filter || words.some((word) => /^(-r|--recursive|--workspaces|-ws|workspaces?)$/.test(word))) return false;
    if (this.task(this.#tree.find(route.folder, "package.json"), name, route, args.filter((word) => word !== "--"))) {
      return true;
    }
    return program === "npm" || this.#check(programOf(name), after, route);
  }
}

export function isShellScript(tree: Tree, file: string): boolean {
  return /\.(ba)?sh$/.test(file) || (!/\.\w+$/.test(file) && /^#!.*sh\b/.test(tree.text(file) ?? ""));
}
