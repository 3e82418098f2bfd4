import { join, resolve } from "node:path";
import { globbed } from "../app/evidence/matching.ts";
import { isGlob } from "../app/evidence/source.ts";
import { type Given, misuse } from "../app/plugin/params.ts";
import type { Context } from "../app/plugin/plugin.ts";
import { readConfig } from "../app/project/config.ts";
import { CONFIG_FILE, FOLDERS } from "../app/project/locate.ts";
import { SCALARS_FILES } from "../app/project/workspace.ts";
import { entryAt, filesUnder } from "../app/system/files.ts";
import { collecting } from "../core/diagnostic.ts";
import { messages } from "./messages.ts";

const POLL_MILLISECONDS = 250;

/** Runs again whenever a source or an input changes. Polling also sees an editor that saves by replacing the file. */
export async function watch(given: Given, context: Context, run: () => Promise<unknown>): Promise<never> {
  const root = context.projectRoot();
  const inputs = [...given].flatMap(([{ type }, values]) =>
    [values].flat().flatMap((value) => type.pathOf?.(value as never) ?? [])
  );
  if (inputs.includes("-")) misuse(messages.cannotWatchStdin());
  const sources = [CONFIG_FILE, ...SCALARS_FILES, ...Object.values(FOLDERS).flat()].map((name) => join(root, name));
  for (;;) {
    const watched = [...sources, ...inputs, ...await evidencePaths(root)];
    const before = await stateOf(watched);
    await run();
    context.progress.say({ tone: "quiet", text: messages.watching });
    do {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      context.signal.throwIfAborted();
    } while (await stateOf(watched) === before);
  }
}

/** A faulty `oracle.json` is the run's to report. */
async function evidencePaths(root: string): Promise<string[]> {
  const { sources } = await readConfig(root).catch(() => readConfig(undefined));
  return sources.flatMap(({ paths }) => paths.map((path) => resolve(root, path)));
}

async function stateOf(paths: readonly string[]): Promise<string> {
  const matchesOf = (glob: string) => globbed(glob, {}).catch(() => [glob]);
  const matched = await Promise.all(paths.filter(isGlob).map(matchesOf));
  const files = [...paths, ...matched.flat()].flatMap((path) =>
    entryAt(path, true)?.isDirectory ? collecting([], () => filesUnder(path, [""], [], false)) ?? [] : [path]
  );
  return files.map((path) => {
    const entry = entryAt(path, true);
    return `${path} ${entry?.size} ${entry?.mtime?.getTime()}`;
  }).join("\n");
}
