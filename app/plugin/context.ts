import { basename, dirname, resolve } from "node:path";
import type { Lang } from "../../core/diagnostic.ts";
import { isProject, locateProject, namedProject, projectAround } from "../project/locate.ts";
import { openProject, type Project } from "../project/project.ts";
import { rulesMention } from "../project/sources.ts";
import { type OpenOptions, openWorkspace, type Workspace } from "../project/workspace.ts";
import { CodedFault } from "../refusal.ts";
import { bindCall } from "../system/call.ts";
import { isReallyInside } from "../system/containment.ts";
import { entryAt } from "../system/files.ts";
import type { BuiltInCatalog } from "../verdict/model.ts";
import { messages } from "./messages.ts";
import { type Given, type InputOf, inputOf, type Params } from "./params.ts";
import type { Call, Context, Progress, Toolchain } from "./plugin.ts";
import { ON_A_PROJECT } from "./shared_params.ts";

/** What the command line fixed for every call of this process. */
export interface Launch {
  readonly toolchain: Toolchain;
  readonly lang: Lang;
  readonly given: Given;
}

export class CallContext implements Context {
  readonly #opened: Workspace[] = [];
  #project?: Promise<Project>;

  constructor(private readonly launch: Launch, private readonly call: Call, private readonly isServed = false) {}

  get root(): string {
    return this.call.root;
  }

  get signal(): AbortSignal {
    return this.call.signal;
  }

  get progress(): Progress {
    return this.call.progress;
  }

  get lang(): Lang {
    return this.launch.lang;
  }

  get toolchain(): Toolchain {
    return this.launch.toolchain;
  }

  given<P extends Params>(params: P): InputOf<P> {
    return inputOf(params, this.launch.given);
  }

  inside(path: string): string {
    const whole = resolve(this.root, path);
    if (this.isServed && !isReallyInside(this.root, whole)) {
      throw new CodedFault("RUTA_FUERA_DEL_PROYECTO", messages.outside(path));
    }
    return whole;
  }

  projectRoot(): string {
    return locateProject(this.#named());
  }

  projectRootIfAny(): string | undefined {
    if (this.isServed) return isProject(this.root) ? this.root : undefined;
    return this.#named() === undefined ? projectAround(this.root) : this.projectRoot();
  }

  openOptions(): OpenOptions {
    const { limits, trust } = this.given(ON_A_PROJECT);
    const sizes = limits.map((setting) => {
      const [name, size] = setting.split("=");
      return [name, /^\d+$/.test(size) ? Number(size) : NaN] as const;
    });
    return { limits: sizes, runScalars: trust ? this.toolchain.runScalars : undefined };
  }

  project(changes?: OpenOptions): Promise<Project> {
    const open = (): Promise<Project> =>
      this.#keep(openProject(this.projectRoot(), { ...this.openOptions(), ...changes }));
    if (changes) return open();
    this.#project ??= open();
    return this.#project;
  }

  async projectIfAny(): Promise<Project | undefined> {
    return this.projectRootIfAny() === undefined ? undefined : await this.project();
  }

  async projectBearingOn({ measures, relations }: BuiltInCatalog): Promise<Project | undefined> {
    const root = this.projectRootIfAny();
    const names = [...Object.keys(relations), ...Object.keys(measures).map((path) => basename(path, ".oracle"))];
    return root !== undefined && rulesMention(root, names) ? await this.project() : undefined;
  }

  workspaceFor(path: string): Promise<Workspace> {
    const folder = entryAt(path, true)?.isDirectory ? path : dirname(path);
    const around = this.#named() === undefined ? projectAround(folder) : undefined;
    return this.#keep(openWorkspace(around ?? this.projectRootIfAny(), this.openOptions()));
  }

  serve<T>(call: Call, work: (context: Context) => T | Promise<T>): Promise<T> {
    return bindCall(call, () => new CallContext(this.launch, call, true).run(work));
  }

  /** Does `work`, and closes the projects that it opened. */
  async run<T>(work: (context: Context) => T | Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      for (const workspace of this.#opened) workspace.close();
    }
  }

  #named(): string | undefined {
    return this.isServed ? this.root : namedProject(this.given(ON_A_PROJECT).project);
  }

  async #keep<T extends Workspace>(opening: Promise<T>): Promise<T> {
    const opened = await opening;
    this.#opened.push(opened);
    return opened;
  }
}
