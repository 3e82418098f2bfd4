import type { BuiltInCatalog, Facts, Row } from "./model.ts";

const FITS: Readonly<Record<string, (value: Row[string]) => boolean>> = {
  texto: (value) => typeof value === "string",
  booleano: (value) => typeof value === "boolean",
  entero: (value) => typeof value === "bigint" || Number.isInteger(value),
  flotante: (value) => typeof value === "number" || typeof value === "bigint",
};

interface Field {
  readonly field: string;
  readonly type: string;
  readonly fits: typeof FITS[string];
  readonly isOptional: boolean;
}

/** Rows that differ from their `.relacion` are a bug of ours, and would leave a measure with nothing to read. */
export function checkDeclared(facts: Facts, { relations }: BuiltInCatalog): void {
  for (const [relation, rows] of Object.entries(facts)) {
    if (!Object.hasOwn(relations, relation)) throw new Error(`the relation ${relation} is not declared`);
    const declared = Object.entries(relations[relation]).map(([field, type]) => (
      { field, type, fits: FITS[type.replace("?", "")], isOptional: type.endsWith("?") }
    ));
    for (const row of rows) if (!isInOrder(row, declared)) checkRow(relation, row, declared);
  }
}

/** The quick test, which nearly every row passes: it has each field, in the declared order. */
function isInOrder(row: Row, declared: readonly Field[]): boolean {
  let count = 0;
  for (const field in row) {
    const expected = declared[count++];
    if (expected?.field !== field || !expected.fits(row[field])) return false;
  }
  return count === declared.length;
}

function checkRow(relation: string, row: Row, declared: readonly Field[]): void {
  for (const { field, type, fits, isOptional } of declared) {
    const isWrong = row[field] === undefined ? !isOptional : !fits(row[field]);
    if (isWrong) throw new Error(`${relation}.${field} is declared as ${type}, and is ${row[field]}`);
  }
  const stray = Object.keys(row).find((name) => !declared.some(({ field }) => field === name));
  if (stray !== undefined) throw new Error(`${relation}.${stray} is not declared`);
}
