import { problem, say } from "../core/diagnostic.ts";

const NAME_A_PYTHON = say(
  "instalá Python 3.9 o posterior, o nombrá uno con ORACLE_PYTHON",
  "install Python 3.9 or later, or name one in ORACLE_PYTHON",
);

export const messages = {
  noPython: (command: string) =>
    problem(
      `para leer Python hace falta «${command}», que no está`,
      `reading Python takes "${command}", which is not there`,
      NAME_A_PYTHON,
    ),
  pythonFailed: (command: string, detail: string) =>
    problem(`«${command}» falló: ${detail}`, `"${command}" failed: ${detail}`, NAME_A_PYTHON),
};
