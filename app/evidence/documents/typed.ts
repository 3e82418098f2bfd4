/** In XML, INI and `.env` every value is text, since nothing there tells the version 3.10 from a number. A declaration does. */
import { Fault } from "../../../core/diagnostic.ts";
import { numberFrom } from "../../../core/json/read.ts";
import { shownValue } from "../../../core/secrets.ts";
import { memberAt } from "../../../core/store/nested.ts";
import type { Table } from "../../../core/store/table.ts";
import type { Json, JsonObject } from "../../../core/value.ts";
import type { Expectation } from "../intake.ts";
import { messages } from "./messages.ts";

const CONVERSIONS: Readonly<Record<string, (text: string, table: Table) => Json | undefined>> = {
  entero: (text, { limits }) => /^[-+]?\d+$/.test(text) ? numberFrom(text, limits) : undefined,
  flotante: (text) => /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined,
  booleano: (text) => /^(true|yes|on|1)$/i.test(text) ? true : /^(false|no|off|0)$/i.test(text) ? false : undefined,
};

/** An empty value in a field that is not text is an absent field, as an empty cell is. */
export function withDeclaredTypes(
  row: JsonObject,
  table: Table,
  { declared }: Pick<Expectation, "declared">,
  prefix = "",
): JsonObject {
  if (declared.size === 0) return row;
  const typed: JsonObject = new Map();
  for (const [name, value] of row) {
    const field = prefix + name;
    const converted = value instanceof Map
      ? withDeclaredTypes(value, table, { declared }, `${field}.`)
      : asType(value, declared.get(field)?.type ?? "", field, table);
    if (converted !== undefined) typed.set(name, converted);
  }
  return typed;
}

function asType(value: Json, type: string, field: string, table: Table): Json | undefined {
  if (typeof value !== "string" || !Object.hasOwn(CONVERSIONS, type)) return value;
  if (value === "") return undefined;
  const converted = CONVERSIONS[type](value.trim(), table);
  if (converted !== undefined) return converted;
  throw new Fault(messages.notOfType(table.name, field, shownValue(value, table.pool.secrets), type));
}

/** As text, 9 comes after 10. Against a literal there is no doubt: a number is a type error, and a text was meant. */
export function checkOrderedText(row: JsonObject, table: Table, { declared, fieldUses = [] }: Expectation): void {
  for (const { field, use, against } of fieldUses) {
    const value = use === "ordered" && against === undefined && !declared.has(field) ? memberAt(row, field) : undefined;
    if (typeof value === "string" && CONVERSIONS.flotante(value, table) !== undefined) {
      throw new Fault(messages.orderedAsText(table.name, field, shownValue(value, table.pool.secrets)));
    }
  }
}

/** `known` are the fields that the project reads or declares, with dots between nested names. */
export function withKnownCase(row: JsonObject, known: readonly string[]): JsonObject {
  const respelt: JsonObject = new Map();
  for (const [name, value] of row) {
    const fields = known.filter((field) => `${field}.`.toLowerCase().startsWith(`${name}.`.toLowerCase()));
    const spelling = fields.map((field) => field.slice(0, name.length)).find((each) =>
      !row.has(each) && !respelt.has(each)
    );
    const inner = value instanceof Map
      ? withKnownCase(value, fields.map((field) => field.slice(name.length + 1)))
      : value;
    respelt.set(fields.some((field) => field.startsWith(name)) ? name : spelling ?? name, inner);
  }
  return respelt;
}
