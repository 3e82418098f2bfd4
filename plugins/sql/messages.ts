import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  needsDialect: () =>
    problem(
      "falta --dialecto duckdb|postgresql|spark, o --motor",
      "give --dialect duckdb|postgresql|spark, or --engine",
    ),
  otherDialect: (dialect: string) =>
    problem(`ese motor no habla el dialecto ${dialect}`, `that engine does not speak the dialect ${dialect}`),
  nothingToPrint: () => problem("ninguna medida lee esas tablas", "no measure reads those tables"),
  lacksTable: (id: string, relations: string) =>
    problem(
      `«${id}» lee ${relations}, que no tiene tabla`,
      `"${id}" reads ${relations}, which has no table`,
      say(
        "nombrala con --con RELACION=TABLA, o elegí medidas con --medida",
        "name it with --with RELATION=TABLE, or choose measures with --measure",
      ),
    ),
  assumed: say(
    "Tipos supuestos por su uso. Declaralos en relaciones/, o dejá que --motor los averigüe:",
    "Types assumed from their use. Declare them in relations/, or let --engine look them up:",
  ),
};
