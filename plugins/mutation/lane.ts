/** One copy of the tree, in which the test command runs with some files changed. */
import fs from "node:fs";
import { basename, join } from "node:path";
import { Copy } from "../../app/copies/copy.ts";
import { environmentFor } from "../../app/copies/environment.ts";
import type { Tree } from "../../app/copies/tree.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { entryAt } from "../../app/system/files.ts";
import { removeTree } from "../../app/system/scratch.ts";
import { inShell, supervise, type Supervised } from "../../app/system/supervise.ts";
import { BytecodeWatch } from "./bytecode.ts";
import { junitFailure, type Printed } from "./compiled.ts";
import type { Limits, Outcome } from "./model.ts";
import type { Mutant, Target } from "./targets.ts";
import { PROBE_LINE } from "./variants.ts";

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

export interface Trial extends Printed {
  readonly outcome: Outcome;
  /** All that was kept of both streams. */
  readonly output: string;
  /** The lines that probes reported. */
  readonly probed: ReadonlySet<string>;
}

const KEPT_CHARACTERS = 16384, LEAST_FREE_BYTES = 256 << 20;

export class Lane {
  /** Where probes write. */
  readonly sink: string;
  readonly targets: readonly Target[];
  readonly bytecode = new BytecodeWatch();
  runs = 0;
  readonly #copy: Copy;
  readonly #temporary: string;

  constructor(folder: string, readonly harness: Harness) {
    this.#copy = new Copy(join(folder, "copy", basename(harness.original.root)), harness.snapshot);
    this.#temporary = join(folder, "tmp");
    this.sink = join(folder, "probes");
    this.targets = harness.targets;
  }

  async run(changes: ReadonlyMap<Target, Uint8Array>, seconds = this.harness.limits.baselineSeconds): Promise<Trial> {
    const { original, targets, command, cwd, limits } = this.harness, { folder } = this.#copy;
    this.#copy.restore();
    for (const [{ path }, bytes] of changes) this.#copy.write(path, bytes);
    [this.#temporary, this.sink].forEach(removeTree);
    Deno.mkdirSync(this.#temporary);
    this.runs++;
    const ran = await supervise(typeof command === "string" ? inShell(command) : command, {
      cwd: join(folder, cwd),
      env: {
        ...environmentFor(folder, original, targets),
        // One failing test settles a mutant.
        PYTEST_ADDOPTS: `-x ${environmentVariable("PYTEST_ADDOPTS") ?? ""}`,
        TMPDIR: this.#temporary,
        PWD: join(folder, cwd),
      },
      seconds,
      outputLimit: limits.outputKiB * 1024,
      memoryLimit: limits.memoryMiB * 2 ** 20,
    });
    for (const { path, language } of targets) if (language === "python") this.bytecode.look(folder, path);
    const printed = ran.stdout + ran.stderr, written = entryAt(this.sink) ? Deno.readTextFileSync(this.sink) : "";
    const output = printed.replace(PROBE_LINE, "").replaceAll(folder, original.root);
    const outcome = { ...this.#stateOf(ran), codigo_salida: ran.code, ...keptOutput(output, ran.isTruncated) };
    const hasJava = targets.some(({ language }) => language === "java");
    const reportsFailure = hasJava ? junitFailure(folder, this.harness.snapshot.root) : undefined;
    return { outcome, output, reportsFailure, probed: new Set(`${printed}\n${written}`.match(PROBE_LINE)) };
  }

  #stateOf({ ending, code, isOverMemory }: Supervised): Pick<Outcome, "estado" | "causa"> {
    if (ending === "timeout") return { estado: "timeout", causa: "" };
    if (isOverMemory) return { estado: "error_arnes", causa: "memoria" };
    if (code === 0) return { estado: "pasaron", causa: "" };
    if (!this.harness.limits.failureCodes.includes(code)) return { estado: "error_arnes", causa: "" };
    return isDiskFull(this.harness.snapshot.root)
      ? { estado: "error_arnes", causa: "disco" }
      : { estado: "tests_fallaron", causa: "" };
  }
}

export function keptOutput(output: string, isTruncated = false): Pick<Outcome, "salida" | "salida_truncada"> {
  const half = KEPT_CHARACTERS / 2;
  const isLong = output.length > KEPT_CHARACTERS;
  const salida = isLong ? `${output.slice(0, half - 1)}…${output.slice(-half)}` : output;
  return { salida: salida.toWellFormed(), salida_truncada: isLong || isTruncated };
}

/** Then a test may fail for that alone. */
export function isDiskFull(folder: string): boolean {
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize < LEAST_FREE_BYTES;
}
