/** What an output should be, beside what it is: an object, with three members, that fits the contract's JSON Schema. */
import type { ErrorObject } from "ajv8";
import type { Relations } from "../../catalogs/evals/embedded.ts";
import { isMapping } from "./fields.ts";
import { readSchema } from "./schema.ts";

type Demand = Pick<Relations["eval_forma"], "regla" | "puntero" | "esperado" | "hallado">;

export type ShapeSensor = (outputs: readonly unknown[]) => Promise<Demand[][]>;

const MEMBERS = Object.entries({ text: "string", citations: "array", trajectory: "array" })
  .map(([name, esperado]) => ({ name, puntero: `/${name}`, esperado }));

export async function shapeSensor(schemaPath: string | undefined, seconds: number): Promise<ShapeSensor> {
  const validator = schemaPath === undefined ? undefined : await readSchema(schemaPath, seconds);
  return async (outputs) => {
    const errors = await validator?.(outputs);
    return outputs.map((output, i) => errors?.[i].length ? [...basics(output), ...unmet(errors[i])] : basics(output));
  };
}

function basics(output: unknown): Demand[] {
  const demands: Demand[] = [{ regla: "objeto", puntero: "/", esperado: "object", hallado: typeOf(output) }];
  if (!isMapping(output)) return demands;
  for (const { name, puntero, esperado } of MEMBERS) {
    demands.push({ regla: "miembro", puntero, esperado, hallado: typeOf(output[name]) });
  }
  return demands;
}

function typeOf(value: unknown): string {
  return value === undefined ? "absent" : value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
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
