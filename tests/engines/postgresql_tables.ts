/** Facts as PostgreSQL tables: a column of one kind has that kind's own type, and any other is `jsonb`. */
import { writeJson } from "../../core/json/write.ts";
import { FIELDS, kindOf } from "./agreement.ts";

/** In this collation "a" < "B", and "a" = "A". */
const COLLATION =
  "CREATE COLLATION IF NOT EXISTS loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);";
const TYPES = { integer: "bigint", float: "float8", text: "text COLLATE loose", boolean: "boolean" };

function typeOf(facts, field) {
  const values = facts.flatMap((fact) => fact.has(field) ? [fact.get(field)] : []);
  const kinds = [...new Set(values.map(kindOf))].sort().join();
  if (kinds === "integer" && values.some((value) => value > 2n ** 62n)) return "numeric(40,0)";
  return kinds === "float,integer" ? "numeric" : kinds === "" ? "text" : TYPES[kinds] ?? "jsonb";
}

/** JSON has no NaN. */
export function fitForPostgresql(facts) {
  const isHeld = ([field, value]) =>
    typeof value !== "number" || Number.isFinite(value) || typeOf(facts, field) !== "jsonb";
  return facts.map((fact) => new Map([...fact].filter(isHeld)));
}

function cellOf(value, type) {
  if (value === undefined) return "NULL";
  // A float must show a decimal, or `numeric` would hold it as an integer.
  const isWhole = typeof value === "number" && Number.isInteger(value) && type !== "float8";
  const text = isWhole ? `${BigInt(value)}.0` : type === "jsonb" ? writeJson(value) : String(value);
  return `'${text.replaceAll("'", "''")}'`;
}

export function tablesSql(relations, schema) {
  const statements = [...relations].flatMap(([name, facts]) => {
    const types = FIELDS.map((field) => typeOf(facts, field));
    return [
      `CREATE TABLE ${schema}.${name} (${FIELDS.map((field, i) => `${field} ${types[i]}`)});`,
      ...facts.map((fact) =>
        `INSERT INTO ${schema}.${name} VALUES (${FIELDS.map((field, i) => cellOf(fact.get(field), types[i]))});`
      ),
      `ANALYZE ${schema}.${name};`,
    ];
  });
  return [COLLATION, `CREATE SCHEMA ${schema};`, ...statements].join("\n");
}
