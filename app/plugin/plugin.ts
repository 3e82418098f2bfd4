/** What a plugin is. Its `plugin.ts` is all that a start loads of it, so it imports nothing heavy. */
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { JsonObject } from "../../core/value.ts";
import type { ExitCode, FailureCause, JudgeReport, Report, TextLine } from "../../report/model.ts";
import type { Project } from "../project/project.ts";
import type { OpenOptions, Workspace } from "../project/workspace.ts";
import type { BuiltInCatalog, Observation } from "../verdict/model.ts";
import type { InputOf, Params } from "./params.ts";
import type { Schema } from "./values.ts";

export interface Plugin {
  readonly name: string;
  /** Sets its verbs apart in a list of the help. */
  readonly heading?: Message;
  readonly commands: readonly Command[];
  /** Tools that are no command's. */
  tools?(): Promise<readonly Tool[]>;
  /** Flags that a server takes for this plugin's tools, since only its operator may choose them. */
  readonly toolSettings?: Params;
  /** The language in which `command` should answer through a pipe in `folder`, if nothing else chooses one. */
  pipedLanguage?(command: Command, folder: string): Promise<Lang | undefined>;
}

export type Outcome = Observation | Report;

/** The jobs by which the help sorts the verbs. */
export type GroupId = "check" | "guard" | "data" | "rules" | "agent" | "tools";

/** An example that is the verb alone. */
export const BARE: Message = { es: "", en: "" };

export interface Command<P extends Params = Params> {
  /** Its words in each language, such as `medida expandir`. */
  readonly name: Message;
  readonly aliases?: readonly string[];
  readonly about: Message;
  readonly group: GroupId;
  /** Puts it on the help's first screen, in order of rank within its group. The text must fit in one line there. */
  readonly headline?: { readonly rank: number; readonly text: Message };
  /** What follows its name, as typed in a shell. */
  readonly examples: readonly [Message, ...Message[]];
  /** Its page in `docs/`, without the extension. */
  readonly page?: string;
  /** What other tools call it. These only lead to a suggestion. */
  readonly soughtAs?: readonly string[];
  readonly input: P;
  /** The exit code when it cannot do its job: 2, but for the original's verbs, which say 1. */
  readonly failureExit?: ExitCode;
  /** Causes that exit otherwise. */
  readonly exits?: Partial<Record<FailureCause, ExitCode>>;
  /** `--facts` exits as the verdict would, instead of with 0. */
  readonly factsExitWithVerdict?: boolean;
  /** Given words that name no command, those to run this one with, if they are a short way to ask for it. */
  shortForm?(words: readonly string[]): readonly string[] | undefined;
  readonly tool?: CommandTool<keyof P>;
  load(): Promise<(input: InputOf<P>, context: Context) => Outcome | Promise<Outcome>>;
}

/** Checks that a command's code takes the input that it declares. */
export function command<P extends Params>(declared: Command<P>): Command {
  return declared as unknown as Command;
}

/** A verb of the original, which exits 1 when it cannot do its job. */
export function originalVerb<P extends Params>(declared: Command<P>): Command {
  return command({ failureExit: 1, ...declared });
}

/** Plain JavaScript, in which a whole number is an integer; or, further in, the engine's own values. */
export type Answer = Readonly<Record<string, unknown>>;

export type Arguments = Readonly<Record<string, unknown>>;

export interface ToolHeading {
  readonly name: string;
  /** For a model to read, so in English. */
  readonly description: string;
  /** A server tells its client of anything but `reads`, and offers `runs` only if its operator allows commands. */
  readonly effect: "reads" | "writes" | "runs";
  /** What `--tools` calls it and its like; else the plugin's name. */
  readonly set?: string;
  readonly outputSchema?: Schema;
}

/** A command that gives a verdict, offered to a model. */
export interface CommandTool<Key extends PropertyKey> extends ToolHeading {
  /** Each argument's name, and the part of the input that it gives. The rest is as the server's operator set it. */
  readonly takes: Readonly<Record<string, Key>>;
  /** Reshapes the usual answer, for an original's clients. */
  answer?(usual: Answer, report: JudgeReport): Answer;
}

/** Something that a model can call, over MCP or in the agent's loop. */
export interface Tool<Caller = Context, Result = Answer> extends ToolHeading {
  readonly inputSchema: Schema;
  /** `exact` gives the arguments with integers and floats told apart. */
  run(args: Arguments, caller: Caller, exact?: () => JsonObject): Result | Promise<Result>;
}

/** What `main.ts` puts together. */
export interface Toolchain {
  readonly plugins: readonly Plugin[];
  readonly runScalars?: OpenOptions["runScalars"];
  /** The file or binary that is running. */
  readonly location: string;
}

export interface Progress {
  /** Where the work is. The next status replaces it, and an empty one clears it. */
  status(text: string | Message): void;
  /** A line that stays, and is no part of the result. */
  say(line: TextLine): void;
  /** Prints one result of a command that gives several. Only a terminal can. */
  show?(report: Report): Promise<void>;
}

/** What differs from one call to the next. */
export interface Call {
  /** What relative paths start from: the terminal's folder, or the one that a server serves. */
  readonly root: string;
  readonly signal: AbortSignal;
  readonly progress: Progress;
}

export interface Context extends Call {
  readonly lang: Lang;
  readonly toolchain: Toolchain;
  /** These flags as the command line gave them. For a tool, that is the server's command line. */
  given<P extends Params>(params: P): InputOf<P>;
  /** The path as an absolute one. A served call refuses it if it, or a link on the way, leaves the root. */
  inside(path: string): string;
  /** The project that was named, or else the nearest one. A served call looks no higher than its root. */
  projectRoot(): string;
  projectRootIfAny(): string | undefined;
  openOptions(): OpenOptions;
  /** As it is on disk now. It is closed when the call ends. */
  project(changes?: OpenOptions): Promise<Project>;
  /** For commands that also work outside a project, and take its shadows and measures inside one. */
  projectIfAny(): Promise<Project | undefined>;
  /** Only if its rules name something of `catalog`, so that a fault elsewhere in them does not stop this call. */
  projectBearingOn(catalog: BuiltInCatalog): Promise<Project | undefined>;
  /** The macros and scalars for reading `path`: those of the project named or around it, or else the standard ones. */
  workspaceFor(path: string): Promise<Workspace>;
  /** For a server: does `work` as a call of its own, confined to that call's root. */
  serve<T>(call: Call, work: (context: Context) => T | Promise<T>): Promise<T>;
}
