/** The checks that continuous integration runs. */
import { isOn } from "./effective.ts";
import { matcher } from "./patterns.ts";
import { HOOKS, type Place, PLAIN_SHELL, type Route, type Run, RunFinder, type Trigger } from "./runs.ts";
import { optionsSetBy, type ShellOptions } from "./shell.ts";
import { type Fields, fieldsOf, isFields, listOf, pathIn, textsOf, type Tree, valueAt } from "./tree.ts";

const WORKFLOW = /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const OTHER_PIPELINE = /^(\.gitlab-ci|\.circleci\/config|\.?azure-pipelines|\.travis|bitbucket-pipelines)\.ya?ml$/;
const EXPRESSION = /\$\{\{\s*([^]*?)\s*\}\}/g;
/** Conditions that hold on every pull request whose earlier steps pass. */
const ALWAYS = /^(true|always\(\)|success\(\)|succeeded\(\)|! ?cancelled\(\)|github\.event_name ?== ?'pull_request')$/;
const ACTIONS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^pre-commit\/action|prek-action/, "pre-commit run"],
  [/\/ruff-action/, "ruff"],
  [/^golangci\//, "golangci-lint"],
  [/\/pyright-action/, "pyright"],
  [/\/clippy-(check|action)/, "cargo clippy"],
];
const ERREXIT = { errexit: true, pipefail: false };

export function startAt(origin: string, folder = ""): Route {
  return { origin, folder, via: [], variables: {}, conditions: [] };
}

function triggerOf(file: string, on: unknown, branches: readonly string[]): Trigger {
  const events = isFields(on) ? on : Object.fromEntries(textsOf(on).map((name) => [name, null]));
  const options = Object.entries(events).map(([event, filters]) => {
    const given = (key: string): string[] => textsOf(valueAt(filters, key));
    const passes = (key: string): (name: string) => boolean => {
      const [named, ignored] = [key, `${key}-ignore`].map((each) =>
        matcher(given(each).map((glob) => glob.replace(/^!?/, "$&/").replace(/\*\*(?=[^/])/, "**/*")), "")
      );
      return (name) => (given(key).length === 0 || named(name)) && !ignored(name);
    };
    const isForBase = branches.some(passes("branches"));
    const isForEdits = given("types").length === 0 || given("types").includes("synchronize");
    const isForTags = given("tags").length > 0 && given("branches").length === 0;
    const reach = event.startsWith("pull_request") && !event.includes("review")
      ? isForBase && isForEdits ? 2 : 0
      : event === "push" && !isForTags
      ? passes("branches")("any-new-branch") ? 2 : isForBase ? 1 : 0
      : /^(merge_group|workflow_run)$/.test(event)
      ? 1
      : 0;
    return { reach, watches: passes("paths") };
  });
  const reach = Math.max(0, ...options.map(({ reach }) => reach));
  const text = Object.entries(events).map(([event, filters]) =>
    filters ? `${event} ${JSON.stringify(filters)}` : event
  );
  const watches = (path: string): boolean => options.some((option) => option.reach === reach && option.watches(path));
  return { file, text: `on: ${text.join(", ")}`, reach, watches };
}

function matrixValues(matrix: unknown, key: string): string[] {
  const rows = [matrix, ...listOf(valueAt(matrix, "include"))];
  return rows.flatMap((row) => listOf(valueAt(row, key.split(".")[0])))
    .flatMap((value) => textsOf(valueAt(value, ...key.split(".").slice(1))));
}

/** The parts of an `if` that can keep a pull request from being checked. */
function conditionsOf(file: string, condition: unknown, matrix: unknown): Place[] {
  const holds = (term: string): boolean => {
    const [, key, value] = term.match(/^matrix\.([\w.-]+) ?== ?'(.*)'$/) ?? [];
    if (key && isFields(matrix)) return matrixValues(matrix, key).includes(value);
    return ALWAYS.test(term) || /\b(matrix|runner)\./.test(term);
  };
  return textsOf(condition).flatMap((text) => text.replace(EXPRESSION, "$1").replace(/\s+/g, " ").split("&&"))
    .filter((part) => !part.split("||").some((term) => holds(term.trim())))
    .map((part) => ({ file, text: `if: ${part.trim()}` }));
}

