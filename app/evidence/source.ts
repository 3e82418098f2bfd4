/** Where a relation's rows come from, as a flag or `oracle.json` says it. */
import { entryAt } from "../system/files.ts";
import type { TableOptions } from "./table/options.ts";

export const STANDARD_INPUT = "-";

/** How to read a source's files. Each has a flag in `input.ts`, and a key in `settings.ts`. */
export interface SourceOptions extends TableOptions {
  /** A name from the table in `format.ts`, in place of what the file's name or its start suggests. */
  readonly readAs?: string;
  readonly nullIsAbsent?: boolean;
  readonly flatten?: boolean;
  readonly decimal?: "." | ",";
  /** A WHATWG label, such as `windows-1251`. Without it, UTF-8, UTF-16 or else Windows-1252. */
  readonly encoding?: string;
}

export interface Source {
  /** With none, each file names its relations itself, or by its own name. */
  readonly relation?: string;
  /** Files, folders, globs, or `-`. Each must give a file. */
  readonly paths: readonly string[];
  /** Globs of files that a folder or a glob does not give. */
  readonly excluded?: readonly string[];
  /** Where relative paths start; with none, the folder of the call. */
  readonly folder?: string;
  /** A JSONPath, which starts with `$`, or the name of a part of the file, such as a sheet. */
  readonly selector?: string;
  readonly options: SourceOptions;
}

/** `[RELATION=]PATH[#SELECTOR]`. A file's own name may hold a `=` or a `#`. */
export function splitInput(input: string): { name?: string; path: string; selector?: string } {
  const named = entryAt(input) ? null : /^([^=/\\]+)=(.+)$/s.exec(input);
  if (!named || named[1].includes("#$")) return splitSelector(input);
  return { name: named[1], ...splitSelector(named[2]) };
}

export function splitSelector(written: string): { path: string; selector?: string } {
  const parts = /^(.+?)#(\$.*)$/s.exec(written) ?? /^(.+)#([^#/\\]+)$/s.exec(written);
  return parts && !entryAt(written) ? { path: parts[1], selector: parts[2] } : { path: written };
}

export function sourceOfFlag(input: string, options: SourceOptions): Source {
  const { name, path, selector } = splitInput(input);
  return { relation: name, paths: [path], selector, options };
}

export function isGlob(path: string): boolean {
  return /[*?]|\[.+\]|\{.*,.*\}/.test(path);
}

/** The folder that a glob starts in, and the rest of it. */
export function splitGlob(glob: string): { start: string; pattern: string } {
  const steps = (Deno.build.os === "windows" ? glob.replaceAll("\\", "/") : glob).split("/");
  const first = steps.findIndex((step) => /[*?[{]/.test(step));
  return { start: steps.slice(0, first).map((step) => `${step}/`).join(""), pattern: steps.slice(first).join("/") };
}

/** The file or folder that holds all that `path` can give. */
export function extentOf(path: string): string {
  return isGlob(path) && !entryAt(path) ? splitGlob(path).start || "." : path;
}
