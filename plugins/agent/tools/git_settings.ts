/** Where git's own settings could make it run, outside the sandbox, something that a model wrote. */
import { dirname, resolve } from "node:path";
import { environmentVariable } from "../../../app/system/environment.ts";

/** `git config` with these prints what `settingsIn` reads. */
export const LIST_SETTINGS = ["config", "--list", "--show-origin", "-z"];

const INCLUDE = /^include(?:if\..*)?\.path$/s;
const FILE_OF_PATTERNS = /^core\.(?:excludes|attributes)file$/;
const FILTER = /^filter\..*\.(?:clean|smudge|process)$/s;
/** Programs that load no code from the repository. */
const SELF_CONTAINED = /^"?(?:\/[^\s"]*\/)?git-(?:lfs|crypt)"? [\w %-]+$|^(?:cat)?$/;

export interface GitSetting {
  /** The file that holds it; `root` if none does. */
  readonly origin: string;
  readonly key: string;
  readonly value: string;
}

export function settingsIn(listing: string, root: string): GitSetting[] {
  return Array.from(listing.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g), ([, origin, key, value]) => ({
    origin: resolve(root, /^file:(.*)/s.exec(origin)?.[1] ?? ""),
    key,
    value,
  }));
}

/** Those that git reads its settings from, or would if they existed. */
export function settingFiles(settings: readonly GitSetting[], root: string): string[] {
  return settings.flatMap(({ origin, key, value }) => {
    const path = value.replace(/^~(?=\/)/, () => environmentVariable("HOME") ?? "~");
    if (INCLUDE.test(key)) return [origin, resolve(dirname(origin), path)];
    return FILE_OF_PATTERNS.test(key) ? [origin, resolve(root, path)] : [origin];
  }).filter((path) => path !== root);
}

/** Even `git status` runs a filter, in the repository's folder, where `python -m` or a script would find a model's code. */
export function riskyFilters(settings: readonly GitSetting[]): string[] {
  return settings.filter(({ key, value }) => FILTER.test(key) && !SELF_CONTAINED.test(value)).map(({ key }) => key);
}
