import { ENGINE } from "../../app/engines/input.ts";
import { EVIDENCE } from "../../app/evidence/input.ts";
import { flag, repeated, toggle } from "../../app/plugin/params.ts";
import { command, type Plugin } from "../../app/plugin/plugin.ts";
import { ON_A_PROJECT } from "../../app/plugin/shared_params.ts";
import { oneOf, TEXT } from "../../app/plugin/values.ts";
import { say } from "../../core/diagnostic.ts";

export const sql: Plugin = {
  name: "sql",
  commands: [command({
    name: say("sql", "sql"),
    about: say(
      "imprime las reglas como SQL, para correrlas en dbt o en tu base de datos",
      "prints the rules as SQL, to run in dbt or in your database",
    ),
    group: "data",
    examples: [
      say(
        "--dialecto postgresql --con pedido=pedidos > reglas.sql",
        "--dialect postgresql --with order=orders > rules.sql",
      ),
    ],
    page: "engines",
    soughtAs: ["export", "exportar"],
    input: {
      dialect: flag(
        say("dialecto duckdb|postgresql|spark", "dialect duckdb|postgresql|spark"),
        oneOf({ duckdb: [], postgresql: ["postgres"], spark: [] }),
        say(
          "para qué base de datos es el SQL; con --motor, para ésa",
          "the database that the SQL is for; with --engine, that one",
        ),
      ),
      ids: repeated(flag(say("medida ID", "measure ID"), TEXT, say("sólo esta medida", "this measure alone"))),
      onlyFailing: toggle(
        say("fallidas", "failing"),
        say(
          "da filas sólo para lo que falla, como un test de dbt",
          "gives rows only for what fails, as a dbt test does",
        ),
      ),
      ...ENGINE,
      ...EVIDENCE,
      ...ON_A_PROJECT,
    },
    load: async () => (await import("./print.ts")).printSql,
  })],
};
