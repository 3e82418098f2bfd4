/** The settings files above some sources, each read once. */
import { dirname, join } from "node:path";
import { entryAt, readSource } from "../app/system/files.ts";
import { foldersUp } from "../app/system/tree.ts";
import { Fault } from "../core/diagnostic.ts";
import { messages } from "./messages.ts";

export type Settings = Readonly<Record<string, unknown>>;

export interface Manifest {
  readonly folder: string;
  readonly name: string;
  readonly settings: Settings;
}

/** Deepest first, so that the first one above a file is the nearest. */
export function manifestsAbove(
  paths: Iterable<string>,
  names: readonly string[],
  parse: (text: string, name: string) => unknown,
): Manifest[] {
  const folders = new Set([...new Set([...paths].map((path) => dirname(path)))].flatMap(foldersUp));
  return [...folders].sort((a, b) => b.length - a.length).flatMap((folder) =>
    names.filter((name) => entryAt(join(folder, name), true)?.isFile)
      .map((name) => ({ folder, name, settings: readSettings(join(folder, name), (text) => parse(text, name)) }))
  );
}

export function readSettings(path: string, parse: (text: string) => unknown): Settings {
  const { file, text } = readSource(path);
  try {
    return objectIn(parse(text));
  } catch (error) {
    throw new Fault(messages.badManifest(file, (error as Error).message.split("\n")[0]));
  }
}

/** The object at `keys` under `value`; anything else there reads as an empty one. */
export function objectIn(value: unknown, ...keys: string[]): Settings {
  if (typeof value !== "object" || value === null) return {};
  return keys.length === 0 ? value as Settings : objectIn((value as Settings)[keys[0]], ...keys.slice(1));
}

/** Every string in `value`, however deep. */
export function stringsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(objectIn(value)).flatMap(stringsIn);
}
