/** What an output should be, beside what it is: an object, with three members, that fits the contract's JSON Schema. */
import type { ErrorObject, ValidateFunction } from "ajv8";
import { readSource } from "../../app/system/files.ts";
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import { isMapping } from "./fields.ts";
import { messages } from "./messages.ts";

type Demand = Pick<Relations["eval_forma"], "regla" | "puntero" | "esperado" | "hallado">;

export type ShapeSensor = (output: unknown) => Demand[];

const MEMBERS = { text: "string", citations: "array", trajectory: "array" };

/** As in ccdd-gate, `format` only annotates. */
const OPTIONS = {
  allErrors: true,
  verbose: true,
  strict: false,
  validateFormats: false,
  multipleOfPrecision: 9,
  logger: false,
} as const;

/** Python's patterns may escape what Unicode mode will not, such as `\_`. */
const NEEDLESS_ESCAPE = /\\\\[^a-zA-Z\d\\^$.*+?()[\]{}|/]/;

export async function shapeSensor(schemaPath: string | undefined): Promise<ShapeSensor> {
  const validate = schemaPath === undefined ? undefined : await compiled(schemaPath);
  return (output) => {
    const whole: Demand = { regla: "objeto", puntero: "/", esperado: "object", hallado: typeOf(output) };
    if (!isMapping(output)) return [whole];
    const members = Object.entries(MEMBERS).map(([name, esperado]): Demand => (
      { regla: "miembro", puntero: `/${name}`, esperado, hallado: typeOf(output[name]) }
    ));
    return [whole, ...members, ...validate?.(output) === false ? unmet(validate.errors!) : []];
  };
}

function typeOf(value: unknown): string {
  return value === undefined ? "absent" : value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

async function compiled(path: string): Promise<ValidateFunction> {
  const { file, text } = readSource(path), { Ajv2020 } = await import("ajv8/dist/2020.js");
  try {
    const schema = JSON.parse(text);
    // The draft is 2020-12 whatever the file says.
    return new Ajv2020({ ...OPTIONS, unicodeRegExp: !NEEDLESS_ESCAPE.test(text) })
      .compile(isMapping(schema) ? { ...schema, $schema: undefined, $async: undefined } : schema);
  } catch (error) {
    throw new Fault({ ...messages.badSchema((error as Error).message), file });
  }
}

/** A failed choice counts once, not once more for each branch; and so do all of an object's extra members. */
function unmet(errors: readonly ErrorObject[]): Demand[] {
  const kept: ErrorObject[] = [];
  for (const error of errors.filter(({ keyword }) => keyword !== "if")) {
    while (kept.length > 0 && isBranchOf(error, kept.at(-1)!)) kept.pop();
    kept.push(error);
  }
  const groups = Map.groupBy(
    kept,
    ({ instancePath, schemaPath, message }) => `${instancePath} ${schemaPath} ${message}`,
  );
  return [...groups.values()].map((group) => ({
    regla: "esquema",
    puntero: group[0].instancePath || "/",
    esperado: group[0].message ?? group[0].keyword,
    hallado: group.map(({ params, data }) => params.additionalProperty ?? typeOf(data)).join(", "),
  }));
}

/** The errors of its branches come just before a choice's own. Those behind a `$ref` have the path of its target. */
function isBranchOf(choice: ErrorObject, { instancePath, schemaPath }: ErrorObject): boolean {
  if (!["anyOf", "oneOf", "contains"].includes(choice.keyword)) return false;
  const target = /^#\/(\$defs|definitions)\/[^/]+/.exec(schemaPath)?.[0];
  return `${instancePath}/`.startsWith(`${choice.instancePath}/`) &&
    (schemaPath.startsWith(`${choice.schemaPath}/`) || JSON.stringify(choice.schema).includes(`"${target}"`));
}
