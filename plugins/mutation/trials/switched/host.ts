/** One copy of the instrumented tree, with a runner that stays loaded in it. */
import { basename, join, resolve } from "node:path";
import { Copy } from "../../../../app/copies/copy.ts";
import { environmentFor } from "../../../../app/copies/environment.ts";
import type { Tree } from "../../../../app/copies/tree.ts";
import type { TestResult } from "../../../../app/test_runs/model.ts";
import { environmentOf, identified } from "../../../../app/test_runs/run.ts";
import { LineChild } from "../../../../app/system/line_child.ts";
import { Scratch } from "../../../../app/system/scratch.ts";
import type { TrialPlan } from "../model.ts";
import { FILES } from "./hosts/embedded.ts";
import { LAUNCHERS } from "./launchers.ts";
import { type FileRun, type HostedTest, PREFIX, type Request } from "./protocol.ts";

/** `timeout` is a run that did not end; `lost` is a runner that died or did not start. */
export type HostAnswer = FileRun | "timeout" | "lost";

const START_SECONDS = 120;
/** Runners keep something of each run, and are started again before that adds up. */
const RUNS_A_PROCESS = 1500;

export class Host {
  /** What the runner last took to start. */
  startSeconds = 0;
  readonly #copy: Copy;
  readonly #scripts: string;
  /** A socket's path has to be short. */
  readonly #temporary = new Scratch("oracle-host-");
  #child?: LineChild;
  #starts = 0;
  #runs = 0;

  constructor(folder: string, tree: Tree, readonly plan: TrialPlan) {
    Deno.mkdirSync(folder, { recursive: true });
    // Runners give real paths.
    folder = Deno.realPathSync(folder);
    this.#copy = new Copy(join(folder, "copy", basename(plan.original.root)), tree);
    // Runners leave alone what is in a folder of this name.
    this.#scripts = join(folder, "hosts", "node_modules", "oracle");
    Deno.mkdirSync(this.#scripts, { recursive: true });
    for (const [name, text] of Object.entries(FILES)) Deno.writeTextFileSync(join(this.#scripts, name), text);
  }

  /** The request's file is from the root. It starts the runner if there is none. */
  async run(request: Request, seconds: number): Promise<HostAnswer> {
    // A file that one run left could pass for the work of the next.
    this.#copy.restore();
    if (++this.#runs > RUNS_A_PROCESS) await this.stop();
    if (!this.#child?.isAlive && !await this.#start()) return "lost";
    const file = join(this.#copy.folder, request.file);
    const reply = await this.#child!.ask(JSON.stringify({ ...request, file }), seconds);
    if (reply.kind === "line") return JSON.parse(reply.text);
    return reply.kind === "timeout" ? "timeout" : "lost";
  }

  /** The tests of one file, in their order, as a plain run names them. */
  results(file: string, tests: readonly HostedTest[]): TestResult[] {
    const rows = tests.map(({ titles, outcome, message, seconds }) => ({
      file,
      name: titles.join(" > "),
      outcome,
      message,
      seconds,
    }));
    return identified(rows, this.#copy.folder, this.#copy.folder);
  }

  async stop(): Promise<void> {
    await this.#child?.stop();
    this.#runs = 0;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    this.#temporary[Symbol.dispose]();
  }

  async #start(): Promise<boolean> {
    await this.stop();
    const { suite, tests, original, targets } = this.plan;
    const { folder } = this.#copy;
    const cwd = join(folder, suite.folder);
    const files = [...new Set(tests.map(({ file }) => join(folder, file)))];
    const [program, ...args] = LAUNCHERS[suite.runner]!({
      words: suite.words,
      scripts: this.#scripts,
      root: folder,
      files,
    });
    const pipes = Deno.build.os === "windows" ? "\\\\.\\pipe" : "";
    const socket = join(pipes, this.#temporary.path, String(this.#starts++));
    Deno.writeTextFileSync(join(this.#scripts, "settings.json"), JSON.stringify({ files, socket }));
    const env = {
      ...environmentFor(folder, original, targets),
      TMPDIR: this.#temporary.path,
      PWD: cwd,
      TS_NODE_TRANSPILE_ONLY: "true",
    };
    this.#child = new LineChild([program.includes("/") ? resolve(cwd, program) : program, ...args], {
      cwd,
      prefix: PREFIX,
      env: environmentOf(suite, { env }, folder),
    });
    const began = performance.now();
    const greeting = await this.#child.ask(undefined, START_SECONDS);
    this.startSeconds = (performance.now() - began) / 1000;
    return greeting.kind === "line";
  }
}
