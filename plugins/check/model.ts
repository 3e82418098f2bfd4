import type { Project } from "../../app/project/project.ts";
import type { Rows } from "../../catalogs/check/embedded.ts";
import type { CodeLanguage } from "../../profiles/profile.ts";

/** Lines that were replaced by others. Either list may be empty, and both numbers count from 1. */
export interface Hunk {
  readonly oldLine: number;
  readonly removed: readonly string[];
  readonly newLine: number;
  readonly added: readonly string[];
}

export interface ChangedFile {
  /** From the repository's root, with `/`. For a deleted file, where it was. */
  readonly path: string;
  /** It differs from `path` when git saw a rename. */
  readonly oldPath: string;
  /** With `\n` line ends. Missing on the side where there is no such file, and "" for what is not text. */
  readonly before?: string;
  readonly after?: string;
  readonly kind: "text" | "binary" | "link" | "submodule";
  readonly language?: CodeLanguage;
  /** A test, or a helper, fixture or golden file of the tests. */
  readonly isOfTests: boolean;
  readonly hunks: readonly Hunk[];
  /** The numbers of the lines that are new or altered. */
  readonly addedLines: ReadonlySet<number>;
}

/** The work tree, committed or not, against the point where it left its base. */
export interface Change {
  /** Absolute. */
  readonly root: string;
  /** As the user would name it. */
  readonly base: string;
  /** The commit to compare with. */
  readonly fork: string;
  readonly files: readonly ChangedFile[];
  /** Every file of the work tree that git tracks or would. */
  readonly paths: readonly string[];
  /** Those since the fork, oldest first. */
  readonly commits: ReadonlyArray<{ readonly id: string; readonly author: string; readonly message: string }>;
  /** Any file as it is now, changed or not. */
  read(path: string): string | undefined;
  /** Any file as it was at the fork. */
  readBefore(path: string): string | undefined;
}

/** It runs none of the repository's code. It gives each of its relations, even with no rows. */
export type Sensor = (change: Change, base?: Project) => Rows | Promise<Rows>;
