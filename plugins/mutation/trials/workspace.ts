import { basename, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor } from "../../../app/copies/environment.ts";
import { textOrNothing } from "../../../app/system/files.ts";
import { removeTree } from "../../../app/system/scratch.ts";
import type { Target } from "../targets.ts";
import { type Listener, PROBE_LINE } from "../variants.ts";
import type { TrialPlan } from "./model.ts";

/** The bytes that stand in for some targets during one run. */
export type Changes = ReadonlyMap<Target, Uint8Array>;

/** One copy of the plan's tree under `folder`, with its own temporary folder and a file for probes to write to. */
export class Workspace<Plan extends Pick<TrialPlan, "tree" | "original" | "targets"> = TrialPlan> implements Listener {
  readonly root: string;
  readonly sink: string;
  readonly targets: readonly Target[];
  /** What a run in it needs. */
  readonly env: Readonly<Record<string, string>>;
  readonly #copy: Copy;

  constructor(readonly folder: string, readonly plan: Plan) {
    this.root = join(folder, "copy", basename(plan.original.root));
    this.sink = join(folder, "probes");
    this.targets = plan.targets;
    this.env = { ...environmentFor(this.root, plan.original, plan.targets), TMPDIR: join(folder, "tmp") };
    this.#copy = new Copy(this.root, plan.tree);
  }

  /** Puts back the copy alone, for a runner that stays loaded and keeps its own files in the temporary folder. */
  restore(): void {
    this.#copy.restore();
  }

  /** Undoes whatever the last run did, and makes the changes. */
  reset(changes: Changes = new Map()): void {
    this.#copy.restore();
    for (const [{ path }, bytes] of changes) this.#copy.write(path, bytes);
    [this.env.TMPDIR, this.sink].forEach(removeTree);
    Deno.mkdirSync(this.env.TMPDIR);
  }

  /** The lines that probes wrote, or printed where they could not write. */
  probed(output: string): Set<string> {
    return new Set(`${output}\n${textOrNothing(this.sink)}`.match(PROBE_LINE));
  }

  /** By a probe's line, the tests that it named. Those of Go, Rust and Java name one. */
  testsByProbe(): Map<string, Set<string>> {
    const found = new Map<string, Set<string>>();
    for (const [, probe, test] of textOrNothing(this.sink).matchAll(/^(\S+) (.+)$/gm)) {
      found.getOrInsertComputed(probe, () => new Set()).add(test);
    }
    return found;
  }

  /** As it would read had it been printed in the user's tree, and with no colour, which a variable can force. */
  shown(output: string): string {
    return stripVTControlCharacters(output).replace(PROBE_LINE, "").replaceAll(this.root, this.plan.original.root);
  }
}