/** The route inside a workflow, a job or a step. */
function within(outer: Route, file: string, owner: unknown, matrix?: unknown): Route {
  const tolerated = String(valueAt(owner, "continue-on-error"));
  const isHidden = isOn(tolerated.replace(EXPRESSION, "$1")) && !/\b(matrix|inputs)\./.test(tolerated);
  const given = Object.entries(fieldsOf(valueAt(owner, "env")))
    .map(([name, value]) => [name, String(value).replace(EXPRESSION, "$$EXPRESSION")]);
  return {
    ...outer,
    variables: { ...outer.variables, ...Object.fromEntries(given) },
    hiddenBy: outer.hiddenBy ?? (isHidden ? { file, text: `continue-on-error: ${tolerated}` } : undefined),
    conditions: [...outer.conditions, ...conditionsOf(file, valueAt(owner, "if"), matrix)],
  };
}

function shellNamed(shell: unknown): ShellOptions {
  if (shell === "bash" || /pwsh|powershell/.test(String(shell))) return { errexit: true, pipefail: true };
  return String(shell).includes("{0}") ? { ...PLAIN_SHELL, ...optionsSetBy(String(shell)) } : ERREXIT;
}

/** The script for each value of the first matrix key that it uses. */
function scriptsOf(script: string, matrix: unknown): string[] {
  const key = script.match(/\$\{\{\s*matrix\.([\w.-]+)\s*\}\}/);
  const values = key ? matrixValues(matrix, key[1]) : [];
  const scripts = values.length > 0 ? values.map((value) => script.replaceAll(key![0], () => value)) : [script];
  return scripts.map((each) =>
    each.replace(EXPRESSION, (_, inner) => `$${inner.match(/^env\.(\w+)$/)?.[1] ?? "EXPRESSION"}`)
  );
}

class Workflows {
  constructor(private readonly tree: Tree, private readonly finder: RunFinder) {}

  jobs(file: string, outer: Route): void {
    const workflow = this.tree.data(file);
    const jobs = fieldsOf(valueAt(workflow, "jobs"));
    for (const [name, job] of Object.entries(jobs)) {
      const matrix = valueAt(job, "strategy", "matrix");
      const needed = new Set(textsOf(valueAt(job, "needs")));
      for (const other of needed) for (const next of textsOf(valueAt(jobs, other, "needs"))) needed.add(next);
      const inherited = /always|cancelled/.test(String(valueAt(job, "if")))
        ? []
        : [...needed].flatMap((other) => conditionsOf(file, valueAt(jobs, other, "if"), undefined));
      const start = { ...outer, origin: `${file} ${name}`, conditions: [...outer.conditions, ...inherited] };
      const route = within(within(start, file, workflow), file, job, matrix);
      const defaults = Object.assign(
        {},
        ...[workflow, job].map((owner) => fieldsOf(valueAt(owner, "defaults", "run"))),
      );
      this.uses(file, job, route);
      this.steps(file, valueAt(job, "steps"), route, defaults, matrix);
    }
  }

  steps(file: string, steps: unknown, outer: Route, defaults: Fields, matrix?: unknown): void {
    for (const step of listOf(steps)) {
      const { run, shell, "working-directory": folder, id } = { ...defaults, ...fieldsOf(step) } as Fields;
      const inner = within(outer, file, step, matrix);
      // A later step may fail the job for this one.
      const isRaised = listOf(steps).some((other) =>
        String(valueAt(other, "if")).includes(`steps.${id}.outcome`) && /exit [1-9]/.test(String(valueAt(other, "run")))
      );
      const route = {
        ...inner,
        hiddenBy: isRaised ? outer.hiddenBy : inner.hiddenBy,
        folder: this.finder.folderAt("", textsOf(folder)[0]),
      };
      this.uses(file, step, route);
      for (const script of textsOf(run).flatMap((text) => scriptsOf(text, matrix))) {
        this.finder.script(script, file, route, shellNamed(shell));
      }
    }
  }

