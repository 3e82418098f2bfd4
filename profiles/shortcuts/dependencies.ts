/** Whether a project accounts for what it imports. */

/** Paths are from the root, with `/`. */
export interface SourceTree {
  readonly paths: readonly string[];
  read(path: string): string | undefined;
}

export interface Undeclared {
  readonly name: string;
  /** The nearest of those that were read. */
  readonly manifest: string;
}

/** Nothing for what is standard, the project's own or declared, and where no manifest could declare it. */
export type FindUndeclared = (file: string, specifier: string) => Undeclared | undefined;

/** Nearest first, each with its final `/`; the root is empty. */
export function foldersAbove(path: string): string[] {
  const names = path.split("/").slice(0, -1);
  return [...names.map((_, i) => `${names.slice(0, names.length - i).join("/")}/`), ""];
}
