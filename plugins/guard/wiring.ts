/** The part of Claude Code's settings that keeps the hooks running. */
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { entryAt, readSource } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";

export const SETTINGS_FILES = [".claude/settings.json", ".claude/settings.local.json"] as const;
/** The `statusMessage` of each hook that `install` writes. */
export const HOOK_MARK = "Oracle guard";

export function isOurHook(hook: unknown): boolean {
  const { statusMessage, command } = Object(hook);
  return statusMessage === HOOK_MARK || /^oracle (hook|gancho)( --\S+)*$/.test(String(command));
}

const listIn = (value: unknown): unknown[] => Array.isArray(value) ? value : [];

/** A hash of our hooks and of what could turn them off; empty if there are none. `edited` stands in for files. */
export function wiringOf(root: string, edited: Readonly<Record<string, string>> = {}): string {
  const all = SETTINGS_FILES.map((name) => {
    const path = join(root, name);
    const faults: [] = [];
    const text = edited[name] ?? (entryAt(path, true)?.isFile ? readSource(path).text : "");
    const settings = Object(parse(text, faults, { allowEmptyContent: true, allowTrailingComma: true }));
    return faults.length > 0 ? {} : settings;
  });
  const hooks = all.flatMap((settings) =>
    Object.entries(Object(settings.hooks)).flatMap(([event, groups]) =>
      listIn(groups).map(Object).flatMap(({ matcher, hooks }) =>
        listIn(hooks).filter(isOurHook).map((hook) => JSON.stringify([event, matcher, Object.entries(hook!).sort()]))
      )
    )
  );
  const switches = all.flatMap(({ disableAllHooks, env }) => [
    ...disableAllHooks ? ["off"] : [],
    ...Object.entries(Object(env)).filter(([name]) => /^(ORACLE_|XDG_STATE_HOME$|HOME$|PATH$)/.test(name)),
  ]);
  return hooks.length === 0 ? "" : sha256(JSON.stringify([hooks.sort(), switches]));
}
