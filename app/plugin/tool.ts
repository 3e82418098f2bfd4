/** Tools, from declared input. */
import type { JsonObject } from "../../core/value.ts";
import { reportAnswer } from "./answer.ts";
import type { InputOf, Param, Params } from "./params.ts";
import { perform } from "./perform.ts";
import type { Answer, Arguments, Command, CommandTool, Context, Plugin, Tool, ToolHeading } from "./plugin.ts";
import { type Confine, listOf, type Schema, valueFromJson, type ValueType } from "./values.ts";

export interface DeclaredTool<P extends Params> extends ToolHeading {
  /** By each argument's name. */
  readonly input: P;
  run(input: InputOf<P>, context: Context, exact?: () => JsonObject): Answer | Promise<Answer>;
}

export function tool<P extends Params>({ input, run, ...heading }: DeclaredTool<P>): Tool {
  return {
    ...heading,
    inputSchema: schemaOf(input),
    run: (args, context, exact) => run(inputFromJson(input, args, (path) => context.inside(path)), context, exact),
  };
}

/** Those of its commands, and then the rest. Each names its set. */
export async function toolsOf({ name, commands, tools }: Plugin): Promise<Tool[]> {
  const ofCommands = commands.flatMap((command) => command.tool ? [toolOf(command, command.tool)] : []);
  return [...ofCommands, ...await tools?.() ?? []].map((each) => ({ ...each, set: each.set ?? name }));
}

function toolOf(command: Command, { takes, answer, ...heading }: CommandTool<string>): Tool {
  const names = Object.entries(takes);
  return tool({
    ...heading,
    input: Object.fromEntries(names.map(([name, key]) => [name, command.input[key]])),
    async run(args, context) {
      const taken = Object.fromEntries(names.map(([name, key]) => [key, args[name]]));
      const report = await perform(command, { ...context.given(command.input), ...taken }, context);
      if (report.kind !== "judge") throw new Error(`${heading.name} gave no verdict`);
      const usual = reportAnswer(report, context.lang);
      return answer?.(usual, report) ?? usual;
    },
  });
}

/** A closed object. */
export function schemaOf(params: Params): Schema {
  const entries = Object.entries(params);
  const schemaOfParam = (param: Param): Schema => ({
    ...typeOf(param).schema,
    ...param.repeats && param.isRequired && { minItems: 1 },
    ...param.about && { description: param.about.en },
  });
  return {
    type: "object",
    additionalProperties: false,
    required: entries.filter(([, param]) => param.isRequired).map(([name]) => name),
    properties: Object.fromEntries(entries.map(([name, param]) => [name, schemaOfParam(param)])),
  };
}

function typeOf({ type, repeats }: Param): ValueType<unknown> {
  return repeats ? listOf(type) : type;
}

function inputFromJson<P extends Params>(params: P, args: Arguments, confine: Confine): InputOf<P> {
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => [
      name,
      args[name] === undefined ? param.absent : valueFromJson(typeOf(param), args[name], confine),
    ]),
  ) as InputOf<P>;
}

/** Many clients send `null` for an optional argument that the model left out. This drops those, at any depth. */
export function withoutNulls(value: unknown, schema: Schema): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, schema.items as Schema ?? {}));
  if (typeof value !== "object" || value === null) return value;
  const shapes = [schema, ...(schema.oneOf ?? schema.anyOf ?? []) as Schema[]];
  const properties: Record<string, Schema> = Object.assign({}, ...shapes.map((shape) => shape.properties));
  const required = schema.required as string[] ?? [];
  const members = Object.entries(value).flatMap(([name, member]) => {
    if (!Object.hasOwn(properties, name)) return [[name, member]];
    return member === null && !required.includes(name) ? [] : [[name, withoutNulls(member, properties[name])]];
  });
  return Object.fromEntries(members);
}
