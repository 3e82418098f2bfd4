import type { BuiltInCatalog, Facts, Row } from "./model.ts";

const FITS: Readonly<Record<string, (value: Row[string]) => boolean>> = {
  texto: (value) => typeof value === "string",
  booleano: (value) => typeof value === "boolean",
  entero: (value) => typeof value === "bigint" || Number.isInteger(value),
  flotante: (value) => typeof value === "number" || typeof value === "bigint",
};

/** Rows that differ from their `.relacion` are a bug of ours, and would leave a measure with nothing to read. */
export function checkDeclared(facts: Facts, { relations }: BuiltInCatalog): void {
  for (const [relation, rows] of Object.entries(facts)) {
    if (!Object.hasOwn(relations, relation)) throw new Error(`the relation ${relation} is not declared`);
    const declared = relations[relation];
    for (const [field, type] of Object.entries(declared)) {
      const fits = FITS[type.replace("?", "")];
      const wrong = rows.find((row) => row[field] === undefined ? !type.endsWith("?") : !fits(row[field]));
      if (wrong) throw new Error(`${relation}.${field} is declared as ${type}, and is ${wrong[field]}`);
    }
    for (const row of rows) {
      const stray = Object.keys(row).find((field) => !Object.hasOwn(declared, field));
      if (stray !== undefined) throw new Error(`${relation}.${stray} is not declared`);
    }
  }
}
