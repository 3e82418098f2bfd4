import type { Dialect, DialectName } from "../dialect.ts";
import { DUCKDB } from "./duckdb.ts";
import { POSTGRESQL } from "./postgresql.ts";
import { SPARK } from "./spark.ts";

export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  duckdb: DUCKDB,
  postgresql: POSTGRESQL,
  spark: SPARK,
};
