import { messages } from "../app/plugin/messages.ts";
import { misuse } from "../app/plugin/params.ts";
import type { Context, Toolchain } from "../app/plugin/plugin.ts";
import type { Project } from "../app/project/project.ts";
import type { OpenOptions, Workspace } from "../app/project/workspace.ts";
import type { Lang } from "../core/diagnostic.ts";
import type { Flag } from "./flags.ts";

interface Arguments {
  readonly operands: readonly string[];
  readonly flags: ReadonlyMap<Flag, readonly string[]>;
}

/** One run of a verb that is not yet a plugin's command. */
export class Invocation {
  readonly lang: Lang;
  readonly toolchain: Toolchain;

  constructor(readonly context: Context, readonly given: Arguments) {
    this.lang = context.lang;
    this.toolchain = context.toolchain;
  }

  root = (): string => this.context.projectRoot();
  rootIfAny = (): string | undefined => this.context.projectRootIfAny();
  project = (changes?: OpenOptions): Promise<Project> => this.context.project(changes);
  projectIfAny = (): Promise<Project | undefined> => this.context.projectIfAny();
  workspaceFor = (path: string): Promise<Workspace> => this.context.workspaceFor(path);
  openOptions = (): OpenOptions => this.context.openOptions();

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

  /** The flag's value as a number, at least `least`. */
  number(flag: Flag, least: number, isWhole = true): number | undefined {
    const value = this.value(flag);
    if (value === undefined) return undefined;
    return (isWhole ? /^\d+$/ : /^\d+(\.\d+)?$/).test(value) && Number(value) >= least
      ? Number(value)
      : misuse(messages.badValue(`--${flag.name[this.lang]}`, value, `${flag.value![this.lang]} ≥ ${least}`));
  }
}
