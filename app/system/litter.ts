/** What tools leave behind, which a repository with no `.gitignore` has not added on purpose. */
import { join } from "node:path";
import { entryAt } from "./files.ts";

export const LITTER = /(^|\/)(node_modules|__pycache__|\.(venv|tox|nox|(pytest|mypy|ruff)_cache)|[^/]+\.egg-info)\//;

/** In a virtual environment under any name, at the top of the tree. */
export function isInstalled(root: string, path: string): boolean {
  return path.includes("/") && entryAt(join(root, path.split("/")[0], "pyvenv.cfg")) !== undefined;
}
