/** What an external linter is to us, and what it answers. */

export interface Lint {
  /** Absolute, or from the root. */
  readonly path: string;
  readonly line: number;
  readonly code: string;
  /** `error`, unless the tool says otherwise. */
  readonly severity?: string;
  readonly message: string;
}

export interface Linted {
  /** How many files it looked at, once its own exclusions were applied. */
  readonly checked: number;
  readonly lints: readonly Lint[];
}

/** Runs the tool with these words before the files, and gives its output. */
export type Ask = (words: readonly string[]) => Promise<{ stdout: string; stderr: string; code: number }>;

interface Program {
  readonly program: string;
  /** Where a project installs it, from the root. These come before the PATH. */
  readonly folders: readonly string[];
  readonly extensions: readonly string[];
  /** `--version` unless given. */
  readonly asksVersion?: readonly string[];
  /** The program may be there without it. */
  readonly isSubcommand?: boolean;
  /** The exit codes, besides 0, with which it still answers. Unless given, 1: it has findings. */
  readonly exits?: readonly number[];
}

/** Either function throws when the answer is not the tool's JSON. */
export type LinterTool =
  | Program & { lint(ask: Ask, args: readonly string[]): Promise<Linted> }
  | Program & {
    /** Here `ask` adds no files. `files` and `root` are absolute, with links followed. */
    lintProject(ask: Ask, args: readonly string[], files: readonly string[], root: string): Promise<Linted>;
  };
