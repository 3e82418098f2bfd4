/** One copy of the instrumented tree, with a runner that stays loaded in it. */
import { join, relative, resolve } from "node:path";
import type { Tree } from "../../../../app/copies/tree.ts";
import type { TestResult } from "../../../../app/test_runs/model.ts";
import { environmentOf, identified } from "../../../../app/test_runs/run.ts";
import { LineChild } from "../../../../app/system/line_child.ts";
import type { TrialPlan } from "../model.ts";
import { Workspace } from "../workspace.ts";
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
  readonly #workspace: Workspace;
  readonly #scripts: string;
  #child?: LineChild;
  #starts = 0;
  #runs = 0;

  constructor(folder: string, tree: Tree, readonly plan: TrialPlan) {
    Deno.mkdirSync(folder, { recursive: true });
    // Runners give real paths.
    folder = Deno.realPathSync(folder);
    this.#workspace = new Workspace(folder, { ...plan, tree });
    // Runners leave alone what is in a folder of this name.
    this.#scripts = join(folder, "hosts", "node_modules", "oracle");
    Deno.mkdirSync(this.#scripts, { recursive: true });
    for (const [name, text] of Object.entries(FILES)) Deno.writeTextFileSync(join(this.#scripts, name), text);
  }

  /** The request's file is from the root. It starts the runner if there is none. */
  async run(request: Request, seconds: number): Promise<HostAnswer> {
    // A file that one run left could pass for the work of the next.
    this.#workspace.restore();
    if (++this.#runs > RUNS_A_PROCESS) await this.stop();
    if (!this.#child?.isAlive && !await this.#start()) return "lost";
    const file = join(this.#workspace.root, request.file);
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
    return identified(rows, this.#workspace.root, this.#workspace.root);
  }

  async stop(): Promise<void> {
    await this.#child?.stop();
    this.#runs = 0;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  async #start(): Promise<boolean> {
    await this.stop();
    this.#workspace.reset();
    const { suite, tests } = this.plan;
    const folder = this.#workspace.root;
    const cwd = join(folder, suite.folder);
    const files = [...new Set(tests.map(({ file }) => join(folder, file)))];
    const [program, ...args] = LAUNCHERS[suite.runner]!({
      words: suite.words,
      scripts: this.#scripts,
      root: folder,
      files,
    });
    const place = join(this.#workspace.folder, `socket-${this.#starts++}`);
    // A socket's path has to be short.
    const socket = Deno.build.os === "windows" ? join("\\\\.\\pipe", place) : relative(cwd, place);
    Deno.writeTextFileSync(join(this.#scripts, "settings.json"), JSON.stringify({ files, socket }));
    const env = {
      ...this.#workspace.env,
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
