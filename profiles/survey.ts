/** `sensar`: everything that the chosen profiles see under some paths. */
import picomatch from "picomatch";
import { messages as projectMessages } from "../app/project/messages.ts";
import { Refusal } from "../app/refusal.ts";
import type { Facts } from "../app/verdict/model.ts";
import { absolute, relativePath } from "../app/system/files.ts";
import { filesIn } from "../app/system/tree.ts";
import { Fault } from "../core/diagnostic.ts";
import { suggest } from "../core/suggest.ts";
import { messages } from "./messages.ts";
import { languageOfFile, PROFILES } from "./mod.ts";
import type { Profile } from "./profile.ts";
import { moduleFacts } from "./reach.ts";
import { codeFacts, readCode } from "./read.ts";

export interface EntryPattern {
  /** The folder that the glob starts from. */
  readonly folder: string;
  readonly glob: string;
  /** A project's list also covers files that this run was not asked to read. */
  readonly mustMatch: boolean;
}

/** With no name, all of them. */
export function profilesNamed(names: readonly string[]): readonly Profile[] {
  const known = PROFILES.map(({ name }) => name), unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Refusal("proyecto_invalido", projectMessages.unknownProfile(unknown, suggest(unknown, known)));
  return PROFILES.filter(({ name }) => names.length === 0 || names.includes(name));
}

export async function survey(
  paths: readonly string[],
  profiles: readonly Profile[],
  entries: readonly EntryPattern[],
): Promise<Facts> {
  const files = filesIn(paths, { matters: (path) => languageOfFile(path) !== undefined });
  if (files.length === 0) throw new Fault(messages.noFiles(paths.join(", ")));
  const code = await readCode(files, { profiles, named: paths.map(absolute) });
  const matchers = entries.map(({ folder, glob, mustMatch }) => {
    const fromFolder = relativePath(folder, glob.startsWith("/") ? glob : `${folder}/${glob}`);
    const isMatch = picomatch(fromFolder, { dot: true }),
      matches = (path: string): boolean => isMatch(relativePath(folder, path));
    if (mustMatch && !code.sensed.some(({ file }) => matches(file))) {
      throw new Refusal("uso_invalido", messages.noSuchEntry(glob));
    }
    return matches;
  });
  const modules = await moduleFacts(code.sensed, profiles, (path) => matchers.some((matches) => matches(path)));
  // With no module in sight, the measures on modules have nothing to say.
  return { ...codeFacts(code), ...modules.modulo.length > 0 && modules };
}
