/** The one listing of a folder's files: from git's index where there is one, and by a walk where there is none. */
import { dirname, join, sep } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { absolute, entryAt, shownPath } from "./files.ts";
import {
  type IndexEntry,
  indexOf,
  isIgnoredByGit,
  isMisnamed,
  isRepository,
  repositoryAround,
  trackedIn,
} from "./git_index.ts";
import { isIgnored, type Rules, rulesOf } from "./ignore_rules.ts";
import { isVirtualEnvironment, NEVER_ENTERED } from "./litter.ts";
import { messages } from "./messages.ts";

export interface Scope {
  /** The files to list, by their path from the folder. */
  only?(path: string): boolean;
  /** The files that would be missed if they could not be looked at. A folder always would. */
  matters?(path: string): boolean;
  /** The folders, and other repositories, to stay out of. */
  avoids?(path: string, isRepository: boolean): boolean;
  /** What was never checked out is not missed: a submodule that is not initialised, or what a sparse checkout omits. */
  readonly isOfDisk?: boolean;
  /** Goes by `.gitignore` alone, as where there is no repository. */
  readonly walks?: boolean;
}

/** A file or folder that is there, or should be, and cannot be looked at. */
export interface Unseen {
  readonly path: string;
  readonly fault: Diagnostic;
  /** Git's id of its content: for a tracked file that cannot be named, while git finds it unchanged. */
  readonly id?: string;
}

export interface Listing {
  /** The stamp of each file and link, by its path from the folder with `/`, in no order. No link to a folder is entered. */
  readonly files: ReadonlyMap<string, string>;
  readonly unseen: readonly Unseen[];
}

/** A folder that is itself ignored is listed all the same. A git that refuses is a `Fault`. */
export function listingOf(folder: string, scope: Scope = {}): Listing {
  const root = absolute(folder);
  const lister = new Lister(root, scope);
  if (scope.walks || !repositoryAround(root)) lister.walk("", rulesAbove(root));
  else {
    lister.askGit("");
    if (isIgnoredByGit(root)) lister.walk("", []);
  }
  return { files: lister.files, unseen: [...lister.unseen.values()] };
}

/** While it stays the same, so does the content. */
export function stampOf({ size, ino, mtime, ctime }: Deno.FileInfo): string {
  return [size, ino, mtime?.getTime(), ctime?.getTime()].join();
}

