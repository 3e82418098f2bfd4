/** Where each coding agent keeps a project's hooks. A second file is the one that is not committed. */
export const HOOK_FILES = {
  claude: [".claude/settings.json", ".claude/settings.local.json"],
  codex: [".codex/hooks.json"],
  gemini: [".gemini/settings.json"],
  cursor: [".cursor/hooks.json"],
  copilot: [".github/hooks/oracle.json"],
  opencode: [".opencode/plugins/oracle.js"],
} as const;

export type AgentName = keyof typeof HOOK_FILES;

/** The name that the hooks go by in the settings. */
export const HOOK_MARK = "Oracle guard";
