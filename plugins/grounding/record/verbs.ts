import { operand, repeated } from "../../../app/plugin/params.ts";
import { type Command, command } from "../../../app/plugin/plugin.ts";
import { OBSERVING } from "../../../app/plugin/shared_params.ts";
import { TEXT } from "../../../app/plugin/values.ts";
import { type Message, say } from "../../../core/diagnostic.ts";
import { EVIDENCE, REPORT } from "../input.ts";
import { type RecordCheck, TOOL_CALLS, TOOL_NAMES } from "./input.ts";

const GIVEN = { operands: repeated(operand(say("JSON|ARCHIVO|-", "JSON|FILE|-"), TEXT)), report: REPORT };

function verb(es: string, name: RecordCheck, about: Message, flags: Command["input"]): Command {
  return command({
    name: say(es, name),
    aliases: [es, name].map((each) => each.replaceAll("_", "-")),
    about,
    input: { ...GIVEN, ...flags, ...OBSERVING },
    load: async () => (await import("./command.ts")).recordChecker(name),
  });
}

export const RECORD_VERBS: readonly Command[] = [
  verb(
    "comprobar_derivacion",
    "check_derivation",
    say("las sumas de un informe que ningún programa hizo", "the sums of a report that no program worked out"),
    { evidence: EVIDENCE },
  ),
  verb(
    "comprobar_arreglos",
    "check_fix_claims",
    say("«arreglado» o «los tests pasan», contra la última corrida", '"fixed" or "tests pass", against the last run'),
    { evidence: EVIDENCE },
  ),
  verb(
    "comprobar_proceso",
    "check_process_claims",
    say(
      "lo atribuido a otros agentes y a herramientas, contra las llamadas",
      "what is credited to other agents and to tools, against the calls",
    ),
    { calls: TOOL_CALLS },
  ),
  verb(
    "comprobar_fallas",
    "check_tool_failure_claims",
    say(
      "que una herramienta no corrió o falló, contra las llamadas",
      "that a tool did not run or failed, against the calls",
    ),
    { calls: TOOL_CALLS, names: TOOL_NAMES },
  ),
];
