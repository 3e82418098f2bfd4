/** Facts as Parquet files, which DuckDB writes. A column holds one kind, so a value of another is left out. */
import assert from "node:assert/strict";
import { DUCKDB } from "../../core/sql/dialects/duckdb.ts";
import { run } from "../support/command.ts";
import { FIELDS, kindOf } from "./agreement.ts";

const FLAT_FIELDS = FIELDS.filter((field) => field !== "doc");
const TYPES = { integer: "BIGINT", float: "DOUBLE", boolean: "BOOLEAN" };

function valuesOf(facts, field) {
  return facts.map((fact) => fact.get(field)).filter((value) => value !== undefined && kindOf(value) !== "nested");
}

export function fitForParquet(facts) {
  const isHeld = ([field, value]) => FLAT_FIELDS.includes(field) && kindOf(value) === kindOf(valuesOf(facts, field)[0]);
  return facts.map((fact) => new Map([...fact].filter(isHeld)));
}

export async function writeParquet(folder, relations) {
  const statements = [...relations].flatMap(([name, facts]) => {
    const columns = FLAT_FIELDS.map((field) => {
      const values = valuesOf(facts, field);
      const isWide = values.some((value) => typeof value === "bigint" && value > 2n ** 62n);
      return `${field} ${isWide ? "DECIMAL(38, 0)" : TYPES[kindOf(values[0])] ?? "VARCHAR"}`;
    });
    const cells = (fact) =>
      FLAT_FIELDS.map((field) => fact.has(field) ? DUCKDB.quoteText(String(fact.get(field))) : "NULL");
    return [
      `CREATE TABLE ${name} (${columns});`,
      ...facts.map((fact) => `INSERT INTO ${name} VALUES (${cells(fact)});`),
      `COPY ${name} TO '${name}.parquet';`,
    ];
  });
  const { code, stderr } = await run(["duckdb", "-bail"], { cwd: folder.path, stdin: statements.join("\n") });
  assert.equal(code, 0, stderr);
}