/** `folder` and those above it, nearest first, as far as the top of its repository or else of the disk. */
export function foldersUp(folder: string): string[] {
  const isTop = folder === dirname(folder) || entryAt(join(folder, ".git"));
  return isTop ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

function rulesAbove(folder: string): Rules[] {
  const above = foldersUp(folder).slice(1).reverse(), inRepository = entryAt(join(above[0] ?? folder, ".git"));
  // With no repository, only what is at or under the current folder can be meant for this tree.
  const rules = above.filter((each) => inRepository || (each + sep).startsWith(absolute(".") + sep)).flatMap(rulesOf);
  return isIgnored(folder, true, rules) ? [] : rules;
}

const under = (folder: string, name: string): string => folder && name !== "." ? `${folder}/${name}` : folder || name;
const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** `gone` is also one that became a link, through which git sees nothing. */
type FolderState = "plain" | "gone" | "left out";

class Lister {
  readonly files = new Map<string, string>();
  readonly unseen = new Map<string, Unseen>();
  readonly #folders = new Map<string, FolderState>([["", "plain"]]);
  readonly #installed = new Map<string, boolean>([["", false]]);
  readonly #prefix: string;

  constructor(readonly root: string, readonly scope: Scope) {
    this.#prefix = join(root, sep);
  }

  askGit(folder: string): void {
    const { entries, closed } = indexOf(this.#at(folder));
    for (const entry of entries) this.#take(folder, entry);
    this.#vouch(folder, entries.filter(({ path, id }) => id && isMisnamed(path)));
    for (const [name, reason] of closed) {
      const path = under(folder, name);
      if (this.#stateOf(folderOf(path)) !== "plain" || this.scope.avoids?.(path, false)) continue;
      if (this.#isInstalled(folderOf(path))) continue;
      this.#miss(path, reason);
    }
  }

  walk(folder: string, inherited: readonly Rules[]): void {
    let entries: Deno.DirEntry[];
    try {
      entries = [...Deno.readDirSync(this.#at(folder))];
    } catch (error) {
      return this.#miss(folder, reasonOf(error));
    }
    const rules = [...inherited, ...rulesOf(this.#at(folder))];
    for (const { name, isDirectory } of entries) {
      const path = under(folder, name);
      if (NEVER_ENTERED.includes(name) || isIgnored(this.#at(path), isDirectory, rules)) continue;
      if (isDirectory) this.#walkInto(path, rules);
      else if (this.scope.only?.(path) !== false) this.#add(path);
    }
  }

  #walkInto(path: string, rules: readonly Rules[]): void {
    if (this.scope.avoids?.(path, entryAt(join(this.#at(path), ".git")) !== undefined)) return;
    if (!this.scope.walks && isRepository(this.#at(path))) this.askGit(path);
    else if (!this.#isInstalled(path)) this.walk(path, rules);
  }

  #take(folder: string, entry: IndexEntry): void {
    const path = under(folder, entry.path);
    if (!entry.isRepository && this.scope.only?.(path) === false) return;
    const state = this.#stateOf(folderOf(path));
    if (state === "left out" || (!entry.id && this.#isInstalled(folderOf(path)))) return;
    if (entry.isSparse && !entryAt(this.#at(path))) this.#missSparse(path, entry);
    else if (state === "gone") return;
    else if (entry.isRepository) this.#enter(path === "." ? "" : path);
    else this.#add(path);
  }

  /** Git can open what we cannot name. */
  #vouch(folder: string, misnamed: readonly IndexEntry[]): void {
    if (misnamed.length === 0) return;
    const [modified, deleted] = (["modified", "deleted"] as const).map((state) => trackedIn(this.#at(folder), state));
    for (const [name, alike] of Map.groupBy(misnamed, ({ path }) => path)) {
      const unseen = this.unseen.get(under(folder, name));
      if (!unseen || alike[0].isRepository) continue;
      if (deleted.has(name) && alike.length === 1) this.unseen.delete(unseen.path);
      else if (!modified.has(name)) this.unseen.set(unseen.path, { ...unseen, id: alike.map(({ id }) => id).join() });
    }
  }

  #enter(path: string): void {
    const at = this.#at(path);
    if (this.scope.avoids?.(path, true) || this.#stateOf(path) === "gone") return;
    if (isRepository(at)) return this.askGit(path);
    this.walk(path, []);
    const isEmpty = !this.unseen.has(path) && [...Deno.readDirSync(at)].length === 0;
    if (isEmpty && !this.scope.isOfDisk) this.unseen.set(path, { path, fault: messages.noSubmodule(shownPath(at)) });
  }

  #add(path: string): void {
    try {
      const entry = Deno.lstatSync(this.#at(path));
      if (entry.isFile || entry.isSymlink) this.files.set(path, stampOf(entry));
    } catch (error) {
      if (isGone(error, path) || this.scope.matters?.(path) === false) return;
      this.#miss(path, reasonOf(error));
    }
  }

  #miss(path: string, reason: string): void {
    const shown = shownPath(this.#at(path));
    this.unseen.set(path, { path, fault: isMisnamed(path) ? messages.unnamed(shown) : messages.unseen(shown, reason) });
  }

  /** Said once for the outermost folder that is missing. */
  #missSparse(file: string, { isRepository }: IndexEntry): void {
    const { isOfDisk, matters, avoids } = this.scope;
    if (isOfDisk || (isRepository ? avoids?.(file, true) : matters?.(file) === false)) return;
    let path = file;
    while (this.#stateOf(folderOf(path)) === "gone") path = folderOf(path);
    if (!this.unseen.has(path)) this.unseen.set(path, { path, fault: messages.sparse(shownPath(this.#at(path))) });
  }

  #stateOf(folder: string): FolderState {
    if (!this.#folders.has(folder)) this.#folders.set(folder, this.#readState(folder));
    return this.#folders.get(folder)!;
  }

  #readState(folder: string): FolderState {
    const above = this.#stateOf(folderOf(folder));
    if (above === "left out" || this.scope.avoids?.(folder, false)) return "left out";
    try {
      if (above === "gone" || !Deno.lstatSync(this.#at(folder)).isDirectory) return "gone";
    } catch (error) {
      if (isGone(error, folder)) return "gone";
    }
    return "plain";
  }

  /** Whether it is a virtual environment, or inside one. */
  #isInstalled(folder: string): boolean {
    if (!this.#installed.has(folder)) {
      this.#installed.set(folder, this.#isInstalled(folderOf(folder)) || isVirtualEnvironment(this.#at(folder)));
    }
    return this.#installed.get(folder)!;
  }

  #at(path: string): string {
    return path === "" ? this.root : this.#prefix + (sep === "/" ? path : path.replaceAll("/", sep));
  }
}

/** A name that was not UTF-8 is not found either, and yet its file may be there. */
function isGone(error: unknown, path: string): boolean {
  return error instanceof Error && ["NotFound", "NotADirectory"].includes(error.name) && !isMisnamed(path);
}

function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/ \(os error.*/s, "");
}
