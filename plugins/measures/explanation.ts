import { EVIDENCE } from "../../app/evidence/input.ts";
import { splitInput, STANDARD_INPUT } from "../../app/evidence/source.ts";
import { nameOf, type Param } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { quoted } from "../../app/system/quote.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { measureName } from "../../core/names.ts";
import { joined, listed } from "../../report/messages.ts";

const CARRIED = { ...EVIDENCE, ...ON_A_PROJECT };

/** The command that explains a measure on this call's evidence, unless that came by standard input. */
export function explainCommand(id: string, context: Context): Message | undefined {
  const given = context.given(CARRIED);
  if (given.evidence.some((input) => splitInput(input).path === STANDARD_INPUT)) return undefined;
  const flags = Object.entries(CARRIED).flatMap(([key, param]) => typedAs(param, given[key as keyof typeof CARRIED]));
  return listed([say("oracle explicar", "oracle explain"), measureName(id), ...flags], " ");
}

function typedAs(param: Param, given: unknown): Message[] {
  const values = [given].flat().filter((value) => value !== undefined && value !== false);
  return values.map((value) => joined("--", nameOf(param), value === true ? "" : ` ${quoted(String(value))}`));
}
