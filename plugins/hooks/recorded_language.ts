/** The language that `hook install` wrote into the hooks' command. */
import { join } from "node:path";
import { textOrNothing } from "../../app/system/files.ts";
import type { Lang } from "../../core/diagnostic.ts";
import { HOOK_FILES, places } from "../guard/mod.ts";

const RECORDED = / hook (?:pre-commit |--agent=\w+ )?--lang=(es|en)\b/;
/** A person's own settings go before those that the team commits. */
const FILES = [...Object.values(HOOK_FILES).flatMap((files) => files.toReversed()), ".git/hooks/pre-commit"];

export async function recordedLanguage(folder: string): Promise<Lang | undefined> {
  const root = (await places()).guardRoot(folder);
  for (const name of FILES) {
    const lang = RECORDED.exec(textOrNothing(join(root, name)))?.[1];
    if (lang) return lang as Lang;
  }
}
