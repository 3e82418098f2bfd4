import type { Arguments, Tool } from "../../app/plugin/plugin.ts";
import { withoutNulls } from "../../app/plugin/tool.ts";
import { CodedFault } from "../../app/refusal.ts";
import { messages } from "./messages.ts";
import { AjvJsonSchemaValidator } from "./sdk.ts";

const validators = new AjvJsonSchemaValidator();

export function checkedArguments({ inputSchema }: Tool, given: Arguments): Arguments {
  const args = withoutNulls(given, inputSchema) as Arguments;
  const { errorMessage } = validators.getValidator(inputSchema)(args);
  if (errorMessage === undefined) return args;
  const names = Object.keys(inputSchema.properties ?? {});
  throw new CodedFault("ARGUMENTOS_INVALIDOS", messages.badArguments(errorMessage, names));
}
