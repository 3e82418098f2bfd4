/** The one way in which a channel runs the agent: a run at a time, under the operator's flags. */
import type { InputOf } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import type { Project } from "../../../app/project/project.ts";
import { keyHider, type Provider } from "../../../app/providers/mod.ts";
import { bindCall } from "../../../app/system/call.ts";
import { Fault, type Lang } from "../../../core/diagnostic.ts";
import type { SERVICE } from "../input.ts";
import { messages, summaries } from "../messages.ts";
import { optionsOf, providerOf } from "../options.ts";
import { runObjective } from "../run.ts";
import { type AgentOptions, settingsOf } from "../settings.ts";
import { Archive } from "../store/archive.ts";
import { configFolders, dataFolder } from "../store/places.ts";
import { faultText } from "../tools/perform.ts";
import { LiveRun } from "./live_run.ts";
import type { RunResult } from "./result.ts";

export interface RunRequest {
  readonly objective: string;
  readonly attachments?: AgentOptions["attachments"];
  /** The service's unless given. */
  readonly lang?: Lang;
}

export type FinishListener = (result: RunResult) => void | Promise<void>;

export class Busy extends Fault {
  constructor() {
    super(messages.busy());
  }
}

export class RunService implements AsyncDisposable {
  /** The folder of the archive and the skills. */
  readonly data: string;
  readonly #listeners: FinishListener[] = [];
  readonly #announcements = new Set<Promise<void>>();
  #current?: LiveRun;

  private constructor(
    readonly options: AgentOptions,
    private readonly provider: () => Provider,
    private readonly context: Context,
    private readonly project?: Project,
  ) {
    this.data = dataFolder(options.dataDir);
  }

  /** Refuses flags that no run could work with. If `provider` is given, it is asked at each run, and may fail then. */
  static async open(input: InputOf<typeof SERVICE>, context: Context, provider?: () => Provider): Promise<RunService> {
    const options = optionsOf(input, context);
    configFolders(settingsOf(options).configDir);
    if (!provider) {
      const opened = providerOf(input);
      provider = () => opened;
    }
    const service = new RunService(options, provider, context, await context.projectIfAny());
    using _swept = await service.openArchive();
    return service;
  }

  /** The run that is on. */
  get current(): LiveRun | undefined {
    return this.#current;
  }

  /** Nothing if runs are not archived, or none has been. Runs that a restart cut short are recorded first. */
  async openArchive(): Promise<Archive | undefined> {
    if (!this.options.archive) return undefined;
    using unlessReady = new DisposableStack();
    const archive = unlessReady.use(await Archive.openIfAny(this.data));
    archive?.closeAbandoned(summaries.cutShort[this.context.lang]);
    unlessReady.move();
    return archive;
  }

  /** Hears of every run that ends, however it does. It holds up neither the run's result nor the next run. */
  onFinish(listener: FinishListener): void {
    this.#listeners.push(listener);
  }

  /** Throws `Busy` while another run is on. */
  start(request: RunRequest): LiveRun {
    if (this.#current) throw new Busy();
    const { options, context: { root, signal: shutdown }, project } = this;
    const { attachments, lang = this.context.lang } = request;
    const objective = keyHider()(request.objective);
    const run = new LiveRun(objective, lang, async (signal, follower) => {
      const onEvent: typeof follower = (event) => {
        follower(event);
        options.onEvent?.(event);
      };
      try {
        await bindCall({ root, signal }, () => {
          signal.throwIfAborted();
          return runObjective(objective, this.provider(), { ...options, attachments, lang, signal, onEvent }, project);
        });
      } finally {
        this.#current = undefined;
      }
    });
    this.#current = run;
    const cancel = (): void => run.cancel();
    if (shutdown.aborted) cancel();
    shutdown.addEventListener("abort", cancel);
    const announcement = run.result.then(async (result) => {
      shutdown.removeEventListener("abort", cancel);
      await Promise.all(this.#listeners.map((listener) => this.#announce(listener, result)));
      this.#announcements.delete(announcement);
    });
    this.#announcements.add(announcement);
    return run;
  }

  /** Waits its turn, and then for the result. */
  async run(request: RunRequest): Promise<RunResult> {
    while (this.#current) await this.#current.result;
    return await this.start(request).result;
  }

  async #announce(listener: FinishListener, result: RunResult): Promise<void> {
    const { lang, progress } = this.context;
    try {
      await listener(result);
    } catch (error) {
      const detail = error instanceof Fault ? faultText(error)[lang] : String(error);
      progress.say({ tone: "warning", text: summaries.unheard(keyHider()(detail)) });
    }
  }

  /** Cancels the run that is on, and waits for the listeners. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#current?.cancel();
    await Promise.all(this.#announcements);
  }
}
