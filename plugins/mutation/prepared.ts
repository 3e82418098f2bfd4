/** What a round has in hand before anything runs. */
import type { Tree } from "../../app/copies/tree.ts";
import type { Limits } from "./model.ts";
import type { Mutant, Target } from "./targets.ts";

export interface Harness {
  /** The user's tree. */
  readonly original: Tree;
  /** Our copy of it, which nothing runs in, so that edits made during the round stay out of it. */
  readonly snapshot: Tree;
  readonly targets: readonly Target[];
  readonly command: string | readonly string[];
  /** From the root. */
  readonly cwd: string;
  readonly limits: Limits;
}

export interface Prepared {
  readonly harness: Harness;
  readonly totalSites: number;
  /** How many more `--operators all` has. */
  readonly widerSites: number;
  /** Of all the shards. */
  readonly chosen: readonly Mutant[];
  readonly reasons: ReadonlyMap<string, string>;
  /** Shards aside. */
  readonly isPartial: boolean;
}
