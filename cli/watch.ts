import { join } from "node:path";
import { splitInput } from "../app/evidence/read.ts";
import { CONFIG_FILE, FOLDERS } from "../app/project/locate.ts";
import { SCALARS_FILE } from "../app/project/workspace.ts";
import { entryAt, filesUnder } from "../app/system/files.ts";
import { collecting } from "../core/diagnostic.ts";
import { misuse } from "./arguments.ts";
import { FLAGS } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { messages } from "./messages.ts";
import { writeLines } from "./output.ts";

const POLL_MILLISECONDS = 250;

/** Runs again whenever a source or an input changes. Polling also sees an editor that saves by replacing the file. */
export async function watch(invocation: Invocation, run: () => Promise<unknown>): Promise<never> {
  const root = invocation.root(), inputs = invocation.values(FLAGS.with).map((input) => splitInput(input).path);
  if (inputs.includes("-")) misuse(messages.cannotWatchStdin());
  const watched = [
    ...[CONFIG_FILE, SCALARS_FILE, ...Object.values(FOLDERS).flat()].map((name) => join(root, name)),
    ...inputs,
    ...invocation.operands,
  ];
  const state = (): string =>
    watched.flatMap((path) =>
      entryAt(path, true)?.isDirectory ? collecting([], () => filesUnder(path, [""], [], false)) ?? [] : [path]
    ).map((path) => {
      const entry = entryAt(path, true);
      return `${path} ${entry?.size} ${entry?.mtime?.getTime()}`;
    }).join("\n");
  for (;;) {
    const before = state();
    await run();
    writeLines(Deno.stderr, [{ tone: "quiet", text: messages.watching }], invocation.lang);
    do await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS)); while (state() === before);
  }
}
