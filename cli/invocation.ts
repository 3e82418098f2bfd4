import { dirname } from "node:path";
import { locateProject, namedProject, projectAround } from "../app/project/locate.ts";
import { openProject, type Project } from "../app/project/project.ts";
import { type OpenOptions, openWorkspace, type Workspace } from "../app/project/workspace.ts";
import { entryAt } from "../app/system/files.ts";
import type { Lang } from "../core/diagnostic.ts";
import { type Arguments, misuse } from "./arguments.ts";
import { type Flag, FLAGS } from "./flags.ts";
import { messages } from "./messages.ts";
import type { Verb } from "./verb.ts";

/** What `main.ts` plugs in. */
export interface Toolchain {
  readonly verbs: readonly Verb[];
  readonly runScalars?: OpenOptions["runScalars"];
  /** The file or binary that is running. */
  readonly location: string;
}

/** One run of a verb: its arguments, and the project that they point to. */
export class Invocation {
  readonly #opened: Workspace[] = [];

  constructor(readonly toolchain: Toolchain, readonly given: Arguments, readonly lang: Lang) {}

  get operands(): readonly string[] {
    return this.given.operands;
  }

  has(flag: Flag): boolean {
    return this.given.flags.has(flag);
  }

  values(flag: Flag): readonly string[] {
    return this.given.flags.get(flag) ?? [];
  }

  value(flag: Flag): string | undefined {
    return this.values(flag)[0];
  }

  /** The flag's value, as the key under which `choices` lists it. */
  choice<T extends string>(flag: Flag, choices: Readonly<Record<T, readonly string[]>>): T | undefined {
    const value = this.value(flag);
    if (value === undefined) return undefined;
    return (Object.keys(choices) as T[]).find((key) => key === value || choices[key].includes(value)) ??
      misuse(messages.badValue(`--${flag.name[this.lang]}`, value, flag.value![this.lang]));
  }

  root(): string {
    return locateProject(namedProject(this.value(FLAGS.project)));
  }

  /** For verbs that also work outside a project. */
  rootIfAny(): string | undefined {
    return namedProject(this.value(FLAGS.project)) === undefined ? projectAround(".") : this.root();
  }

  project(changes: OpenOptions = {}): Promise<Project> {
    return this.#keep(openProject(this.root(), { ...this.openOptions(), ...changes }));
  }

  /** For verbs that also work outside a project, and take its shadows and measures inside one. */
  async projectIfAny(): Promise<Project | undefined> {
    return this.rootIfAny() === undefined ? undefined : await this.project();
  }

  /** The flag's value as a number, at least `least`. */
  number(flag: Flag, least: number, isWhole = true): number | undefined {
    const value = this.value(flag);
    if (value === undefined) return undefined;
    return (isWhole ? /^\d+$/ : /^\d+(\.\d+)?$/).test(value) && Number(value) >= least
      ? Number(value)
      : misuse(messages.badValue(`--${flag.name[this.lang]}`, value, `${flag.value![this.lang]} ≥ ${least}`));
  }

  /** The macros and scalars for reading `path`: those of the project named or around it, or else the standard ones. */
  workspaceFor(path: string): Promise<Workspace> {
    const folder = entryAt(path, true)?.isDirectory ? path : dirname(path);
    const root = namedProject(this.value(FLAGS.project)) === undefined
      ? projectAround(folder) ?? projectAround(".")
      : this.root();
    return this.#keep(openWorkspace(root, this.openOptions()));
  }

  close(): void {
    for (const workspace of this.#opened.splice(0)) workspace.close();
  }

  async #keep<T extends Workspace>(opening: Promise<T>): Promise<T> {
    const opened = await opening;
    this.#opened.push(opened);
    return opened;
  }

  openOptions(): OpenOptions {
    const limits = this.values(FLAGS.limit).map((setting) => {
      const [name, size] = setting.split("=");
      return [name, /^\d+$/.test(size) ? Number(size) : NaN] as const;
    });
    return { limits, runScalars: this.has(FLAGS.trust) ? this.toolchain.runScalars : undefined };
  }
}
