import { dirname, join } from "node:path";
import { hasFrontMatter } from "../../app/contracts/front_matter.ts";
import { projectAround } from "../../app/project/locate.ts";
import { folderAround } from "../../app/system/containment.ts";
import { absolute, entryAt, readSource, usingFile } from "../../app/system/files.ts";
import { foldersUp } from "../../app/system/tree.ts";
import { collecting } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { type Contract, parseContract } from "./contract.ts";

const NEVER_ENTERED = /^(\.git|\.hg|\.tox|\.venv|node_modules|site-packages|__pycache__)$/;

/** The task contracts under `root`, in path order, those with broken front matter too. Linked folders are not entered. */
export function findContracts(root: string): Contract[] {
  const folder = absolute(root);
  const entries = usingFile(folder, () => [...Deno.readDirSync(folder)]);
  return entries.sort((a, b) => compareText(a.name, b.name)).flatMap(({ name, isDirectory }) => {
    const path = join(folder, name);
    // A folder with a `.git` of its own is another repository, or another working tree of this one.
    if (isDirectory) return NEVER_ENTERED.test(name) || entryAt(join(path, ".git")) ? [] : findContracts(path);
    const text = isMarkdown(name) && entryAt(path, true)?.isFile && collecting([], () => readSource(path).text);
    return text && isContractText(text) ? [parseContract(text, path)] : [];
  });
}

/** Whether `findContracts` looks at this path from its root. */
export function isSearched(path: string): boolean {
  return !path.split("/").some((name) => NEVER_ENTERED.test(name));
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

/** By the keys that it shows, so that a contract whose YAML is broken is still one. An eval contract is not. */
export function isContractText(text: string): boolean {
  if (!hasFrontMatter(text)) return false;
  const head = text.split(/^---[ \t]*\r?$/m).find((part) => !/^\uFEFF?(---)?\s*$/.test(part)) ?? "";
  const shows = (keys: string): boolean => new RegExp(`(^|[{,])\\s*["']?(${keys})["']?\\s*:`, "m").test(head);
  return shows("test_command|integration_test_command") || (shows("task") && shows("target|signature|children"));
}

/** The repository around `folder`, or else the Oracle project. */
export function treeAround(folder: string): string | undefined {
  const top = foldersUp(absolute(folder)).at(-1)!;
  return entryAt(join(top, ".git")) ? top : projectAround(absolute(folder));
}

/** The tree that a contract is in; with no repository or project around, the folder that holds all that it names. */
export function rootOf({ path, target, tests, children }: Contract): string {
  return treeAround(dirname(path)) ?? folderAround(dirname(path), [target ?? path, tests ?? path, ...children]);
}
