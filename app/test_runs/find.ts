/** Which suites a repository has, from its manifests, settings and test files. */
import { basename, posix } from "node:path";
import { inShell, supervise } from "../system/supervise.ts";
import { Fault } from "../../core/diagnostic.ts";
import { quoted } from "../system/quote.ts";
import { asObject, denoTask, manifestAt, packageScript, scriptNames } from "./manifests.ts";
import type { Files, Suite } from "./model.ts";
import { folderOf, projectPython, upFrom } from "./programs.ts";
import { suitesIn } from "./recognise.ts";

const NOT_THE_PRODUCT =
  /(^|\/)(_*(examples?|samples?|demos?|docs?|fixtures?|templates?)_*|testdata|test[-_]fixtures|playgrounds?|node_modules|vendor|third_party|\.[^/]+)\//;
const IN_TESTS = /(^|\/)(tests?|__tests__)\/./;
const PYTHON_TEST = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;
const DECLARES_TESTS = /^\s*((async )?def test|class \w*Test|(import|from) (unittest|pytest)\b)/m;
const SCRIPT_TEST = /([._-](test|spec)|(^|\/)test(-[^/]*)?|(^|\/)(tests?|__tests__)\/.*)\.[cm]?[jt]sx?$/;
const PYTEST_SETTINGS = ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"];
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg", "tox.ini", ...PYTEST_SETTINGS];
const SECONDS_TO_ASK = 20;

/** Files with an index, so that no package costs a pass over all paths. */
interface Listed extends Files {
  /** The names of the files and folders directly in each folder. */
  readonly names: ReadonlyMap<string, ReadonlySet<string>>;
}

/** With a `command`, the suites that it runs. */
export async function findSuites(files: Files, command?: string): Promise<Suite[]> {
  if (command !== undefined) {
    const known = suitesIn(command, files);
    return known.length > 0 ? distinct(known) : [{ runner: "command", folder: "", words: inShell(command) }];
  }
  return await suitesOf(files, hasPytest);
}

/** It starts no program, not even the project's interpreter. */
export async function countSuites(files: Files): Promise<number> {
  return (await suitesOf(files, () => Promise.resolve(false))).length;
}

async function suitesOf(files: Files, asks: typeof hasPytest): Promise<Suite[]> {
  const paths = files.paths.filter(isOfProduct);
  const own = { root: files.root, read: (path: string) => files.read(path), paths, names: namesByFolder(paths) };
  return distinct([...await pythonSuites(own, asks), ...scriptSuites(own), ...goSuites(own), ...cargoSuites(own)]);
}

function namesByFolder(paths: readonly string[]): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const path of paths.flatMap(upFrom)) {
    if (path !== "") names.getOrInsertComputed(folderOf(path), () => new Set()).add(basename(path));
  }
  return names;
}

/** Suites in the order that they were found, and by folder. */
class Found {
  readonly all: Suite[] = [];
  readonly #byFolder = new Map<string, Suite[]>();

  add(suite: Suite): void {
    this.all.push(suite);
    this.#byFolder.getOrInsert(suite.folder, []).push(suite);
  }

