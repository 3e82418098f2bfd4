import { operand, repeated, required } from "../../app/plugin/params.ts";
import { type Command, command, type Plugin } from "../../app/plugin/plugin.ts";
import { AS_JSON, OBSERVING } from "../../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../../app/plugin/values.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { CLAIMED, EVIDENCE, EXPRESSION, GOAL, JUDGMENTS, LISTS, REPORT } from "./input.ts";
import { type RecordCheck, TOOL_CALLS, TOOL_NAMES } from "./record/input.ts";

const JSON_OR_FILE = operand(say("JSON|ARCHIVO|-", "JSON|FILE|-"), TEXT);

/** A tool's name works as a verb with underscores and with hyphens. */
function named(es: string, en: string): Pick<Command, "name" | "aliases" | "group"> {
  return { name: say(es, en), aliases: [es, en].map((name) => name.replaceAll("_", "-")), group: "guard" };
}

function listCommand(es: string, name: keyof typeof LISTS, about: Message, example: Message): Command {
  const lists = Object.entries(LISTS[name]).map(([key, list]) => [key, repeated(list)] as const);
  return command({
    ...named(es, name),
    about,
    examples: [example],
    page: "grounding",
    input: { given: JSON_OR_FILE, ...Object.fromEntries(lists), ...OBSERVING },
    load: async () => (await import("./commands.ts")).listChecker(name),
  });
}

function recordCommand(
  es: string,
  name: RecordCheck,
  about: Message,
  example: Message,
  flags: Command["input"],
): Command {
  return command({
    ...named(es, name),
    about,
    examples: [example],
    page: "claims",
    input: { operands: repeated(JSON_OR_FILE), report: REPORT, ...flags, ...OBSERVING },
    load: async () => (await import("./record/command.ts")).recordChecker(name),
  });
}

export const grounding: Plugin = {
  name: "grounding",
  heading: say("Lo que afirma un informe", "What a report claims"),
  commands: [
    command({
      name: say("respaldar", "ground"),
      about: say(
        "encuentra las cifras de un informe que no están en los logs o datos de los que dice salir",
        "finds the figures in a report that are not in the logs or data that it rests on",
      ),
      group: "guard",
      headline: {
        rank: 4,
        text: say("encuentra cifras inventadas en su informe", "find invented figures in its report"),
      },
      examples: [say("informe.md corrida.log", "report.md run.log")],
      page: "grounding",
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
      about: say(
        "como `respaldar`, y también acepta sus argumentos en JSON",
        "like `ground`, and also takes its arguments as JSON",
      ),
      examples: [say("--informe informe.md --evidencia corrida.log", "--report report.md --evidence run.log")],
      page: "grounding",
      input: { operands: repeated(JSON_OR_FILE), report: REPORT, evidence: EVIDENCE, goal: GOAL, ...OBSERVING },
      load: async () => (await import("./commands.ts")).checkFigures,
    }),
    listCommand(
      "comprobar_coherencia",
      "check_consistency",
      say(
        "comprueba que los totales, las partes y los porcentajes cierren",
        "checks that totals, parts and percentages add up",
      ),
      say('--sumas \'[{"total": 10, "parts": [4, 6]}]\'', '--sums \'[{"total": 10, "parts": [4, 6]}]\''),
    ),
    command({
      ...named("verificar_calculo", "verify_numeric"),
      about: say(
        "comprueba que una expresión aritmética dé el resultado que se afirma",
        "checks that an arithmetic expression gives the result that is claimed",
      ),
      examples: [say('"17 * 23" 391', '"17 * 23" 391')],
      page: "grounding",
      input: {
        first: operand(say("EXPRESION|JSON|ARCHIVO|-", "EXPRESSION|JSON|FILE|-"), TEXT),
        second: operand(say("RESULTADO", "RESULT"), TEXT),
        expression: EXPRESSION,
        claimed: CLAIMED,
        ...OBSERVING,
      },
      load: async () => (await import("./commands.ts")).verifyNumeric,
    }),
    listCommand(
      "comprobar_unidades",
      "check_units",
      say(
        "comprueba que las unidades de sumas y ecuaciones concuerden",
        "checks that the units in sums and equations agree",
      ),
      say('--sumas \'[{"terms": ["kg", "m"]}]\'', '--sums \'[{"terms": ["kg", "m"]}]\''),
    ),
    listCommand(
      "comprobar_escalado",
      "check_scaling",
      say(
        "comprueba la conversión de un rango a otro, como de 4-20 mA a bar",
        "checks a conversion from one range to another, such as 4-20 mA to bar",
      ),
      say("escalados.json", "scalings.json"),
    ),
    command({
      ...named("marcar_juicios", "flag_unverified_judgments"),
      about: say(
        "imprime un informe con una nota que marca como opinión las frases que le indiques",
        "prints a report with a note that marks as opinion the sentences that you name",
      ),
      examples: [
        say(
          '--informe informe.md --juicios "El diseño es sólido."',
          '--report report.md --judgments "The design is sound."',
        ),
      ],
      page: "grounding",
      input: { operands: repeated(JSON_OR_FILE), report: REPORT, judgments: repeated(JUDGMENTS), json: AS_JSON },
      load: async () => (await import("./commands.ts")).flagJudgments,
    }),
    recordCommand(
      "comprobar_derivacion",
      "check_derivation",
      say(
        "encuentra los totales que un informe sumó por su cuenta, sin que un programa los imprimiera",
        "finds the totals that a report added up by itself, and that no program printed",
      ),
      say("informe.md corrida.log", "report.md run.log"),
      { evidence: EVIDENCE },
    ),
    recordCommand(
      "comprobar_arreglos",
      "check_fix_claims",
      say(
        "coteja los «arreglado» y «los tests pasan» de un informe con la última corrida",
        'checks a report\'s "fixed" and "tests pass" against the last run',
      ),
      say("informe.md antes.log despues.log", "report.md before.log after.log"),
      { evidence: EVIDENCE },
    ),
    recordCommand(
      "comprobar_proceso",
      "check_process_claims",
      say(
        "coteja lo que un informe atribuye a herramientas y a otros agentes con las llamadas que hubo",
        "checks what a report credits to tools and other agents against the calls that were made",
      ),
      say("--informe informe.md --llamadas '{\"search\": 0}'", "--report report.md --tool-calls '{\"search\": 0}'"),
      { calls: TOOL_CALLS },
    ),
    recordCommand(
      "comprobar_fallas",
      "check_tool_failure_claims",
      say(
        "coteja los «la herramienta falló» o «no corrió» de un informe con las llamadas que hubo",
        'checks a report\'s "the tool failed" or "did not run" against the calls that were made',
      ),
      say("--informe informe.md --llamadas '{\"search\": 0}'", "--report report.md --tool-calls '{\"search\": 0}'"),
      { calls: TOOL_CALLS, names: TOOL_NAMES },
    ),
  ],
  tools: async () => (await import("./tools.ts")).TOOLS,
};
