/** The Oracle project as it was at the fork, so that a change cannot excuse itself. */
import { basename, dirname, join, posix, resolve } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { readConfig } from "../../app/project/config.ts";
import { CONFIG_FILE, FOLDERS, isProject, namedProject } from "../../app/project/locate.ts";
import { openProject, type Project } from "../../app/project/project.ts";
import { rulesMention } from "../../app/project/sources.ts";
import { SCALARS_FILES, scalarsFileIn } from "../../app/project/workspace.ts";
import { bindCall } from "../../app/system/call.ts";
import { isInside, physicalPath, within } from "../../app/system/containment.ts";
import { entryAt, relativePath, usingFile } from "../../app/system/files.ts";
import { makeFolder } from "../../app/system/writing.ts";
import { filesAt } from "../../app/system/git.ts";
import { Scratch } from "../../app/system/scratch.ts";
import { CATALOG } from "../../catalogs/check/embedded.ts";
import { CATALOG as COMPLEXITY } from "../../catalogs/complexity/embedded.ts";
import type { Change } from "./model.ts";

const MARKS = [CONFIG_FILE, ...FOLDERS.measures];
const RULES = [...MARKS, ...FOLDERS.macros, ...FOLDERS.relations, ...SCALARS_FILES];

/**
 * None if there was no project at the fork, or if its rules do not bear on the check. Its `root` is a throwaway
 * folder, unless it lies outside the repository, where no change reaches it.
 */
export async function baseProject(change: Change, context: Context): Promise<(Project & Disposable) | undefined> {
  const isNamed = namedProject(context.given(ON_A_PROJECT).project) !== undefined;
  const named = isNamed ? context.projectRootIfAny() : undefined;
  const start = physicalPath(named ?? context.root);
  if (isInside(change.root, start)) {
    const nearest = relativePath(change.root, start) || ".";
    for (const folder of named === undefined ? foldersUpFrom(nearest) : [nearest]) {
      if (!mayHaveBeenAProject(change, folder)) continue;
      const rules = await filesAtFork(change, RULES.map((name) => posix.join(folder, name)));
      if ([...rules.keys()].some((path) => isMarkOf(folder, path))) return await reopen(change, folder, rules, context);
    }
  }
  const present = context.projectRootIfAny();
  const isOutside = present !== undefined && !isInside(change.root, physicalPath(present));
  return isOutside && bearsOnTheCheck(present) ? await openProject(present, context.openOptions()) : undefined;
}

function foldersUpFrom(folder: string): string[] {
  return folder === "." ? ["."] : [folder, ...foldersUpFrom(posix.dirname(folder))];
}

function isMarkOf(folder: string, path: string): boolean {
  return MARKS.some((name) => `${path}/`.startsWith(`${posix.join(folder, name)}/`));
}

/** It spares most repositories a call to git. */
function mayHaveBeenAProject({ root, files }: Change, folder: string): boolean {
  return isProject(join(root, folder)) || files.some(({ oldPath }) => isMarkOf(folder, oldPath));
}

function filesAtFork({ root, fork }: Change, paths: readonly string[]): Promise<Map<string, Uint8Array>> {
  return filesAt(root, fork, paths.map((path) => `:(literal)${path}`));
}

function bearsOnTheCheck(root: string): boolean {
  const names = [CATALOG, COMPLEXITY].flatMap(({ measures, relations }) => [
    ...Object.keys(relations),
    ...Object.keys(measures).map((path) => basename(path, ".oracle")),
  ]);
  return rulesMention(root, [...names, '"comprobar"', '"check"']);
}

async function reopen(
  change: Change,
  folder: string,
  rules: ReadonlyMap<string, Uint8Array>,
  context: Context,
): Promise<Project | undefined> {
  const scratch = new Scratch("oracle-base-");
  // As deep as the repository, so that a library's path may climb out of it and still be in the scratch folder.
  const top = join(scratch.path, change.root.replace(":", ""));
  const root = join(top, folder);
  const open = async (): Promise<Project | undefined> => {
    writeAll(top, rules);
    if (!bearsOnTheCheck(root)) return undefined;
    const options = context.openOptions();
    // The scalars may import any file of the project.
    if (options.runScalars && scalarsFileIn(root)) writeAll(top, await filesAtFork(change, [folder]));
    await addLibraries(change, folder, top);
    return await openProject(root, options);
  };
  let project: Project | undefined;
  try {
    // With `top` as the call's root, a file is named by its path in the repository.
    project = await bindCall({ root: top, signal: context.signal }, open);
  } finally {
    if (!project) scratch[Symbol.dispose]();
  }
  if (!project) return undefined;
  const closeScalars = project.close;
  const close = (): void => {
    closeScalars();
    scratch[Symbol.dispose]();
  };
  return { ...project, close, [Symbol.dispose]: close };
}

/** Those that git holds are taken from the fork, and those that are installed are linked. */
async function addLibraries(change: Change, folder: string, top: string): Promise<void> {
  const { libraries, libraryFolders } = await readConfig(join(top, folder));
  if (libraries.length === 0) return;
  for (const written of [...libraryFolders, ".venv"]) {
    const present = resolve(change.root, folder, written);
    const copy = resolve(top, folder, written);
    const path = within(change.root, present);
    if (path !== undefined) writeAll(top, await filesAtFork(change, [path || "."]));
    if (entryAt(copy) || !entryAt(present)) continue;
    makeFolder(dirname(copy));
    usingFile(copy, () => Deno.symlinkSync(present, copy, { type: "junction" }));
  }
}

function writeAll(top: string, files: ReadonlyMap<string, Uint8Array>): void {
  for (const [name, bytes] of files) {
    const path = join(top, name);
    makeFolder(dirname(path));
    usingFile(path, () => Deno.writeFileSync(path, bytes));
  }
}
