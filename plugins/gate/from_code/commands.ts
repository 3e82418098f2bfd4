/** The commands that might run one file of tests, the narrowest first. */
import { isAbsolute, join, posix } from "node:path";
import { isInside } from "../../../app/system/containment.ts";
import { entryAt, relativePath } from "../../../app/system/files.ts";
import { quoted } from "../../../app/system/quote.ts";
import { commandToRun, findSuites, type RunnerName, type Suite } from "../../../app/test_runs/mod.ts";
import { type CommandWords, jvmCommands, rubyCommands } from "./build_tools.ts";
import { isScript, packageOf, pythonModuleOf, type Subject } from "./subject.ts";

export interface TestCommand {
  readonly line: string;
  /** From the root. */
  readonly folder: string;
}

/** One file's tests cannot meet a threshold that is set for all of them. */
const WITHOUT_COVERAGE: Partial<Record<RunnerName, string>> = {
  pytest: "--no-cov",
  jest: "--coverage=false",
  vitest: "--coverage.enabled=false",
};
const SCRIPT_RUNNERS = ["vitest", "jest", "mocha", "node", "deno"];
/** For a project whose test script leads to no runner that we know. */
const PACKAGED = ["vitest run", "jest", "mocha", "ava", "tap", "tape", "jasmine"];

/** The project's suites for the subject's language, the nearest first. */
export async function suitesOf(subject: Subject): Promise<Suite[]> {
  const runners = isScript(subject) ? SCRIPT_RUNNERS : subject.language === "python" ? ["pytest", "unittest"] : [];
  const suites = runners.length > 0 ? await findSuites(subject.files) : [];
  return suites.filter(({ runner }) => runners.includes(runner)).sort((a, b) => b.folder.length - a.folder.length);
}

export function commandsFor(subject: Subject, tests: string, all: readonly Suite[]): TestCommand[] {
  const suites = all.filter(({ folder }) => folder === "" || tests.startsWith(`${folder}/`));
  if (subject.language === "python") return pythonCommands(subject, tests, suites.at(0));
  if (subject.language === "go") return goCommands(subject, tests);
  if (subject.language === "rust") return cargoCommands(subject, tests);
  if (subject.language === "java" || subject.language === "kotlin") return jvmCommands(subject, tests).map(asLine);
  if (subject.language === "ruby") return rubyCommands(subject, tests).map(asLine);
  if (!isScript(subject)) return [];
  return [
    ...suites.slice(0, 2).flatMap((suite) => suiteCommands(subject, suite, tests)),
    ...otherScripts(subject, tests),
  ];
}

function from(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || ".";
}

function lineOf(words: readonly string[]): string {
  return words.map(quoted).join(" ");
}

function asLine({ words, folder }: CommandWords): TestCommand {
  return { line: lineOf(words), folder };
}

/** A contract is committed, so it names no place that only this machine has. */
function portable(word: string, { files }: Subject, folder: string): string {
  return isAbsolute(word) && isInside(files.root, word) ? relativePath(join(files.root, folder), word) : word;
}

function pythonCommands(subject: Subject, tests: string, suite?: Suite): TestCommand[] {
  const folder = suite?.folder ?? packageOf(subject);
  const program = portable(suite?.words[0] ?? "python3", subject, folder);
  // The tests must get this very file, and not a copy that is installed.
  const imports = from(folder, pythonModuleOf(subject).folder);
  const isPytest = suite?.runner === "pytest";
  const run = `${quoted(program)} -m ${isPytest ? "pytest" : "unittest"} ${quoted(from(folder, tests))}`;
  const searching = (...paths: string[]): string => {
    const others = [...new Set(paths)].filter((path) => path !== ".");
    return others.length === 0 ? "" : `env PYTHONPATH=${quoted(others.join(":"))} `;
  };
  const first = searching(imports) + run;
  const lines = [
    first,
    ...isPytest ? [`${first} ${WITHOUT_COVERAGE.pytest}`] : [],
    run,
    // Some import their helpers from their own folder, and some are plain scripts.
    searching(imports, from(folder, posix.dirname(tests))) + run,
    // With no manifest and no `__init__.py`, `import src.sums` starts at the folder that holds code and tests.
    searching(from(folder, folderHolding(subject.file, tests))) + run,
    `env PYTHONPATH=${quoted(imports)} ${quoted(program)} ${quoted(from(folder, tests))}`,
  ];
  return [...new Set(lines)].map((line) => ({ line, folder }));
}

