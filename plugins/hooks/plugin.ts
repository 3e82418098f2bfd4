import { flag, toggle } from "../../app/plugin/params.ts";
import { BARE, command, type Plugin } from "../../app/plugin/plugin.ts";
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
  // An agent runs what the hooks name through a pipe. The other verbs have scripts that parse their Spanish.
  async pipedLanguage({ group }, folder) {
    if (group !== "check" && group !== "guard") return undefined;
    return await (await import("./recorded_language.ts")).recordedLanguage(folder);
  },
  commands: [
    command({
      name: say("gancho", "hook"),
      about: say(
        "responde a un evento de un agente, como PostToolUse, leído de la entrada estándar; lo llaman los ganchos instalados",
        "answers an event of a coding agent, such as PostToolUse, read from standard input; the installed hooks call it",
      ),
      group: "guard",
      examples: [say("--agente codex < evento.json", "--agent codex < event.json")],
      page: "hooks",
      input: { agent: AGENT, trust: TRUST },
      // To Claude Code, 2 is a denial, which a mistake in the settings must not be.
      failureExit: 1,
      load: async () => (await import("./answer.ts")).hook,
    }),
    command({
      name: say("gancho instalar", "hook install"),
      about: say(
        "agrega ganchos a los ajustes de un agente de código, para que no pueda aflojar lo que lo juzga ni terminar sin pruebas",
        "adds hooks to a coding agent's settings, so that it cannot loosen what judges it or stop without proof",
      ),
      group: "guard",
      headline: {
        rank: 1,
        text: say("que un agente de código no termine sin pruebas", "keep a coding agent from stopping without proof"),
      },
      examples: [BARE, say("--agente codex", "--agent codex"), say("--git", "--git")],
      page: "hooks",
      soughtAs: ["setup", "enable", "configure", "configurar"],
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
      about: say(
        "quita los ganchos de Oracle, y deja el resto de los ajustes como está",
        "removes Oracle's hooks, and leaves the other settings as they are",
      ),
      group: "guard",
      examples: [BARE, say("--git", "--git")],
      page: "hooks",
      soughtAs: ["remove", "disable", "quitar"],
      input: { agent: AGENT, git: GIT, project: PROJECT },
      load: onGuard(async () => (await import("./setup.ts")).uninstall),
    }),
    command({
      name: say("gancho pre-commit", "hook pre-commit"),
      about: say(
        "rechaza un commit que afloja una regla, cambia un archivo congelado o enreda una función; lo llama el gancho de git",
        "refuses a commit that loosens a rule, changes a frozen file or tangles a function; git's hook calls it",
      ),
      group: "guard",
      examples: [BARE],
      page: "hooks",
      input: PLACE,
      load: onGuard(async () => (await import("./pre_commit.ts")).preCommit),
    }),
  ],
};
