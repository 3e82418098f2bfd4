/** What tools leave behind, which a repository with no `.gitignore` has not added on purpose. */
import { join } from "node:path";
import { entryAt } from "./files.ts";

/** Other people's code and caches: left out unless they are tracked, even where no `.gitignore` says so. */
export const NEVER_ENTERED = [".git", ".hg", ".svn", "node_modules", "__pycache__"];
/** A path inside what a tool installs or caches. */
export const LITTER = /(^|\/)(node_modules|__pycache__|\.(venv|tox|nox|(pytest|mypy|ruff)_cache)|[^/]+\.egg-info)\//;

/** In a virtual environment under any name, at the top of the tree. */
export function isInstalled(root: string, path: string): boolean {
  return path.includes("/") && isVirtualEnvironment(join(root, path.split("/")[0]));
}

export function isVirtualEnvironment(folder: string): boolean {
  return entryAt(`${folder}/pyvenv.cfg`) !== undefined;
}
