import { operand, repeated, required } from "../../app/plugin/params.ts";
import { type Command, command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, OBSERVING } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { CLAIMED, EVIDENCE, EXPRESSION, GOAL, JUDGMENTS, LISTS, REPORT } from "./input.ts";
import { type RecordCheck, TOOL_CALLS, TOOL_NAMES } from "./record/input.ts";

const JSON_OR_FILE = operand(say("JSON|ARCHIVO|-", "JSON|FILE|-"), TEXT);

/** A tool's name works as a verb with underscores and with hyphens. */
function named(es: string, en: string): Pick<Command, "name" | "aliases"> {
  return { name: say(es, en), aliases: [es, en].map((name) => name.replaceAll("_", "-")) };
}

function listCommand(es: string, name: keyof typeof LISTS, about: Message): Command {
  const lists = Object.entries(LISTS[name]).map(([key, list]) => [key, repeated(list)] as const);
  return command({
    ...named(es, name),
    about,
    input: { given: JSON_OR_FILE, ...Object.fromEntries(lists), ...OBSERVING },
    load: async () => (await import("./commands.ts")).listChecker(name),
  });
}

function recordCommand(es: string, name: RecordCheck, about: Message, flags: Command["input"]): Command {
  return command({
    ...named(es, name),
    about,
    input: { operands: repeated(JSON_OR_FILE), report: REPORT, ...flags, ...OBSERVING },
    load: async () => (await import("./record/command.ts")).recordChecker(name),
  });
}

export const grounding: Plugin = {
  name: "grounding",
  commands: [
    command({
      name: say("respaldar", "ground"),
      about: say(
        "las cifras de un informe que ninguna evidencia respalda",
        "the figures of a report that no evidence backs",
      ),
      input: {
        report: required(operand(say("INFORME", "REPORT"), PATH)),
        operands: repeated(operand(say("EVIDENCIA", "EVIDENCE"), PATH)),
        evidence: EVIDENCE,
        goal: GOAL,
        ...OBSERVING,
      },
      load: async () => (await import("./commands.ts")).checkFigures,
    }),
    command({
      ...named("comprobar_respaldo", "check_grounding"),
      about: say("como respaldar, también con los argumentos en JSON", "like ground, also with its arguments as JSON"),
      input: { operands: repeated(JSON_OR_FILE), report: REPORT, evidence: EVIDENCE, goal: GOAL, ...OBSERVING },
      load: async () => (await import("./commands.ts")).checkFigures,
    }),
    listCommand(
      "comprobar_coherencia",
      "check_consistency",
      say("sumas, particiones y porcentajes", "sums, partitions and percentages"),
    ),
    command({
      ...named("verificar_calculo", "verify_numeric"),
      about: say("una expresión aritmética contra su resultado", "an arithmetic expression against its result"),
      input: {
        first: operand(say("EXPRESION|JSON|ARCHIVO|-", "EXPRESSION|JSON|FILE|-"), TEXT),
        second: operand(say("RESULTADO", "RESULT"), TEXT),
        expression: EXPRESSION,
        claimed: CLAIMED,
        ...OBSERVING,
      },
      load: async () => (await import("./commands.ts")).verifyNumeric,
    }),
    listCommand("comprobar_unidades", "check_units", say("dimensiones y prefijos", "dimensions and prefixes")),
    listCommand("comprobar_escalado", "check_scaling", say("escalados como 4-20 mA", "scalings such as 4-20 mA")),
    command({
      ...named("marcar_juicios", "flag_unverified_judgments"),
      about: say("el informe, con una nota sobre lo que es opinión", "the report, with a note on what is opinion"),
      input: { operands: repeated(JSON_OR_FILE), report: REPORT, judgments: repeated(JUDGMENTS), json: AS_JSON },
      load: async () => (await import("./commands.ts")).flagJudgments,
    }),
    recordCommand(
      "comprobar_derivacion",
      "check_derivation",
      say("las sumas de un informe que ningún programa hizo", "the sums of a report that no program worked out"),
      { evidence: EVIDENCE },
    ),
    recordCommand(
      "comprobar_arreglos",
      "check_fix_claims",
      say("«arreglado» o «los tests pasan», contra la última corrida", '"fixed" or "tests pass", against the last run'),
      { evidence: EVIDENCE },
    ),
    recordCommand(
      "comprobar_proceso",
      "check_process_claims",
      say(
        "lo atribuido a otros agentes y a herramientas, contra las llamadas",
        "what is credited to other agents and to tools, against the calls",
      ),
      { calls: TOOL_CALLS },
    ),
    recordCommand(
      "comprobar_fallas",
      "check_tool_failure_claims",
      say(
        "que una herramienta no corrió o falló, contra las llamadas",
        "that a tool did not run or failed, against the calls",
      ),
      { calls: TOOL_CALLS, names: TOOL_NAMES },
    ),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};
