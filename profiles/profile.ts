/** The one interface of the language profiles: source text in, what it holds out. They observe, and never judge. */
import { type Message, say } from "../core/diagnostic.ts";
import type { Edit, MutableFile } from "./site.ts";

/** Each language's file extensions, in lower case. */
export const EXTENSIONS = {
  python: [".py", ".pyi", ".pyw"],
  typescript: [".ts", ".mts", ".cts"],
  tsx: [".tsx"],
  javascript: [".js", ".mjs", ".cjs", ".jsx"],
  rust: [".rs"],
  go: [".go"],
  java: [".java"],
  csharp: [".cs"],
  php: [".php"],
  ruby: [".rb"],
  kotlin: [".kt", ".kts"],
  c: [".c", ".h"],
  swift: [".swift"],
  cpp: [".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx"],
};
export type CodeLanguage = keyof typeof EXTENSIONS;
export const LANGUAGES = Object.keys(EXTENSIONS) as readonly CodeLanguage[];

export interface CodeSource {
  /** As reports show it. */
  readonly file: string;
  readonly language: CodeLanguage;
  readonly text: string;
}

export interface Metrics {
  readonly cyclomatic: number;
  readonly nesting_depth: number;
  readonly parameter_count: number;
  readonly function_length: number;
}

export interface SensedFunction extends Metrics {
  readonly name: string;
  readonly line: number;
  /** Names in order, as written: `*args` and `...rest` keep their marks, and a pattern is its text. */
  readonly parameters: readonly string[];
  /** The header as written, on one line. */
  readonly signature: string;
  /** 2 where the first edition of the metrics missed it, so that its baselines could not hold it. */
  readonly edition?: 2;
  /** What the first edition measured, where that was something else. */
  readonly firstMetrics?: Metrics;
}

/** Lines of a file that did not parse, and so were not looked at. */
export interface Gap {
  /** Of the function that they are, if that could be made out. */
  readonly name?: string;
  readonly line: number;
  readonly lastLine: number;
  readonly error: NonNullable<SensedFile["error"]>;
}

export interface ParseError {
  /** In English, as parsers speak. */
  readonly message: string;
  /** Where the words are ours. */
  readonly spanish?: string;
  readonly line: number;
}

export function causeOf(error?: Omit<ParseError, "line">): Message {
  return say(error?.spanish ?? error?.message ?? "", error?.message ?? "");
}

/** The error as a row's `field`, with a `field_en` beside it where the two languages differ. */
export function causeAs<F extends string>(field: F, error?: ParseError): Record<F, string> {
  const { es, en } = causeOf(error);
  return { [field]: es, ...es !== en && { [`${field}_en`]: en } } as Record<F, string>;
}

export interface SensedImport {
  /** As written: `./a.ts`, `os.path`, `..sibling`. */
  readonly specifier: string;
  /** What Python's `from` takes from it, any of which may be a module. */
  readonly names: readonly string[];
  readonly line: number;
}

export interface SensedFile {
  readonly file: string;
  readonly language: CodeLanguage;
  readonly lines: number;
  /** Why it does not parse. Any functions are then the ones that parse by themselves. */
  readonly error?: ParseError;
  /** From a parser that goes on after an error. With an error and none of these, no line was looked at. */
  readonly gaps?: readonly Gap[];
  /** Whether the first edition of the metrics read it with no error. Absent where both editions read alike. */
  readonly didFirstParse?: boolean;
  readonly functions: readonly SensedFunction[];
  /** For TypeScript, JavaScript and Python. */
  readonly imports: readonly SensedImport[];
  /** It has a `#!` line or a main guard. */
  readonly isScript: boolean;
  /** It has no statement, a docstring aside. */
  readonly isEmpty: boolean;
}

export interface Profile {
  readonly name: string;
  readonly languages: readonly CodeLanguage[];
  /** One result for each source, in order. A missing interpreter or grammar is a `Fault`. */
  sense(sources: readonly CodeSource[]): Promise<SensedFile[]>;
  /** For a profile that senses imports. */
  modulesOf?(paths: ReadonlySet<string>): Promise<ModuleSystem>;
}

export interface Mutator {
  /** One result for each source, in order. */
  find(sources: readonly CodeSource[]): Promise<MutableFile[]>;
  /** Defines the probe function to add the line `${label}${number}` to the file `sink`, or else to print it. */
  reporting(file: MutableFile, text: string, sink: string, label: string): Edit[];
  /** Defines the probe function to raise. */
  raising(file: MutableFile, text: string): Edit[];
  /** A comment, on a line of its own. */
  readonly comment: string;
  /**
   * For a compiled language: what its tools print when they fail for another reason than a test. Its files do not load
   * one by one, so they have no probes for that, and code outside functions counts as reached.
   */
  readonly failures?: {
    readonly build: RegExp;
    readonly load?: RegExp;
    readonly crash: RegExp;
    /** A failed `run` with no failed `test` is a process that exited. */
    readonly run?: RegExp;
    readonly test?: RegExp;
  };
}

/** How the sensed files of one profile refer to each other. Every path is absolute. */
export interface ModuleSystem {
  nameOf(path: string): string;
  /** The sensed files that the import loads; none if it leads outside them. */
  resolve(from: string, imported: SensedImport): string[];
  /** The files that a package's manifest, or a convention, makes entry points. */
  entryPoints(): string[];
}