  inOrAbove(folder: string): Suite[] {
    return upFrom(folder).flatMap((above) => this.#byFolder.get(above) ?? []);
  }
}

function isOfProduct(path: string): boolean {
  return !NOT_THE_PRODUCT.test(path);
}

function distinct(suites: readonly Suite[]): Suite[] {
  return [...new Map(suites.map((suite) => [JSON.stringify(suite), suite])).values()];
}

function isUnder(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The folders that hold one of these files, the outermost first. A project inside a folder of tests is a fixture. */
function foldersWith({ paths }: Files, names: readonly string[]): string[] {
  const folders = paths.filter((path) => names.includes(basename(path))).map(folderOf);
  return [...new Set(folders)].filter((folder) => !IN_TESTS.test(folder)).sort();
}

/** The files that match, by the nearest of `folders` above each, or the root. */
function byOwner({ paths }: Files, pattern: RegExp, folders: readonly string[]): Map<string, string[]> {
  const owners = new Set(folders);
  const ownerOf = (path: string): string => upFrom(folderOf(path)).find((folder) => owners.has(folder)) ?? "";
  const groups = Map.groupBy(paths.filter((path) => pattern.test(path)), ownerOf);
  return new Map([...groups].sort(([one], [other]) => one < other ? -1 : 1));
}

function textIn(files: Files, folder: string, names: readonly string[]): string {
  return names.map((name) => files.read(posix.join(folder, name)) ?? "").join("\n");
}

async function pythonSuites(files: Listed, asks: typeof hasPytest): Promise<Suite[]> {
  const suites = new Found();
  const isPytestFile = (path: string): boolean => [...PYTEST_SETTINGS, "conftest.py"].includes(basename(path));
  const abovePytestFiles = new Set(files.paths.filter(isPytestFile).map(folderOf).flatMap(upFrom));
  const answers = new Map<string, Promise<boolean>>();
  const isCoveredBy = ({ runner, folder }: Suite, inner: string): boolean => {
    if (runner !== "pytest" || !isUnder(folder, inner)) return false;
    const listed = /^testpaths\s*=\s*(\[[^\]]*\]|.*(\n[ \t]+.*)*)/m.exec(textIn(files, folder, PYTHON_MANIFESTS));
    const paths = listed?.[1].match(/[^\s"',[\]]+/g)?.map((path) => posix.join(folder, path.split("*")[0], "."));
    return !paths || paths.some((path) => path === "." || isUnder(path, inner) || isUnder(inner, path));
  };
  for (const [folder, found] of byOwner(files, PYTHON_TEST, foldersWith(files, PYTHON_MANIFESTS))) {
    const tests = found.filter((path) => DECLARES_TESTS.test(files.read(path) ?? ""));
    if (tests.length === 0 || suites.inOrAbove(folder).some((suite) => isCoveredBy(suite, folder))) continue;
    const { path, shown } = projectPython(files, folder);
    const base = { folder, ...shown && { shownProgram: shown } };
    if (
      abovePytestFiles.has(folder) || usesPytest(files, folder, tests) ||
      await answers.getOrInsertComputed(path, asks)
    ) {
      suites.add({ ...base, runner: "pytest", words: [path, "-m", "pytest"] });
      continue;
    }
    for (const start of discoveryStarts(files, folder, tests)) {
      const args = start === folder ? [] : ["discover", "-s", posix.relative(`/${folder}`, `/${start}`)];
      suites.add({ ...base, runner: "unittest", words: [path, "-m", "unittest", ...args] });
    }
  }
  return suites.all;
}

function usesPytest(files: Files, folder: string, tests: readonly string[]): boolean {
  const settings = textIn(files, folder, [...PYTHON_MANIFESTS, "requirements.txt", "requirements-dev.txt"]);
  return /\bpytest\b/.test(settings) ||
    tests.some((path) => /^(import pytest|from pytest|def test_)/m.test(files.read(path) ?? ""));
}

async function hasPytest(python: string): Promise<boolean> {
  // Without the current folder on its path, so that none of the project's code runs.
  const question = "import sys; del sys.path[0]; import importlib.util as u; sys.exit(not u.find_spec('pytest'))";
  try {
    return (await supervise([python, "-c", question], { seconds: SECONDS_TO_ASK })).code === 0;
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}

/** unittest looks only inside packages, so each folder that is none needs a search of its own. */
function discoveryStarts({ names }: Listed, folder: string, tests: readonly string[]): Set<string> {
  const isStart = (above: string): boolean => above === folder || !names.get(above)?.has("__init__.py");
  return new Set(tests.map((path) => upFrom(folderOf(path)).find(isStart)!).sort());
}

function scriptSuites(files: Listed): Suite[] {
  const folders = foldersWith(files, ["package.json", "deno.json", "deno.jsonc"]);
  const tests = byOwner(files, SCRIPT_TEST, folders);
  const suites = new Found();
  const settings = new Map<Suite, string>();
  const settingsOf = (suite: Suite): string => settings.getOrInsertComputed(suite, () => runnerSettings(files, suite));
  for (const folder of new Set(["", ...folders])) {
    if (suites.inOrAbove(folder).some((suite) => reaches(files, suite, folder, settingsOf))) continue;
    const scripted = inTestScripts(files, folder);
    const found = scripted.length > 0 ? scripted : unscripted(files, folder, tests.get(folder) ?? []);
    for (const suite of found) suites.add(suite);
  }
  return suites.all;
}

/** Whether a parent's runner finds the tests of the package in `inner`. */
function reaches(files: Listed, suite: Suite, inner: string, settingsOf: (suite: Suite) => string): boolean {
  const { runner, folder, words } = suite;
  if (folder === inner) return true;
  const top = posix.relative(`/${folder}`, `/${inner}`).split("/")[0];
  const named = words.slice(1).map((word) => word.replace(/^\.\//, "").split("/")[0]);
  if (named.includes(top) || named.includes("**")) return true;
  const tops = files.names.get(folder) ?? new Set();
  if (named.slice(runner === "deno" ? 1 : 0).some((word) => tops.has(word) && !/\.(json|config\.\w+)$/.test(word))) {
    return false;
  }
  const settings = settingsOf(suite);
  const isNarrowed = runner === "mocha" || /\b(include|projects|workspace|roots|testMatch|dir)["']?\s*:/.test(settings);
  return !isNarrowed || settings.includes(`${top}/`) || /["'](<rootDir>\/)?\*\*\//.test(settings);
}

function runnerSettings(files: Listed, { runner, folder }: Suite): string {
  const isSettings = (name: string): boolean =>
    new RegExp(`^\\.?(${runner}|${runner === "vitest" ? "vite" : runner})(rc|\\.)`).test(name);
  return textIn(files, folder, [...files.names.get(folder) ?? []].filter(isSettings)) +
    JSON.stringify(manifestAt(files, folder, "package.json")[runner] ?? "");
}

function inTestScripts(files: Files, folder: string): Suite[] {
  if (denoTask(files, folder, "test") !== undefined) {
    const suites = suitesIn("deno task test", files, folder);
    if (suites.length > 0) return suites;
  }
  const name = scriptNames(files, folder).find((each) => /^(tests|test[:-]unit|unit|test:run)$/.test(each));
  return name && packageScript(files, folder, name) ? suitesIn(`npm run ${quoted(name)}`, files, folder) : [];
}

/** With no script to follow, what the tests import says most, and then what the project depends on. */
function unscripted(files: Files, folder: string, tests: readonly string[]): Suite[] {
  if (tests.length === 0) return [];
  const importing = (pattern: RegExp): string[] => tests.filter((path) => pattern.test(files.read(path) ?? ""));
  if (importing(/^\s*Deno\.test\b|["'](jsr:)?@std\/testing/m).length > 0) {
    return suitesIn("deno test -A", files, folder);
  }
  if (importing(/["']vitest["']/).length > 0) return suitesIn("vitest", files, folder);
  if (importing(/["']node:test["']/).length > 0) return suitesIn("node --test", files, folder);
  const declared = upFrom(folder).flatMap((above) => {
    const { dependencies, devDependencies } = manifestAt(files, above, "package.json");
    return Object.keys({ ...asObject(dependencies), ...asObject(devDependencies) });
  });
  return suitesIn(declared.find((name) => /^(vitest|jest|mocha)$/.test(name)) ?? "", files, folder);
}

function goSuites(files: Files): Suite[] {
  const modules = foldersWith(files, ["go.mod"]);
  const tested = byOwner(files, /_test\.go$/, modules);
  return modules.filter((folder) => tested.has(folder)).flatMap((folder) => suitesIn("go test ./...", files, folder));
}

function cargoSuites(files: Files): Suite[] {
  const crates = foldersWith(files, ["Cargo.toml"]);
  const workspaces = new Set(
    crates.filter((folder) => /^\[workspace[\].]/m.test(textIn(files, folder, ["Cargo.toml"]))),
  );
  return crates.flatMap((folder) => {
    if (workspaces.has(folder)) {
      return /(^|\/)fuzz$/.test(folder) ? [] : suitesIn("cargo test --workspace", files, folder);
    }
    return upFrom(folder).some((above) => workspaces.has(above)) ? [] : suitesIn("cargo test", files, folder);
  });
}
