import { posix } from "node:path";
import { parse } from "jsonc-parser";
import type { Files } from "./model.ts";

/** Empty if it is missing or holds no object. */
export function manifestAt(files: Files, folder: string, ...names: string[]): Record<string, unknown> {
  const text = names.map((name) => files.read(posix.join(folder, name))).find((each) => each !== undefined);
  return asObject(parse(text ?? ""));
}

export function asObject(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? value as Record<string, unknown> : {};
}

export function packageScript(files: Files, folder: string, name: string): string | undefined {
  const script = asObject(manifestAt(files, folder, "package.json").scripts)[name];
  return typeof script === "string" ? script : undefined;
}

export function denoTask(files: Files, folder: string, name: string): string | undefined {
  const task = asObject(manifestAt(files, folder, "deno.json", "deno.jsonc").tasks)[name];
  const command = typeof task === "string" ? task : asObject(task).command;
  return typeof command === "string" ? command : packageScript(files, folder, name);
}

export function scriptNames(files: Files, folder: string): string[] {
  return Object.keys(asObject(manifestAt(files, folder, "package.json").scripts));
}
