/** The part of each agent's settings that keeps the hooks running. */
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { entryAt, readSource } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type AgentName, HOOK_FILES, HOOK_MARK } from "./agents.ts";

/** Files that hold no hook of ours, and can turn an agent's off. */
const SWITCH_FILES: Partial<Record<AgentName, readonly string[]>> = {
  codex: [".codex/config.toml"],
  copilot: [".github/copilot/settings.json", ".github/copilot/settings.local.json", ...HOOK_FILES.claude],
};
const AGENTS = Object.keys(HOOK_FILES) as AgentName[];

export const SETTINGS_FILES = [...new Set([...Object.values(HOOK_FILES), ...Object.values(SWITCH_FILES)].flat())];

export function isOurHook(hook: unknown): boolean {
  const { statusMessage, name, command } = Object(hook);
  return statusMessage === HOOK_MARK || name === HOOK_MARK ||
    /^oracle (hook|gancho)( --\S+)*$| hook --agent=(cursor|copilot)\b/.test(String(command));
}

export function isOurPlugin(text: string): boolean {
  return text.startsWith(`// ${HOOK_MARK}.`);
}

export function isInstalled(root: string, agent: AgentName): boolean {
  return HOOK_FILES[agent].some((name) => hooksIn(name, textAt(root, name)).length > 0);
}

/**
 * For each agent, a hash of our hooks and of what could turn them off; empty if there are none. Claude Code's goes with
 * no name, as ledgers have always had it. `edited` stands in for files.
 */
export function wiringOf(root: string, edited: Readonly<Record<string, string>> = {}): string {
  const textOf = (name: string): string => edited[name] ?? textAt(root, name);
  const parts = AGENTS.flatMap((agent) => {
    const files = HOOK_FILES[agent];
    const hooks = files.flatMap((name) => hooksIn(name, textOf(name))).sort();
    if (hooks.length === 0) return [];
    const switches = [...files, ...SWITCH_FILES[agent] ?? []].flatMap((name) => switchesIn(name, textOf(name)));
    return `${agent === "claude" ? "" : `${agent}:`}${sha256(JSON.stringify([hooks, switches]))}`;
  });
  return parts.join(" ");
}

/** Those whose part differs between two results of `wiringOf`. */
export function rewiredAgents(before: string, now: string): AgentName[] {
  const parts = new Set(before.split(" ")).symmetricDifference(new Set(now.split(" ")));
  const names = [...parts].filter(Boolean).map((part) => /^(\w+):/.exec(part)?.[1] ?? "claude");
  return AGENTS.filter((agent) => names.includes(agent));
}

export function isTurnedOff(root: string, agent: AgentName): boolean {
  const files = [...HOOK_FILES[agent], ...SWITCH_FILES[agent] ?? []];
  return files.some((name) => switchesIn(name, textAt(root, name)).includes("off"));
}

const listIn = (value: unknown): unknown[] => Array.isArray(value) ? value : [];

function textAt(root: string, name: string): string {
  const path = join(root, name);
  return entryAt(path, true)?.isFile ? readSource(path).text : "";
}

function settingsIn(text: string): Record<string, unknown> {
  const faults: [] = [];
  const settings = Object(parse(text, faults, { allowEmptyContent: true, allowTrailingComma: true }));
  return faults.length > 0 ? {} : settings;
}

function hooksIn(name: string, text: string): string[] {
  if (name.endsWith(".js")) return isOurPlugin(text) ? [text.replaceAll("\r\n", "\n")] : [];
  const { hooks: events, version } = settingsIn(text);
  return Object.entries(Object(events)).flatMap(([event, groups]) =>
    listIn(groups).map(Object).flatMap((group) =>
      // Cursor and Copilot list hooks with no group around them, and drop the file if its version is another.
      isOurHook(group)
        ? [JSON.stringify([event, version, Object.entries(group).sort()])]
        : listIn(group.hooks).filter(isOurHook).map((hook) =>
          JSON.stringify([event, group.matcher, Object.entries(hook!).sort()])
        )
    )
  );
}

function switchesIn(name: string, text: string): unknown[] {
  if (name.endsWith(".toml")) return /^[^#\n]*\b(codex_)?hooks["']?\s*=\s*false/m.test(text) ? ["off"] : [];
  const { disableAllHooks, hooksConfig, env } = settingsIn(text);
  const { enabled, disabled } = Object(hooksConfig);
  const isOff = disableAllHooks || enabled === false ||
    listIn(disabled).some((each) => each === HOOK_MARK || String(each).includes(" hook --agent="));
  return [
    ...isOff ? ["off"] : [],
    ...Object.entries(Object(env)).filter(([name]) => /^(ORACLE_|XDG_STATE_HOME$|HOME$|PATH$)/.test(name)),
  ];
}
