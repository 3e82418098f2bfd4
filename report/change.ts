/** A change as the HTML page shows it. No text here holds a secret. */
import type { Message } from "../core/diagnostic.ts";

export interface ShownChange {
  /** The repository's folder, which no page may give away. */
  readonly root: string;
  readonly base: string;
  readonly fork: string;
  /** What was run, such as the tests. */
  readonly runs: readonly Message[];
  readonly hasMutants: boolean;
  readonly unseen: readonly Message[];
  /** How to accept a finding. */
  readonly hints: readonly Message[];
  /** Worst first. */
  readonly findings: readonly ChangeFinding[];
  /** Those with findings first. */
  readonly files: readonly ShownFile[];
}

export interface ChangeFinding {
  readonly measure: string;
  readonly weight: "fails" | "unjudged" | "shadowed" | "advice" | "accepted";
  readonly reason: Message;
  /** The name by which it can be accepted. */
  readonly rule?: string;
  /** "" for what has no place. */
  readonly file: string;
  readonly line?: number;
  readonly proof: ReadonlyArray<readonly [field: Message, value: Message]>;
  /** Shows it again. */
  readonly command?: Message;
  /** Who accepted it, and why. */
  readonly acceptance?: Message;
}

export interface ShownFile {
  readonly path: string;
  readonly oldPath: string;
  /** An `unchanged` one is there for its findings. */
  readonly state: "added" | "deleted" | "modified" | "renamed" | "unchanged";
  /** Why it has no rows. */
  readonly withheld?: "binary" | "submodule" | "secrets";
  readonly added: number;
  readonly removed: number;
  readonly rows: readonly DiffRow[];
  /** Positions in `findings` of those that stand at no row. */
  readonly findings: readonly number[];
}

export type DiffRow = DiffLine | DiffGap;

export interface DiffLine {
  readonly kind: "same" | "added" | "removed";
  readonly oldLine?: number;
  readonly newLine?: number;
  readonly text: string;
  /** Positions in `findings`. */
  readonly findings?: readonly number[];
}

/** Lines that are left out, of which `changed` were added or removed. */
export interface DiffGap {
  readonly kind: "gap";
  readonly lines: number;
  readonly changed: number;
}
