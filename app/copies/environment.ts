import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "../system/containment.ts";
import { environmentVariable } from "../system/environment.ts";
import { relativePath } from "../system/files.ts";
import { makeFolder, replaceFile } from "../system/writing.ts";
import { NOT_INHERITED } from "../system/process.ts";
import { SCRIPT } from "./redirect.py.ts";
import type { Tree } from "./tree.ts";

/** They tie git to one repository, and a hook is given some. Git takes an empty one for a path, so they must be unset. */
const OF_THE_REPOSITORY = ("DIR WORK_TREE IMPLICIT_WORK_TREE INDEX_FILE COMMON_DIR OBJECT_DIRECTORY PREFIX NAMESPACE " +
  "ALTERNATE_OBJECT_DIRECTORIES QUARANTINE_PATH GRAFT_FILE SHALLOW_FILE REPLACE_REF_BASE NO_REPLACE_OBJECTS CONFIG CONFIG_PARAMETERS")
  .split(" ").map((name) => `GIT_${name}`);

/**
 * The variables that lead the tests to `copy` instead of the user's tree, and keep them from writing to that. With
 * Python among the targets it writes `redirectFolder(copy)`, so the copy belongs in a folder that the caller removes.
 */
export function environmentFor(
  copy: string,
  tree: Tree,
  targets: readonly { readonly path: string; readonly language: string }[],
): Record<string, string> {
  const moved = (name: string): string[] =>
    ((environmentVariable(name) || undefined)?.split(delimiter) ?? []).map((path) =>
      isAbsolute(path) && isInside(tree.root, path) ? join(copy, relativePath(tree.root, path)) : path
    );
  const python = targets.filter(({ language }) => language === "python").map(({ path }) => path);
  const redirect = python.length > 0 ? [writeRedirect(copy, tree, python)] : [];
  const has = (language: string): boolean => targets.some((target) => target.language === language);
  const paths = {
    PYTHONPATH: [...redirect, ...moved("PYTHONPATH")].join(delimiter),
    NODE_PATH: moved("NODE_PATH").join(delimiter),
  };
  const ofGit = OF_THE_REPOSITORY.filter(environmentVariable);
  const sharesTarget = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].some(environmentVariable);
  return {
    ...ofGit.length > 0 && { [NOT_INHERITED]: ofGit.join(" ") },
    ...Object.fromEntries(Object.entries(paths).filter(([, value]) => value !== "")),
    // Beside the copy, so that restoring it leaves the dependencies built.
    ...(has("rust") || sharesTarget) && { CARGO_TARGET_DIR: `${copy}.cargo` },
    // `go test` would refuse `a == 1 && a == 2` before any test could notice it.
    ...has("go") && { GOFLAGS: `-vet=off ${environmentVariable("GOFLAGS") ?? ""}` },
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONPYCACHEPREFIX: "",
    // Else `uv run` would install the copy into the user's environment.
    UV_NO_SYNC: "1",
    NO_COLOR: "1",
  };
}

/** Beside the copy. A sandbox must let Python read it. */
export function redirectFolder(copy: string): string {
  return `${copy}.python`;
}

function writeRedirect(copy: string, tree: Tree, paths: readonly string[]): string {
  const folder = redirectFolder(copy);
  const packages = new Set(paths.flatMap((path) => outermostPackage(tree, path)));
  makeFolder(folder);
  // Under a name that is no file's, so that coverage.py does not count it among the project's code.
  replaceFile(join(folder, "sitecustomize.py"), `exec(compile(${JSON.stringify(SCRIPT)}, "<oracle>", "exec"))\n`);
  replaceFile(join(folder, "places"), [tree.root, copy, ...packages].join("\0"));
  return folder;
}

/** None for a loose script. */
function outermostPackage({ entries }: Tree, path: string): string[] {
  let outermost = path;
  while (entries.has(`${dirname(outermost)}/__init__.py`)) outermost = dirname(outermost);
  return outermost === path ? [] : [outermost];
}
