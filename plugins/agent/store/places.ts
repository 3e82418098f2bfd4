/** Where the agent keeps its data, and where the operator keeps what governs it. Sandboxed code sees neither. */
import { dirname, join } from "node:path";
import { misuse } from "../../../app/plugin/params.ts";
import { oracleStateFolder, userConfigFolder } from "../../../app/system/user_folders.ts";
import { environmentVariable } from "../../../app/system/environment.ts";
import { absolute, entryAt, usingFile } from "../../../app/system/files.ts";
import { messages } from "../messages.ts";

export function dataFolder(named = environmentVariable("ORACLE_AGENT_DATA")): string {
  if (named !== undefined) return absolute(named);
  return absolute(join(oracleStateFolder() ?? misuse(messages.noHome()), "agent"));
}

/** The folders to look in, in order: the one that was named, or else ours and then Moyter's. */
export function configFolders(named = environmentVariable("ORACLE_AGENT_CONFIG")): string[] {
  // A mistyped folder would silently switch the hooks off.
  if (named !== undefined) {
    return entryAt(named, true)?.isDirectory ? [absolute(named)] : misuse(messages.noFolder(named));
  }
  const base = userConfigFolder();
  const home = environmentVariable("HOME");
  const moyter = [base, home && join(home, ".config")].flatMap((folder) => folder ? [join(folder, "moyter")] : []);
  return [...new Set([...base ? [join(base, "oracle", "agent")] : [], ...moyter])];
}

/** Those of `names` that the first folder to hold any has. A broken link counts, so that reading it fails aloud. */
export function configFiles(folders: readonly string[], names: readonly string[]): string[] {
  return folders.map((folder) => names.map((name) => join(folder, name)).filter((path) => entryAt(path)))
    .find((found) => found.length > 0) ?? [];
}

/** What runs print and what users attach is nobody else's to read. */
export function makePrivateFolder(path: string): void {
  usingFile(path, () => Deno.mkdirSync(path, { recursive: true, mode: 0o700 }));
}

/** The file beside `path` that is locked by whoever is changing it. */
export function openLock(path: string): Deno.FsFile {
  makePrivateFolder(dirname(path));
  return usingFile(`${path}.lock`, () => Deno.openSync(`${path}.lock`, { create: true, write: true }));
}
