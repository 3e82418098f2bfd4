/** The adapters, each loaded on use. */
import type { AgentName } from "../../guard/mod.ts";
import type { Adapter } from "./adapter.ts";

export type { Setup } from "./adapter.ts";

export const ADAPTERS: Readonly<Record<AgentName, () => Promise<Adapter>>> = {
  claude: async () => (await import("./claude.ts")).claude,
  codex: async () => (await import("./codex.ts")).codex,
  gemini: async () => (await import("./gemini.ts")).gemini,
  cursor: async () => (await import("./cursor.ts")).cursor,
  copilot: async () => (await import("./copilot.ts")).copilot,
  opencode: async () => (await import("./opencode.ts")).opencode,
};
