import { problem, say } from "../../core/diagnostic.ts";

export const messages = {
  noFolder: (path: string) =>
    problem(
      `no existe la carpeta «${path}»`,
      `the folder "${path}" does not exist`,
      say(
        "corré el comando en la raíz del repositorio, o nombrá la carpeta de la base",
        "run the command at the repository's root, or name the base's folder",
      ),
    ),
  notFolder: (path: string) =>
    problem(
      `«${path}» no es una carpeta`,
      `"${path}" is not a folder`,
      say("una base se valida entera: nombrá su carpeta", "a base is validated whole: name its folder"),
    ),
  noContracts: (path: string) => problem(`no hay ningún contrato en «${path}»`, `there is no contract in "${path}"`),
};

export const words = {
  notLookedAt: say(
    "Sin mirar: si lo que dicen las páginas es cierto; --detalle da cada punto ciego",
    "Not looked at: whether what the pages say is true; --verbose gives each blind spot",
  ),
  summary: (errors: number, warnings: number, files: number, contracts: number) =>
    say(
      `Resumen: ${errors} error(es), ${warnings} warning(s) en ${files} archivo(s), ${contracts} contrato(s) entre ellos`,
      `Summary: ${errors} error(s), ${warnings} warning(s) in ${files} file(s), ${contracts} contract(s) among them`,
    ),
};
