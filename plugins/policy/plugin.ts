import { required, toggle } from "../../app/plugin/params.ts";
import { BARE, command, type Plugin } from "../../app/plugin/plugin.ts";
import { JOBS, OBSERVING } from "../../app/plugin/shared_params.ts";
import { say } from "../../core/diagnostic.ts";
import { GATING, TIMEOUT } from "../gate/input.ts";
import { AUDIT_INPUT, RUBRIC_INPUT, SCAN_INPUT, SETTINGS_AND_FOLDER } from "./input.ts";

export const policy: Plugin = {
  name: "policy",
  heading: say("Comprobaciones de todo el repositorio", "Checks of the whole repository"),
  commands: [
    command({
      name: say("gate ci", "gate ci"),
      about: say(
        "corre los contratos que un cambio toca, y sus auditorías",
        "runs the contracts that a change touches, and their audits",
      ),
      group: "guard",
      examples: [say("--base origin/main", "--base origin/main")],
      page: "gate",
      input: {
        ...GATING,
        base: required(GATING.base),
        all: toggle(
          say("todo", "all"),
          say("todos los contratos, los toque el cambio o no", "every contract, touched by the change or not"),
        ),
        jobs: JOBS,
        ...OBSERVING,
      },
      load: async () => (await import("./audit.ts")).gateCi,
    }),
    command({
      name: say("gate reglas", "gate rules"),
      about: say(
        "busca en cada función los malos hábitos que prohíbe un rules.yaml",
        "looks in every function for the bad habits that a rules.yaml forbids",
      ),
      group: "check",
      examples: [say("rules.yaml src", "rules.yaml src")],
      page: "policies",
      input: { ...SETTINGS_AND_FOLDER, ...OBSERVING },
      tool: {
        name: "run_rules_gate",
        set: "gate",
        description: "Applies the checks of a rules.yaml to the files that its globs match.",
        effect: "reads",
        takes: { rules_path: "file", root: "folder" },
      },
      load: async () => (await import("./rules.ts")).observeRules,
    }),
    command({
      name: say("gate linters", "gate linters"),
      about: say(
        "corre los linters que nombra un linters.yaml, cada uno en la versión que fija",
        "runs the linters that a linters.yaml names, each at the version that it pins",
      ),
      group: "check",
      examples: [say("linters.yaml", "linters.yaml")],
      page: "policies",
      input: {
        ...SETTINGS_AND_FOLDER,
        seconds: {
          ...TIMEOUT,
          about: say(
            "el tiempo de cada corrida de un linter; si no, 300",
            "the time for each run of a linter; else 300",
          ),
        },
        ...OBSERVING,
      },
      tool: {
        name: "run_linter_gate",
        set: "gate",
        description: "Runs the linters that a linters.yaml pins.",
        effect: "runs",
        takes: { linters_path: "file", root: "folder" },
      },
      load: async () => (await import("./linters.ts")).observeLinters,
    }),
    command({
      name: say("gate escanear", "gate scan"),
      about: say(
        "busca secretos, patrones prohibidos y anidamiento profundo",
        "looks for secrets, forbidden patterns and deep nesting",
      ),
      group: "check",
      headline: {
        rank: 4,
        text: say("encuentra secretos y patrones prohibidos", "find secrets and forbidden patterns"),
      },
      examples: [say("src", "src")],
      page: "policies",
      soughtAs: ["secrets", "secretos"],
      input: SCAN_INPUT,
      load: async () => (await import("./scan.ts")).scan,
    }),
    command({
      name: say("gate rubrica", "gate rubric"),
      about: say(
        "muestra, firma o verifica las instrucciones que recibe un modelo revisor",
        "shows, signs or checks the instructions that a reviewing model gets",
      ),
      group: "guard",
      examples: [say("complexity-agent", "complexity-agent")],
      page: "policies",
      input: RUBRIC_INPUT,
      load: async () => (await import("./rubric_command.ts")).gateRubric,
    }),
    command({
      name: say("gate auditar", "gate audit"),
      about: say(
        "busca lo que ningún contrato ve por sí solo: código sin contrato, partes que no se probaron juntas, anotaciones rotas y tests débiles",
        "looks for what no contract sees alone: code with no contract, parts never tested together, broken annotations and weak tests",
      ),
      group: "guard",
      examples: [BARE, say("--solo orphans", "--only orphans")],
      page: "policies",
      input: AUDIT_INPUT,
      load: async () => (await import("./audit.ts")).gateAudit,
    }),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};
