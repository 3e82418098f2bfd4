/** The commands that might run one file of tests under Maven, Gradle or Ruby's runners, the likeliest first. */
import { join, posix } from "node:path";
import { entryAt } from "../../../app/system/files.ts";
import { packageOf, type Subject } from "./subject.ts";

export interface CommandWords {
  readonly words: readonly string[];
  /** From the root. */
  readonly folder: string;
}

const GRADLE_BUILDS = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

export function jvmCommands(subject: Subject, tests: string): CommandWords[] {
  const packageName = /^\s*package\s+([\w.]+)/m.exec(subject.files.read(tests) ?? "")?.[1];
  const className = [packageName, posix.parse(tests).name].filter(Boolean).join(".");
  return [...mavenCommands(subject, tests, className), ...gradleCommands(subject, tests, className)];
}

function mavenCommands(subject: Subject, tests: string, className: string): CommandWords[] {
  const builds = foldersHolding(subject, tests, ["pom.xml"]);
  if (builds.length === 0) return [];
  const module = builds.at(-1)!;
  // From the top, the modules that it depends on are built from this tree, and need not be installed.
  return [...new Set([builds[0], module])].flatMap((folder) => {
    const selection = folder === module
      ? []
      : ["-pl", pathFrom(folder, module), "-am", "-Dsurefire.failIfNoSpecifiedTests=false"];
    return launchers(subject, folder, "mvnw", "mvn")
      .map((program) => ({ words: [program, "-B", "test", `-Dtest=${className}`, ...selection], folder }));
  });
}

function gradleCommands(subject: Subject, tests: string, className: string): CommandWords[] {
  if (foldersHolding(subject, tests, GRADLE_BUILDS).length === 0) return [];
  // A subproject may have no build file of its own. Its sources are in `src/SOURCE_SET`, whose name is also the task's.
  const [, folder = "", task = "test"] = /^(?:(.*?)\/)??src\/(test|\w+Test)\//.exec(tests) ?? [];
  return launchers(subject, folder, "gradlew", "gradle")
    .map((program) => ({ words: [program, task, "--tests", className, "--no-daemon"], folder }));
}

export function rubyCommands(subject: Subject, tests: string): CommandWords[] {
  const folder = packageOf(subject, ["Gemfile", "Rakefile"]);
  const file = pathFrom(folder, tests);
  const text = subject.files.read(tests) ?? "";
  const isRspec = /\bRSpec\b/.test(text) || (file.endsWith("_spec.rb") && !/minitest/i.test(text));
  // Without this, a file of Minitest's may define its tests, run none, and exit 0.
  const autorun = /\bMinitest\b/.test(text) ? ["-rminitest/autorun"] : [];
  const helpers = /^(test|spec)\//.exec(file)?.[1] ?? posix.dirname(file);
  const plain = isRspec ? ["rspec", file] : ["ruby", "-Ilib", `-I${helpers}`, ...autorun, file];
  const bundled = holds(subject, folder, "Gemfile") ? [["bundle", "exec", ...plain]] : [];
  return [...bundled, plain].map((words) => ({ words, folder }));
}

/** The project's own wrapper pins the tool's version, so it goes first. */
function launchers(subject: Subject, folder: string, wrapper: string, program: string): string[] {
  const home = foldersHolding(subject, posix.join(folder, wrapper), [wrapper]).at(-1);
  if (home === undefined) return [program];
  return [`${pathFrom(folder, home)}/${wrapper}`, program];
}

/** Those above `path` that hold one of these files, the outermost first; "" for the root. */
function foldersHolding(subject: Subject, path: string, names: readonly string[]): string[] {
  const folders = path.split("/").map((_, at, parts) => parts.slice(0, at).join("/"));
  return folders.filter((folder) => names.some((name) => holds(subject, folder, name)));
}

function holds({ files }: Subject, folder: string, name: string): boolean {
  return entryAt(join(files.root, folder, name)) !== undefined;
}

function pathFrom(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`) || ".";
}
