import type { Arguments, Tool } from "../../app/plugin/plugin.ts";
import { withoutNulls } from "../../app/plugin/tool.ts";
import { CHECKED_BY_TOOL, type Schema } from "../../app/plugin/values.ts";
import { CodedFault } from "../../app/refusal.ts";
import { messages } from "./messages.ts";
import { AjvJsonSchemaValidator } from "./sdk.ts";

const validators = new AjvJsonSchemaValidator();
/** The validator keeps what it compiles by the schema's identity. */
const enforced = new Map<Schema, Schema>();

export function checkedArguments({ inputSchema }: Tool, given: Arguments): Arguments {
  const args = withoutNulls(given, inputSchema) as Arguments;
  const { errorMessage } = validators.getValidator(enforcedPart(inputSchema))(args);
  if (errorMessage === undefined) return args;
  const names = Object.keys(inputSchema.properties ?? {});
  throw new CodedFault("ARGUMENTOS_INVALIDOS", messages.badArguments(errorMessage, names));
}

function enforcedPart(schema: Schema): Schema {
  if (!enforced.has(schema)) {
    enforced.set(schema, JSON.parse(JSON.stringify(schema, (_, part) => part?.[CHECKED_BY_TOOL] ? {} : part)));
  }
  return enforced.get(schema)!;
}