  uses(file: string, owner: unknown, outer: Route): void {
    const [used] = textsOf(valueAt(owner, "uses"));
    if (!used || outer.via.some(({ text }) => text === used)) return;
    const route = { ...outer, via: [...outer.via, { file, text: used }] };
    const action = this.tree.find(pathIn("", used), "action.yml", "action.yaml");
    const given = (...keys: string[]): string[] => keys.flatMap((key) => textsOf(valueAt(owner, "with", key)));
    const known = ACTIONS.find(([name]) => name.test(used))?.[1];
    const scripts = known ? [[known, ...given("args", "extra_args")].join(" ")] : given("run", "command");
    if (this.tree.paths.has(pathIn("", used))) return this.jobs(pathIn("", used), route);
    if (action) return this.steps(action, valueAt(this.tree.data(action), "runs", "steps"), route, {});
    if (scripts.length > 0) {
      const program = used.startsWith("actions-rs/cargo") ? "cargo " : "";
      for (const script of scriptsOf(program + scripts[0], undefined)) this.finder.script(script, file, route, ERREXIT);
    } else if (used.includes("/workflows/")) this.finder.guess(`${used.replace(/@.*/, "")} ci`, route);
    else if (!/setup|install|upload|report|result|comment|codecov|coveralls/i.test(used)) {
      this.finder.guess(used.replace(/@.*/, ""), route);
    }
  }
}

/** GitLab, CircleCI, Azure, Travis and Bitbucket keep their commands under a few keys, at any depth. */
function visitPipeline(finder: RunFinder, file: string, node: unknown, outer: Route, depth = 0): void {
  if (depth > 12) return;
  const fields = fieldsOf(node);
  const tolerance = ["allow_failure", "continueOnError"].find((key) => fields[key] === true);
  const guards = ["when", "condition", "if", "enabled"].flatMap((key) =>
    textsOf(fields[key]).filter((text) => !/^(always|on_success)$/.test(text) && !ALWAYS.test(text))
      .map((text) => ({ file, text: `${key}: ${text}` }))
  );
  const rules = listOf(fields.rules).map((rule) => valueAt(rule, "when"));
  if (rules.length > 0 && rules.every((when) => when === "never" || when === "manual")) {
    guards.push({ file, text: `when: ${rules[0]}` });
  }
  const route = {
    ...outer,
    hiddenBy: outer.hiddenBy ?? (tolerance ? { file, text: `${tolerance}: true` } : undefined),
    conditions: [...outer.conditions, ...guards],
  };
  for (const [key, value] of Object.entries(fields)) {
    if (/^((before_)?script|run|command|bash|pwsh)$/.test(key)) {
      finder.script(textsOf(value).join("\n"), file, route, { errexit: true, pipefail: !file.includes("azure") });
    }
    // GitLab runs no job whose name starts with a dot, unless another extends it.
    if (key.startsWith(".") && !Object.values(fields).some((job) => textsOf(valueAt(job, "extends")).includes(key))) {
      continue;
    }
    const origin = depth < 2 && isFields(value) ? `${route.origin} ${key}` : route.origin;
    for (const child of listOf(value).filter(isFields)) {
      visitPipeline(finder, file, child, { ...route, origin }, depth + 1);
    }
  }
}

/** `branches` are the names that the base of a pull request may have. */
export function pipelineRuns(tree: Tree, branches: readonly string[]): Run[] {
  const finder = new RunFinder(tree);
  for (const file of tree.paths) {
    if (WORKFLOW.test(file)) {
      const trigger = triggerOf(file, valueAt(tree.data(file), "on"), branches);
      new Workflows(tree, finder).jobs(file, { ...startAt(file), trigger });
    } else if (file === HOOKS && valueAt(tree.data(file), "ci") !== undefined) {
      // That key configures pre-commit.ci, which runs the hooks on each pull request.
      finder.hooks(file, startAt(file));
    } else if (OTHER_PIPELINE.test(file)) {
      const isOff = valueAt(tree.data(file), "pr") === "none";
      const trigger = { file, text: isOff ? "pr: none" : "", reach: isOff ? 1 : 2 };
      visitPipeline(finder, file, tree.data(file), { ...startAt(file), trigger });
    }
  }
  return finder.runs;
}
