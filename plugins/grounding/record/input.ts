/** The arguments of the four checks against the record, which are those of Moyter's tools. */
import { argument, flag, repeated, required } from "../../../app/plugin/params.ts";
import { arrayOf, STRING } from "../../../app/plugin/schema.ts";
import { listOf, TEXT } from "../../../app/plugin/values.ts";
import { say } from "../../../core/diagnostic.ts";

interface AgainstEvidence {
  readonly report: string;
  readonly evidence: readonly string[];
}

interface AgainstCalls {
  readonly report: string;
  readonly tool_calls: Readonly<Record<string, number>>;
}

export interface RecordArguments {
  check_derivation: AgainstEvidence;
  check_fix_claims: AgainstEvidence;
  check_process_claims: AgainstCalls;
  check_tool_failure_claims: AgainstCalls & { readonly tool_names?: readonly string[] | null };
}

export type RecordCheck = keyof RecordArguments;

export const TOOL_CALLS = flag(
  say("llamadas JSON", "tool-calls JSON"),
  { ...TEXT, schema: { type: "object", additionalProperties: { type: "integer", minimum: 0 } } },
  say("{herramienta: cuántas veces se llamó}, del registro", "{tool: how many times it was called}, from the record"),
);
export const TOOL_NAMES = repeated(flag(
  say("herramientas NOMBRE", "tool-names NAME"),
  TEXT,
  say("las herramientas a buscar; si no, las del registro", "the tools to look for; else those of the record"),
));

const report = required(argument(TEXT));
const evidence = required(argument(listOf(TEXT), "What programs and test runners printed, unedited, oldest first"));
const tool_calls = required(TOOL_CALLS);

export const RECORD_INPUT = {
  check_derivation: { report, evidence },
  check_fix_claims: { report, evidence },
  check_process_claims: { report, tool_calls },
  check_tool_failure_claims: {
    report,
    tool_calls,
    tool_names: argument({ ...TEXT, schema: { ...arrayOf(STRING), type: ["array", "null"] } }, TOOL_NAMES.about!.en),
  },
};

export function isRecordCheck(name: string): name is RecordCheck {
  return Object.hasOwn(RECORD_INPUT, name);
}
