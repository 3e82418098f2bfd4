import { say } from "../../core/diagnostic.ts";

export const messages = {
  notInstalled: (program: string) =>
    say(`${program} no está instalado, o no se puede ejecutar`, `${program} is not installed, or cannot be run`),
  notPrepared: (line: string) =>
    say(`falló el paso previo a los tests: ${line}`, `the step before the tests failed: ${line}`),
  noReport: say(
    "el comando no imprimió TAP ni escribió JUnit XML (en su salida, en $ORACLE_JUNIT o en un archivo .xml del árbol)",
    "the command printed no TAP and wrote no JUnit XML (to its output, to $ORACLE_JUNIT or to an .xml file in the tree)",
  ),
};
