/** The named tasks of a file: package scripts, make targets, just recipes, tox environments and nox sessions. */
import { fieldsOf, listOf, parseIni, textsOf, type Tree, valueAt } from "./tree.ts";

export interface Task {
  /** Each runs in a shell of its own. */
  readonly steps: ReadonlyArray<{ readonly script: string; readonly hiddenBy?: string }>;
  /** The tasks of the same file that run first. */
  readonly needs: readonly string[];
}

export interface Tasks {
  readonly byName: ReadonlyMap<string, Task>;
  /** What runs when no task is named. */
  readonly usual: readonly string[];
}

/** Where the arguments that a task is called with go. */
export const ARGUMENTS = "$@";

function quoted(word: string): string {
  return /^[\w./=:,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

export function commandLine(words: readonly string[]): string {
  return words.map(quoted).join(" ");
}

function packageTasks(data: unknown): Tasks {
  const scripts = fieldsOf(valueAt(data, "scripts") ?? valueAt(data, "tasks"));
  const byName = new Map(
    Object.entries(scripts).map(([name, task]) => [name, {
      steps: textsOf(valueAt(task, "command") ?? task).map((script) => ({ script: `${script} ${ARGUMENTS}` })),
      needs: [...textsOf(valueAt(task, "dependencies")), `pre${name}`, `post${name}`],
    }]),
  );
  return { byName, usual: [] };
}

function recipes(text: string, isJust: boolean): Tasks {
  const variables = new Map([["MAKE", "make"]]);
  const expanded = (line: string): string =>
    line.replace(
      isJust ? /\{\{\s*(\w+)\s*\}\}/g : /(?<!\$)\$[({](\w+)[)}]/g,
      (_, name) => variables.get(name) ?? `$${name}`,
    );
  const lines = text.replace(/\\\n\s*/g, " ").split("\n");
  for (const line of lines) {
    const [, name, sign, value] = line.match(/^(?:export )?(\w+)\s*([:?+]*)=\s*([^#]*)/) ?? [];
    const earlier = sign === "+" ? `${variables.get(name) ?? ""} ` : "";
    if (name) variables.set(name, earlier + expanded(isJust ? value.trim().replace(/^"(.*)"$/, "$1") : value.trim()));
  }
  const byName = new Map<string, { steps: Array<Task["steps"][number]>; needs: string[] }>();
  let current: string[] = [];
  for (const line of lines) {
    const step = line.match(isJust ? /^\s+([@-]*)(.+)/ : /^\t\s*([@+-]*)(.+)/);
    const rule = step
      ? null
      : expanded(line).match(isJust ? /^@?([\w-]+)[^:]*:(?!=)([^#]*)/ : /^([^#=:]+)::?(?!=)([^#=]*)(#|$)/);
    if (rule) {
      const [needs, script] = rule[2].split(/;(.*)/);
      current = rule[1].trim().split(/\s+/);
      for (const name of current) {
        const task = byName.get(name) ?? { steps: [], needs: [] };
        byName.set(name, task);
        task.needs.push(...needs.match(/[^\s()&|]+/g) ?? []);
        if (script) task.steps.push({ script });
      }
    }
    for (const name of step ? current : []) {
      const ignored = byName.get(".IGNORE")?.needs;
      const isIgnored = ignored && (ignored.length === 0 || ignored.includes(name));
      const hiddenBy = step![1].includes("-") ? "-" : isIgnored ? ".IGNORE" : undefined;
      byName.get(name)!.steps.push({ script: expanded(step![2]).replaceAll("$$", "$"), hiddenBy });
    }
  }
  const goal = text.match(/^\.DEFAULT_GOAL\s*:?=\s*(\S+)/m)?.[1];
  return { byName, usual: goal ? [goal] : [...byName.keys()].filter((name) => !name.startsWith(".")).slice(0, 1) };
}

/** The environment that those with no section of their own use is named "". */
function toxTasks(data: unknown): Tasks {
  const embedded = valueAt(data, "tool", "tox", "legacy_tox_ini");
  if (typeof embedded === "string") return toxTasks(parseIni(embedded));
  const top = valueAt(data, "tool", "tox") ?? valueAt(data, "tox") ?? data;
  const base = valueAt(data, "testenv") ?? valueAt(top, "env_run_base");
  const sections = Object.entries(fieldsOf(data)).filter(([name]) => name.startsWith("testenv:"))
    .map(([name, section]) => [name.slice("testenv:".length), section] as const);
  const environments = [["", base] as const, ...sections, ...Object.entries(fieldsOf(valueAt(top, "env")))];
  const wordOf = (word: unknown): string =>
    typeof word === "string" ? quoted(word) : `{posargs:${textsOf(valueAt(word, "default")).join(" ")}}`;
  const byName = new Map(environments.map(([name, section]) => {
    const { commands, ignore_outcome } = { ...fieldsOf(base), ...fieldsOf(section) };
    const lines = Array.isArray(commands)
      ? commands.map((command) => listOf(command).map(wordOf).join(" "))
      : String(commands ?? "").replaceAll("\\\n", " ").split("\n");
    const steps = lines.map((line) => line.replace(/^[\w!,{}.-]+: /, "")).map((line) => ({
      script: line.replace(/^-\s*/, "").replace(/\{(toxinidir|tox_root)\}/g, ".").replace(/\{env_?python\}/, "python")
        .replace(/'?\{posargs:?([^}]*)\}'?/g, (_, usual) => `${usual} ${ARGUMENTS}`).replace(/\{[^}]*\}/g, "$$TOX"),
      hiddenBy: /^true$/i.test(String(ignore_outcome)) ? "ignore_outcome" : line.startsWith("-") ? "-" : undefined,
    }));
    const needs = [...String(commands).matchAll(/\{\[testenv:?([^\]]*)\]commands\}/g)].map(([, other]) => other);
    return [name, { steps, needs }];
  }));
  const listed = textsOf(valueAt(top, "envlist") ?? valueAt(top, "env_list")).join(",").match(/(\{[^}]*\}|[^\s,])+/g);
  return { byName, usual: listed ?? [""] };
}

/** Only the literal arguments of `session.run` are read. */
function noxTasks(text: string): Tasks {
  const code = text.replace(/("""|''')[^]*?\1|("[^"\n]*"|'[^'\n]*')|#.*/g, "$2");
  const literals = (source: string): string[] => [...source.matchAll(/(["'])(.*?)\1/g)].map(([, , word]) => word);
  const functions = [...code.matchAll(/^((?:@(?:.|\n[\s)])*\n)*)def (\w+)((?:.|\n(?=[\s)]))*)/gm)];
  const byName = new Map(functions.map(([, decorators, name, whole]) => {
    const body = whole.split(/^ {4}(?:return\b|session\.skip\()/m)[0];
    const steps = [...body.matchAll(/\.run\(((?:[^()]|\([^()]*\))*)\)/g)].map(([, args]) => ({
      script: commandLine(literals(args.split(/,\s*\w+=/)[0])),
      hiddenBy: args.match(/success_codes\s*=\s*(?:range|[[(][^\])]*\b1\b).*/)?.[0],
    }));
    const needs = [...body.matchAll(/(\w+)\(session\b|\.notify\(["']([\w-]+)/g)].map((call) => call[1] ?? call[2]);
    return [decorators.match(/name=["']([^"']+)/)?.[1] ?? name, { steps, needs }];
  }));
  const listed = code.match(/options\.sessions\s*=\s*[[(]([^\])]*)/);
  return { byName, usual: listed ? literals(listed[1]) : [...byName.keys()] };
}

const KNOWN = new WeakMap<Tree, Map<string, Tasks | undefined>>();

export function tasksIn(tree: Tree, file: string): Tasks | undefined {
  const known = KNOWN.get(tree) ?? new Map<string, Tasks | undefined>();
  KNOWN.set(tree, known);
  if (!known.has(file)) known.set(file, readTasks(tree, file));
  return known.get(file);
}

function readTasks(tree: Tree, file: string): Tasks | undefined {
  const name = file.replace(/.*\//, "");
  const text = (): string => tree.text(file) ?? "";
  if (/^(package\.json|deno\.jsonc?)$/.test(name)) return packageTasks(tree.data(file));
  if (/^(gnu)?makefile$|\.mk$/i.test(name)) return recipes(text(), false);
  if (/^\.?justfile$/i.test(name)) return recipes(text(), true);
  if (/^(tox\.(ini|toml)|pyproject\.toml)$/.test(name)) return toxTasks(tree.data(file));
  if (name === "noxfile.py") return noxTasks(text());
}