function folderHolding(one: string, other: string): string {
  let folder = posix.dirname(one);
  while (folder !== "." && !other.startsWith(`${folder}/`)) folder = posix.dirname(folder);
  return folder;
}

function suiteCommands(subject: Subject, suite: Suite, tests: string): TestCommand[] {
  const words = suite.words.map((word) => portable(word, subject, suite.folder));
  const isDeno = suite.runner === "deno";
  const own = { ...suite, words, shownProgram: isDeno ? "deno" : suite.shownProgram };
  const lineFor = (each: Suite, file: string): string => commandToRun(each, [{ file, name: "" }]);
  const extras = [[], ...suite.runner in WITHOUT_COVERAGE ? [[WITHOUT_COVERAGE[suite.runner]!]] : []];
  return extras.map((extra) => {
    // What builds the tests is a line for a shell, at the root.
    if (suite.prepare) {
      const line = lineFor(own, tests).replace(/\)?$/, (end) => extra.map((word) => ` ${word}`).join("") + end);
      return { line: lineOf(["sh", "-c", line]), folder: "" };
    }
    const line = [lineFor({ ...own, folder: "" }, from(suite.folder, tests)), ...extra].join(" ");
    return { line: Object.keys(suite.env ?? {}).length > 0 ? `env ${line}` : line, folder: suite.folder };
  });
}

function otherScripts(subject: Subject, tests: string): TestCommand[] {
  const { root, read } = subject.files;
  const folder = packageOf(subject, ["package.json", "deno.json", "deno.jsonc"]);
  const file = quoted(from(folder, tests));
  const text = read(tests) ?? "";
  const manifest = read(posix.join(folder, "package.json")) ?? "";
  if (/\bDeno\.test\b/.test(text)) return [{ line: `deno test -A ${file}`, folder }];
  if (/["']bun:test["']/.test(text)) return [{ line: `bun test ${file}`, folder }];
  const installed = (name: string): string | undefined =>
    [folder, ""].map((each) => posix.join(each, "node_modules/.bin", name)).find((path) => entryAt(join(root, path)));
  const packaged = PACKAGED.flatMap((each) => {
    const [name, ...args] = each.split(" ");
    const program = installed(name);
    const isUsed = [text, manifest].some((said) => new RegExp(`["']${name}["']`).test(said));
    return isUsed ? [`${lineOf([program ? from(folder, program) : name, ...args])} ${file}`] : [];
  });
  const byNode = [`node --test ${file}`, ...installed("tsx") ? [`node --import tsx --test ${file}`] : []];
  const scripted = /"test"\s*:/.test(manifest) ? ["npm test"] : [];
  const lines = /["']node:test["']/.test(text) ? [...byNode, ...scripted] : [...packaged, ...scripted, ...byNode];
  return lines.map((line) => ({ line, folder }));
}

function goCommands(subject: Subject, tests: string): TestCommand[] {
  const folder = packageOf(subject, ["go.mod"]);
  const path = from(folder, posix.dirname(tests));
  const whole = ["go", "test", path === "." ? path : `./${path}`];
  const names = subject.files.read(tests)?.match(/(?<=^func )(Test|Example|Fuzz)\w*/gm) ?? [];
  return [whole, [...whole, "-run", `^(${names.join("|")})$`]].map((words) => ({ line: lineOf(words), folder }));
}

function cargoCommands(subject: Subject, tests: string): TestCommand[] {
  const folder = packageOf(subject, ["Cargo.toml"]);
  const [top, entry] = from(folder, tests).split("/");
  const isLibrary = entryAt(join(subject.files.root, folder, "src/lib.rs")) && !/^(main\.rs|bin)$/.test(entry);
  const target = top === "tests" ? ["--test", entry.replace(/\.rs$/, "")] : [isLibrary ? "--lib" : "--bins"];
  return [target, [...target, "--all-features"], []].map((args) => ({
    line: lineOf(["cargo", "test", ...args]),
    folder,
  }));
}
