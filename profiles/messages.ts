import { problem, say } from "../core/diagnostic.ts";

const NAME_A_PYTHON = say(
  "instalá Python 3.9 o posterior, o nombrá uno con ORACLE_PYTHON",
  "install Python 3.9 or later, or name one in ORACLE_PYTHON",
);

export const messages = {
  noGrammarBeside: (path: string) =>
    problem(
      `falta la gramática «${path}»`,
      `the grammar "${path}" is missing`,
      say(
        "copiá junto al bundle la carpeta que `deno task bundle` escribe a su lado",
        "keep the folder that `deno task bundle` writes beside the bundle",
      ),
    ),
  noGrammarInstalled: (path: string) =>
    problem(
      `falta la gramática «${path}»`,
      `the grammar "${path}" is missing`,
      say("`deno install` la baja", "`deno install` fetches it"),
    ),
  noPython: (command: string) =>
    problem(
      `para leer Python hace falta «${command}», que no está`,
      `reading Python takes "${command}", which is not there`,
      NAME_A_PYTHON,
    ),
  pythonFailed: (command: string, detail: string) =>
    problem(`«${command}» falló: ${detail}`, `"${command}" failed: ${detail}`, NAME_A_PYTHON),
};
