import { required, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { JOBS, OBSERVING } from "../../app/plugin/shared_params.ts";
import { say } from "../../core/diagnostic.ts";
import { GATING, TIMEOUT } from "../gate/input.ts";
import { AUDIT_INPUT, RUBRIC_INPUT, SCAN_INPUT, SETTINGS_AND_FOLDER } from "./input.ts";

export const policy: Plugin = {
  name: "policy",
  commands: [
    command({
      name: say("gate ci", "gate ci"),
      about: say(
        "corre los contratos que un cambio toca, y las auditorías",
        "runs the contracts that a change touches, and the audits",
      ),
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
        "aplica un rules.yaml a cada función del proyecto",
        "applies a rules.yaml to every function of the project",
      ),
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
        "corre los linters de un linters.yaml, cada uno en su versión",
        "runs the linters of a linters.yaml, each at its version",
      ),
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
      input: SCAN_INPUT,
      load: async () => (await import("./scan.ts")).scan,
    }),
    command({
      name: say("gate rubrica", "gate rubric"),
      about: say("muestra, firma o verifica los criterios de revisión", "shows, signs or checks the review criteria"),
      input: RUBRIC_INPUT,
      load: async () => (await import("./rubric_command.ts")).gateRubric,
    }),
    command({
      name: say("gate auditar", "gate audit"),
      about: say(
        "audita composición, código huérfano, anotaciones y la fuerza de los tests",
        "audits composition, orphan code, annotations and the strength of the tests",
      ),
      input: AUDIT_INPUT,
      load: async () => (await import("./audit.ts")).gateAudit,
    }),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};
