import { problem, say } from "../core/diagnostic.ts";

const NAME_A_PYTHON = say(
  "instalá Python 3.9 o posterior, o nombrá uno con ORACLE_PYTHON",
  "install Python 3.9 or later, or name one in ORACLE_PYTHON",
);

export const messages = {
  badManifest: (path: string, detail: string) =>
    problem(
      `no se puede leer «${path}», que dice adónde llevan las importaciones: ${detail}`,
      `"${path}" says where imports lead, and cannot be read: ${detail}`,
    ),
  noSuchEntry: (pattern: string) =>
    problem(
      `ningún módulo leído es el punto de entrada «${pattern}»`,
      `no module that was read is the entry point "${pattern}"`,
    ),
  noEntryPoint: say(
    "no se encontró ningún punto de entrada: nombrá uno con --entrada, o con «entradas» en oracle.json",
    'no entry point was found: name one with --entry, or under "entry_points" in oracle.json',
  ),
  noFiles: (paths: string) => problem(`no hay archivos en «${paths}»`, `there are no files in "${paths}"`),
  newerPython: (needed: string, used: string) =>
    say(
      `esta sintaxis pide Python ${needed}, y la leyó ${used}: nombrá uno más nuevo con ORACLE_PYTHON`,
      `this syntax takes Python ${needed}, and ${used} read it: name a newer one in ORACLE_PYTHON`,
    ),
  noPython: (command: string) =>
    problem(
      `para leer Python hace falta «${command}», que no está`,
      `reading Python takes "${command}", which is not there`,
      NAME_A_PYTHON,
    ),
  notPython: (command: string) =>
    problem(
      `«${command}» terminó sin contestar como lo haría Python`,
      `"${command}" ended without answering as Python would`,
      NAME_A_PYTHON,
    ),
  pythonFailed: (command: string, detail: string) =>
    problem(`«${command}» falló: ${detail}`, `"${command}" failed: ${detail}`, NAME_A_PYTHON),
};
