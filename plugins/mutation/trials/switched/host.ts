/** One copy of the instrumented tree, with a runner that stays loaded in it. */
import { basename, join } from "node:path";
import { Copy } from "../../../../app/copies/copy.ts";
import { environmentFor } from "../../../../app/copies/environment.ts";
import type { Tree } from "../../../../app/copies/tree.ts";
import { LineChild } from "../../../../app/system/line_child.ts";
import { Scratch } from "../../../../app/system/scratch.ts";
import type { TrialPlan } from "../model.ts";
import { FILES } from "./hosts/embedded.ts";
import type { Launcher } from "./launchers.ts";
import { type FileRun, PREFIX, type Request } from "./protocol.ts";

/** `timeout` is a run that did not end; `lost` is a runner that died or did not start. */
export type HostAnswer = FileRun | "timeout" | "lost";

const START_SECONDS = 120;
/** Runners keep something of each run, and are started again before that adds up. */
const RUNS_A_PROCESS = 1500;

export class Host {
  readonly #copy: Copy;
  readonly #scripts: string;
  /** A socket's path has to be short. */
  readonly #temporary = new Scratch("oracle-host-");
  #child?: LineChild;
  #starts = 0;
  #runs = 0;

  constructor(folder: string, tree: Tree, readonly plan: TrialPlan, readonly launcher: Launcher) {
    this.#copy = new Copy(join(folder, "copy", basename(plan.original.root)), tree);
    // Runners leave alone what is in a folder of this name.
    this.#scripts = join(folder, "hosts", "node_modules", "oracle");
    Deno.mkdirSync(this.#scripts, { recursive: true });
    for (const [name, text] of Object.entries(FILES)) Deno.writeTextFileSync(join(this.#scripts, name), text);
  }

  /** Undoes what the tests wrote, since a file that one run left could pass for the work of the next. */
  restore(): void {
    this.#copy.restore();
  }

  /** The request's file is from the root. It starts the runner if there is none. */
  async run(request: Request, seconds: number): Promise<HostAnswer> {
    if (++this.#runs > RUNS_A_PROCESS && !request.keepsModules) await this.stop();
    if (!this.#child?.isAlive && !await this.#start()) return "lost";
    const file = join(this.#copy.folder, request.file);
    const reply = await this.#child!.ask(JSON.stringify({ ...request, file }), seconds);
    if (reply.kind === "line") return JSON.parse(reply.text);
    return reply.kind === "timeout" ? "timeout" : "lost";
  }

  /** A message as it would read in the user's tree. */
  shown(message: string): string {
    return message.replaceAll(this.#copy.folder, this.plan.original.root);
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
    const { words, args, env } = this.launcher({ scripts: this.#scripts, files });
    const pipes = Deno.build.os === "windows" ? "\\\\.\\pipe" : "";
    const socket = join(pipes, this.#temporary.path, String(this.#starts++));
    const settings = join(this.#scripts, "settings.json");
    Deno.writeTextFileSync(settings, JSON.stringify({ args, files, socket }));
    this.#child = new LineChild(words, {
      cwd,
      prefix: PREFIX,
      env: { ...environmentFor(folder, original, targets), ...suite.env, ...env, TMPDIR: this.#temporary.path, PWD: cwd },
    });
    return (await this.#child.ask(undefined, START_SECONDS)).kind === "line";
  }
}
