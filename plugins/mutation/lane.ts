/** One copy of the tree, in which the test command runs with some files changed. */
import { join } from "node:path";
import type { Tree } from "../../app/copies/tree.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { inShell, supervise, type Supervised } from "../../app/system/supervise.ts";
import { BytecodeWatch } from "./bytecode.ts";
import { junitFailure, type Printed } from "./compiled.ts";
import type { Outcome } from "./model.ts";
import { isDiskFull, keptOutput } from "./outcomes.ts";
import type { Harness } from "./prepared.ts";
import { type Changes, Workspace } from "./trials/workspace.ts";

export interface CommandRun extends Printed {
  readonly outcome: Outcome;
  /** All that was kept of both streams. */
  readonly output: string;
  /** The lines that probes reported. */
  readonly probed: ReadonlySet<string>;
  readonly testsByProbe: ReadonlyMap<string, ReadonlySet<string>>;
}

export class Lane extends Workspace<Harness & { readonly tree: Tree }> {
  readonly bytecode = new BytecodeWatch();
  runs = 0;

  constructor(folder: string, readonly harness: Harness) {
    super(folder, { ...harness, tree: harness.snapshot });
  }

  async run(changes: Changes, seconds = this.harness.limits.baselineSeconds): Promise<CommandRun> {
    const { snapshot, targets, command, cwd, limits } = this.harness;
    this.reset(changes);
    this.runs++;
    const ran = await supervise(typeof command === "string" ? inShell(command) : command, {
      cwd: join(this.root, cwd),
      env: {
        ...this.env,
        // One failing test settles a mutant.
        PYTEST_ADDOPTS: `-x ${environmentVariable("PYTEST_ADDOPTS") ?? ""}`,
        PWD: join(this.root, cwd),
      },
      seconds,
      outputLimit: limits.outputKiB * 1024,
      memoryLimit: limits.memoryMiB * 2 ** 20,
    });
    for (const { path, language } of targets) if (language === "python") this.bytecode.look(this.root, path);
    const printed = ran.stdout + ran.stderr;
    const output = this.shown(printed);
    // The limit is already on each stream.
    const kept = { ...keptOutput(output, Infinity), ...ran.isTruncated && { salida_truncada: true } };
    const hasJava = targets.some(({ language }) => language === "java");
    return {
      outcome: { ...this.#stateOf(ran), codigo_salida: ran.code, ...kept },
      output,
      reportsFailure: hasJava ? junitFailure(this.root, snapshot.root) : undefined,
      probed: this.probed(printed),
      testsByProbe: this.testsByProbe(),
    };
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
