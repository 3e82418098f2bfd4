/** From the command line to what a run takes. */
import { basename } from "node:path";
import { type InputOf, misuse } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { openProvider, type Provider } from "../../app/providers/mod.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { fromRoot, usingFile } from "../../app/system/files.ts";
import { appendToFile } from "../../app/system/writing.ts";
import type { WORKING } from "./input.ts";
import { messages } from "./messages.ts";
import { narrate } from "./narrate.ts";
import type { AgentOptions } from "./settings.ts";
import { refusePassword } from "./tools/database/address.ts";

type Input = InputOf<typeof WORKING>;

const USUAL_DELEGATIONS = 3;

export function modelNamed(input: Input): string | undefined {
  return input.model ?? environmentVariable("ORACLE_MODEL") ?? environmentVariable("MOYTER_MODEL");
}

export function providerOf(input: Input): Provider {
  return openProvider({ ...input, model: modelNamed(input) });
}

export function optionsOf(input: Input, { root, lang, signal, progress }: Context): AgentOptions {
  if (input.database !== undefined) refusePassword(input.database);
  return {
    ...input,
    repository: input.git ? root : undefined,
    delegations: input.delegations ?? (input.delegate ? USUAL_DELEGATIONS : 0),
    harvest: !input.noHarvest,
    archive: !input.noTranscript,
    lang,
    signal,
    onEvent(event) {
      const { eventsFile: log, quiet } = input;
      const entry = `${JSON.stringify(event)}\n`;
      if (log) appendToFile(log, entry);
      if (!quiet || event.type === "warning") narrate(event).forEach((line) => progress.say(line));
    },
  };
}

export function readAttachments(paths: readonly string[]): Record<string, Uint8Array> {
  const byName = new Map<string, Uint8Array>();
  for (const path of new Set(paths)) {
    if (byName.has(basename(path))) misuse(messages.sameName(basename(path)));
    byName.set(basename(path), usingFile(path, () => Deno.readFileSync(fromRoot(path))));
  }
  return Object.fromEntries(byName);
}
