/** `hook install` and `hook uninstall`. */
import type { Context } from "../../app/plugin/plugin.ts";
import { Refusal } from "../../app/refusal.ts";
import { launchWords } from "../../app/system/launch.ts";
import { runProgram, textOf } from "../../app/system/process.ts";
import { quoted } from "../../app/system/quote.ts";
import type { Notice } from "../../report/model.ts";
import type { AgentName, Guard } from "../guard/mod.ts";
import * as gitHook from "./git_hook.ts";
import { messages } from "./messages.ts";
import * as settings from "./settings.ts";

interface Target {
  readonly agent?: AgentName;
  readonly git: boolean;
}

export async function install(
  guard: Guard,
  { agent, git, local, trust, command }: Target & { local: boolean; trust: boolean; command?: string },
  context: Context,
): Promise<Notice> {
  checkTarget({ agent, git });
  const isOther = agent !== undefined && agent !== "claude";
  if (local && isOther) throw new Refusal("uso_invalido", messages.noLocalSettings(agent));
  const oracle = command ?? await commandFor(context.toolchain.location);
  // A hook's output is piped, so it could not follow the locale by itself.
  const flags = [isOther && `--agent=${agent}`, `--lang=${context.lang}`, trust && "--trust-scalars"];
  const line = [oracle, "hook", git && "pre-commit", ...flags].filter(Boolean).join(" ");
  return git ? gitHook.install(guard, line) : settings.install(guard, line, local, agent);
}

export function uninstall(guard: Guard, { agent, git }: Target): Promise<Notice> {
  checkTarget({ agent, git });
  return git ? gitHook.uninstall(guard) : settings.uninstall(guard, agent);
}

function checkTarget({ agent, git }: Target): void {
  if (agent && git) throw new Refusal("uso_invalido", messages.agentOrGit());
}

/** Plain `oracle`, which works on any machine, unless the one on the PATH is missing, too old, or another program. */
async function commandFor(location: string): Promise<string> {
  const help = await runProgram(["oracle", "hook", "--help"]).catch(() => undefined);
  if (help?.code === 0 && /PostToolUse[^]*opencode/.test(textOf(help))) return "oracle";
  return launchWords(location).map(quoted).join(" ");
}
