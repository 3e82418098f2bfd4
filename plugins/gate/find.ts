import { dirname, join } from "node:path";
import { hasFrontMatter } from "../../app/contracts/front_matter.ts";
import { projectAround } from "../../app/project/locate.ts";
import { folderAround } from "../../app/system/containment.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { absolute, entryAt, usingFile } from "../../app/system/files.ts";
import { LITTER, NEVER_ENTERED } from "../../app/system/litter.ts";
import { filesIn, foldersUp } from "../../app/system/tree.ts";
import { collecting } from "../../core/diagnostic.ts";
import { type Contract, parseContract } from "./contract.ts";

/** KDD keeps a form to copy among its contracts. */
const TEMPLATE = /(^|\/)TEMPLATE-[^/]*\.md$/;

/**
 * The task contracts under `root`, in path order, those with broken front matter too. Those of a submodule, or of any
 * other repository inside this one, are for that repository to judge.
 */
export function findContracts(root: string, isOfDisk = true): Contract[] {
  const avoids = (folder: string, isRepository: boolean): boolean => isRepository || !isSearched(folder);
  return filesIn([root], { only: (path) => isMarkdown(path) && !TEMPLATE.test(path), avoids, isOfDisk }).flatMap(
    (path) => {
      if (!entryAt(path, true)?.isFile) return [];
      const bytes = usingFile(path, () => Deno.readFileSync(path));
      const text = collecting([], () => decodeText(bytes));
      return text && isContractText(text) ? [parseContract(text, path)] : [];
    },
  );
}

/** Whether `findContracts` looks at this path from its root. */
export function isSearched(path: string): boolean {
  return !LITTER.test(`${path}/`) && !TEMPLATE.test(path) &&
    !path.split("/").some((name) => NEVER_ENTERED.includes(name) || name === "site-packages");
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
export function rootOf({ path, base, target, tests, children }: Contract): string {
  return treeAround(dirname(path)) ?? folderAround(base, [path, target ?? path, tests ?? path, ...children]);
}
