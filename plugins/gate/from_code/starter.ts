/** A first test file for a function that has none. It shows that the code loads, and no more. */
import { join, posix } from "node:path";
import { entryAt } from "../../../app/system/files.ts";
import type { Suite } from "../../../app/test_runs/mod.ts";
import { isTestFile } from "../../../app/test_files.ts";
import { isScript, packageOf, pythonModuleOf, type Subject } from "./subject.ts";

export interface Starter {
  /** From the root. */
  readonly path: string;
  readonly text: string;
}

/** Undefined in a language whose tests we cannot run. */
export function starterFor(subject: Subject, suite?: Suite): Starter | undefined {
  const todo = `TODO(gate): check what ${subject.found.name} does, with worked cases.`;
  if (subject.language === "python") return pythonStarter(subject, todo);
  if (subject.language === "go") return goStarter(subject, todo);
  if (subject.language === "rust") return rustStarter(subject, todo);
  return isScript(subject) ? scriptStarter(subject, todo, suite) : undefined;
}

function stemOf({ found }: Subject): string {
  return found.name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase().replace(/\W+/g, "_").replace(/^_+|_+$/g, "");
}

function unused({ files }: Subject, pathFor: (suffix: string) => string): string {
  for (let count = 1;; count++) {
    const path = pathFor(count === 1 ? "" : `_${count}`);
    if (!entryAt(join(files.root, path))) return path;
  }
}

function pythonStarter(subject: Subject, todo: string): Starter {
  const { files, found, text } = subject;
  const module = pythonModuleOf(subject);
  const folders = ["tests", "test"].map((name) => posix.join(packageOf(subject), name));
  const folder = folders.find((each) => entryAt(join(files.root, each))) ?? folders[0];
  const isTopLevel = /^\S/.test(text.split("\n")[found.line - 1]);
  return {
    path: unused(subject, (suffix) => `${folder}/test_${stemOf(subject)}${suffix}.py`),
    text: `import importlib
import unittest

subject = importlib.import_module(${JSON.stringify(module.name)})


class Contract(unittest.TestCase):
    def test_it_loads(self):
        # ${todo}
        self.assertIsNotNone(${isTopLevel ? `subject.${found.name}` : "subject"})
`,
  };
}

function goStarter(subject: Subject, todo: string): Starter {
  const { file, found, text } = subject;
  const folder = posix.dirname(file);
  const path = unused(subject, (suffix) => posix.join(folder, `${stemOf(subject)}${suffix}_contract_test.go`));
  // Go takes no method, generic function or `init` as a value.
  const isValue = found.signature.startsWith(`func ${found.name}(`) && found.name !== "init";
  const title = posix.basename(path, "_test.go").replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase());
  return {
    path,
    text: `package ${/^package (\w+)/m.exec(text)?.[1]}

import "testing"

func Test${title}(t *testing.T) {
\t// ${todo}
${isValue ? `\t_ = ${found.name}\n` : ""}}
`,
  };
}

function rustStarter(subject: Subject, todo: string): Starter {
  const folder = posix.join(packageOf(subject, ["Cargo.toml"]), "tests");
  return {
    path: unused(subject, (suffix) => `${folder}/${stemOf(subject)}${suffix}.rs`),
    text: `#[test]\nfn it_builds() {\n    // ${todo}\n}\n`,
  };
}

function scriptStarter(subject: Subject, todo: string, suite?: Suite): Starter {
  const { files, file, text } = subject;
  const folder = packageOf(subject);
  const manifest = files.read(posix.join(folder, "package.json"));
  const isDeno = ["deno.json", "deno.jsonc"].some((name) => files.read(posix.join(folder, name))) ||
    (manifest === undefined && subject.language !== "javascript");
  const runner = suite?.runner ?? (isDeno ? "deno" : "node");
  const isCommonJs = !/^(import|export)\b/m.test(text) && subject.language === "javascript" && runner !== "vitest";
  const path = scriptPath(subject, suite ? posix.extname(file) : isCommonJs ? ".cjs" : moduleEnding(file));
  const relative = posix.relative(`/${posix.dirname(path)}`, `/${file}`).replace(/^(?!\.\.\/)/, "./");
  // These resolve a name with no ending, and their type checkers refuse one with `.ts`.
  const isResolved = ["jest", "vitest", "mocha"].includes(runner);
  const specifier = JSON.stringify(isResolved ? relative.replace(/\.tsx?$/, "") : relative);
  const loading = (names: string, source: string): string =>
    isCommonJs ? `const ${names.replace("* as ", "")} = require(${source});\n` : `import ${names} from ${source};\n`;
  const home = { vitest: '"vitest"', node: '"node:test"' }[runner as string];
  const declare = runner === "deno" ? "Deno.test" : "it";
  return {
    path,
    text: `${loading("{ ok }", '"node:assert"')}${home ? loading("{ it }", home) : ""}${
      loading("* as subject", specifier)
    }
${declare}("it loads", () => {
  // ${todo}
  ok(subject);
});
`,
  };
}

/** With no runner, Node goes by the ending to tell a module. */
function moduleEnding(file: string): string {
  return file.endsWith(".js") ? ".mjs" : posix.extname(file);
}

/** Where the package keeps its tests, and named as they are, since its runner may look nowhere else. */
function scriptPath(subject: Subject, ending: string): string {
  const folder = packageOf(subject);
  const isModel = (path: string): boolean =>
    (folder === "" || path.startsWith(`${folder}/`)) && isTestFile(path) && /[._](test|spec)\.[cm]?[jt]sx?$/.test(path);
  const models = subject.files.paths.filter(isModel);
  const model = models.find((path) => posix.dirname(path) === posix.dirname(subject.file)) ?? models.at(0);
  const isApart = model !== undefined && /(^|\/)(tests?|spec|__tests__)\//.test(model);
  const home = posix.dirname(isApart ? model : subject.file);
  const mark = /[._](test|spec)(?=\.\w+$)/.exec(model ?? "")?.[0] ?? ".test";
  return unused(subject, (suffix) => posix.join(home, `${stemOf(subject)}${suffix}${mark}${ending}`));
}
