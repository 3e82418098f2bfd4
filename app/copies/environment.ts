import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "../system/containment.ts";
import { environmentVariable } from "../system/environment.ts";
import { relativePath } from "../system/files.ts";
import type { Tree } from "./tree.ts";

/** The variables that lead the tests to `copy` instead of the user's tree, and keep them from writing to that. */
export function environmentFor(
  copy: string,
  tree: Tree,
  targets: readonly { readonly path: string; readonly language: string }[],
): Record<string, string> {
  const moved = (name: string): string[] =>
    (environmentVariable(name)?.split(delimiter) ?? []).map((path) =>
      isAbsolute(path) && isInside(tree.root, path) ? join(copy, relativePath(tree.root, path)) : path
    );
  const packageRoots = targets.flatMap(({ path, language }) => language === "python" ? importRoot(tree, path) : []);
  const paths = {
    // It comes before site-packages, where an editable install points to the original.
    PYTHONPATH: [...moved("PYTHONPATH"), ...new Set(packageRoots.map((folder) => join(copy, folder)))].join(delimiter),
    NODE_PATH: moved("NODE_PATH").join(delimiter),
  };
  return {
    ...Object.fromEntries(Object.entries(paths).filter(([, value]) => value !== "")),
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONPYCACHEPREFIX: "",
    // Else `uv run` would install the copy into the user's environment.
    UV_NO_SYNC: "1",
    NO_COLOR: "1",
  };
}

/** The folder above the file's outermost package, or `src`; none for a loose script. */
function importRoot({ entries }: Tree, path: string): string[] {
  let folder = dirname(path);
  while (folder !== "." && entries.has(`${folder}/__init__.py`)) folder = dirname(folder);
  return path.startsWith("src/") && folder !== "." ? ["src"] : folder === dirname(path) ? [] : [folder];
}
