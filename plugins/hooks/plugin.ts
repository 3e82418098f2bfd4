import { flag, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { PROJECT, TRUST } from "../../app/plugin/shared_params.ts";
import { oneOf, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";
import { onGuard, PLACE } from "../guard/input.ts";
import type { AgentName } from "../guard/mod.ts";

const GIT = toggle(
  say("git", "git"),
  say("el gancho pre-commit de git, en vez de los de un agente", "git's pre-commit hook, in place of an agent's"),
);

const AGENT = flag(
  say("agente claude|codex|gemini|cursor|copilot|opencode", "agent claude|codex|gemini|cursor|copilot|opencode"),
  oneOf<AgentName>({ claude: [], codex: [], gemini: [], cursor: [], copilot: [], opencode: [] }),
  say("de qué agente son los ganchos", "the agent that the hooks are for"),
);

export const hooks: Plugin = {
  name: "hooks",
  commands: [
    command({
      name: say("gancho", "hook"),
      about: say(
        "responde a un evento de un agente, como PostToolUse, leído de la entrada estándar",
        "answers an event of a coding agent, such as PostToolUse, read from standard input",
      ),
      input: { agent: AGENT, trust: TRUST },
      // To Claude Code, 2 is a denial, which a mistake in the settings must not be.
      failureExit: 1,
      load: async () => (await import("./answer.ts")).hook,
    }),
    command({
      name: say("gancho instalar", "hook install"),
      about: say("agrega los ganchos a los ajustes del proyecto", "adds the hooks to the project's settings"),
      input: {
        agent: AGENT,
        git: GIT,
        local: toggle(
          say("local", "local"),
          say(
            "en .claude/settings.local.json, que no se versiona",
            "in .claude/settings.local.json, which is not committed",
          ),
        ),
        command: flag(
          say("comando COMANDO", "command COMMAND"),
          TEXT,
          say("cómo llaman los ganchos a oracle", "how the hooks call oracle"),
        ),
        ...PLACE,
      },
      load: onGuard(async () => (await import("./setup.ts")).install),
    }),
    command({
      name: say("gancho desinstalar", "hook uninstall"),
      about: say("quita los ganchos, y deja lo demás", "takes the hooks out, and leaves the rest"),
      input: { agent: AGENT, git: GIT, project: PROJECT },
      load: onGuard(async () => (await import("./setup.ts")).uninstall),
    }),
    command({
      name: say("gancho pre-commit", "hook pre-commit"),
      about: say("juzga un commit, para cualquier agente", "judges a commit, for any agent"),
      input: PLACE,
      load: onGuard(async () => (await import("./pre_commit.ts")).preCommit),
    }),
  ],
};
