/** One copy of the tree, with a test runner held in it by `host.py`. */
import { delimiter, join } from "node:path";
import { physicalPath } from "../../../../app/system/containment.ts";
import { environmentVariable } from "../../../../app/system/environment.ts";
import { textOrNothing } from "../../../../app/system/files.ts";
import { makeFolder } from "../../../../app/system/writing.ts";
import { LineChild } from "../../../../app/system/line_child.ts";
import type { TestOutcome } from "../../../../app/test_runs/model.ts";
import { chosenByFile } from "../../../../app/test_runs/names.ts";
import { environmentOf } from "../../../../app/test_runs/run.ts";
import type { Usage } from "../model.ts";
import { controlLimit } from "../time_limits.ts";
import type { Changes, Workspace } from "../workspace.ts";
import { hostWords } from "./package.ts";

/** A `cold` fork loads the project anew. A `warm` one has it loaded already, and takes `change` from the disk. */
export interface Request {
  readonly kind: "cold" | "warm";
  /** By their places among the plan's tests, in the order to run them. */
  readonly tests: readonly number[];
  readonly seconds: number;
  readonly processorSeconds: number;
  readonly records?: boolean;
  /** The names of the only test functions that a cold fork need collect. */
  readonly functions?: readonly string[];
  readonly change?: { readonly path: string; readonly first: number; readonly last: number };
}

export interface Row {
  /** -1 for what is none of the plan's tests. */
  readonly number: number;
  readonly name: string;
  readonly outcome: TestOutcome;
  readonly message: string;
  readonly seconds: number;
  readonly trace: ReadonlyArray<readonly [file: string, line: number, name: string]>;
}

type Event = Row | { readonly collected: true } | { readonly unable: true } | { readonly finished: true } | {
  readonly usage: readonly Usage[] | null;
};

interface Reply {
  readonly limit: "" | "timeout" | "memory";
  readonly events: readonly Event[];
  readonly code: number;
  readonly seconds: number;
}

export interface Forked extends Omit<Reply, "events"> {
  readonly rows: readonly Row[];
  readonly hasCollected: boolean;
  readonly output: string;
  /** On import, and in the tests. */
  readonly usage?: readonly Usage[];
}

const PREFIX = "@oracle-warm:";
const OUTPUT_KEPT = 1 << 16;

export class WarmLane {
  #child?: LineChild;
  #isHeld?: Promise<boolean>;
  #isCollected?: Promise<boolean>;
  readonly #output: string;

  /**
   * `library` is the folder that `writePackage` wrote to. A cautious lane holds pytest before it is configured, and
   * gives each test a set-up of its own.
   */
  constructor(readonly workspace: Workspace, readonly library: string, readonly isCautious: boolean) {
    this.#output = join(workspace.folder, "output");
  }

  /** Gives nothing if this kind of fork cannot run the request. */
  async run(request: Request, changes?: Changes): Promise<Forked | undefined> {
    const { workspace } = this;
    if (!await (this.#isHeld ??= this.#start())) return undefined;
    if (request.kind === "warm" && !await (this.#isCollected ??= this.#collect())) return undefined;
    workspace.reset(changes);
    const reply = await this.#ask<Reply>({ ...request, memoryBytes: workspace.plan.memoryBytes ?? 0 }, request.seconds);
    if (!reply || reply.events.some((event) => "unable" in event)) return undefined;
    return {
      ...reply,
      rows: reply.events.filter((event) => "outcome" in event),
      hasCollected: reply.events.some((event) => "collected" in event),
      usage: reply.events.find((event) => "usage" in event)?.usage ?? undefined,
      output: workspace.shown(textOrNothing(this.#output).slice(-OUTPUT_KEPT)),
    };
  }

  async stop(): Promise<void> {
    await this.#child?.stop();
  }

  async #start(): Promise<boolean> {
    const { workspace, library } = this;
    const { root, sink, plan } = workspace;
    workspace.reset();
    const settings = {
      root,
      sink,
      prefix: PREFIX,
      isCautious: this.isCautious,
      output: this.#output,
      tracedRoots: plan.tracesUsage ? [root, plan.original.root].map(physicalPath) : null,
      compiled: join(workspace.folder, "compiled"),
      targets: plan.targets.map(({ path }) => join(root, path)),
      tests: plan.tests.map(({ file, name }) => [join(root, file), name]),
      only: plan.isWholeSuite ? null : Object.fromEntries(chosenByFile(plan.tests, root)),
    };
    const ORACLE_WARM = join(workspace.folder, "settings.json");
    makeFolder(settings.compiled);
    Deno.writeTextFileSync(ORACLE_WARM, JSON.stringify(settings));
    const cwd = join(root, plan.suite.folder);
    const env = environmentOf(plan.suite, workspace, root);
    const PYTHONPATH = [env.PYTHONPATH ?? (environmentVariable("PYTHONPATH") || []), library].flat().join(delimiter);
    const options = { cwd, env: { ...env, PYTHONPATH, ORACLE_WARM }, prefix: PREFIX };
    this.#child = new LineChild(hostWords(plan.suite, cwd), options);
    return await this.#ask<boolean>(undefined) ?? false;
  }

  async #collect(): Promise<boolean> {
    this.workspace.reset();
    return await this.#ask<unknown>({ kind: "collect" }) === true;
  }

  /** The host keeps the time of its forks. Ours is for a host that hangs. */
  async #ask<T>(request: object | undefined, seconds = 0): Promise<T | undefined> {
    const reply = await this.#child!.ask(request && JSON.stringify(request), seconds + controlLimit([]));
    return reply.kind === "line" ? JSON.parse(reply.text) ?? undefined : undefined;
  }
}
